//! A game as another program's file tells it, and how that squares with our rules.

use crate::model::{Board, ByMark, Cell, Game, Mark, Model, Outcome, Rules};
use crate::record::Round;
use crate::text;

/// More moves than fit on any board. Those past it are only counted.
const MOST_MOVES: usize = 1000;

#[derive(Debug, Default)]
pub(in crate::record) struct Transcript {
    pub(super) names: ByMark<Option<String>>,
    /// What to tell the reader before the first move.
    pub(super) caveats: Vec<String>,
    /// The result in SGF's notation, such as `B+R`.
    pub(super) result: Option<String>,
    /// Who moved, and where; no cell is a pass.
    moves: Vec<(Mark, Option<Cell>)>,
    count: usize,
}

/// A short text from a file, made safe to show.
pub(super) fn label(bytes: &[u8]) -> Option<String> {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(1024)]);
    Some(text::printable(text::trim(&start), 48)).filter(|label| !label.is_empty())
}

impl Transcript {
    pub(super) fn push(&mut self, mark: Mark, cell: Option<Cell>) {
        self.count += 1;
        if self.count <= MOST_MOVES {
            self.moves.push((mark, cell));
        }
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    /// Plays this game as the next round of `model`, as far as our rules allow.
    pub(in crate::record) fn play(self, rules: Rules, round: u64, model: &mut Model) -> Round {
        let mark = self.moves.first().map_or(Mark::O, |&(mark, _)| mark);
        let _ = model.start_round(round, &Board::new(rules).with_turn(mark));
        let stop =
            self.moves.iter().try_for_each(|&(mark, cell)| self.make(mark, cell, model)).err();
        let game = model.game().clone();

        let was_cut = stop.is_some();
        let after = [stop.or_else(|| long_line(&game)), self.disagreement(&game)];
        let after = after.into_iter().flatten().collect();
        Round {
            game,
            names: self.names,
            stated_result: self.result,
            was_cut,
            before: self.caveats,
            after,
        }
    }

    /// Makes the move, or says why the replay stops at it.
    fn make(&self, mark: Mark, cell: Option<Cell>, model: &mut Model) -> Result<(), String> {
        if model.winner().is_some() {
            return Err(self.plays_on(model.game()));
        }
        let number = model.game().moves().len() + 1;
        let stop = |fault: String| format!("Stopped at move {number}: {mark} {fault}.");
        let cell = cell.ok_or_else(|| stop("passes, which our rules do not allow".into()))?;
        if mark != model.to_move() {
            return Err(stop("moves twice in a row".into()));
        }
        model.set(cell.i(), cell.j()).map_err(|e| stop(format!("at {cell} is illegal: {e}")))
    }

    /// Says how the file goes on after what our rules call a win.
    fn plays_on(&self, game: &Game) -> String {
        let (played, mut board) = (game.moves().len(), game.board().clone());
        let illegal = (1..).zip(&self.moves).skip(played).find_map(|(number, &(mark, cell))| {
            board.set_turn(mark);
            let error = board.place(cell?).err()?;
            Some(format!(" It ends on an illegal move, {mark}'s move {number}: {error}."))
        });
        format!(
            "Stopped after move {played} of {}: this line of {} wins under our rule but not under \
             the file's, which may be exactly-five. The file's game goes on.{}",
            self.count,
            game.winning_line().len(),
            illegal.unwrap_or_default()
        )
    }

    /// Where the file's result is not the one on the board.
    fn disagreement(&self, game: &Game) -> Option<String> {
        let stated = self.result.as_deref().unwrap_or_default();
        let claim = match stated.to_ascii_uppercase().as_str() {
            "0" | "DRAW" | "JIGO" => Some(Outcome::Drawn),
            black if black.starts_with("B+") => Some(Outcome::Won(Mark::O)),
            white if white.starts_with("W+") => Some(Outcome::Won(Mark::X)),
            _ => None,
        };
        let words = |outcome| match outcome {
            Outcome::Won(mark) => format!("a win for {mark}"),
            Outcome::Drawn => "a draw".to_owned(),
        };
        match (claim, game.outcome()) {
            (None, None) => Some("The game stops with no line on the board, and no result.".into()),
            (Some(claim), None) => Some(format!(
                "The file's result is {} ({stated}), with no line on the board.",
                words(claim)
            )),
            (Some(claim), Some(ours)) if claim != ours => Some(format!(
                "The file's result is {} ({stated}), but the board shows {}.",
                words(claim),
                words(ours)
            )),
            (_, Some(_)) => None,
        }
    }
}

fn long_line(game: &Game) -> Option<String> {
    let marks = game.winning_line().len();
    (game.rules().win_length() == 5 && marks > 5).then(|| {
        format!("The line has {marks} marks. That wins here, but not under an exactly-five rule.")
    })
}
