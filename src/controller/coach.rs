//! Analyses and reviews, which any view can ask for, whatever the game's source.
//!
//! Both are latest values and not history: they hold up no move, take no number, and end when
//! the position that they are about has gone.

use std::io;
use std::time::Duration;

use super::job::{Job, Progress};
use super::{Command, Error, Handle, Next, Opponents, Query};
use crate::engine::{self, Budget};
use crate::model::{Analysis, Cell, Event, Game, Model, Origin, Role, Sender, Verdict};

/// When a live analysis that nobody has stopped gives up, as its view may have gone.
const LIVE_TIME: Duration = Duration::from_secs(60 * 60);

/// The work for one asker.
#[derive(Default)]
pub(super) struct Coach {
    analysis: Option<Lesson>,
    review: Option<Lesson>,
}

struct Lesson {
    job: Job<Event>,
    is_live: bool,
    /// The command that asked for it.
    origin: Origin,
    round: u64,
    /// The line of play that it is about, as this role sees it; `None` if the asker named its own.
    subject: Option<(Role, Vec<Cell>)>,
}

impl Coach {
    pub(super) fn is_busy(&self) -> bool {
        self.analysis.iter().chain(&self.review).any(|lesson| !lesson.is_live)
    }

    /// Starts or stops work, and returns the answer if that is ready at once.
    pub(super) fn obey(
        &mut self,
        model: &mut Model,
        role: Role,
        command: Command,
        limits: &Opponents,
        handle: &Handle,
    ) -> io::Result<Option<Event>> {
        match command {
            Command::Analyze(query) => {
                cancel(&mut self.analysis, model, "another analysis took its place");
                self.analysis = analyze(model, query, limits, handle)?;
            }
            Command::Review | Command::LiveReview => {
                cancel(&mut self.review, model, "another review took its place");
                let is_live = command == Command::LiveReview;
                self.review = Some(review(model, role, is_live, limits.think, handle)?);
            }
            Command::Threats => return Ok(Some(Event::threats(model.game().board()))),
            _ => {
                *self = Coach::default();
                return Ok(Some(Event::AnalysisStopped {}));
            }
        }
        Ok(None)
    }

    /// Ends the work, as the game is about to be replaced.
    pub(super) fn cancel(&mut self, model: &mut Model) {
        for lesson in [&mut self.analysis, &mut self.review] {
            cancel(lesson, model, "the game has ended");
        }
    }

    /// Publishes the answers that are in.
    pub(super) fn advance(&mut self, model: &mut Model) -> Result<Next, Error> {
        let mut next = Next::Never;
        for slot in [&mut self.analysis, &mut self.review] {
            if slot.as_ref().is_some_and(|lesson| !lesson.is_about(model.game())) {
                cancel(slot, model, "the position has changed");
            }
            let Some(lesson) = slot else { continue };
            match lesson.job.progress()? {
                Progress::Working if lesson.is_live => {}
                Progress::Working => next = next.min(Next::WhenWoken),
                Progress::Answer(event) => {
                    model.origin.resume(lesson.origin);
                    model.announce(event);
                    next = Next::Now;
                }
                Progress::Done => (next, *slot) = (Next::Now, None),
            }
        }
        Ok(next)
    }
}

impl Lesson {
    fn is_about(&self, game: &Game) -> bool {
        let is_same = |(role, moves): &(Role, Vec<Cell>)| role.line_of_play(game) == *moves;
        self.round == game.round() && self.subject.as_ref().is_none_or(is_same)
    }
}

/// Whoever asked for live work has had its answers all along, and is owed none. A guest gets no
/// notice, with which it could fill the host's screen.
fn cancel(lesson: &mut Option<Lesson>, model: &mut Model, why: &str) {
    match lesson.take().filter(|lesson| !lesson.is_live).map(|lesson| lesson.origin.sender) {
        Some(Some(Sender::Guest)) => model.announce(Event::AnalysisStopped {}),
        Some(_) => model.aside(Event::notice(&format!("the analysis was cancelled: {why}"))),
        None => {}
    }
}

fn analyze(
    model: &Model,
    query: Query,
    limits: &Opponents,
    handle: &Handle,
) -> io::Result<Option<Lesson>> {
    let (game, origin) = (model.game(), model.origin);
    let Ok(board) = query.position(game) else { return Ok(None) };
    let Query { lines, moves, live: is_live } = query;
    let subject = moves.is_none().then(|| (Role::Host, game.moves().to_vec()));
    let moves = moves.unwrap_or_else(|| game.moves().to_vec());
    let budget = limits.budget();
    let budget =
        if is_live { Budget::new(LIVE_TIME).with_threads(budget.threads()) } else { budget };
    let job = Job::start(budget, handle, move |budget, tell| {
        let forbidden: Vec<Cell> = board.forbidden().into_iter().map(|(cell, _)| cell).collect();
        let report = |analysis: &Analysis, done| {
            let (moves, forbidden) = (moves.clone(), forbidden.clone());
            tell(Event::Analysis { analysis: Box::new(analysis.clone()), moves, forbidden, done });
        };
        let last = engine::analyze(&board, lines, budget, |so_far| {
            if is_live {
                report(so_far, false);
            }
        });
        report(&last, true);
    })?;
    Ok(Some(Lesson { job, is_live, origin, round: game.round(), subject }))
}

fn review(
    model: &Model,
    role: Role,
    is_live: bool,
    think: Option<Duration>,
    handle: &Handle,
) -> io::Result<Lesson> {
    let (game, origin) = (model.game(), model.origin);
    let (round, start, moves) = (game.round(), game.start(), role.line_of_play(game));
    let subject = Some((role, moves.clone()));
    let job = Job::start(Budget::new(Duration::MAX), handle, move |budget, tell| {
        let mut held = Vec::new();
        let each = |verdict: Verdict| {
            let event = Event::Review { round, verdict: verdict.into() };
            if is_live { tell(event) } else { held.push(event) }
        };
        match think {
            Some(time) => engine::review(&start, &moves, time, budget, each),
            None => engine::review_by_nodes(&start, &moves, engine::REVIEW_NODES, budget, each),
        }
        held.into_iter().rev().for_each(tell);
    })?;
    Ok(Lesson { job, is_live, origin, round, subject })
}
