//! What a round starts from.

use serde::{Deserialize, Serialize};

use super::{Board, ByMark, Cell, Mark, Rule, Rules};

/// What a round starts from, beside its rules and its opener.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Start {
    /// The side that has the black stones. If it is left out, that is the opener on an empty
    /// board from 9×9 up, and otherwise O.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) black: Option<Mark>,
    /// The set-up stones.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    stones: Option<Box<ByMark<Vec<Cell>>>>,
}

impl Start {
    /// The marks on `board` as set-up stones.
    pub(crate) fn of(board: &Board) -> Start {
        let (rules, opener) = (board.rules(), board.to_move());
        let cells = |mark| board.stones(mark).collect();
        let stones = (!board.is_empty()).then(|| Box::new(ByMark::from_fn(cells)));
        let start = Start { black: None, stones };
        let is_implied = start.board(rules, opener).black() == board.black();
        let is_said = !is_implied || rules.rule() == Rule::Renju;
        Start { black: is_said.then_some(board.black()), ..start }
    }

    pub(super) fn empty(rules: Rules, opener: Mark) -> Start {
        Start { black: (rules.rule() == Rule::Renju).then_some(opener), stones: None }
    }

    pub(crate) fn board(&self, rules: Rules, opener: Mark) -> Board {
        let mut board = Board::opened_by(rules, opener);
        let implied = if self.stones.is_some() { Mark::O } else { board.black() };
        for (cell, mark) in self.stones() {
            // `check` has refused a stone that does not fit.
            let _ = board.put(cell, mark);
        }
        board.with_black(self.black.unwrap_or(implied))
    }

    /// [`Start::board`] in the place of `board`, whose memory a small round can reuse.
    pub(super) fn lay_out(&self, board: &mut Board, rules: Rules, opener: Mark) {
        if board.rules() == rules && !rules.is_large() && *self == Start::default() {
            board.initialize();
            board.set_turn(opener);
        } else {
            *board = self.board(rules, opener);
        }
    }

    pub(super) fn check(&self, rules: Rules, opener: Mark) -> Result<(), String> {
        if self.stones.is_none() {
            return Ok(());
        }
        let mut board = Board::new(rules).with_black(self.black.unwrap_or(opener));
        let laid = self.stones().try_for_each(|(cell, mark)| board.put(cell, mark));
        laid.map_err(|error| format!("a set-up stone is illegal: {error}"))?;
        board.line_owner().map_or(Ok(()), |_| Err("the set-up stones hold a winning line".into()))
    }

    pub(super) fn stones(&self) -> impl Iterator<Item = (Cell, Mark)> + '_ {
        self.stones.iter().flat_map(|stones| {
            Mark::ALL.into_iter().flat_map(|mark| stones[mark].iter().map(move |&at| (at, mark)))
        })
    }
}
