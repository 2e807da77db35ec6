//! How a round starts and ends, and which event can come next in it.

use serde::{Deserialize, Serialize};

use super::wire::pairs;
use super::{
    Board, By, Cell, Event, EventError, Game, Mark, MoveError, Outcome, Rule, Rules, Setup,
};

/// What a round starts from, beside its rules and its opener. Draw it from [`Game::start`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Start {
    /// Only renju tells the sides apart.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    black: Option<Mark>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    stones: Option<Box<Stones>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Stones {
    #[serde(with = "pairs")]
    o: Vec<Cell>,
    #[serde(with = "pairs")]
    x: Vec<Cell>,
}

impl Start {
    /// The marks on `board` as set-up stones. Without any, black is the opener.
    pub(crate) fn of(board: &Board) -> Start {
        let cells = |mark| board.rules().cells().filter(move |&cell| board.get(cell) == Some(mark));
        let stones = Stones { o: cells(Mark::O).collect(), x: cells(Mark::X).collect() };
        let stones = (stones.o.len() + stones.x.len() > 0).then(|| Box::new(stones));
        let black = stones.as_ref().map(|_| board.black());
        Start { black, stones }.under(board.rules(), board.to_move())
    }

    /// This start with a black side if, and only if, the rule needs one.
    pub(super) fn under(self, rules: Rules, opener: Mark) -> Start {
        Start { black: (rules.rule() == Rule::Renju).then(|| self.black.unwrap_or(opener)), ..self }
    }

    pub(super) fn has_stones(&self) -> bool {
        self.stones.is_some()
    }

    pub(super) fn board(&self, rules: Rules, opener: Mark) -> Board {
        let mut board =
            Board::new(rules).with_turn(opener).with_black(self.black.unwrap_or(Mark::O));
        self.stones().for_each(|(cell, mark)| _ = board.put(cell, mark));
        board
    }

    /// [`Start::board`] in the place of `board`, whose memory the usual round can reuse.
    pub(super) fn lay_out(&self, board: &mut Board, rules: Rules, opener: Mark) {
        if board.rules() == rules && *self == Start::default() {
            board.initialize();
            board.set_turn(opener);
        } else {
            *board = self.board(rules, opener);
        }
    }

    fn stones(&self) -> impl Iterator<Item = (Cell, Mark)> + '_ {
        self.stones.iter().flat_map(|stones| {
            let (o, x) = (stones.o.iter(), stones.x.iter());
            o.map(|&cell| (cell, Mark::O)).chain(x.map(|&cell| (cell, Mark::X)))
        })
    }

    fn check(&self, rules: Rules, opener: Mark) -> Result<(), String> {
        let mut board = Board::new(rules).with_black(self.black.unwrap_or(opener));
        let laid = self.stones().try_for_each(|(cell, mark)| board.put(cell, mark));
        laid.map_err(|error| format!("a set-up stone is illegal: {error}"))?;
        let is_won = matches!(board.outcome(), Some(Outcome::Won(_)));
        require(!is_won, || "the set-up stones hold a winning line".into())
    }
}

impl Game {
    /// The outcome that stands on the board but has not been announced yet.
    #[inline]
    pub(super) fn due_outcome(&self) -> Option<Outcome> {
        let is_won = |last: &Cell| self.board.check_lanes(last.i(), last.j());
        if self.result.is_some() {
            None
        } else if self.moves.last().is_some_and(is_won) {
            Some(Outcome::Won(!self.board.to_move()))
        } else {
            self.board.is_stuck().then_some(Outcome::Drawn)
        }
    }

    /// The event that announces [`Game::due_outcome`].
    pub(crate) fn due_result(&self) -> Option<Event> {
        Some(self.result_event(self.due_outcome()?, By::Line))
    }

    /// The event that would end this round so.
    pub(super) fn result_event(&self, outcome: Outcome, by: By) -> Event {
        let score = self.score_with(outcome, 1);
        let Outcome::Won(mark) = outcome else { return Event::RoundDrawn { score, by } };
        let last = self.moves.last().filter(|_| by == By::Line);
        let line = last.and_then(|&last| self.board.winning_line(last)).unwrap_or_default();
        Event::RoundWon { mark, line, score, by }
    }

    /// Says why the side to move cannot play `cell`, if it cannot.
    #[inline]
    pub(crate) fn check_move(&self, cell: Cell) -> Result<(), MoveError> {
        if self.ended || self.to_move().is_none() {
            return Err(MoveError::RoundOver);
        }
        self.board.check_move(cell)
    }

    /// Says why `event` cannot come next, if it cannot.
    pub(super) fn check(&self, event: &Event) -> Result<(), EventError> {
        let to_move = self.board.to_move();
        let checked = match *event {
            Event::RoundStarted { rules, mark, ref start, .. } if start.has_stones() => {
                start.check(rules, mark)
            }
            Event::MarkPlaced { mark, cell, .. } => {
                require(mark == to_move, || format!("it is {to_move}'s move"))
                    .and_then(|()| self.check_move(cell).map_err(|error| error.to_string()))
            }
            Event::MoveUndone { mark, cell } => {
                let is_last = self.moves.last() == Some(&cell) && mark != to_move;
                require(is_last, || format!("{mark} at {cell} is not the last move"))
            }
            Event::RoundWon { mark, by, .. } => self.check_result(event, Outcome::Won(mark), by),
            Event::RoundDrawn { by, .. } => self.check_result(event, Outcome::Drawn, by),
            Event::GuestJoined { mark, name: Some(ref name) } => {
                Setup::default().with_player_name(mark, name).map(drop).map_err(|e| e.to_string())
            }
            Event::GameEnded { score, .. } => {
                require(score == self.score, || "the final score does not match the rounds".into())
            }
            _ => Ok(()),
        };
        checked.map_err(EventError)
    }

    /// Only the board ends a round by a line, and nothing else ends one that the board has decided.
    fn check_result(&self, event: &Event, outcome: Outcome, by: By) -> Result<(), String> {
        let stands = match by {
            By::Line => self.due_outcome() == Some(outcome),
            _ => self.to_move().is_some(),
        };
        let matches = stands && *event == self.result_event(outcome, by);
        require(matches, || "the result does not match the board and the score".into())
    }
}

fn require(condition: bool, otherwise: impl FnOnce() -> String) -> Result<(), String> {
    if condition { Ok(()) } else { Err(otherwise()) }
}
