//! A file, sent through the bus as a person steps through it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::round::QUOTED;
use super::{Error, ReadOptions, Round, Rounds};
use crate::controller::{self, Activity, Controller, Launch, Next, Refusal, Session};
use crate::model::{Event, Game, Mark};
use crate::protocol::{Actor, Command, Role};
use crate::{label, text};

const AUTOPLAY_STEP: Duration = Duration::from_millis(600);

/// A Controller that shows a file's first round, or the one that `options` pick, and steps through
/// it on commands such as [`Seek`](crate::Command::Seek). The moves still to come are those ahead
/// in the game's [`line`](Game::line).
///
/// `options` can be `None` for the first round, or `Some` number of a round.
///
/// # Errors
///
/// If the file cannot be read up to the end of that round.
pub fn browse(path: &Path, options: impl Into<ReadOptions>) -> Result<Controller, Error> {
    launch(path, options.into(), 0).map(Controller::from)
}

/// The same, with that many `moves` on the board at first.
pub(super) fn launch(path: &Path, options: ReadOptions, moves: usize) -> Result<Launch, Error> {
    let mut rounds = Rounds::open(path, &options)?;
    let (is_ours, (left_out, round)) = (rounds.is_ours(), rounds.start()?);
    let (path, game, study) = (path.to_owned(), opening(&round), Some((round.study(), false)));
    let first_moves = Some(moves);
    let replay = Browser { path, options, is_ours, left_out, round, first_moves, autoplay: None };
    Ok(Launch { study, ..Launch::new(game, Role::Replay, replay) })
}

struct Browser {
    path: PathBuf,
    options: ReadOptions,
    is_ours: bool,
    /// The bad games on the way to `round`, until they have been told of.
    left_out: Vec<Error>,
    round: Round,
    /// How many moves to show, until the round has been introduced.
    first_moves: Option<usize>,
    /// When the next move plays itself.
    autoplay: Option<Instant>,
}

impl Browser {
    fn show(&self, session: &mut Session, steps: usize) {
        session.model.undo_to(steps);
        self.round.play_to(steps, &mut session.model);
        if is_at_end(session) {
            remark(session, &self.round.after);
        }
    }

    fn change_round(&mut self, session: &mut Session, is_forward: bool) -> Result<(), Refusal> {
        let (number, left_out) = (self.round.number(), &mut self.left_out);
        match Rounds::beside(&self.path, &self.options, number, is_forward, left_out) {
            Ok(Some(round)) => {
                session.model.load(opening(&round));
                session.studies.start(Some((round.study(), false)), Role::Replay);
                self.round = round;
                self.first_moves = Some(0);
            }
            Ok(None) if is_forward => return Err(Refusal::new("this is the last game")),
            Ok(None) => return Err(Refusal::new("this is the first game")),
            Err(error) => session.tell_hosts(Event::warning(&error.to_string())),
        }
        Ok(())
    }
}

fn is_at_end(session: &Session) -> bool {
    session.game().steps() == session.game().history().len()
}

/// The round before its first move, with the file's names for the players.
fn opening(round: &Round) -> Game {
    let mut game = round.game.rewound();
    for mark in Mark::ALL {
        let name = round.notes.names[mark].as_deref().unwrap_or_default().replace('\u{fffd}', "?");
        // A name that is too wide is cut until it fits.
        let mut cuts = (1..=QUOTED).rev().map(|length| text::printable(&name, length));
        if let Some(name) = cuts.find_map(|name| label::name(&name).ok()) {
            Arc::make_mut(&mut game.setup).names[mark] = Some(name);
        }
    }
    game
}

fn remark(session: &mut Session, remarks: &[String]) {
    if !remarks.is_empty() {
        session.tell_hosts(Event::notice(&remarks.join(" ")));
    }
}

impl Activity for Browser {
    fn is_busy(&self, _: &Session) -> bool {
        self.autoplay.is_some()
    }

    fn advance(&mut self, session: &mut Session) -> Result<Next, controller::Error> {
        session.follow(Some(Actor::File));
        if let Some(moves) = self.first_moves.take() {
            remark(session, &self.round.before);
            if moves > 0 {
                self.show(session, session.game().steps_to(moves));
            }
        }
        self.autoplay.take_if(|_| session.studies.open(None).is_some());
        for error in self.left_out.drain(..) {
            session.tell_hosts(Event::warning(&error.to_string()));
        }
        if self.autoplay.is_some_and(|due| due <= Instant::now()) {
            self.show(session, session.game().steps() + 1);
            self.autoplay = (!is_at_end(session)).then(|| Instant::now() + AUTOPLAY_STEP);
        }
        Ok(self.autoplay.map_or(Next::WhenWoken, Next::At))
    }

    fn has_our_players(&self) -> bool {
        self.is_ours
    }

    fn execute(
        &mut self,
        session: &mut Session,
        _: Role,
        command: &Command,
    ) -> Result<(), Refusal> {
        let (was_playing, seq) = (self.autoplay.take().is_some(), session.model.bus.seq());
        match *command {
            Command::Seek(moves) => self.show(session, session.game().steps_to(moves)),
            Command::Step { by } => {
                self.show(session, session.game().steps().saturating_add_signed(by))
            }
            Command::Autoplay if was_playing => {}
            Command::Autoplay => {
                if is_at_end(session) {
                    self.show(session, 0);
                }
                self.autoplay = Some(Instant::now());
            }
            Command::NextRound => return self.change_round(session, true),
            Command::PreviousRound => return self.change_round(session, false),
            _ => return Err(Refusal::NOT_HERE),
        }
        if seq == session.model.bus.seq() && self.autoplay.is_none() {
            session.notice(&format!("the replay stands at move {}", session.game().moves().len()));
        }
        Ok(())
    }
}
