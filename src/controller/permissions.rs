//! Who may do what. The Controller asks before each command, and a view whenever it likes.

use super::context::Context;
use super::handle::Access;
use super::refusal::{Refusal, require};
use crate::model::{
    Action, Cell, Choice, Game, Mark, MoveError, Player, Proposal, Reason, Termination,
};
use crate::options::{Difficulty, MoveList};
use crate::protocol::{Command, Query, Role, StatusReport};
use crate::study::StudyAction::{Close, Explore, Export, Open, StopLoading, TryAgain};
use crate::words::Style;

type Permission = Result<(), Refusal>;

const ONLY_WATCHING: &str = "you are only watching";

impl Context<'_> {
    /// True if `command` would go ahead now. A view asks this to know what to offer.
    pub fn allows(&self, command: &Command) -> bool {
        self.authorize(command).is_ok()
    }

    /// The seat for the host to free. With two guests, it is that of the one who holds up the game.
    pub fn seat_to_free(&self) -> Option<Mark> {
        let mark = self.game().turn().mark;
        [mark, !mark].into_iter().find(|&mark| self.allows(&Command::FreeSeat { mark }))
    }

    /// Whether someone for whom things stand so may give `command`.
    pub(super) fn authorize(&self, command: &Command) -> Permission {
        use Command::*;
        let (game, role) = (self.game(), self.role());
        match command {
            Place(cell) if self.is_studying() => self.may_branch(*cell),
            Undo | Redo | Seek(_) | Step { .. } if self.is_studying() => Ok(()),
            Place(cell) => self.may_act(game.action_at(*cell)),
            Choose(option) => self.may_act(Action::Choose(*option)),
            Declare(count) => self.may_act(Action::Declare(*count)),
            Propose(what) => self.may_negotiate().and_then(|()| {
                game.check_proposal(role.proposer(game, *what), *what).map_err(Refusal::new)
            }),
            Accept | Decline => self.may_negotiate().and(require(
                game.proposal().is_some_and(|(by, _)| self.plays(!by)),
                "nothing has been proposed to you",
            )),
            NewRound => self.may_start_round(),
            Resign => self.may_play().and(self.may_resign()),
            Undo => self
                .may_aid("undo is off in a game with a guest")
                .and(require(is_off_board(game) || undo_target(game).is_some(), "nothing to undo")),
            Redo => self
                .may_aid("redo is off in a game with a guest")
                .and(require(game.step_ahead().is_some(), "nothing to redo")),
            Difficulty(difficulty) => self.is_host().and(may_change_level(game, *difficulty)),
            Practice(moves) => self.may_practice(*moves),
            Answer(question, _) => self
                .is_host()
                .and(require(game.questions().contains(question), "that question is not open")),
            Hint if role == Role::Puzzle => self.may_play().and(self.may_resign()),
            Hint if role == Role::Study => require(self.is_our_move(), "no move is left"),
            Hint => self
                .may_aid("hints are off in a game with a guest")
                .and(require(self.is_our_move(), "hints are for a person who is to move")),
            Threats | Analyze(_) => self.may_analyze(),
            Review => self.may_analyze().and_then(|()| {
                let has_moves = self.study().is_some_and(|study| !study.review.nodes.is_empty());
                let has_moves = has_moves || !role.line_of_play(game).moves().is_empty();
                require(has_moves, "there is no move to review")
            }),
            Study(Close) => require(role != Role::Study, "no game is under this study"),
            Study(TryAgain) if role == Role::Host && game.setup().has_remote() => {
                Err(Refusal::new("that would take the guest along; try it in the study"))
            }
            Study(TryAgain) => self.may_analyze().and(self.may_practice(0)),
            Study(Explore { .. } | StopLoading | Export { path: Some(_) }) => {
                let is_host = self.state.access == Access::Host;
                self.may_analyze().and(require(is_host, "the host's files are not open to a guest"))
            }
            Study(_) | Comment(_) => self.may_analyze(),
            NewGame(_) | PlayFrom { .. } | Puzzle(_) | NewStudy(_) => {
                self.is_owner().and(may_abandon(game))
            }
            ListGames | DeleteGame(_) | Progress => self.has_archive(),
            ResumeGame(_) | ReplayGame(_) | OpenFile(_) | Mistakes | Problems(_) => {
                self.has_archive().and(may_abandon(game))
            }
            Seek(_) | Step { .. } | Autoplay | NextRound | PreviousRound => {
                self.is_owner().and(require(role == Role::Replay, "this is not a replay"))
            }
            Invite { .. } => {
                self.is_owner().and(require(self.state.can_invite, "this game serves no links"))
            }
            Join { .. } => require(self.state.access == Access::Guest, "there is no seat for you")
                .and(require(game.setup().has_remote(), "this game has no remote seat")),
            FreeSeat { mark } => self
                .is_owner()
                .and(require(self.state.taken_seats[*mark], "no guest is in that seat")),
            Snapshot | Status | StopAnalysis | Reject(..) | Warn(_) | Quit => Ok(()),
        }
    }

    /// All this as a view in another language is told it.
    pub(crate) fn report(&self) -> StatusReport {
        use Command::*;
        let game = self.game();
        let seat = self.seat_to_free();
        let proposals: Vec<_> =
            Proposal::ALL.into_iter().filter(|&what| self.allows(&Propose(what))).collect();
        let samples = [
            game.rules().cells().find(|&cell| game.check_move(cell).is_ok()).map(Place),
            proposals.first().copied().map(Propose),
            seat.map(|mark| FreeSeat { mark }),
            (self.role() == Role::Watcher).then_some(Join { mark: None, name: None, pass: None }),
        ];
        let samples = samples.into_iter().flatten().chain([
            Choose(Choice::Black),
            Declare(1),
            Accept,
            Decline,
            NewRound,
            Undo,
            Redo,
            Practice(0),
            Resign,
            Hint,
            Threats,
            Review,
            Analyze(Query::default()),
            Difficulty(self::Difficulty::Easy),
            Difficulty(self::Difficulty::Hard),
            NewGame(Box::default()),
            PlayFrom { moves: MoveList::Cells(Vec::new()), opponent: None },
            Puzzle(Box::default()),
            Seek(0),
            ListGames,
            Progress,
            Study(Open),
            Invite { network: false },
        ]);
        StatusReport {
            role: self.role().to_string(),
            plays: Mark::ALL.into_iter().filter(|&mark| self.plays(mark)).collect(),
            busy: self.is_busy(),
            unsaved: self.is_unsaved(),
            allows: samples.filter(|it| self.allows(it)).map(|it| it.to_fields().0).collect(),
            proposals,
            seat_to_free: seat,
            rating: self.state.rating.clone(),
            study: self.state.study.clone(),
        }
    }

    /// For whoever runs this process.
    fn is_owner(&self) -> Permission {
        match self.role() {
            Role::Host | Role::Replay | Role::Puzzle | Role::Study => Ok(()),
            Role::Guest(_) => {
                Err(Refusal::new("a guest can only move, propose, resign and start the next round"))
            }
            Role::Watcher => Err(Refusal::new(ONLY_WATCHING)),
        }
    }

    /// For the host of a game that goes on.
    fn is_host(&self) -> Permission {
        self.is_owner()?;
        require(self.role() != Role::Puzzle, "this is a puzzle").and(self.may_play())
    }

    /// For anyone who can have a side in a game that goes on.
    fn may_play(&self) -> Permission {
        match self.role() {
            Role::Host | Role::Guest(_) => require(!self.game().has_ended(), "the game is over"),
            Role::Puzzle => require(!self.is_busy(), "the puzzle is not ready for that yet")
                .and(require(!self.game().board().is_empty(), "there is no puzzle on the board"))
                .and(require(
                    self.game().outcome().is_some() || self.puzzle().is_some_and(|it| it.is_open()),
                    "the puzzle is over",
                )),
            Role::Study => Err(Refusal::new("this is a study")),
            Role::Replay => Err(Refusal::new("this is a replay")),
            Role::Watcher => Err(Refusal::new(ONLY_WATCHING).of_move(Reason::NotYourTurn, None)),
        }
    }

    fn may_act(&self, action: Action) -> Permission {
        self.may_play()?;
        let names = Style::PLAIN.names(self.game());
        // A finished round is nobody's turn, and the Model says so.
        if self.game().to_move().is_some_and(|mark| !self.plays(mark)) {
            return Err(Refusal::new(names.turn()).of_move(Reason::NotYourTurn, None));
        }
        self.game().check_action(action).map_err(|error| self.refuse_move(error))
    }

    /// A branch that a file has can be followed, even if its move is illegal.
    fn may_branch(&self, cell: Cell) -> Permission {
        let Some(study) = self.study() else { return Ok(()) };
        let is_known = study.labels.iter().any(|label| label.is_next && label.cell == cell);
        let played = if is_known { Ok(()) } else { study.position.clone().play(cell) };
        played.map_err(|error| self.refuse_move(error))
    }

    fn refuse_move(&self, error: MoveError) -> Refusal {
        let message = Style::PLAIN.names(self.game()).move_error(error);
        Refusal::new(message).of_move(error.reason(), error.foul())
    }

    /// For anyone with a side, even after a match, when a rematch can follow.
    fn may_negotiate(&self) -> Permission {
        require(self.role() != Role::Puzzle, "this is a puzzle")?;
        if self.is_player() && self.game().is_played_out() {
            return Ok(());
        }
        self.may_play().and(require(self.is_player(), "nobody here plays a side"))
    }

    fn may_start_round(&self) -> Permission {
        let game = self.game();
        match self.role() {
            Role::Puzzle => Ok(()),
            Role::Guest(_) => self
                .may_play()
                .and(require(game.outcome().is_some(), "only the host can abandon a round"))
                .and(require(!game.is_played_out(), "the match is over")),
            Role::Host | Role::Watcher | Role::Replay | Role::Study => {
                self.is_host().and(may_abandon(game))
            }
        }
    }

    fn may_resign(&self) -> Permission {
        require(self.game().to_move().is_some(), "the round is over")?;
        require(self.is_player(), "nobody here plays a side")
    }

    /// Refuses, in these words, what would be unfair to a guest.
    fn may_aid(&self, unfair: &'static str) -> Permission {
        self.is_host().and(require(!self.game().setup().has_remote(), unfair))
    }

    fn may_analyze(&self) -> Permission {
        // Another process that watches does its own analysis, and a page that watches gets none.
        require(self.role() != Role::Watcher || self.state.access == Access::Host, ONLY_WATCHING)?;
        let unfair = "with a guest, analysis is off until the round is over";
        require(!is_unaided(self.game(), self.role()), unfair)
    }

    fn may_practice(&self, moves: usize) -> Permission {
        let (game, line) = (self.game(), self.role().line_of_play(self.game()));
        self.is_owner()?;
        require(self.role() != Role::Puzzle, "this is a puzzle")?;
        if self.role() == Role::Host {
            require(game.setup().has_person(), "practice is for a game with a person in it")?;
            may_abandon(game)?;
        }
        if moves > line.moves().len() {
            let last = line.moves().len();
            return Err(Refusal::new(format!("move goes from 0 to {last} in this round")));
        }
        require(line.at(moves).outcome().is_none(), "the round is over after that move")
    }

    fn has_archive(&self) -> Permission {
        self.is_owner()
            .and(require(self.state.has_archive, "this game has no saved games to offer"))
    }
}

/// True in a round against a guest, which is played without the engine's help.
pub(super) fn is_unaided(game: &Game, role: Role) -> bool {
    game.setup().has_remote() && game.outcome().is_none() && role != Role::Replay
}

/// The host can resign a guest's round, or free the seat, but not wipe the board.
fn may_abandon(game: &Game) -> Permission {
    let is_under_way = game.waiting_for().is_some() && !game.moves().is_empty();
    let has_guest = Mark::ALL.iter().any(|&mark| game.has_guest(mark));
    require(!(is_under_way && has_guest), "a round with a guest must be finished or resigned")
}

fn may_change_level(game: &Game, difficulty: Difficulty) -> Permission {
    let setup = game.setup();
    require(setup.has_computer(), "easy and hard are for games against the computer")?;
    setup.clone().with_board(difficulty.board_size(), setup.win())?;
    may_abandon(game)
}

/// True after a resignation, a flag's fall or an agreed draw.
pub(super) fn is_off_board(game: &Game) -> bool {
    game.termination().is_some_and(|by| by != Termination::Line)
}

/// How many steps an undo leaves: against the computer, it goes back to the person's turn.
pub(super) fn undo_target(game: &Game) -> Option<usize> {
    game.last_step_by(|mark| *game.setup().player(mark) == Player::Human)
}
