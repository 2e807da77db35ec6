//! Whole games in a [`Model`]: beginning, ending, replacing and following one.

use super::{
    Board, Cell, Entry, Event, EventError, Game, Mark, Model, Notation, Origin, Setup, Start,
};
use crate::bus::{Bus, Tap};

impl Model {
    /// A game whose first round has the set-up stones, opener and rules of `start`, and starts
    /// after `moves`.
    ///
    /// # Errors
    ///
    /// If the stones hold a line, or a move is illegal or ends the round. The message names it.
    pub fn starting_at(setup: Setup, start: &Board, moves: &[Cell]) -> Result<Model, EventError> {
        let mut model = Model::new(setup);
        model.start_round(1, start)?;
        model.play_opening(moves)?;
        Ok(Model::of(model.game))
    }

    fn play_opening(&mut self, moves: &[Cell]) -> Result<(), EventError> {
        let (notation, rules) = (self.game.setup().notation(), self.rules());
        let questions = self.game.setup.questions.clone();
        for (number, &cell) in (1..).zip(moves) {
            let fault = match self.set(cell.i(), cell.j()) {
                Err(error) => error.describe(notation, rules),
                Ok(()) if self.game.outcome().is_none() => continue,
                Ok(()) => format!("{} ends the round", Notation::name(notation, cell, rules)),
            };
            return Err(EventError(format!("move {number}: {fault}")));
        }
        self.game.setup.questions = questions;
        Ok(())
    }

    pub(crate) fn of(game: Game) -> Model {
        Model { bus: Bus::new(game.clone()), game, origin: Origin::default() }
    }

    /// Starts round number `round` from `start`, whose marks are set-up stones.
    pub(crate) fn start_round(&mut self, round: u64, start: &Board) -> Result<(), EventError> {
        let (rules, mark, start) = (start.rules(), start.to_move(), Start::of(start));
        self.trigger(Event::RoundStarted { round, rules, mark, practice: false, start })
    }

    /// Announces a new game's first round, or the result that a crash kept from a saved one.
    pub(crate) fn begin(&mut self, is_new: bool) {
        if is_new && self.game.moves().is_empty() {
            self.announce(self.game.round_event(self.game.round(), self.game.is_practice()));
        }
        self.conclude();
    }

    /// Ends the game, once. With `more`, another follows at once.
    pub(crate) fn end(&mut self, more: bool) {
        if !self.game.has_ended() {
            self.announce(Event::GameEnded { score: self.game.score(), more });
        }
    }

    /// Replaces the game, as one snapshot.
    pub(crate) fn load(&mut self, game: Game) {
        self.game = game;
        self.announce(Event::Snapshot);
    }

    /// Takes moves back until at most `moves` are left.
    pub(crate) fn undo_to(&mut self, moves: usize) {
        while self.game.moves().len() > moves && self.undo().is_some() {}
    }

    /// Ends the round as that of `game` ended, if the board has not done so.
    pub(crate) fn repeat_result(&mut self, game: &Game) {
        if let Some((outcome, by)) = game.result.filter(|_| self.game.result.is_none()) {
            self.announce(self.game.result_event(outcome, by));
        }
    }

    /// Takes back a result that no move brought.
    pub(crate) fn withdraw_result(&mut self) {
        self.game.withdraw_result();
        self.announce(Event::Snapshot);
    }

    /// Repeats what another Model published, with the same numbering.
    pub(crate) fn follow(&mut self, entry: Entry) -> Result<(), EventError> {
        let last = self.seq();
        match entry {
            Entry::Snapshot(seq, game) => {
                self.game = *game;
                self.bus.reset(seq, &self.game);
            }
            Entry::Event(seq, event) if Some(seq) == last.checked_add(1) => self.trigger(event)?,
            // A host's answer to one client has no number of its own.
            Entry::Event(seq, event) if seq == last && event.is_remark() => self.aside(event),
            Entry::Event(seq, _) => return Err(EventError(format!("seq {seq} follows {last}"))),
        }
        Ok(())
    }

    /// Like [`Model::announce`], but a remark, which changes nothing, gets no number of its own.
    pub(crate) fn aside(&mut self, event: Event) {
        if event.is_remark() { self.bus.aside(&event) } else { self.announce(event) }
    }

    /// The number of the latest event.
    pub(crate) fn seq(&self) -> u64 {
        self.bus.seq()
    }

    pub(crate) fn tap(&self) -> &Tap<Game> {
        self.bus.tap()
    }
}

impl Game {
    /// The event that starts a round as this one started.
    pub(crate) fn round_event(&self, round: u64, practice: bool) -> Event {
        let (rules, mark, start) = (self.rules(), self.opener, self.start.clone());
        Event::RoundStarted { round, rules, mark, practice, start }
    }

    /// This game, open for play under `setup`, whose board is ignored.
    pub(crate) fn reopened(&self, mut setup: Setup) -> Game {
        setup.rules = self.rules();
        Game { version: self.version.max(setup.version()), setup, ended: false, ..self.clone() }
    }

    /// This game with a guest at each mark that `is_seated`.
    pub(crate) fn with_guests(mut self, is_seated: impl Fn(Mark) -> bool) -> Game {
        Mark::ALL.into_iter().for_each(|mark| self.guests[mark] = is_seated(mark));
        self
    }

    /// This game as a round that counts for nobody.
    pub(crate) fn as_practice(&self) -> Game {
        let mut game = self.clone();
        game.withdraw_result();
        Game { practice: Some(self.next_opener()), version: super::json::VERSION, ..game }
    }
}
