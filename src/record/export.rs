//! Writing SGF.

use super::Round;
use super::import::sgf::WIN_LENGTH;
use crate::model::{Mark, Outcome};

const MOVES_PER_LINE: usize = 12;

impl Round {
    /// This round as one SGF game, in which O is black and X is white. It reads back to the
    /// same game: the line length goes into the property `WINLENGTH`, and the remarks into `GC`.
    pub fn to_sgf(&self) -> String {
        let (game, rules) = (&self.game, self.game.rules());
        let name = |mark| {
            let setup = game.setup();
            escape(
                self.names[mark]
                    .as_deref()
                    .or(setup.player_name(mark))
                    .unwrap_or(setup.token(mark)),
            )
        };
        let mut sgf = format!(
            "(;FF[4]GM[4]CA[UTF-8]SZ[{}]{WIN_LENGTH}[{}]PB[{}]PW[{}]",
            rules.board_size(),
            rules.win_length(),
            name(Mark::O),
            name(Mark::X),
        );
        // Another program's game keeps the result that it was given, even where ours differs.
        let ours = game.outcome().filter(|_| !self.was_cut).map(|outcome| match outcome {
            Outcome::Won(mark) => format!("{}+", colour(mark)),
            Outcome::Drawn => "0".to_owned(),
        });
        sgf.extend(
            self.stated_result.clone().or(ours).map(|result| format!("RE[{}]", escape(&result))),
        );
        let remarks = self.remarks().collect::<Vec<_>>().join(" ");
        if !remarks.is_empty() {
            sgf += &format!("GC[{}]", escape(&remarks));
        }
        let letter = |index: i32| char::from(b'a' + index as u8);
        for (n, cell) in game.moves().iter().enumerate() {
            let mark = game.mover(n);
            let gap = if n % MOVES_PER_LINE == 0 { "\n" } else { "" };
            sgf += &format!("{gap};{}[{}{}]", colour(mark), letter(cell.j()), letter(cell.i()));
        }
        sgf + ")\n"
    }
}

fn colour(mark: Mark) -> char {
    match mark {
        Mark::O => 'B',
        Mark::X => 'W',
    }
}

fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]")
}
