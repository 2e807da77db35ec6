//! A file, sent through the bus from start to end.

use std::iter;
use std::path::{Path, PathBuf};

use super::error::Fault;
use super::timeline::Timeline;
use super::{Error, ReadOptions, Round, Rounds};
use crate::controller::{self, Activity, Controller, Next, Refusal, Session};
use crate::model::{Event, Model};
use crate::protocol::{Actor, Role};

/// A Controller that publishes the games of a file as fast as its views take them, and stops.
/// See [`Rounds::open`] for the formats. A bad game among good ones is a warning.
///
/// `options` can be `None` for the whole file, or `Some` number of a round.
///
/// # Errors
///
/// If the file does not start as a game. Damage further on is an error of the Controller.
pub fn replay(path: &Path, options: impl Into<ReadOptions>) -> Result<Controller, Error> {
    let mut rounds = Rounds::open(path, &options.into())?;
    let mut model = Model::default();
    let replay = if let Some(mut timeline) = rounds.take_events() {
        repeat(&mut timeline, &mut model).map_err(|fault| fault.in_file(path))?;
        Replay::Events(timeline, path.to_owned())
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
    Events(Box<Timeline>, PathBuf),
    Rounds(Box<dyn Iterator<Item = Result<Round, Error>> + Send>),
}

/// What came of a line.
enum Repeated {
    Fact,
    /// A log has refusals and remarks too.
    Answer(Event),
    End,
}

impl Replay {
    /// Publishes an event or a round; false at the end of the file.
    fn step(&mut self, session: &mut Session) -> Result<bool, Error> {
        match self {
            Replay::Events(timeline, path) => {
                match repeat(timeline, &mut session.model).map_err(|fault| fault.in_file(path))? {
                    Repeated::Fact | Repeated::Answer(Event::Unknown) => {}
                    Repeated::Answer(answer) => session.tell_hosts(answer),
                    Repeated::End => return Ok(false),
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

/// Repeats the next line on `model`.
fn repeat(timeline: &mut Timeline, model: &mut Model) -> Result<Repeated, Fault> {
    let Some(entry) = timeline.next()? else { return Ok(Repeated::End) };
    let answer = entry.repeat_on(model).map_err(|error| timeline.damage(&error))?;
    Ok(answer.map_or(Repeated::Fact, Repeated::Answer))
}

fn play(round: &Round, session: &mut Session) {
    let (game, model) = (round.game.rewound(), &mut session.model);
    // A record's next round can have other players, or belong to another game.
    let setup = model.game().reopened(game.setup().clone()).setup;
    if *setup != *model.game().setup() || game.score() != model.game().score() {
        model.load(game.clone());
    }
    model.trigger_or_log(Event::round_from(game.board(), game.round(), game.is_practice()));
    round.introduction().iter().for_each(|remark| session.tell_hosts(Event::notice(remark)));
    round.play_to(usize::MAX, &mut session.model);
    round.after.iter().for_each(|remark| session.tell_hosts(Event::notice(remark)));
}

impl Activity for Replay {
    fn is_busy(&self, _: &Session) -> bool {
        true
    }

    fn advance(&mut self, session: &mut Session) -> Result<Next, controller::Error> {
        session.follow(Some(Actor::File));
        if self.step(session)? {
            return Ok(Next::Now);
        }
        session.model.conclude();
        session.model.end(false);
        Ok(Next::Never)
    }

    fn not_here(&self) -> Refusal {
        Refusal::new("this replay runs from start to end")
    }
}
