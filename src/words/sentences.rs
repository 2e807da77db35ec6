//! The sentences that more than one view says.

use super::Names;
use crate::engine::{Accuracy, Candidate, Chance, Direction, Effect, HintReason, Verdict};
use crate::model::{Event, Mark, MoveError, Outcome, Score, Setup, Termination, Value};

impl Names<'_> {
    /// Why a move cannot be made.
    pub fn move_error(self, error: MoveError) -> String {
        error.sentence(|cell| self.cell(cell), |mark| self.side(mark).into(), |j| self.column(j))
    }

    /// Why someone else cannot move now.
    pub fn turn(self) -> String {
        format!("it is {}'s turn", self.side(self.game.turn().mark))
    }

    /// `Hello, Ada!`, if the person gave a name.
    pub fn greeting(self) -> Option<String> {
        self.game.setup().name().map(|name| format!("Hello, {name}!"))
    }

    /// How the round was decided, if the board does not show it, with each side called `who`.
    pub fn termination<'a>(self, who: impl Fn(Mark) -> &'a str) -> Option<String> {
        let has_lost = |&mark: &Mark| self.game.outcome() == Some(Outcome::Won(!mark));
        let loser = Mark::ALL.into_iter().find(has_lost).map(who);
        Some(match self.game.termination()? {
            Termination::Line if !self.game.line().winning_cells().is_empty() => return None,
            Termination::Line => format!("{} may not block the four", loser?),
            Termination::Resignation => format!("{} resigned", loser?),
            Termination::Foul => format!("{} played a forbidden move", loser?),
            Termination::Time => format!("{} ran out of time", loser?),
            Termination::Agreement => "Both sides agreed".to_owned(),
            Termination::File => "The file gives the result".to_owned(),
        })
    }

    /// `X won` or `draw`, once the round is over, with each side called `who`.
    pub fn result<'a>(self, who: impl Fn(Mark) -> &'a str) -> Option<String> {
        Some(match self.game.outcome()? {
            Outcome::Won(winner) => format!("{} won", who(winner)),
            Outcome::Drawn => "draw".to_owned(),
        })
    }

    /// Who leads a match that is over.
    pub fn match_result(self) -> String {
        match self.game.score().leader() {
            Some(winner) => format!("{} won the match", self.played(winner)),
            None => "The match is drawn".to_owned(),
        }
    }

    /// A guest's coming or going, if `event` is that.
    pub fn guest_news(self, event: &Event) -> Option<String> {
        match *event {
            Event::GuestJoined { mark, .. } => {
                Some(format!("{} joined as {}", self.player(mark), self.side(mark)))
            }
            Event::GuestLeft { mark } => Some(format!("{} left", self.player(mark))),
            _ => None,
        }
    }

    /// A hint's move and its reason, if `event` is a hint.
    pub fn hint(self, event: &Event) -> Option<String> {
        let Event::Hint { cell, value, ref reason, .. } = *event else { return None };
        let proved = if value == Value::Unknown { "" } else { " (proved)" };
        Some(format!("Hint: {}, {reason}{proved}", self.cell(cell)))
    }

    /// Such as "blocks X's row and keeps the draw". What is not proved ends in "(estimated)".
    pub fn hint_reason(self, grounds: HintReason) -> String {
        let other = self.side(!grounds.mark);
        let effect = grounds.effect.map(|effect| describe(effect, other));
        let outlook = match (grounds.value, grounds.wins_in, grounds.chance) {
            (Value::Win, Some(1), _) => return "wins in 1".to_owned(),
            (Value::Win, Some(moves), _) => format!("wins in {moves}"),
            (Value::Loss, Some(moves), _) => {
                let effect = effect.as_deref().unwrap_or("plays on");
                return format!("{effect}, but {other} wins in {moves}");
            }
            (Value::Draw, ..) => "keeps the draw".to_owned(),
            (.., Chance::SEEN_TO_WIN) => "looks winning (estimated)".to_owned(),
            (.., chance) if !chance == Chance::SEEN_TO_WIN => {
                "looks the longest defence (estimated)".to_owned()
            }
            _ => "looks best (estimated)".to_owned(),
        };
        effect.map(|effect| effect + " and ").unwrap_or_default() + &outlook
    }

    /// What a move did to the result.
    pub fn verdict(self, verdict: &Verdict) -> String {
        let noun = |value| match value {
            Value::Win => "a win",
            Value::Draw => "a draw",
            Value::Loss => "a loss",
            Value::Unknown => "an open game",
        };
        let Verdict { number, mark, cell, before, after, chance_before, chance, .. } = *verdict;
        let deed = match (verdict.better.map(|better| self.cell(better)), after) {
            (Some(better), _) if before == after => {
                format!(
                    "let its chances fall from {chance_before} to {chance}; {better} was better"
                )
            }
            (Some(better), _) => {
                let kept = if before == Value::Win { "won" } else { "held" };
                format!("turned {} into {}; {better} {kept}", noun(before), noun(after))
            }
            _ if number <= self.game.balancing_stones(self.game.line()) => {
                "was placed under the opening rule".to_owned()
            }
            (None, Value::Win) => "kept the win".to_owned(),
            (None, Value::Draw) => "kept the draw".to_owned(),
            (None, Value::Loss) => "was lost already".to_owned(),
            (None, Value::Unknown) => "kept the game open".to_owned(),
        };
        let doubt = if verdict.proved { "" } else { " (estimated)" };
        format!("move {number}, {} at {}, {deed}{doubt}", self.side(mark), self.cell(cell))
    }

    /// A row for each verdict, with the lines that show a mistake, and then the turning point.
    pub fn review(self, verdicts: &[Verdict]) -> String {
        let mut rows = Vec::new();
        for verdict in verdicts {
            let flag = if verdict.better.is_some() { '!' } else { ' ' };
            rows.push(format!("{flag} {}", self.verdict(verdict)));
            for (title, line) in [("better", &verdict.line), ("refuted by", &verdict.refutation)] {
                if !line.is_empty() {
                    rows.push(format!("    {title}: {}", self.cells(line)));
                }
            }
        }
        let judged =
            Mark::ALL.into_iter().filter(|&mark| verdicts.iter().any(|it| it.mark == mark));
        rows.extend(judged.map(|mark| {
            format!("{}: {}.", self.side(mark), accuracy(Accuracy::of(mark, verdicts)))
        }));
        let turning_point = Verdict::turning_point(verdicts);
        rows.extend(turning_point.map(|it| format!("The turning point was move {}.", it.number)));
        rows.join("\n")
    }
}

fn describe(effect: Effect, other: &str) -> String {
    let name = |direction| match direction {
        Direction::Row => "row",
        Direction::Column => "column",
        Direction::Diagonal => "diagonal",
    };
    match effect {
        Effect::Blocks(line) => format!("blocks {other}'s {}", name(line)),
        Effect::Threatens(1) => "makes a threat".to_owned(),
        Effect::Threatens(2) => "makes two threats".to_owned(),
        Effect::Threatens(threats) => format!("makes {threats} threats"),
        Effect::BreaksUp(line) => format!("breaks up {other}'s {}", name(line)),
    }
}

/// What a move is worth to its side: `win in 2`, `draw`, or a chance such as `54%`.
pub fn worth(candidate: &Candidate) -> String {
    match (candidate.value, candidate.wins_in) {
        (Value::Unknown, _) => candidate.chance.to_string(),
        (value, Some(moves)) => format!("{value} in {moves}"),
        (value, None) => value.to_string(),
    }
}

/// Such as `accuracy 84%, 1 missed win, 2 mistakes`.
pub fn accuracy(accuracy: Accuracy) -> String {
    let Accuracy { percent, missed_wins, blunders, mistakes } = accuracy;
    let counts = [(missed_wins, "missed win"), (blunders, "blunder"), (mistakes, "mistake")];
    let counts =
        counts.into_iter().filter(|it| it.0 > 0).map(|(n, noun)| format!(", {}", count(n, noun)));
    format!("accuracy {percent}%{}", counts.collect::<String>())
}

/// Such as `1 game` or `2 games`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The score, a line for each side and one for the draws.
pub fn stats(setup: &Setup, score: Score) -> [String; 3] {
    let wins = |mark| format!("{} wins: {}", setup.token(mark), score.wins(mark));
    [wins(Mark::X), wins(Mark::O), format!("Draws: {}", score.draws())]
}
