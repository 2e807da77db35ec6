//! The state of a game, and what each event does to it.

use super::{
    Board, ByMark, Cell, Event, EventError, Mark, MoveError, NextRound, Outcome, Player, Rules,
    Score, Setup,
};
use crate::bus::State;

/// Everything there is to know about a game at one moment. Only events change it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub(super) setup: Setup,
    pub(super) board: Board,
    pub(super) round: u64,
    pub(super) opener: Mark,
    pub(super) moves: Vec<Cell>,
    pub(super) undone: Vec<Cell>,
    pub(super) outcome: Option<Outcome>,
    pub(super) line: Vec<Cell>,
    pub(super) score: Score,
    pub(super) guests: ByMark<bool>,
    pub(super) ended: bool,
}

impl Game {
    /// The first round, before its first move.
    pub(crate) fn new(setup: Setup) -> Game {
        let mut board = Board::new(setup.rules());
        board.set_turn(setup.first());
        Game {
            board,
            round: 1,
            opener: setup.first(),
            moves: Vec::new(),
            undone: Vec::new(),
            outcome: None,
            line: Vec::new(),
            score: Score::default(),
            guests: ByMark::default(),
            ended: false,
            setup,
        }
    }

    /// The players, the tokens and the order of play.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The position.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The size and line length of this round.
    pub fn rules(&self) -> Rules {
        self.board.rules()
    }

    /// The number of this round, from 1.
    pub fn round(&self) -> u64 {
        self.round
    }

    /// Who opened this round.
    pub fn opener(&self) -> Mark {
        self.opener
    }

    /// Who makes this round's move of that index, from 0.
    pub fn mover(&self, index: usize) -> Mark {
        if index.is_multiple_of(2) { self.opener } else { !self.opener }
    }

    /// The moves of this round, in order.
    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    /// The moves that redo would make again, the next one last.
    pub fn undone(&self) -> &[Cell] {
        &self.undone
    }

    /// The position after the first `moves` moves of this round, counting on into
    /// the undone ones.
    pub fn position_after(&self, moves: usize) -> Board {
        let mut board = Board::new(self.rules());
        board.set_turn(self.opener);
        for &cell in self.moves.iter().chain(self.undone.iter().rev()).take(moves) {
            // Each of these was legal when it was played.
            let _ = board.place(cell);
        }
        board
    }

    /// How this round ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The cells that won this round; none unless it is won.
    pub fn winning_line(&self) -> &[Cell] {
        &self.line
    }

    /// The score, counting this round if it is over.
    pub fn score(&self) -> Score {
        self.score
    }

    /// True while `mark` is a remote seat with no guest in it.
    pub fn is_seat_empty(&self, mark: Mark) -> bool {
        *self.setup.player(mark) == Player::Remote && !self.guests[mark]
    }

    /// True once the game has ended, by its last round or because someone quit.
    pub fn has_ended(&self) -> bool {
        self.ended
    }

    /// True if all the rounds that were asked for are finished.
    pub(crate) fn is_played_out(&self) -> bool {
        self.setup.rounds().is_some_and(|limit| self.score.rounds() >= limit.get())
    }

    /// True if the next step is a program's move, or one that no person is there to ask for.
    pub(crate) fn goes_on_by_itself(&self) -> bool {
        !self.ended
            && match self.outcome {
                Some(_) => !self.setup.has_person() || self.is_played_out(),
                None => !self.setup.player(self.board.to_move()).is_person(),
            }
    }

    /// Who opens the next round. One that was abandoned passes nothing on.
    pub(super) fn next_opener(&self) -> Mark {
        match (self.outcome, self.setup.next_round()) {
            (None, _) => self.opener,
            (Some(_), NextRound::Alternate) => !self.opener,
            (Some(Outcome::Won(winner)), NextRound::Loser) => !winner,
            (Some(_), NextRound::Loser | NextRound::Same) => self.setup.first(),
        }
    }

    /// The result that stands on the board but has not been announced yet.
    pub(crate) fn due_result(&self) -> Option<Event> {
        let &last = self.moves.last().filter(|_| self.outcome.is_none())?;
        if self.board.check_lanes(last.i(), last.j()) {
            let mark = !self.board.to_move();
            let score = self.score.counting(Outcome::Won(mark), 1);
            Some(Event::RoundWon { mark, line: self.board.winning_line(last)?, score })
        } else {
            let score = self.score.counting(Outcome::Drawn, 1);
            self.board.is_full().then_some(Event::RoundDrawn { score })
        }
    }

    /// Says why the side to move cannot play `cell`, if it cannot.
    pub(crate) fn check_move(&self, cell: Cell) -> Result<(), MoveError> {
        if self.ended || self.outcome.is_some() || self.due_result().is_some() {
            return Err(MoveError::RoundOver);
        }
        self.board.check_free(cell)
    }

    /// Says why `event` cannot come next, if it cannot.
    pub(super) fn check(&self, event: &Event) -> Result<(), EventError> {
        let to_move = self.board.to_move();
        let fault = match *event {
            Event::MarkPlaced { mark, .. } if mark != to_move => format!("it is {to_move}'s move"),
            Event::MarkPlaced { cell, .. } => {
                return self.check_move(cell).map_err(|error| EventError(error.to_string()));
            }
            Event::MoveUndone { mark, cell }
                if self.moves.last() != Some(&cell) || mark == to_move =>
            {
                format!("{mark} at {cell} is not the last move")
            }
            Event::RoundWon { .. } | Event::RoundDrawn { .. }
                if self.due_result().as_ref() != Some(event) =>
            {
                "the result does not match the board and the score".into()
            }
            Event::GameEnded { score } if score != self.score => {
                "the final score does not match the rounds".into()
            }
            _ => return Ok(()),
        };
        Err(EventError(fault))
    }

    /// This round with every move undone, ready to be stepped through by redo.
    pub(crate) fn rewound(&self) -> Game {
        let mut game = Game { undone: Vec::new(), ended: false, ..self.clone() };
        while let Some(&cell) = game.moves.last() {
            game.apply(&Event::MoveUndone { mark: !game.board.to_move(), cell });
        }
        game
    }
}

/// The one place where a game changes. Every event has passed [`Game::check`].
impl State for Game {
    type Event = Event;

    fn apply(&mut self, event: &Event) {
        match *event {
            Event::RoundStarted { round, rules, mark } => {
                if rules == self.rules() {
                    self.board.initialize();
                } else {
                    self.board = Board::new(rules);
                }
                self.board.set_turn(mark);
                (self.round, self.opener, self.outcome) = (round, mark, None);
                self.setup.rules = rules;
                self.moves.clear();
                self.undone.clear();
                self.line.clear();
            }
            Event::MarkPlaced { cell, .. } => {
                if self.board.place(cell).is_ok() {
                    self.moves.push(cell);
                }
                // Any other move than the undone one starts a new line of play.
                if self.undone.pop() != Some(cell) {
                    self.undone.clear();
                }
            }
            Event::MoveUndone { cell, .. } => {
                self.board.take_back(cell);
                self.undone.extend(self.moves.pop());
                self.line.clear();
                if let Some(outcome) = self.outcome.take() {
                    self.score = self.score.counting(outcome, -1);
                }
            }
            Event::RoundWon { mark, ref line, score } => {
                (self.outcome, self.score) = (Some(Outcome::Won(mark)), score);
                self.line.clone_from(line);
            }
            Event::RoundDrawn { score } => {
                (self.outcome, self.score) = (Some(Outcome::Drawn), score)
            }
            Event::PlayerChanged { mark, ref player } => self.setup.players[mark] = player.clone(),
            Event::GuestJoined { mark } => self.guests[mark] = true,
            Event::GuestLeft { mark } => self.guests[mark] = false,
            Event::GameEnded { .. } => self.ended = true,
            _ => {}
        }
    }
}
