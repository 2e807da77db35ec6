//! The [`Model`]: it makes the moves, and announces each on the bus.

use std::fmt;
use std::ops::Deref;

use super::{
    Board, By, ByMark, Cell, Event, EventError, Game, Mark, MoveError, Origin, Outcome, Rules,
    RulesError, Setup, Start, Subscription,
};
use crate::bus::{Bus, State};

/// The one owner of a game. It alone changes it, and it announces each change as an [`Event`].
///
/// It dereferences to its [`Board`], so the nested array, `turn`, `board_size`,
/// `is_out_of_bounds` and the checks can be read from it, and never written.
pub struct Model {
    pub(super) game: Game,
    pub(super) bus: Bus<Game>,
    /// Who is behind the events now being triggered. The Controller passes it to its views.
    pub(crate) origin: Origin,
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
        Model::of(Game::new(setup))
    }

    /// The state of the game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Subscribes to the bus: a snapshot of the game now, then every event after it.
    pub fn on(&self) -> Subscription {
        Subscription(self.bus.tap().on())
    }

    /// Applies `event` to the game and publishes it on the bus. It never waits for a subscriber.
    ///
    /// # Errors
    ///
    /// If the event cannot follow from the game as it stands, such as a win that is
    /// not on the board. Nothing is published then.
    pub fn trigger(&mut self, event: Event) -> Result<(), EventError> {
        self.game.check(&event)?;
        // A reader of an older format must stop before the event that it would misread.
        if matches!(event, Event::Snapshot) || event.version() > self.game.version {
            self.game.version = self.game.version.max(event.version());
            self.bus.reset(self.bus.seq(), &self.game);
        }
        if event.is_passing() {
            self.bus.aside(&event);
        } else if !matches!(event, Event::Snapshot) {
            self.game.apply(&event);
            self.bus.trigger(&event);
        }
        Ok(())
    }

    /// Places the mark of the side to move on `(i, j)`, and ends the round if that made
    /// a line or left no move.
    ///
    /// # Errors
    ///
    /// If the cell is taken, forbidden or off the board, or the round is over. The game stays
    /// as it was, and [`Event::MoveRejected`] is triggered.
    pub fn set(&mut self, i: i32, j: i32) -> Result<(), MoveError> {
        let cell = Cell::new(i, j);
        if self.trigger(Event::MarkPlaced { mark: self.to_move(), cell, took: None }).is_err() {
            let error = self.game.check_move(cell).err().unwrap_or(MoveError::RoundOver);
            self.announce(Event::refusal(error, cell, &self.game));
            return Err(error);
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
            self.announce(won);
        }
        if let Some(Outcome::Won(mark)) = self.game.outcome() { Some(mark) } else { None }
    }

    /// Gives the round to the other side.
    ///
    /// # Errors
    ///
    /// If the round is over.
    pub fn resign(&mut self, mark: Mark) -> Result<(), EventError> {
        self.declare(Outcome::Won(!mark), By::Resignation)
    }

    /// Takes back the last move of this round, with any result, and returns its cell.
    pub fn undo(&mut self) -> Option<Cell> {
        let &cell = self.game.moves().last().filter(|_| !self.game.has_ended())?;
        self.announce(Event::MoveUndone { mark: !self.to_move(), cell });
        Some(cell)
    }

    /// Makes the last undone move again, and returns its cell.
    pub fn redo(&mut self) -> Option<Cell> {
        let &cell = self.game.undone().last()?;
        self.set(cell.i(), cell.j()).ok().map(|()| cell)
    }

    /// Initializes the board for the next round. A round left unfinished counts for nobody.
    pub fn new_round(&mut self) {
        self.new_round_on(self.rules());
    }

    /// Starts the next round on another board, and keeps the score.
    pub fn new_round_on(&mut self, rules: Rules) {
        let (round, mark) = (self.game.round().saturating_add(1), self.game.next_opener());
        let start = Start::default().under(rules, mark);
        self.announce(Event::RoundStarted { round, rules, mark, practice: false, start });
    }

    /// Plays on from the position after `moves` moves of this round, in a new round that counts
    /// for nobody.
    pub fn practice(&mut self, moves: usize) {
        let played: Vec<Cell> = self.game.moves().iter().copied().take(moves).collect();
        self.announce(self.game.round_event(self.game.round().saturating_add(1), true));
        played.iter().for_each(|cell| _ = self.set(cell.i(), cell.j()));
    }

    /// Opens a game that has ended for more play, with the players and order of `setup`.
    /// The board, the score and the undo history stay, and the remote seats are emptied.
    pub fn reopen(&mut self, setup: Setup) {
        self.load(Game { guests: ByMark::default(), ..self.game.reopened(setup) });
    }

    /// [`Model::trigger`] for an event that only a bug of ours could get refused.
    pub(crate) fn announce(&mut self, event: Event) {
        if let Err(error) = self.trigger(event) {
            log::error!("an event was refused: {error}");
        }
    }

    /// Announces the result that stands on the board, if that is still to do.
    pub(crate) fn conclude(&mut self) {
        if let Some(result) = self.game.due_result() {
            self.announce(result);
        }
    }

    /// Ends the round with a result that is not on the board.
    pub(crate) fn declare(&mut self, outcome: Outcome, by: By) -> Result<(), EventError> {
        self.trigger(self.game.result_event(outcome, by))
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
