//! Who may do what. The Controller asks before each command, and a view whenever it likes.

use crate::controller::{Command, Role};
use crate::model::{Cell, Event, Game, Mark, Player, Reason};

/// Nothing if a command may go ahead, or else the event to answer it with.
pub(crate) type Permission = Result<(), Event>;

const ONLY_WATCHING: &str = "you are only watching";

/// Whether someone in `role` may give `command` as `game` stands.
pub(crate) fn check(role: Role, game: &Game, command: &Command) -> Permission {
    match (command, role) {
        (Command::Snapshot | Command::Reject(..) | Command::Warn(_) | Command::Quit, _) => Ok(()),
        (Command::Review | Command::LiveReview, _) => {
            check_coaching(game)?;
            require(!role.line_of_play(game).is_empty(), "there is no move to review")
        }
        (Command::Playback(_) | Command::Retry(_), Role::Replay) => Ok(()),
        (_, Role::Replay) => refuse("this is a replay"),
        (Command::Place(_), Role::Watcher) => {
            Err(Event::rejected(Reason::NotYourTurn, ONLY_WATCHING))
        }
        (_, Role::Watcher) => refuse(ONLY_WATCHING),
        (_, Role::Guest(_)) => check_guest(role, game, command),
        (_, Role::Host) => check_host(game, command),
    }
}

fn check_guest(role: Role, game: &Game, command: &Command) -> Permission {
    require(!game.has_ended(), "the game is over")?;
    match command {
        Command::Place(cell) => check_move(role, game, *cell),
        Command::NewRound => require(game.outcome().is_some(), "only the host can abandon a round"),
        _ => refuse("a guest can only move and start the next round"),
    }
}

fn check_host(game: &Game, command: &Command) -> Permission {
    require(!matches!(command, Command::Playback(_)), "this is not a replay")?;
    require(!game.has_ended(), "the game is over")?;
    let is_computer = |&mark: &Mark| matches!(game.setup().player(mark), Player::Computer(_));
    match command {
        Command::Place(cell) => check_move(Role::Host, game, *cell),
        Command::Undo => {
            check_alone(game, "undo is")?;
            require(undo_target(game).is_some(), "nothing to undo")
        }
        Command::Retry(_) => check_alone(game, "undo is"),
        Command::Redo => {
            check_alone(game, "redo is")?;
            require(!game.undone().is_empty(), "nothing to redo")
        }
        Command::Hint => {
            check_alone(game, "hints are")?;
            require(Role::Host.is_to_move(game), "hints are for a person who is to move")
        }
        Command::Difficulty(_) => require(
            Mark::ALL.iter().any(is_computer),
            "easy and hard are for games against the computer",
        ),
        _ => Ok(()),
    }
}

/// How many moves an undo leaves: against the computer, it goes back to the person's turn.
pub(super) fn undo_target(game: &Game) -> Option<usize> {
    let back = if Role::Host.plays(game, !game.board().to_move()) { 1 } else { 2 };
    game.moves().len().checked_sub(back).filter(|_| game.setup().has_person())
}

fn check_move(role: Role, game: &Game, cell: Cell) -> Permission {
    // A finished round is nobody's turn, and the Model says so.
    if game.outcome().is_none() && !role.is_to_move(game) {
        let turn = format!("it is {}'s turn", game.board().to_move());
        return Err(Event::rejected(Reason::NotYourTurn, &turn));
    }
    game.check_move(cell).map_err(Event::refusal)
}

/// Refuses what would be unfair to a guest.
fn check_alone(game: &Game, what_is: &str) -> Permission {
    require(!game.setup().has_remote(), &format!("{what_is} off in a game with a guest"))
}

/// A round against a guest is played unaided.
fn check_coaching(game: &Game) -> Permission {
    let is_fair = !game.setup().has_remote() || game.outcome().is_some();
    require(is_fair, "with a guest, analysis is off until the round is over")
}

fn require(condition: bool, otherwise: &str) -> Permission {
    if condition { Ok(()) } else { refuse(otherwise) }
}

fn refuse(reason: &str) -> Permission {
    Err(Event::notice(reason))
}
