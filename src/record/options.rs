//! What a reader is told beside the file.

use crate::model::{Notation, Rule, Rules, RulesError, Win};

/// Which game of a file to read, and what the file leaves unsaid. By default, every game as the
/// file has it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ReadOptions {
    pub(super) game: Option<u64>,
    pub(super) rule: Option<Rule>,
    size: Option<usize>,
    win: Option<Win>,
    pub(super) notation: Option<Notation>,
}

impl ReadOptions {
    /// Reads only the round of this [`number`](super::Round::number).
    #[must_use]
    pub fn with_game(self, game: Option<u64>) -> ReadOptions {
        ReadOptions { game, ..self }
    }

    /// Judges the moves by this rule, whatever the file says.
    #[must_use]
    pub fn with_rule(self, rule: Option<Rule>) -> ReadOptions {
        ReadOptions { rule, ..self }
    }

    /// The board's size, for a file that gives none. It is 15 otherwise.
    #[must_use]
    pub fn with_size(self, size: Option<usize>) -> ReadOptions {
        ReadOptions { size, ..self }
    }

    /// The line length, for a file that gives none. It is five otherwise, or
    /// [`Win::Usual`] where the size is given here too.
    #[must_use]
    pub fn with_win(self, win: Option<Win>) -> ReadOptions {
        ReadOptions { win, ..self }
    }

    /// The notation of the remarks, and of a list of moves, which is otherwise read as
    /// [`Notation::Gomoku`].
    #[must_use]
    pub fn with_notation(self, notation: Option<Notation>) -> ReadOptions {
        ReadOptions { notation, ..self }
    }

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
