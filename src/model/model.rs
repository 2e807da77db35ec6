//! The [`Model`]: it makes the moves, and announces each on the bus.

use std::fmt;
use std::ops::Deref;

use super::{
    Board, ByMark, Cell, Entry, Event, EventError, Game, Mark, MoveError, Rules, RulesError, Setup,
    Subscription,
};
use crate::bus::{Bus, State, Tap};

/// The one owner of a game. It alone changes it, and it announces each change as an [`Event`].
///
/// It dereferences to its [`Board`], so the nested array, `turn`, `board_size`,
/// `is_out_of_bounds` and the checks can be read from it, and never written.
pub struct Model {
    game: Game,
    bus: Bus<Game>,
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
        let game = Game::new(setup);
        Model { bus: Bus::new(game.clone()), game }
    }

    /// The state of the game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Subscribes to the bus: a snapshot of the game now, then every event after it.
    pub fn on(&self) -> Subscription {
        Subscription(self.tap().on())
    }

    /// Applies `event` to the game and publishes it on the bus. It never waits for a subscriber.
    ///
    /// # Errors
    ///
    /// If the event cannot follow from the game as it stands, such as a win that is
    /// not on the board. Nothing is published then.
    pub fn trigger(&mut self, event: Event) -> Result<(), EventError> {
        self.game.check(&event)?;
        if matches!(event, Event::Snapshot) {
            self.bus.reset(self.bus.seq(), &self.game);
        } else {
            self.game.apply(&event);
            self.bus.trigger(&event);
        }
        Ok(())
    }

    /// Places the mark of the side to move on `(i, j)`, and ends the round if that made
    /// a line or filled the board.
    ///
    /// # Errors
    ///
    /// If the cell is taken or off the board, or the round is over. The game stays as
    /// it was, and [`Event::MoveRejected`] is triggered.
    pub fn set(&mut self, i: i32, j: i32) -> Result<(), MoveError> {
        let cell = Cell::new(i, j);
        if let Err(error) = self.game.check_move(cell) {
            self.announce(Event::refusal(error));
            return Err(error);
        }
        self.announce(Event::MarkPlaced { mark: self.to_move(), cell });
        if self.check_lanes(i, j) {
            self.winner();
        } else if self.is_full() {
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
        self.get(*self.game.winning_line().first()?)
    }

    /// Takes back the last move of this round, and returns its cell.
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
        self.announce(Event::RoundStarted { round, rules, mark });
    }

    /// Opens a game that has ended for more play, with the players and order of `setup`.
    /// The board, the score and the undo history stay, and the remote seats are emptied.
    pub fn reopen(&mut self, mut setup: Setup) {
        setup.rules = self.rules();
        self.load(Game { setup, ended: false, guests: ByMark::default(), ..self.game.clone() });
    }

    /// Takes moves back until at most `moves` are left.
    pub(crate) fn undo_to(&mut self, moves: usize) {
        while self.game.moves().len() > moves && self.undo().is_some() {}
    }

    /// Announces a new game's first round, or the result that a crash kept from a saved one.
    pub(crate) fn begin(&mut self) {
        if self.bus.seq() == 0 && self.game.moves().is_empty() {
            let (round, rules, mark) = (self.game.round(), self.rules(), self.to_move());
            self.announce(Event::RoundStarted { round, rules, mark });
        }
        self.conclude();
    }

    /// Ends the game, once.
    pub(crate) fn end(&mut self) {
        if !self.game.has_ended() {
            self.announce(Event::GameEnded { score: self.game.score() });
        }
    }

    /// Replaces the game, as one snapshot.
    pub(crate) fn load(&mut self, game: Game) {
        self.game = game;
        self.announce(Event::Snapshot);
    }

    /// Repeats what another Model published, with the same numbering.
    pub(crate) fn follow(&mut self, entry: Entry) -> Result<(), EventError> {
        let last = self.bus.seq();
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

    /// [`Model::trigger`] for an event that only a bug of ours could get refused.
    pub(crate) fn announce(&mut self, event: Event) {
        if let Err(error) = self.trigger(event) {
            log::error!("an event was refused: {error}");
        }
    }

    /// Publishes a remark, which changes nothing, without giving it a number of its own.
    pub(crate) fn aside(&mut self, remark: Event) {
        if remark.is_remark() { self.bus.aside(&remark) } else { self.announce(remark) }
    }

    /// The number of the latest event.
    pub(crate) fn seq(&self) -> u64 {
        self.bus.seq()
    }

    pub(crate) fn tap(&self) -> &Tap<Game> {
        self.bus.tap()
    }

    /// Announces the result that stands on the board, if that is still to do.
    pub(crate) fn conclude(&mut self) {
        if let Some(result) = self.game.due_result() {
            self.announce(result);
        }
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
