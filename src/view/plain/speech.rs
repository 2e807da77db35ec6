//! The board and the engine's findings in short sentences.

use crate::model::{
    Analysis, By, Cell, Danger, Game, Mark, Notation, Outcome, PuzzleState, Stage, Threat, Value,
    Verdict,
};

/// A game, and the notation in which to speak of it.
#[derive(Clone, Copy)]
pub(crate) struct Speech<'a> {
    pub(crate) game: &'a Game,
    pub(crate) notation: Notation,
}

impl Speech<'_> {
    pub(super) fn cell(self, cell: Cell) -> String {
        let name = self.notation.name(cell, self.game.rules());
        if self.notation == Notation::Number { format!("square {name}") } else { name }
    }

    pub(super) fn cells(self, cells: &[Cell]) -> String {
        let names = cells.iter().map(|&cell| self.notation.name(cell, self.game.rules()));
        names.collect::<Vec<_>>().join(" ")
    }

    /// "X won" or "draw", once the round is over.
    pub(super) fn result(self) -> Option<String> {
        let Outcome::Won(mark) = self.game.outcome()? else { return Some("draw".into()) };
        let (winner, loser) = (self.token(mark), self.token(!mark));
        Some(match self.game.won_by()? {
            By::Resignation => format!("{loser} resigned. {winner} won"),
            By::Foul => format!("{loser} played a forbidden move. {winner} won"),
            _ => format!("{winner} won"),
        })
    }

    /// Who plays, if both sides were given names.
    pub(super) fn names(self) -> Option<String> {
        let [o, x] = Mark::ALL.map(|mark| {
            Some(format!("{} plays {}", self.game.setup().given_name(mark)?, self.token(mark)))
        });
        Some(format!("{} and {}.", o?, x?))
    }

    /// Who won a match that has been played out.
    pub(super) fn match_result(self) -> Option<String> {
        let setup = self.game.setup();
        setup.best_of().filter(|_| self.game.is_played_out())?;
        let name = |mark| setup.player_name(mark).unwrap_or(setup.token(mark));
        let winner =
            self.game.score().leader().map(|mark| format!("{} won the match.", name(mark)));
        Some(winner.unwrap_or("The match is drawn.".into()))
    }

    /// The marks on the row, or else the column, that has this label.
    pub(super) fn lane(self, is_row: bool, label: &str) -> String {
        let (rules, kind) = (self.game.rules(), if is_row { "Row" } else { "Column" });
        let last = rules.board_size() as i32 - 1;
        let name = |n| {
            if is_row { self.notation.row_label(n, rules) } else { self.notation.column_label(n) }
        };
        let is_meant = |&n: &i32| name(n) == label || (!is_row && (n + 1).to_string() == label);
        let Some(n) = (0..=last).find(is_meant) else {
            let ends =
                if is_row { ["1".into(), (last + 1).to_string()] } else { [0, last].map(name) };
            return format!("{kind}s go from {}.", ends.join(" to "));
        };
        let (start, step) =
            if is_row { (Cell::new(n, 0), (0, 1)) } else { (Cell::new(0, n), (1, 0)) };
        let mark = |cell| Some(self.mark_at(self.game.board().get(cell)?, cell));
        match rules.line(start, step).filter_map(mark).collect::<Vec<_>>().join(", ") {
            marks if marks.is_empty() => format!("{kind} {} is empty.", name(n)),
            marks => format!("{kind} {}: {marks}.", name(n)),
        }
    }

    pub(super) fn last(self) -> String {
        let last = self.game.moves().iter().enumerate().next_back();
        last.map_or(NO_MOVE.into(), |(n, &cell)| {
            format!("The last move was {}.", self.mark_at(self.game.mover(n), cell))
        })
    }

    pub(super) fn moves(self) -> String {
        let moves = self.game.moves().iter().enumerate();
        let said = moves
            .map(|(n, &cell)| format!("{}. {}", n + 1, self.mark_at(self.game.mover(n), cell)));
        said.reduce(|all, next| all + ", " + &next).map_or(NO_MOVE.into(), |all| all + ".")
    }

    /// The cells that renju forbids to the side to move, if there are any.
    pub(super) fn forbidden(self) -> Option<String> {
        let (mark, fouls) = (self.game.to_move()?, self.game.board().forbidden());
        let fouls = fouls.into_iter().map(|(cell, foul)| format!("{} ({foul})", self.cell(cell)));
        let list = fouls.reduce(|all, next| all + ", " + &next)?;
        Some(format!("Forbidden to {}: {list}.", self.token(mark)))
    }

    pub(super) fn threats(self, threats: &[Danger]) -> String {
        let kinds = [
            (Threat::Win, "win"),
            (Threat::Fork, "make two threats"),
            (Threat::Four, "make a threat"),
        ];
        let sentence = |(mark, (threat, verb))| {
            let found =
                threats.iter().filter(|danger| (danger.mark, danger.threat) == (mark, threat));
            let cells = found
                .map(|danger| self.cell(danger.cell))
                .reduce(|all, next| all + ", " + &next)?;
            Some(format!("{} can {verb} at {cells}.", self.token(mark)))
        };
        let all = kinds
            .into_iter()
            .flat_map(|kind| Mark::ALL.map(|mark| (mark, kind)))
            .filter_map(sentence);
        all.reduce(|all, next| all + "\n" + &next).unwrap_or("Neither side has a threat.".into())
    }

    pub(super) fn analysis(self, analysis: &Analysis) -> String {
        let lines = (1..).zip(&analysis.lines).map(|(number, best)| {
            let worth = match (best.value, best.wins_in) {
                (Value::Win, Some(moves)) => format!("wins in {moves}"),
                (Value::Loss, Some(moves)) => format!("loses in {moves}"),
                (Value::Draw, _) => "draws".to_owned(),
                _ => format!("has a chance of {}", best.chance),
            };
            format!("{number}. {} {worth}: {}", self.cell(best.cell), self.cells(&best.line))
        });
        lines.collect::<Vec<_>>().join("\n")
    }

    /// The sentence for one move, and after a mistake the lines that show it.
    pub(crate) fn verdict(self, verdict: &Verdict) -> String {
        let sentence = verdict.describe(self.token(verdict.mark), |cell| self.cell(cell));
        let mut words = format!("{} {sentence}", if verdict.better.is_some() { '!' } else { ' ' });
        for (title, line) in [("better", &verdict.line), ("refuted by", &verdict.refutation)] {
            words
                .extend((!line.is_empty()).then(|| format!("\n    {title}: {}", self.cells(line))));
        }
        words
    }

    pub(super) fn review(self, verdicts: &[Verdict]) -> String {
        let mut lines: Vec<String> = verdicts.iter().map(|verdict| self.verdict(verdict)).collect();
        lines.extend(Verdict::turning_point(verdicts).map(|Verdict { number, .. }| {
            format!(
                "The turning point was move {number}. To try it again, type: practice {}",
                number - 1
            )
        }));
        lines.join("\n")
    }

    pub(super) fn puzzle(self, state: &PuzzleState) -> Option<String> {
        let PuzzleState { message, streak, line, .. } = state;
        match state.stage {
            Stage::Preparing => None,
            Stage::Wrong => Some(format!("{message}\nThe line: {}", self.cells(line))),
            Stage::Solved | Stage::Shown => Some(format!("{message} Streak: {streak}.")),
            _ => Some(message.clone()),
        }
    }

    pub(super) fn mark_at(self, mark: Mark, cell: Cell) -> String {
        format!("{} at {}", self.token(mark), self.cell(cell))
    }

    pub(super) fn token(&self, mark: Mark) -> &str {
        self.game.setup().token(mark)
    }
}

const NO_MOVE: &str = "No move has been made.";
