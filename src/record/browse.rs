//! A file, sent through the bus as a person steps through it.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::{Error, Round, Rounds};
use crate::controller::{self, Command, Controller, Handle, Next, Playback, Role, Source};
use crate::model::{By, Event, Game, Level, Model, Player, Sender};

const AUTOPLAY_STEP: Duration = Duration::from_millis(600);

/// A Controller that shows a file's first round, or round `first`, and moves on
/// [`Command::Playback`]. The moves still to come are the game's undone ones.
///
/// [`Command::Retry`] leaves the file, and plays on from there against the computer.
///
/// # Errors
///
/// If the file cannot be read up to the end of that round.
pub fn browse(path: &Path, first: Option<u64>) -> Result<Controller, Error> {
    let (model, round) = Rounds::open(path, first)?.start()?;
    let browser = Browser {
        path: path.to_owned(),
        round,
        introduced: false,
        autoplay: None,
        role: Role::Replay,
    };
    Ok(Controller::with_source(model, browser))
}

struct Browser {
    path: PathBuf,
    round: Round,
    introduced: bool,
    /// When the next move plays itself.
    autoplay: Option<Instant>,
    role: Role,
}

impl Browser {
    fn seek(&self, model: &mut Model, moves: usize) {
        model.undo_to(moves);
        while model.game().moves().len() < moves && model.redo().is_some() {}
        if model.game().undone().is_empty() {
            model.repeat_result(self.round.game());
            remark(model, &self.round.after);
        }
    }

    /// Goes to the nearest round on one side. Reading the file again keeps memory flat.
    fn turn(&mut self, model: &mut Model, forward: bool) {
        let current = self.round.game().round();
        let nearest = Rounds::open(&self.path, None).and_then(|rounds| {
            let mut earlier = None;
            for round in rounds {
                let round = round?;
                match round.game().round() {
                    number if number < current => earlier = Some(round),
                    number if forward && number > current => return Ok(Some(round)),
                    _ if forward => {}
                    _ => break,
                }
            }
            Ok(earlier.filter(|_| !forward))
        });
        match nearest {
            Ok(Some(round)) => {
                model.load(round.game().rewound());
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
        let (setup, mark) = (model.game().setup().clone(), model.to_move());
        let setup = setup.with_player(mark, Player::Human).with_rounds(None).with_best_of(None);
        model.reopen(setup.with_player(!mark, Player::Computer(Level::Best)));
        self.role = Role::Host;
    }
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
        model.origin.resume(Some(Sender::File), None);
        if !std::mem::replace(&mut self.introduced, true) {
            remark(model, &self.round.introduction());
        }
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
