//! A file, sent through the bus from start to end.

use std::path::{Path, PathBuf};
use std::{io, iter};

use super::error::Fault;
use super::import::transcript::quote;
use super::timeline::Entries;
use super::{Error, ReadOptions, Round, Rounds};
use crate::controller::{self, Activity, Controller, Next, Refusal, Session};
use crate::model::{Event, Mark, Model};
use crate::protocol::{Actor, Command, Entry, Role};

/// A Controller that publishes the games of a file as fast as its views take them, and stops.
/// See [`Rounds::open`] for the formats. A bad game among good ones is a warning.
///
/// `options` can be `None` for the whole file, or `Some` number of a round.
///
/// # Errors
///
/// If the file does not start as a game. Damage further on is an error of the Controller.
pub fn replay(path: &Path, options: impl Into<ReadOptions>) -> Result<Controller, Error> {
    let (mut rounds, mut model) = (Rounds::open(path, &options.into())?, Model::default());
    let replay = if let Some(mut entries) = rounds.take_events() {
        entries.next().map(|first| repeat(first, &mut model, path)).transpose()?;
        Replay::Events(entries, path.to_owned())
    } else {
        let (left_out, first) = rounds.start()?;
        model = first.game.rewound().into();
        let first = left_out.into_iter().map(Err).chain(iter::once(Ok(first)));
        Replay::Rounds(Box::new(first.chain(rounds)))
    };
    Ok(Controller::of(model, Role::Replay, Box::new(replay)))
}

enum Replay {
    /// A whole record or log repeats every event, undos and mistakes included.
    Events(Entries, PathBuf),
    Rounds(Box<dyn Iterator<Item = Result<Round, Error>> + Send>),
}

impl Replay {
    /// Publishes an event or a round; false at the end of the file.
    fn step(&mut self, session: &mut Session) -> Result<bool, Error> {
        match self {
            Replay::Events(entries, path) => {
                let Some(entry) = entries.next() else { return Ok(false) };
                let answer = repeat(entry, &mut session.model, path)?;
                if let Some(answer) = answer.filter(|answer| *answer != Event::Unknown) {
                    session.tell_hosts(answer);
                }
            }
            Replay::Rounds(rounds) => match rounds.next() {
                Some(Ok(round)) => play(&round, session),
                Some(Err(error)) if error.is_fatal() => return Err(error),
                Some(Err(error)) => session.tell_hosts(Event::warning(&error.to_string())),
                None => return Ok(false),
            },
        }
        Ok(true)
    }
}

/// Repeats a fact on `model`. A log has refusals and remarks too, which are returned.
fn repeat(
    entry: Result<Entry, Fault>,
    model: &mut Model,
    path: &Path,
) -> Result<Option<Event>, Error> {
    let repeat = |entry @ Entry { line, .. }: Entry| {
        entry.repeat_on(model).map_err(|it| Fault::Line(line, it.0))
    };
    entry.and_then(repeat).map_err(|fault| fault.in_file(path))
}

fn play(round: &Round, session: &mut Session) {
    let (game, model) = (round.game.rewound(), &mut session.model);
    // A record's next round can have other players, or belong to another game.
    let setup = model.game().reopened(game.setup().clone()).setup;
    if *setup != *model.game().setup() || game.score() != model.game().score() {
        model.load(game.clone());
    }
    model.trigger_or_log(Event::round_from(game.board(), game.round(), game.is_practice()));
    let plays = |mark| Some(format!("{} plays {mark}", quote(round.notes.names[mark].as_ref()?)));
    let players: Vec<String> = Mark::ALL.into_iter().filter_map(plays).collect();
    let players = (!players.is_empty()).then(|| players.join(" and ") + ".");
    players.iter().chain(&round.before).for_each(|it| session.tell_hosts(Event::notice(it)));
    round.play_to(usize::MAX, &mut session.model);
    round.after.iter().for_each(|remark| session.tell_hosts(Event::notice(remark)));
}

impl Activity for Replay {
    fn is_busy(&self, _: &Session) -> bool {
        true
    }

    fn advance(&mut self, session: &mut Session) -> Result<Next, controller::Error> {
        session.follow(Some(Actor::File));
        if self.step(session).map_err(io::Error::from)? {
            return Ok(Next::Now);
        }
        session.model.conclude();
        session.model.end(false);
        Ok(Next::Never)
    }

    fn execute(&mut self, _: &mut Session, _: Role, _: &Command) -> Result<(), Refusal> {
        Err(Refusal::new("this replay runs from start to end"))
    }
}
