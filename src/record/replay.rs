//! A file, sent through the bus from start to end.

use std::fs::File;
use std::io::BufReader;
use std::iter;
use std::path::{Path, PathBuf};

use super::reader::Reader;
use super::rounds::Format;
use super::{Error, Round, Rounds};
use crate::controller::{self, Command, Controller, Handle, Next, Role, Source};
use crate::model::{Event, Game, Model, Sender};

/// A Controller that publishes the games of a file as fast as its views take them, and stops.
/// With `only`, just the round of that number. See [`Rounds::open`] for the formats.
///
/// # Errors
///
/// If the file does not start as a game. Damage further on is an error of the Controller.
pub fn replay(path: &Path, only: Option<u64>) -> Result<Controller, Error> {
    let mut rounds = Rounds::open(path, only)?;
    if only.is_none()
        && let Format::Record(reader) = rounds.format
    {
        return Ok(Controller::with_source(rounds.model, Replay::Events(reader, path.to_owned())));
    }
    let (model, first) = rounds.start()?;
    Ok(Controller::with_source(
        model,
        Replay::Rounds(Box::new(iter::once(Ok(first)).chain(rounds))),
    ))
}

enum Replay {
    /// A whole record repeats every event, undos and mistakes included.
    Events(Reader<BufReader<File>>, PathBuf),
    Rounds(Box<dyn Iterator<Item = Result<Round, Error>> + Send>),
}

impl Replay {
    /// Publishes an event or a round; false at the end of the file.
    fn step(&mut self, model: &mut Model) -> Result<bool, Error> {
        match self {
            Replay::Events(reader, path) => {
                let stepped = reader
                    .next()
                    .and_then(|entry| entry.map(|e| reader.apply(e, model)).transpose());
                Ok(stepped.map_err(|fault| fault.in_file(path))?.is_some())
            }
            Replay::Rounds(rounds) => {
                let round = rounds.next().transpose()?;
                Ok(round.map(|round| play(&round, model)).is_some())
            }
        }
    }
}

fn play(round: &Round, model: &mut Model) {
    let game = round.game();
    model.announce(game.round_event(game.round(), game.is_practice()));
    round.introduction().iter().for_each(|remark| model.announce(Event::notice(remark)));
    for cell in game.moves() {
        // Reading the round has played it once already.
        let _ = model.set(cell.i(), cell.j());
    }
    model.repeat_result(game);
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
        model.origin.resume(Some(Sender::File), None);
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
