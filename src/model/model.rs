//! The [`Model`]: it makes the moves, and announces each on the bus.

use std::fmt;
use std::ops::Deref;
use std::time::Instant;

use super::{
    Action, Board, Cell, Event, EventError, Game, Line, Mark, MoveError, Outcome, Proposal, Rules,
    RulesError, Setup, Start, Termination,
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
    pub fn trigger(&mut self, mut event: Event) -> Result<(), EventError> {
        self.game.stamp(&mut event);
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
    /// a line or left no move. Where an opening asks for offers, it makes one.
    ///
    /// # Errors
    ///
    /// If the cell is taken, forbidden or off the board, or the round is over. Nothing changes.
    pub fn set(&mut self, i: i32, j: i32) -> Result<(), MoveError> {
        let cell = Cell::new(i, j);
        self.check_flag();
        if self.step(self.game.step_event(self.game.action_at(cell), None)).is_err() {
            return self.game.check_move(cell);
        }
        if self.check_lanes(i, j) {
            self.winner();
        } else if self.is_stuck() {
            self.conclude();
        }
        Ok(())
    }

    /// Does `action` for the player that the game is [waiting for](Game::pending).
    ///
    /// # Errors
    ///
    /// If that is not what is asked, or the round is over. Nothing changes.
    pub fn act(&mut self, action: Action) -> Result<(), EventError> {
        self.check_flag();
        match (action, self.game.proposal()) {
            (Action::Decline, Some((by, what))) => {
                self.trigger(Event::Declined { mark: !by, what })?
            }
            (Action::Accept, Some((_, Proposal::Draw))) => {
                self.trigger(self.game.result_event(Outcome::Drawn, Termination::Agreement))?;
            }
            (Action::Accept, Some((by, Proposal::Takeback))) => {
                self.undo_to(self.game.last_step_by(|mark| mark == by).unwrap_or(usize::MAX));
            }
            (Action::Accept, Some((_, Proposal::Rematch))) => self.new_round(),
            (Action::Place(cell), _) => {
                self.set(cell.i(), cell.j()).map_err(|error| EventError(error.to_string()))?;
            }
            _ => self.step(self.game.step_event(action, None))?,
        }
        Ok(())
    }

    /// Has `mark` propose `what` to the other side.
    ///
    /// # Errors
    ///
    /// If a proposal is open, or this one does not suit how the round stands.
    pub fn propose(&mut self, mark: Mark, what: Proposal) -> Result<(), EventError> {
        self.trigger(Event::Proposed { mark, what })
    }

    /// Ends the round if the running clock has run out, and says whether it has. Nothing
    /// happens by itself, so call it when the [flag falls](Game::flag_falls).
    #[inline]
    pub fn check_flag(&mut self) -> bool {
        let has_fallen = self.game.flag_falls().is_some_and(|time| time <= Instant::now());
        if has_fallen {
            let outcome = Outcome::Won(!self.game.turn().mark);
            self.trigger_or_log(self.game.result_event(outcome, Termination::Time));
        }
        has_fallen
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

    /// Takes back the last move of this round, with any result or decision since, and returns
    /// its cell.
    pub fn undo(&mut self) -> Option<Cell> {
        let &cell = self.game.moves().last().filter(|_| !self.game.has_ended())?;
        self.undo_to(self.game.steps_to(self.game.moves().len()) - 1);
        Some(cell)
    }

    /// Takes steps back until at most `steps` are left, and puts the clock back with them.
    pub fn undo_to(&mut self, steps: usize) {
        while self.game.steps() > steps && !self.game.has_ended() {
            let event = match self.game.moves().last() {
                Some(&cell) if !self.game.has_just_decided() => {
                    Event::MoveUndone { mark: !self.to_move(), cell, clock: None }
                }
                _ => {
                    let (mark, _) = self.game.history()[self.game.steps() - 1];
                    Event::DecisionUndone { mark, clock: None }
                }
            };
            if self.step(event).is_err() {
                return;
            }
        }
    }

    /// Takes the last undone step again, with the clock as it was after it, and returns it.
    pub fn redo_step(&mut self) -> Option<Action> {
        let action = self.game.step_ahead()?;
        let left = self.game.clocks.get(self.game.steps());
        let clock = left.map(|&left| self.game.clock.set_to(left));
        self.step(self.game.step_event(action, clock)).ok()?;
        self.conclude();
        Some(action)
    }

    /// Initializes the board for the next round. A round left unfinished counts for nobody.
    pub fn new_round(&mut self) {
        self.new_round_on(self.rules());
    }

    pub(crate) fn new_round_on(&mut self, rules: Rules) {
        let (round, mark) = (self.game.score().rounds().saturating_add(1), self.game.next_opener());
        let start = Start::empty(rules, mark);
        self.trigger_or_log(Event::RoundStarted { round, rules, mark, practice: false, start });
    }

    /// Plays on from the place of `line`, in a new round that counts for nobody.
    pub(crate) fn practice_from(&mut self, line: &Line) {
        self.trigger_or_log(Event::round_from(&line.start(), self.game.round(), true));
        for cell in line.played() {
            // Each was legal when it was first played.
            let _ = self.set(cell.i(), cell.j());
        }
    }

    /// Ends the game, once. With `more`, another follows at once.
    pub(crate) fn end(&mut self, more: bool) {
        if !self.game.has_ended() {
            self.trigger_or_log(Event::GameEnded { score: self.game.score(), more, clock: None });
        }
    }

    /// Triggers a step or its undoing, and a snapshot if that has swapped the colours.
    #[inline]
    pub(crate) fn step(&mut self, event: Event) -> Result<(), EventError> {
        let black = self.black();
        self.trigger(event)?;
        if self.black() == black { Ok(()) } else { self.trigger(Event::Snapshot) }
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
