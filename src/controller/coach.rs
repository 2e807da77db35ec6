//! Reviews, which any view can ask for, whatever the game's source.

use std::io;
use std::time::Duration;

use super::job::{Job, Progress};
use super::{Error, Handle, Next, Role};
use crate::engine::{self, Budget};
use crate::model::{Event, Game, Model};

const TIME_PER_MOVE: Duration = Duration::from_millis(200);

#[derive(Default)]
pub(super) struct Coach {
    review: Option<Job<Event>>,
    is_live: bool,
}

impl Coach {
    pub(super) fn is_busy(&self) -> bool {
        self.review.is_some() && !self.is_live
    }

    pub(super) fn review(
        &mut self,
        game: &Game,
        role: Role,
        is_live: bool,
        handle: &Handle,
    ) -> io::Result<()> {
        let (round, start, moves) = (game.round(), game.position_after(0), role.line_of_play(game));
        let job = Job::start(Budget::new(Duration::MAX), handle, move |budget, tell| {
            let mut held = Vec::new();
            engine::review(&start, &moves, TIME_PER_MOVE, budget, |verdict| {
                let event = Event::Review { round, verdict: verdict.into() };
                if is_live { tell(event) } else { held.push(event) }
            });
            held.into_iter().rev().for_each(tell);
        })?;
        *self = Coach { review: Some(job), is_live };
        Ok(())
    }

    /// Publishes an answer, if one is in.
    pub(super) fn advance(&mut self, model: &mut Model) -> Result<Next, Error> {
        match self.review.as_ref().map(Job::progress).transpose()? {
            None | Some(Progress::Working) => return Ok(Next::Never),
            Some(Progress::Answer(event)) => model.aside(event),
            Some(Progress::Done) => self.review = None,
        }
        Ok(Next::Now)
    }
}
