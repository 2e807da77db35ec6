//! A file, sent through the bus from start to end.

use std::iter;
use std::path::{Path, PathBuf};

use super::timeline::Timeline;
use super::{Error, ReadOptions, Round, Rounds};
use crate::controller::{self, Command, Controller, Handle, Next, Source};
use crate::model::{Event, Game, Model, Role, Sender};

/// [`replay_with`] for the whole file or, with `only`, the round of that number.
///
/// # Errors
///
/// As [`replay_with`].
pub fn replay(path: &Path, only: Option<u64>) -> Result<Controller, Error> {
    replay_with(path, &ReadOptions { game: only, ..ReadOptions::default() })
}

/// A Controller that publishes the games of a file as fast as its views take them, and stops.
/// See [`Rounds::open`] for the formats. A bad game among good ones is a warning.
///
/// # Errors
///
/// If the file does not start as a game. Damage further on is an error of the Controller.
pub fn replay_with(path: &Path, options: &ReadOptions) -> Result<Controller, Error> {
    let mut rounds = Rounds::open(path, options)?;
    if let Some((model, timeline)) = rounds.take_events() {
        return Ok(Controller::with_source(model, Replay::Events(timeline, path.to_owned())));
    }
    let (left_out, first) = rounds.start()?;
    let model = Model::of(first.game().rewound());
    let rounds = left_out.into_iter().map(Err).chain(iter::once(Ok(first))).chain(rounds);
    Ok(Controller::with_source(model, Replay::Rounds(Box::new(rounds))))
}

enum Replay {
    /// A whole record or log repeats every event, undos and mistakes included.
    Events(Timeline, PathBuf),
    Rounds(Box<dyn Iterator<Item = Result<Round, Error>> + Send>),
}

impl Replay {
    /// Publishes an event or a round; false at the end of the file.
    fn step(&mut self, model: &mut Model) -> Result<bool, Error> {
        match self {
            Replay::Events(timeline, path) => timeline.step(model).map_err(|f| f.in_file(path)),
            Replay::Rounds(rounds) => {
                match rounds.next() {
                    Some(Ok(round)) => play(&round, model),
                    Some(Err(error)) if error.is_fatal() => return Err(error),
                    Some(Err(error)) => model.announce(Event::warning(&error.to_string())),
                    None => return Ok(false),
                }
                Ok(true)
            }
        }
    }
}

fn play(round: &Round, model: &mut Model) {
    let game = round.game();
    // A record's next game can have other players.
    if model.game().reopened(game.setup().clone()).setup() != model.game().setup() {
        model.load(game.rewound());
    }
    model.announce(game.round_event(game.round(), game.is_practice()));
    round.introduction().iter().for_each(|remark| model.announce(Event::notice(remark)));
    round.play_to(game.moves().len(), model);
    round.after.iter().for_each(|remark| model.announce(Event::notice(remark)));
}

impl Source for Replay {
    fn role(&self) -> Role {
        Role::Replay
    }

    fn is_mirror(&self) -> bool {
        true
    }

    fn is_busy(&self, _: &Game) -> bool {
        true
    }

    fn advance(&mut self, model: &mut Model, _: &Handle) -> Result<Next, controller::Error> {
        model.origin.follow(Some(Sender::File));
        if self.step(model)? {
            return Ok(Next::Now);
        }
        model.conclude();
        model.end(false);
        Ok(Next::Never)
    }

    fn obey(
        &mut self,
        model: &mut Model,
        _: Role,
        _: Command,
        _: &Handle,
    ) -> Result<(), controller::Error> {
        model.aside(Event::notice("this replay runs from start to end"));
        Ok(())
    }
}
