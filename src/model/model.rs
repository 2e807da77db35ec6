//! The [`Model`]: it makes the moves, and announces each on the bus.

use std::fmt;
use std::ops::Deref;

use super::{
    Board, Cell, Event, EventError, Game, Mark, MoveError, Outcome, Rules, RulesError, Setup,
    Start, Termination,
};
use crate::bus::{Bus, Subscription};

/// The one owner of a game. It alone changes it: by an [`Event`], or by loading another whole.
///
/// It dereferences to its [`Board`], so the nested array, `turn`, `board_size`,
/// `is_out_of_bounds` and the checks can be read from it, and never written.
pub struct Model {
    game: Game,
    pub(crate) bus: Bus<Game>,
}

impl Model {
    /// An empty `size`×`size` board, with O to move, on which three in a row win.
    ///
    /// # Errors
    ///
    /// If `size` is not in [`Rules::SIZES`].
    pub fn initialize(size: usize) -> Result<Model, RulesError> {
        Ok(Model::new(Setup::new(Rules::new(size, 3)?)))
    }

    /// The first round of a game, before its first move.
    pub fn new(setup: Setup) -> Model {
        Model::from(Game::new(setup))
    }

    /// The state of the game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Subscribes to the bus: a snapshot of the game now, then every event after it.
    pub fn on(&self) -> Subscription<Game> {
        self.bus.tap().on()
    }

    /// Applies `event` to the game and publishes it on the bus. It never waits for a subscriber.
    ///
    /// # Errors
    ///
    /// If the event cannot follow from the game as it stands, such as a win that is
    /// not on the board. Nothing is published then.
    pub fn trigger(&mut self, event: Event) -> Result<(), EventError> {
        self.game.follow(&event)?;
        match event {
            Event::Snapshot => self.bus.reset(self.bus.seq(), &self.game),
            _ => self.bus.trigger(&event),
        }
        Ok(())
    }

    /// Replaces the game, and publishes it as a snapshot.
    pub fn load(&mut self, game: Game) {
        self.game = game;
        self.trigger_or_log(Event::Snapshot);
    }

    /// Places the mark of the side to move on `(i, j)`, and ends the round if that made
    /// a line or left no move.
    ///
    /// # Errors
    ///
    /// If the cell is taken, forbidden or off the board, or the round is over. Nothing changes.
    pub fn set(&mut self, i: i32, j: i32) -> Result<(), MoveError> {
        let cell = Cell::new(i, j);
        if self.trigger(Event::MarkPlaced { mark: self.to_move(), cell, took: None }).is_err() {
            return self.game.check_move(cell);
        }
        if self.check_lanes(i, j) {
            self.winner();
        } else if self.is_stuck() {
            self.conclude();
        }
        Ok(())
    }

    /// Records and triggers the win that the last move made, unless that is done already,
    /// and returns the winner of this round. The board stays, so that players see the line.
    pub fn winner(&mut self) -> Option<Mark> {
        if let Some(won @ Event::RoundWon { .. }) = self.game.due_result() {
            self.trigger_or_log(won);
        }
        if let Some(Outcome::Won(mark)) = self.game.outcome() { Some(mark) } else { None }
    }

    /// Gives the round to the other side.
    ///
    /// # Errors
    ///
    /// If the round is over.
    pub fn resign(&mut self, mark: Mark) -> Result<(), EventError> {
        self.trigger(self.game.result_event(Outcome::Won(!mark), Termination::Resignation))
    }

    /// Takes back the last move of this round, with any result, and returns its cell.
    pub fn undo(&mut self) -> Option<Cell> {
        let &cell = self.game.moves().last().filter(|_| !self.game.has_ended())?;
        self.trigger_or_log(Event::MoveUndone { mark: !self.to_move(), cell });
        Some(cell)
    }

    /// Makes the last undone move again, and returns its cell.
    pub fn redo(&mut self) -> Option<Cell> {
        let &cell = self.game.line().ahead().first()?;
        self.set(cell.i(), cell.j()).ok().map(|()| cell)
    }

    /// Initializes the board for the next round. A round left unfinished counts for nobody.
    pub fn new_round(&mut self) {
        self.new_round_on(self.rules());
    }

    /// Starts the next round on another board, and keeps the score.
    pub fn new_round_on(&mut self, rules: Rules) {
        let (round, mark) = (self.game.score().rounds().saturating_add(1), self.game.next_opener());
        let start = Start::empty(rules, mark);
        self.trigger_or_log(Event::RoundStarted { round, rules, mark, practice: false, start });
    }

    /// Plays on from the position after the first `moves` of this round's line, in a new round
    /// that counts for nobody.
    pub fn practice(&mut self, moves: usize) {
        let line = self.game.line().at(moves);
        self.trigger_or_log(Event::round_from(&line.start(), self.game.round(), true));
        for cell in line.played() {
            // Each was legal when it was first played.
            let _ = self.set(cell.i(), cell.j());
        }
    }

    /// Ends the game, once. With `more`, another follows at once.
    pub(crate) fn end(&mut self, more: bool) {
        if !self.game.has_ended() {
            self.trigger_or_log(Event::GameEnded { score: self.game.score(), more });
        }
    }

    /// Takes moves back until at most `moves` are left.
    pub(crate) fn undo_to(&mut self, moves: usize) {
        while self.game.moves().len() > moves && self.undo().is_some() {}
    }

    /// Triggers the result that stands on the board, if that is still to do.
    pub(crate) fn conclude(&mut self) {
        if let Some(result) = self.game.due_result() {
            self.trigger_or_log(result);
        }
    }

    /// [`Model::load`] for a game from elsewhere, whose events have these numbers.
    pub(crate) fn load_at(&mut self, seq: u64, game: Game) {
        self.game = game;
        self.bus.reset(seq, &self.game);
    }

    /// [`Model::trigger`] for an event that only a bug of ours could get refused.
    pub(crate) fn trigger_or_log(&mut self, event: Event) {
        if let Err(error) = self.trigger(event) {
            log::error!("an event was refused: {error}");
        }
    }
}

impl From<Game> for Model {
    fn from(game: Game) -> Model {
        Model { bus: Bus::new(game.clone()), game }
    }
}

/// Endless tic-tac-toe for two people.
impl Default for Model {
    fn default() -> Model {
        Model::new(Setup::default())
    }
}

impl Deref for Model {
    type Target = Board;

    fn deref(&self) -> &Board {
        self.game.board()
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Model").field("game", &self.game).finish_non_exhaustive()
    }
}
