//! Telling the person how they are doing. The saved games are read beside the Controller.

use std::io;

use super::activities::Next;
use super::error::Error;
use super::handle::Asker;
use super::job::{self, Job};
use super::session::{Origin, Session};
use crate::engine::Budget;
use crate::model::{FinishedRound, Help};
use crate::progress::{Progress, Rating};
use crate::protocol::{Reply, Role};

/// With the files that it passed over.
type Report = (Progress, Vec<String>);

#[derive(Default)]
pub(super) struct Tracker {
    reports: Vec<(Job<Report>, Origin)>,
    /// The round against the computer that has just ended.
    finished: Option<FinishedRound>,
    change: Option<Job<Option<String>>>,
    /// What that round did to the rating.
    words: Option<String>,
}

impl Tracker {
    pub(super) fn is_busy(&self, asker: Asker) -> bool {
        self.reports.iter().any(|(_, origin)| origin.asker == asker)
    }

    pub(super) fn report(&mut self, session: &Session) -> io::Result<()> {
        let library = session.library()?;
        let job = Job::start(Budget::unlimited(), &session.handle, move |budget, tell| {
            let mut faults = Vec::new();
            tell((library.progress(budget, &mut faults), faults));
        })?;
        self.reports.retain(|(_, origin)| origin.asker != session.origin.asker);
        self.reports.push((job, session.origin.clone()));
        Ok(())
    }

    /// Whether the round is rated, why it no longer is, or what it did to the rating.
    pub(super) fn words(&self, session: &Session) -> Option<String> {
        let help = could_be_rated(session).then(|| session.game().help().first())?;
        let why = match help {
            None => return self.words.clone().or(Some("Rated".into())),
            Some(Help::Hint) => "a hint",
            Some(Help::Undo) => "undo",
            Some(Help::Threats) => "threats",
            Some(Help::Analysis) => "analysis",
            Some(Help::Position) => "a set-up position",
            Some(Help::Substitution) => "a change of player",
            Some(Help::Unknown) => "an older record",
        };
        Some(format!("Not rated: {why}"))
    }

    pub(super) fn advance(&mut self, session: &mut Session) -> Result<Next, Error> {
        self.follow_round(session)?;
        match self.change.as_ref().map(Job::progress).transpose()? {
            Some(job::Progress::Answer(words)) => {
                self.words = words.filter(|_| self.finished.is_some());
                return Ok(Next::Now);
            }
            Some(job::Progress::Done) => self.change = None,
            Some(job::Progress::Working) | None => {}
        }
        for index in 0..self.reports.len() {
            if let job::Progress::Answer((progress, faults)) = self.reports[index].0.progress()? {
                session.origin = self.reports.remove(index).1;
                session.reply(Reply::Progress(progress));
                session.warn_of(&faults);
                return Ok(Next::Now);
            }
        }
        Ok(if self.reports.is_empty() { Next::Never } else { Next::WhenWoken })
    }

    /// The round's result has been written by now, so the saved games include it. It is searched for
    /// puzzles too, so that they are there when Progress is opened.
    fn follow_round(&mut self, session: &Session) -> io::Result<()> {
        let game = session.game();
        let is_over = game.outcome().is_some() && could_be_rated(session);
        let finished = is_over.then(|| game.finished_round()).flatten();
        if finished == self.finished {
            return Ok(());
        }
        if let Some(rules) = finished.as_ref().map(|round| round.rules) {
            let library = session.library()?;
            let work = move |budget: &Budget, tell: &dyn Fn(Option<String>)| {
                tell(library.ratings(&mut Vec::new()).rating(rules).map(Rating::change));
                library.progress(budget, &mut Vec::new());
            };
            self.change = Some(Job::start(Budget::unlimited(), &session.handle, work)?);
        }
        self.words = None;
        self.finished = finished;
        Ok(())
    }
}

/// True in a saved round that counts, between one person and the computer.
fn could_be_rated(session: &Session) -> bool {
    session.role == Role::Host
        && !session.game().is_practice()
        && session.game().played_by().players.person_against_computer().is_some()
        && session.is_saving()
}
