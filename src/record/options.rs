//! What a reader is told beside the file.

use encoding_rs::Encoding;

use crate::model::{Notation, Rule, Rules, RulesError, Win};

/// Which game of a file to read, and what the file leaves unsaid. By default, every game as the
/// file has it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ReadOptions {
    /// Reads only the round of this [`number`](super::Round::number).
    pub game: Option<u64>,
    /// Reads only the game of this number, from 1, of a record that holds several. Its rounds
    /// are then numbered as if it were alone.
    pub saved_game: Option<u64>,
    /// Judges the moves by this rule, whatever the file says.
    pub rule: Option<Rule>,
    /// The board's size, for a file that gives none. It is 15 otherwise.
    pub size: Option<usize>,
    /// The line length, for a file that gives none. It is five otherwise, or
    /// [`Win::Usual`] where the size is given here too.
    pub win: Option<Win>,
    /// How cells are named, and how a list of moves is read, which is otherwise as
    /// [`Notation::Gomoku`].
    pub notation: Option<Notation>,
    /// The charset of a file that declares none and has no byte-order mark. It is UTF-8 otherwise.
    pub charset: Option<&'static Encoding>,
}

/// Every round, or only the one of that number.
impl From<Option<u64>> for ReadOptions {
    fn from(game: Option<u64>) -> ReadOptions {
        ReadOptions { game, ..ReadOptions::default() }
    }
}

impl ReadOptions {
    /// The rules of a game whose file says this much about them.
    pub(super) fn rules(
        &self,
        size: Option<usize>,
        win: Option<usize>,
        rule: Option<Rule>,
    ) -> Result<Rules, RulesError> {
        let side = size.or(self.size).unwrap_or(15);
        let usual = (size.is_none() && self.size.is_some()).then_some(Win::Usual);
        let rules = match (win, self.win.or(usual)) {
            (None, Some(win)) => win.on(side),
            _ => Rules::new(side, win.unwrap_or(5)),
        };
        rules?.with_rule(self.rule.or(rule).unwrap_or_default())
    }
}
