//! Writing SGF.

use super::Round;
use super::import::sgf::{NOTATION, WIN_LENGTH};
use super::import::transcript::{name_of, rule_named, usual_notation};
use crate::model::{Cell, Mark, Notation, Opening, Outcome, Rule, Termination};
use crate::words::{self, Style};

const MOVES_PER_LINE: usize = 12;

impl Round {
    /// This round as one SGF game, which reads back to the same game. Black is the side that
    /// is [`black`](crate::Board::black). The line length goes into the
    /// property `WINLENGTH`, and the remarks into `GC`.
    pub fn to_sgf(&self) -> String {
        let game = &self.game;
        let mut sgf = format!("(;FF[4]GM[4]CA[UTF-8]{}{}", self.header(), self.start());
        sgf += &self.comment(0);
        for (n, &cell) in game.moves().iter().chain(&self.foul).enumerate() {
            sgf += if n % MOVES_PER_LINE == 0 { "\n;" } else { ";" };
            sgf += &property(self.colour(game.line().mover(n)), &point(cell));
            sgf += &self.time_left(n + 1).unwrap_or_default();
            sgf += &self.comment(n + 1);
        }
        sgf + ")\n"
    }

    fn header(&self) -> String {
        let (rules, setup, notes) = (self.game.rules(), self.game.played_by(), &self.notes);
        let name = |mark| self.name(mark).unwrap_or(setup.token(mark)).to_owned();
        let level = |mark| setup.player(mark).is_computer().then(|| setup.player(mark).to_string());
        let rank = |mark| notes.ranks[mark].clone().or_else(|| level(mark));
        let notation = if setup.notation() == Notation::Gomoku { "gomoku" } else { "any" };
        let rule = (rules.rule() != Rule::Freestyle).then(|| name_of(rules.rule()).to_owned());
        let opening = (setup.opening() != Opening::None).then(|| words::opening(setup.opening()));
        let opening = opening.filter(|name| rule_named(name) == Some(rules.rule()));
        let control = self.game.time_control().filter(|_| !notes.facts.contains_key("TM"));
        let increment = control.map(|it| it.increment()).filter(|time| !time.is_zero());
        // Another program's game keeps the result that it was given, even where ours differs,
        // unless its white has become black by opening under renju.
        let stated = notes.result.clone().filter(|_| self.black() == Mark::O);
        let properties = [
            ("SZ", Some(rules.board_size().to_string())),
            (WIN_LENGTH, Some(rules.win_length().to_string())),
            ("RU", notes.rule.clone().or(opening).or(rule)),
            ("TM", control.map(|it| it.base().as_secs_f64().to_string())),
            ("OT", increment.map(|time| format!("{} fischer", time.as_secs_f64()))),
            ("PB", Some(name(self.black()))),
            ("PW", Some(name(!self.black()))),
            ("RE", stated.or_else(|| self.result())),
            ("GC", self.summary()),
            ("BR", rank(self.black())),
            ("WR", rank(!self.black())),
            (NOTATION, (setup.notation() != usual_notation(rules)).then(|| notation.to_owned())),
        ];
        let facts = notes.facts.iter().map(|(&name, value)| (name, Some(value.clone())));
        let written = |(name, value): (&str, Option<String>)| Some(property(name, &value?));
        properties.into_iter().chain(facts).filter_map(written).collect()
    }

    /// The set-up stones, and who moves first where no move will say it.
    fn start(&self) -> String {
        let (board, mut sgf) = (self.game.line().start(), String::new());
        for (name, mark) in [("AB", self.black()), ("AW", !self.black())] {
            let stones = board.rules().cells().filter(|&cell| board.get(cell) == Some(mark));
            let points: Vec<String> = stones.map(point).collect();
            if !points.is_empty() {
                sgf += &format!("{name}[{}]", points.join("]["));
            }
        }
        if !sgf.is_empty() || self.game.moves().is_empty() {
            sgf += &property("PL", self.colour(board.to_move()));
        }
        sgf
    }

    fn result(&self) -> Option<String> {
        let Outcome::Won(winner) = self.game.outcome().filter(|_| !self.plays_on)? else {
            return Some("0".into());
        };
        let how = match self.game.termination()? {
            Termination::Line | Termination::File | Termination::Agreement => "",
            Termination::Time => "T",
            Termination::Resignation => "R",
            Termination::Foul => "F",
        };
        Some(format!("{}+{how}", self.colour(winner)))
    }

    /// The file's comment on the game, and each remark that an earlier export has not put there.
    fn summary(&self) -> Option<String> {
        let own = self.notes.summary.as_deref();
        let new = self.remarks().filter(|remark| !own.is_some_and(|own| own.contains(remark)));
        Some(own.into_iter().chain(new).collect::<Vec<_>>().join(" ")).filter(|all| !all.is_empty())
    }

    /// The time that the holder of its colour had left after the move of that number.
    fn time_left(&self, number: usize) -> Option<String> {
        let (game, mark) = (&self.game, self.game.line().mover(number - 1));
        let left = if self.notes.left.is_empty() {
            game.clocks.get(game.steps_to(number) - 1)?[mark]
        } else {
            *self.notes.left.get(&number)?
        };
        Some(format!("{}L[{}]", self.colour(mark), left as f64 / 1000.0))
    }

    /// The comment after that many moves. SGF has no other place for an opening's decisions.
    fn comment(&self, moves: usize) -> String {
        let (game, names) = (&self.game, Style::PLAIN.names(&self.game));
        let steps = game.history().into_iter().take(game.steps()).skip(game.steps_to(moves));
        let decisions = steps.take_while(|(_, action)| !action.is_move());
        let deeds = decisions.map(|(mark, action)| names.deed(mark, action) + ".");
        let all: Vec<_> =
            self.notes.comments.get(&moves).cloned().into_iter().chain(deeds).collect();
        if all.is_empty() { String::new() } else { property("C", &all.join(" ")) }
    }

    fn black(&self) -> Mark {
        self.game.board().black()
    }

    fn colour(&self, mark: Mark) -> &'static str {
        if mark == self.black() { "B" } else { "W" }
    }
}

fn property(name: &str, value: &str) -> String {
    // A bare `[` is legal, but could pass for the start of a property.
    let escaped = value.replace('\\', "\\\\").replace(']', "\\]").replace('[', "\\[");
    format!("{name}[{escaped}]")
}

fn point(cell: Cell) -> String {
    [cell.j(), cell.i()].into_iter().map(|index| char::from(b'a' + index as u8)).collect()
}
