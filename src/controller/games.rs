//! Going from one game to another: a new one, a saved one, a replay or puzzles.

use std::io;

use super::event_loop::EventLoop;
use super::host::permissions::Permission;
use super::puzzles::Puzzles;
use super::{Command, Controller, OptionError, Options, Source, View};
use crate::model::{Event, Game, Level, Mark, Model, Player, SavedGame};

/// Where games are saved. It is the first view, and is shown only the games that are hosted here.
pub(crate) trait Archive: View {
    /// The next snapshot starts another game: the one that [`Archive::resume`] has just
    /// returned, or else a new one.
    fn begin(&mut self);

    /// The saved games, the latest first.
    fn list(&mut self) -> io::Result<Vec<SavedGame>>;

    /// The game of that id, or the latest. The running game goes on being saved until
    /// [`Archive::begin`].
    fn resume(&mut self, id: Option<&str>) -> io::Result<Model>;

    /// A Controller that steps through the game of that id.
    fn replay(&mut self, id: &str) -> io::Result<Controller>;

    fn delete(&mut self, id: &str) -> io::Result<()>;

    /// True while the latest events are not saved.
    fn is_behind(&self) -> bool;
}

impl EventLoop {
    pub(super) fn new_game(&mut self, options: &Options) -> Permission {
        let next = self.plan(options).map_err(|error| Event::notice(&error.to_string()))?;
        self.switch(next.game().clone(), None);
        self.host.opponents.adjust(options);
        self.model.begin(true);
        Ok(())
    }

    pub(super) fn start_puzzles(&mut self, options: &Options) -> Permission {
        let (game, puzzles) = Puzzles::new(options).map_err(|e| Event::notice(&e.to_string()))?;
        self.switch(game, Some(Box::new(puzzles)));
        Ok(())
    }

    /// Carries out a command about saved games.
    pub(super) fn use_archive(&mut self, command: Command) -> io::Result<()> {
        let Some(archive) = &mut self.archive else { return Ok(()) };
        match command {
            Command::ResumeGame(id) => {
                let saved = archive.resume(id.as_deref())?;
                self.resume(saved.game());
            }
            Command::ReplayGame(id) => {
                let Controller(replay) = archive.replay(&id)?;
                self.switch(replay.model.game().clone(), replay.visited);
            }
            listing => {
                if let Command::DeleteGame(id) = listing {
                    archive.delete(&id)?;
                }
                self.model.announce(Event::Games { games: archive.list()? });
            }
        }
        Ok(())
    }

    /// No command starts a program, so an engine plays on only where it is seated already.
    fn plan(&self, options: &Options) -> Result<Model, OptionError> {
        let next = options.start(self.model.game())?;
        for (mark, field) in Mark::ALL.into_iter().zip(["o", "x"]) {
            let stays = options.player(mark).is_none()
                && self.host.opponents.is_seated(mark)
                && next.rules().win_length() == self.model.rules().win_length();
            if matches!(next.game().setup().player(mark), Player::Engine(_)) && !stays {
                let fault = "a new game seats no engine; give another player";
                return Err(OptionError::new(field, fault));
            }
        }
        Ok(next)
    }

    fn resume(&mut self, saved: &Game) {
        let mut setup = saved.setup_to_resume();
        let is_engine = |&mark: &Mark| matches!(saved.setup().player(mark), Player::Engine(_));
        let engines: Vec<Mark> = Mark::ALL.into_iter().filter(is_engine).collect();
        for &mark in &engines {
            setup = setup.with_player(mark, Player::Computer(Level::Best));
        }
        self.switch(saved.reopened(setup), None);
        if !engines.is_empty() {
            let remark = "a saved game starts no engine, so the computer plays in its place";
            self.model.announce(Event::notice(remark));
        }
    }

    /// Ends the game at hand, and goes on to `game`, which is hosted unless it has a `source`.
    fn switch(&mut self, game: Game, source: Option<Box<dyn Source>>) {
        self.coaches.iter_mut().for_each(|coach| coach.cancel(&mut self.model));
        self.host.restart(&mut self.model);
        let game = self.seats.carry_over(&mut self.model, game, source.is_none());
        if self.visited.is_none() {
            self.model.end(true);
        }
        self.show();
        (self.is_kept, self.visited) = (source.is_none(), source);
        self.archive.iter_mut().filter(|_| self.is_kept).for_each(|archive| archive.begin());
        self.model.load(game);
    }
}
