//! Hints, threats, analyses and reviews, which anyone can ask for in any activity.
//!
//! They hold up no move, take no number, and end when the position that they are about has gone.

use std::time::Duration;

use super::activities::Next;
use super::error::Error;
use super::handle::Asker;
use super::job::{Job, Progress};
use super::permissions::is_unaided;
use super::refusal::{Refusal, require};
use super::session::{Origin, Session};
use crate::engine::{self, Analysis, Budget, Verdict};
use crate::model::{Board, Cell, Event, Game, Help, Line, Mark, Value};
use crate::options::require_open;
use crate::protocol::{Actor, Answer, Query, Reply, Reviewed, Role, ThreatAt};
use crate::study::Study;
use crate::words::Style;

/// When a live analysis that nobody has stopped gives up, as its view may have gone.
const LIVE_TIME: Duration = Duration::from_secs(60 * 60);
/// Each search has its own threads and tables, and a guest can open any number of tabs.
const MOST_GUEST_TASKS: usize = 4;

#[derive(Default)]
pub(super) struct Coach(Vec<Task>);

/// A search for one asker.
struct Task {
    job: Job<(Event, Answer)>,
    kind: Kind,
    origin: Origin,
    /// True until the asker has had the answer that it is waiting for.
    is_awaited: bool,
    is_live: bool,
    subject: Subject,
}

/// What a task is about.
enum Subject {
    /// The turn at this revision of the round.
    Turn(u64),
    /// The round of this number and start, after these moves unless the asker named its own.
    Round((u64, Board), Option<Vec<Cell>>),
    /// A line of the asker's study, which takes the answers too.
    Study(Line),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Hint,
    Analysis,
    Review,
}

impl Coach {
    pub(super) fn is_busy(&self, asker: Asker) -> bool {
        self.0.iter().any(|task| task.origin.asker == asker && !task.is_live)
    }

    pub(super) fn threats(&self, session: &mut Session) {
        session.count_help(Help::Threats);
        let board = session.game().board();
        let mut threats = Vec::new();
        for mark in Mark::ALL {
            let found = board.threats(mark).into_iter();
            threats.extend(found.map(|(cell, threat)| ThreatAt { mark, cell, threat }));
        }
        session.reply(Reply::Threats { threats });
    }

    pub(super) fn hint(&mut self, session: &mut Session) -> Result<(), Refusal> {
        let is_due = |task: &Task| task.is(Kind::Hint, session.origin.asker) && task.is_awaited;
        require(!self.0.iter().any(is_due), "a hint is on its way")?;
        let (game, budget) = (session.game().clone(), session.opponents.budget());
        let (seed, subject) = (session.opponents.seed_in(&game), Subject::Turn(session.revision));
        self.start(session, Kind::Hint, subject, false, budget, move |budget, tell| {
            if let Some(hint) = opening_hint(&game, seed, budget) {
                return tell(hint);
            }
            let Some(engine::Hint { cell, value, grounds, line, .. }) =
                engine::hint(game.board(), budget)
            else {
                return tell((Event::notice("no move is left"), Answer::default()));
            };
            let reason = Style::PLAIN.names(&game).hint_reason(grounds);
            let answer = Answer { grounds: Some(grounds), ..Answer::default() };
            tell((Event::Hint { cell, value, reason, line }, answer));
        })
    }

    pub(super) fn analyze(
        &mut self,
        session: &mut Session,
        query: &Query,
        is_live: bool,
    ) -> Result<(), Refusal> {
        let (names, lines) = (Style::PLAIN.names(session.game()), query.lines);
        require((1..=Query::MOST_LINES).contains(&lines), "lines goes from 1 to 32")?;
        let subject = match query.moves {
            Some(_) => Subject::Round(round_of(names.game), None),
            None => Kind::Analysis.subject(session),
        };
        let line = match (&query.moves, &subject) {
            (Some(moves), _) => moves.line(names.game.line().start(), names)?,
            (None, Subject::Study(line)) => line.clone(),
            (None, _) => names.game.line().clone(),
        };
        if !is_live {
            require_open(&line, names)?;
        }
        let budget = session.opponents.budget();
        let budget =
            if is_live { Budget::new(LIVE_TIME).with_threads(budget.threads()) } else { budget };
        self.start(session, Kind::Analysis, subject, is_live, budget, move |budget, tell| {
            let report = |analysis: &Analysis, done| {
                let reply = Reply::Analysis {
                    analysis: analysis.clone(),
                    moves: line.played().to_vec(),
                    forbidden: line.forbidden(),
                    outcome: line.outcome(),
                    line: line.winning_cells(),
                    done,
                };
                tell((Event::Reply, reply.into()));
            };
            let last = engine::analyze(line.board(), lines, budget, |so_far| {
                if is_live {
                    report(so_far, false);
                }
            });
            report(&last, true);
        })
    }

    pub(super) fn review(&mut self, session: &mut Session, is_live: bool) -> Result<(), Refusal> {
        let (game, think) = (session.game().clone(), session.opponents.limits.think);
        let subject = Kind::Review.subject(session);
        let line = match &subject {
            Subject::Study(line) => line.clone(),
            _ => session.role.line_of_play(&game),
        };
        let work = move |budget: &Budget, tell: &dyn Fn((Event, Answer))| {
            let report = |verdict: &Verdict, all: &[Verdict]| {
                let reviewed = Reviewed::new(game.round(), verdict, all, Style::PLAIN.names(&game));
                tell((Event::Reply, Reply::Review(reviewed).into()));
            };
            let verdicts = review(&game, &line, think, budget, |so_far| {
                if let Some(latest) = so_far.last().filter(|_| is_live) {
                    report(latest, so_far);
                }
            });
            if !is_live {
                verdicts.iter().for_each(|verdict| report(verdict, &verdicts));
            }
        };
        self.start(session, Kind::Review, subject, is_live, Budget::unlimited(), work)
    }

    pub(super) fn stop(&mut self, asker: Asker) {
        self.0.retain(|task| !task.is(Kind::Analysis, asker) && !task.is(Kind::Review, asker));
    }

    /// Ends all work, as the game is about to be replaced.
    pub(super) fn cancel_all(&mut self, session: &mut Session) {
        self.cancel(session, "the game has ended", |_, _| true);
    }

    /// Passes on the answers that are in.
    pub(super) fn advance(&mut self, session: &mut Session) -> Result<Next, Error> {
        self.cancel(session, "the position has changed", Task::is_stale);
        let mut next = Next::Never;
        for index in (0..self.0.len()).rev() {
            let task = &mut self.0[index];
            match task.job.progress()? {
                Progress::Working if task.is_live => {}
                Progress::Working => next = next.min(Next::WhenWoken),
                Progress::Answer((event, answer)) => {
                    task.is_awaited = false;
                    session.origin = task.origin.clone();
                    let is_hint = task.kind == Kind::Hint;
                    session.count_help(if is_hint { Help::Hint } else { Help::Analysis });
                    if let (Subject::Study(line), Some(reply)) = (&task.subject, &answer.reply) {
                        session.studies.learn(task.origin.seat, line, reply);
                    }
                    session.answer(event, answer);
                    next = Next::Now;
                }
                Progress::Done => {
                    self.0.remove(index);
                    next = Next::Now;
                }
            }
        }
        Ok(next)
    }

    /// Starts `work` for whoever is asking, in place of their last task of that kind.
    fn start(
        &mut self,
        session: &mut Session,
        kind: Kind,
        subject: Subject,
        is_live: bool,
        budget: Budget,
        work: impl FnOnce(&Budget, &dyn Fn((Event, Answer))) + Send + 'static,
    ) -> Result<(), Refusal> {
        let origin = session.origin.clone();
        self.cancel(session, "another took its place", |task, _| task.is(kind, origin.asker));
        let is_guest = |origin: &Origin| origin.cause.actor == Some(Actor::Guest);
        let guests = self.0.iter().filter(|task| is_guest(&task.origin)).count();
        require(!is_guest(&origin) || guests < MOST_GUEST_TASKS, "too many analyses are running")?;
        let job = Job::start(budget, &session.handle, work)?;
        self.0.push(Task { job, kind, origin, is_awaited: !is_live, is_live, subject });
        Ok(())
    }

    /// Drops the tasks that `pick` picks, and tells whoever is still waiting for one `why`.
    fn cancel(&mut self, session: &mut Session, why: &str, pick: impl Fn(&Task, &Session) -> bool) {
        let picked: Vec<Task> = self.0.extract_if(.., |task| pick(task, session)).collect();
        for task in picked.into_iter().filter(|task| task.is_awaited) {
            let what = if task.kind == Kind::Hint { "hint" } else { "analysis" };
            let origin = std::mem::replace(&mut session.origin, task.origin);
            session.notice(&format!("the {what} was cancelled: {why}"));
            session.origin = origin;
        }
    }
}

impl Task {
    fn is(&self, kind: Kind, asker: Asker) -> bool {
        self.kind == kind && self.origin.asker == asker
    }

    fn is_stale(&self, session: &Session) -> bool {
        match &self.subject {
            Subject::Study(line) => self.kind.studied(session, &self.origin).as_ref() != Some(line),
            _ if is_unaided(session.game(), session.role) => true,
            Subject::Turn(revision) => *revision != session.revision,
            Subject::Round(round, moves) => {
                *round != round_of(session.game())
                    || moves.as_ref().is_some_and(|moves| moves != self.kind.moves(session))
            }
        }
    }
}

impl Kind {
    fn subject(self, session: &Session) -> Subject {
        let round = || Subject::Round(round_of(session.game()), Some(self.moves(session).to_vec()));
        self.studied(session, &session.origin).map_or_else(round, Subject::Study)
    }

    /// What it would be about in the study of `origin`, if that is open.
    fn studied(self, session: &Session, origin: &Origin) -> Option<Line> {
        let line = |study: &Study| {
            if self == Kind::Review { study.main_moves().0 } else { study.position() }
        };
        session.studies.open(origin.seat).map(line)
    }

    /// The moves that it is about. A review of a replay takes in those that lie ahead.
    fn moves(self, session: &Session) -> &[Cell] {
        let is_whole = self == Kind::Review && session.role == Role::Replay;
        if is_whole { session.game().line().moves() } else { session.game().moves() }
    }
}

/// The hint for a step of the opening, if the game is at one.
fn opening_hint(game: &Game, seed: u64, budget: &Budget) -> Option<(Event, Answer)> {
    let plan = engine::plan(&Game { proposal: None, ..game.clone() }, seed, budget)?;
    let (names, &action) = (Style::PLAIN.names(game), plan.actions.first()?);
    let reason = names.plan_reason(plan.black);
    let Some(cell) = action.cell() else {
        let message = format!("Hint: {}, {reason}", names.action(action));
        return Some((Event::Reply, Reply::Advice { action, message }.into()));
    };
    Some((Event::Hint { cell, value: Value::Unknown, reason, line: vec![cell] }, Answer::default()))
}

fn round_of(game: &Game) -> (u64, Board) {
    (game.round(), game.line().start())
}

/// Judges the moves of `line`, for `think` each or else by nodes, and returns the
/// verdicts in the order of play. `progress` is given those so far, which start at the last move.
pub(crate) fn review(
    game: &Game,
    line: &Line,
    think: Option<Duration>,
    budget: &Budget,
    progress: impl Fn(&[Verdict]),
) -> Vec<Verdict> {
    let (start, moves, mut verdicts) = (line.start(), line.moves(), Vec::new());
    let balancing = game.balancing_stones(line);
    let take = |verdict: Verdict| {
        verdicts.push(if verdict.number <= balancing { verdict.excused() } else { verdict });
        progress(&verdicts);
    };
    match think {
        Some(time) => engine::review(&start, moves, time, budget, take),
        None => engine::review_by_nodes(&start, moves, engine::REVIEW_NODES, budget, take),
    }
    verdicts.sort_by_key(|verdict| verdict.number);
    verdicts
}
