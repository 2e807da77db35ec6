//! What a view can ask before the game starts.

use crate::label;
use crate::model::{Mark, Player, Question, Rules, Setup, Win};

impl Question {
    /// The question in words.
    pub fn prompt(self, setup: &Setup) -> String {
        match self {
            Question::Name => "What is your name?".to_owned(),
            Question::Token => {
                let [o, x] = Mark::ALL.map(|mark| setup.token(mark));
                format!("Player 1, choose your token ({o} or {x}):")
            }
            Question::Size => {
                format!("How large is the board ({} to {})?", smallest(setup), Rules::SIZES.end())
            }
        }
    }

    /// `setup` with the answer in it, and without this question.
    pub(crate) fn answer(self, setup: &Setup, answer: &str) -> Result<Setup, String> {
        let changed = setup.clone().without_question(self);
        match self {
            Question::Name => {
                Ok(Setup { name: Some(label::name(answer).map_err(|it| it.0)?), ..changed })
            }
            Question::Token => {
                let [o, x] = Mark::ALL.map(|mark| setup.token(mark));
                let mark = chosen(setup, answer).ok_or(format!("type {o} or {x}, or 1 or 2"))?;
                // Whoever answers gets the token, also as X against a program or a guest.
                let is_x = [false, true] == Mark::ALL.map(|it| *setup.player(it) == Player::Human);
                let for_o = if is_x { !mark } else { mark };
                changed.with_tokens(setup.token(for_o), setup.token(!for_o)).map_err(|it| it.0)
            }
            Question::Size => {
                let (least, most) = (smallest(setup), Rules::SIZES.end());
                let size = answer.parse().ok().filter(|&size| size >= least);
                size.and_then(|size| changed.with_board(size, setup.win()).ok())
                    .ok_or(format!("the size is a number from {least} to {most}"))
            }
        }
    }
}

/// The smallest board that holds the line that was asked for.
fn smallest(setup: &Setup) -> usize {
    match setup.win() {
        Win::Marks(marks) => marks.max(*Rules::SIZES.start()),
        Win::Usual | Win::Line => *Rules::SIZES.start(),
    }
}

/// The exact token comes first: the two may differ only in case, or be digits themselves.
fn chosen(setup: &Setup, answer: &str) -> Option<Mark> {
    let find = |matches: &dyn Fn(Mark) -> bool| Mark::ALL.into_iter().find(|&mark| matches(mark));
    find(&|mark| setup.token(mark) == answer)
        .or_else(|| find(&|mark| setup.token(mark).to_lowercase() == answer.to_lowercase()))
        .or_else(|| find(&|mark| (mark as u8 + 1).to_string() == answer))
}
