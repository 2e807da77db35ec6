//! A file, sent through the bus as a person steps through it.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::round::QUOTED;
use super::{Error, ReadOptions, Round, Rounds};
use crate::controller::{self, Command, Controller, Handle, Next, Playback, Source};
use crate::model::{By, Event, Game, Level, Mark, Model, Player, Role, Sender, Setup};
use crate::text;

const AUTOPLAY_STEP: Duration = Duration::from_millis(600);

/// [`browse_with`] from the file's first round, or from round `first`.
///
/// # Errors
///
/// As [`browse_with`].
pub fn browse(path: &Path, first: Option<u64>) -> Result<Controller, Error> {
    browse_with(path, &ReadOptions { game: first, ..ReadOptions::default() })
}

/// A Controller that shows a file's first round, or the one that `options` pick, and moves on
/// [`Command::Playback`]. The moves still to come are the game's undone ones.
///
/// [`Command::Retry`] leaves the file, and plays on from there against the computer.
///
/// # Errors
///
/// If the file cannot be read up to the end of that round.
pub fn browse_with(path: &Path, options: &ReadOptions) -> Result<Controller, Error> {
    let (left_out, round) = Rounds::open(path, options)?.start()?;
    let model = Model::of(opening(&round));
    let browser = Browser {
        path: path.to_owned(),
        options: *options,
        left_out,
        round,
        introduced: false,
        autoplay: None,
        role: Role::Replay,
    };
    Ok(Controller::with_source(model, browser))
}

struct Browser {
    path: PathBuf,
    options: ReadOptions,
    /// The bad games on the way to `round`, until they have been told of.
    left_out: Vec<Error>,
    round: Round,
    introduced: bool,
    /// When the next move plays itself.
    autoplay: Option<Instant>,
    role: Role,
}

impl Browser {
    fn seek(&self, model: &mut Model, moves: usize) {
        model.undo_to(moves);
        self.round.play_to(moves, model);
        if model.game().undone().is_empty() {
            remark(model, &self.round.after);
        }
    }

    /// Goes to the nearest round on one side.
    fn turn(&mut self, model: &mut Model, forward: bool) {
        let (number, left_out) = (self.round.number(), &mut self.left_out);
        match Rounds::beside(&self.path, &self.options, number, forward, left_out) {
            Ok(Some(round)) => {
                model.load(opening(&round));
                (self.round, self.introduced) = (round, false);
            }
            Ok(None) if forward => model.announce(Event::notice("this is the last game")),
            Ok(None) => model.announce(Event::notice("this is the first game")),
            Err(error) => model.announce(Event::warning(&error.to_string())),
        }
    }

    fn start_retry(&mut self, model: &mut Model, moves: usize) {
        self.seek(model, moves);
        if model.game().won_by().is_some_and(|by| by != By::Line) {
            model.withdraw_result();
        }
        let (setup, mark) = (self.round.game().setup().clone(), model.to_move());
        let setup = setup.with_player(mark, Player::Human).with_rounds(None).with_best_of(None);
        model.reopen(setup.with_player(!mark, Player::Computer(Level::Best)));
        self.role = Role::Host;
    }
}

/// The round before its first move, with the file's names for the players.
fn opening(round: &Round) -> Game {
    let named = |setup: Setup, mark| {
        let name = round.notes.names[mark].as_deref().unwrap_or_default().replace('\u{fffd}', "?");
        // A name that is too wide is cut until it fits.
        let mut cuts = (1..=QUOTED).rev().map(|length| text::printable(&name, length));
        cuts.find_map(|name| setup.clone().with_player_name(mark, &name).ok()).unwrap_or(setup)
    };
    let game = round.game().rewound();
    game.reopened(Mark::ALL.into_iter().fold(game.setup().clone(), named))
}

fn remark(model: &mut Model, remarks: &[String]) {
    if !remarks.is_empty() {
        model.announce(Event::notice(&remarks.join(" ")));
    }
}

impl Source for Browser {
    fn role(&self) -> Role {
        self.role
    }

    fn is_busy(&self, _: &Game) -> bool {
        self.autoplay.is_some()
    }

    fn advance(&mut self, model: &mut Model, _: &Handle) -> Result<Next, controller::Error> {
        model.origin.follow(Some(Sender::File));
        if !std::mem::replace(&mut self.introduced, true) {
            remark(model, &self.round.before);
        }
        self.left_out
            .drain(..)
            .for_each(|error| model.announce(Event::warning(&error.to_string())));
        if self.autoplay.is_some_and(|due| due <= Instant::now()) {
            self.seek(model, model.game().moves().len() + 1);
            let has_more = !model.game().undone().is_empty();
            self.autoplay = has_more.then(|| Instant::now() + AUTOPLAY_STEP);
        }
        Ok(self.autoplay.map_or(Next::WhenWoken, Next::At))
    }

    fn obey(
        &mut self,
        model: &mut Model,
        _: Role,
        command: Command,
        _: &Handle,
    ) -> Result<(), controller::Error> {
        let was_playing = self.autoplay.take().is_some();
        let last = model.seq();
        match command {
            Command::Playback(Playback::Seek(moves)) => self.seek(model, moves),
            Command::Playback(Playback::Autoplay) if was_playing => {}
            Command::Playback(Playback::Autoplay) => {
                if model.game().undone().is_empty() {
                    self.seek(model, 0);
                }
                self.autoplay = Some(Instant::now());
            }
            Command::Playback(Playback::NextRound) => self.turn(model, true),
            Command::Playback(Playback::PreviousRound) => self.turn(model, false),
            Command::Retry(moves) | Command::Practice(moves) => self.start_retry(model, moves),
            _ => {}
        }
        if model.seq() == last
            && self.introduced
            && self.autoplay.is_none()
            && self.role == Role::Replay
        {
            let at = model.game().moves().len();
            model.announce(Event::notice(&format!("the replay stands at move {at}")));
        }
        Ok(())
    }
}
