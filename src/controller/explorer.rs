//! The explorer's games, which are loaded beside the Controller and stay from one study to the next.

use std::io;
use std::path::PathBuf;

use super::activities::Next;
use super::error::Error;
use super::job::{Job, Progress};
use super::session::Session;
use crate::engine::Budget;
use crate::model::Line;
use crate::study::{ExplorerState, Loaded};

#[derive(Default)]
pub(super) struct Explorer {
    paths: Vec<PathBuf>,
    /// `None` until it is asked for.
    loaded: Option<Loaded>,
    job: Option<Job<Loaded>>,
}

impl Explorer {
    /// Starts afresh, with `paths` beside those that it had.
    pub(super) fn load(&mut self, session: &Session, paths: &[PathBuf]) -> io::Result<()> {
        let library = session.library()?;
        self.paths.retain(|path| path.exists());
        self.paths.extend(paths.iter().map(|path| crate::text::expand_home(path)));
        let paths = self.paths.clone();
        let work = move |budget: &Budget, mut tell: &dyn Fn(Loaded)| {
            library.explore(&paths, budget, &mut tell)
        };
        self.job = Some(Job::start(Budget::unlimited(), &session.handle, work)?);
        self.loaded = Some(Loaded::default());
        Ok(())
    }

    pub(super) fn stop(&mut self, session: &mut Session) {
        self.job = None;
        session.studies.touch();
        if let Some(loaded) = &mut self.loaded {
            session.warn_of(&std::mem::take(&mut loaded.faults));
        }
    }

    pub(super) fn advance(&mut self, session: &mut Session) -> Result<Next, Error> {
        let Some((job, all)) = self.job.as_ref().zip(self.loaded.as_mut()) else {
            return Ok(Next::Never);
        };
        match job.progress()? {
            Progress::Working => return Ok(Next::Never),
            Progress::Answer(Loaded { games, faults, files }) => {
                all.games.append(games);
                all.faults.extend(faults);
                all.files = files;
                session.studies.touch();
            }
            Progress::Done => self.stop(session),
        }
        Ok(Next::Now)
    }

    pub(super) fn state(&self, position: &Line) -> Option<ExplorerState> {
        let loaded = self.loaded.as_ref()?;
        let (explored, examples) = loaded.games.explore(position);
        Some(ExplorerState { loading: self.job.as_ref().map(|_| loaded.files), explored, examples })
    }
}
