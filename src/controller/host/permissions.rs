//! Who may do what. The Controller asks before each command, and a view whenever it likes.

use crate::controller::{Command, Context, Query};
use crate::model::{By, Cell, Event, Game, Mark, Player, Reason, Role};

/// Nothing if a command may go ahead, or else the event to answer it with.
pub(crate) type Permission = Result<(), Event>;

const ONLY_WATCHING: &str = "you are only watching";
const GAME_OVER: &str = "the game is over";
const ROUND_OVER: &str = "the round is over";

/// Whether someone in the role of `context` may give `command`.
pub(crate) fn check(context: &Context<'_>, command: &Command) -> Permission {
    use Command::*;
    let (game, role) = (context.game, context.role());
    match (command, role) {
        (Snapshot | Status | StopAnalysis | Reject(..) | Warn(_) | Quit, _) => Ok(()),
        (Review | LiveReview | Analyze(_) | Threats, _) => check_coaching(role, game, command),
        (Place(cell), Role::Watcher) => Err(not_your_turn(*cell, ONLY_WATCHING)),
        (_, Role::Watcher) => refuse(ONLY_WATCHING),
        (_, Role::Guest(_)) => check_guest(role, game, command),
        (ListGames | DeleteGame(_), _) => check_archive(context),
        (ResumeGame(_) | ReplayGame(_), _) => check_archive(context).and(check_abandoning(game)),
        (NewGame(_) | Puzzle(_), _) => check_abandoning(game),
        (Invite(_), _) => require(context.facts.can_invite, "this game serves no links"),
        (FreeSeat(mark), _) => require(game.has_guest(*mark), "no guest is in that seat"),
        (Playback(_) | Retry(_), Role::Replay) => Ok(()),
        (Practice(moves), Role::Replay) => check_practice(role, game, *moves),
        (_, Role::Replay) => refuse("this is a replay"),
        (Playback(_), _) => refuse("this is not a replay"),
        (_, Role::Puzzle) => check_puzzle(context, command),
        (_, Role::Host) => check_host(game, command),
    }
}

fn check_host(game: &Game, command: &Command) -> Permission {
    if let Command::Practice(moves) = *command {
        require(game.setup().has_person(), "practice is for a game with a person in it")?;
        return check_abandoning(game).and(check_practice(Role::Host, game, moves));
    }
    require(!game.has_ended(), GAME_OVER)?;
    let is_resigned = game.won_by() == Some(By::Resignation);
    match command {
        Command::Place(cell) => check_move(Role::Host, game, *cell),
        Command::NewRound => check_abandoning(game),
        Command::Undo => {
            check_alone(game, "undo is")?;
            require(is_resigned || undo_target(game).is_some(), "nothing to undo")
        }
        Command::Retry(moves) => {
            check_alone(game, "undo is")?;
            let played = game.moves().len();
            require(*moves < played, &format!("nothing to retry: the round is at move {played}"))
        }
        Command::Redo => {
            check_alone(game, "redo is")?;
            require(!game.undone().is_empty() && !is_resigned, "nothing to redo")
        }
        Command::Resign => {
            require(game.to_move().is_some(), ROUND_OVER)?;
            require(resigner(Role::Host, game).is_some(), "nobody here plays a side")
        }
        Command::Hint => {
            check_alone(game, "hints are")?;
            require(Role::Host.is_to_move(game), "hints are for a person who is to move")
        }
        Command::Difficulty(difficulty) => {
            let has_computer =
                Mark::ALL.iter().any(|&mark| game.setup().player(mark).is_computer());
            require(has_computer, "easy and hard are for games against the computer")?;
            let board =
                game.setup().clone().with_board(difficulty.board_size(), game.setup().win());
            board.map_err(|error| Event::notice(&error.to_string())).and(check_abandoning(game))
        }
        Command::Answer(question, _) => {
            require(game.questions().contains(question), "that question is not open")
        }
        _ => Ok(()),
    }
}

fn check_guest(role: Role, game: &Game, command: &Command) -> Permission {
    require(!game.has_ended(), GAME_OVER)?;
    match command {
        Command::Place(cell) => check_move(role, game, *cell),
        Command::NewRound => require(game.outcome().is_some(), "only the host can abandon a round"),
        Command::Resign => require(game.to_move().is_some(), ROUND_OVER),
        _ => refuse("a guest can only move, resign and start the next round"),
    }
}

fn check_puzzle(context: &Context<'_>, command: &Command) -> Permission {
    match command {
        Command::NewRound => Ok(()),
        Command::Place(_) | Command::Hint | Command::Resign => {
            require(!context.is_busy(), "the puzzle is not ready for that yet")?;
            require(!context.game.moves().is_empty(), "there is no puzzle on the board")?;
            let Command::Place(cell) = *command else {
                return require(context.is_our_move(), "the puzzle is over");
            };
            check_move(Role::Puzzle, context.game, cell)
        }
        _ => refuse("this is a puzzle"),
    }
}

/// A round against a guest is played unaided.
fn check_coaching(role: Role, game: &Game, command: &Command) -> Permission {
    let is_unfair = game.setup().has_remote() && game.outcome().is_none() && role != Role::Replay;
    require(!is_unfair, "with a guest, analysis is off until the round is over")?;
    match command {
        Command::Analyze(query) => {
            let most = Query::MOST_LINES;
            require((1..=most).contains(&query.lines), &format!("lines goes from 1 to {most}"))?;
            query.position(game).map(drop).map_err(|fault| Event::notice(&fault))
        }
        Command::Threats => Ok(()),
        _ => require(!role.line_of_play(game).is_empty(), "there is no move to review"),
    }
}

fn check_practice(role: Role, game: &Game, moves: usize) -> Permission {
    let played = role.line_of_play(game).len();
    require(moves <= played, &format!("move goes from 0 to {played} in this round"))?;
    require(game.position_after(moves).outcome().is_none(), "the round is over after that move")
}

fn check_archive(context: &Context<'_>) -> Permission {
    require(context.facts.has_archive, "this game has no saved games to offer")
}

/// The host can resign a guest's round, or free the seat, but not wipe the board.
fn check_abandoning(game: &Game) -> Permission {
    let is_under_way = game.to_move().is_some() && !game.moves().is_empty() && !game.has_ended();
    let has_guest = Mark::ALL.iter().any(|&mark| game.has_guest(mark));
    require(!(is_under_way && has_guest), "a round with a guest must be finished or resigned")
}

fn check_move(role: Role, game: &Game, cell: Cell) -> Permission {
    // A finished round is nobody's turn, and the Model says so.
    if let Some(mark) = game.to_move().filter(|&mark| !role.plays(game, mark)) {
        return Err(not_your_turn(cell, &format!("it is {mark}'s turn")));
    }
    game.check_move(cell).map_err(|error| Event::refusal(error, cell, game))
}

/// Refuses what would be unfair to a guest.
fn check_alone(game: &Game, what_is: &str) -> Permission {
    require(!game.setup().has_remote(), &format!("{what_is} off in a game with a guest"))
}

/// How many moves an undo leaves: against the computer, it goes back to the person's turn.
pub(super) fn undo_target(game: &Game) -> Option<usize> {
    let back = if *game.setup().player(!game.board().to_move()) == Player::Human { 1 } else { 2 };
    game.moves().len().checked_sub(back).filter(|_| game.setup().has_person())
}

/// The side that someone in `role` gives up: of two people at one view, the side to move.
pub(super) fn resigner(role: Role, game: &Game) -> Option<Mark> {
    let to_move = game.board().to_move();
    [to_move, !to_move].into_iter().find(|&mark| role.plays(game, mark))
}

fn not_your_turn(cell: Cell, message: &str) -> Event {
    Event::rejected_at(Reason::NotYourTurn, Some(cell), message)
}

fn require(condition: bool, otherwise: &str) -> Permission {
    if condition { Ok(()) } else { refuse(otherwise) }
}

fn refuse(reason: &str) -> Permission {
    Err(Event::notice(reason))
}
