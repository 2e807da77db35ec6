//! A round as a tree of moves, which is what a study opens and what SGF holds.

use super::Round;
use super::import::transcript::rule_named;
use crate::model::{Mark, Opening, Outcome, Termination};
use crate::study::{Ply, Study, Tree};
use crate::words::{self, Style};

impl Round {
    /// This round as one SGF game, which reads back to the same game. Black is the side that
    /// is [`black`](crate::Board::black). The line length goes into the
    /// property `WINLENGTH`, and the remarks into `GC`.
    pub fn to_sgf(&self) -> String {
        let (mut tree, own) = (self.tree(), self.notes.summary.as_deref());
        // An earlier export may have put a remark there.
        let new = self.remarks().filter(|remark| !own.is_some_and(|own| own.contains(remark)));
        tree.set(Tree::ROOT, "GC", &own.into_iter().chain(new).collect::<Vec<_>>().join(" "));
        tree.to_sgf()
    }

    /// This round with all the variations, comments, labels and marks that its file has.
    pub fn tree(&self) -> Tree {
        let mut tree = self.notes.tree.clone().unwrap_or_else(|| self.line());
        if self.notes.tree.is_some() && self.black() == Mark::X {
            tree.swap_colours();
        }
        let own: Vec<(String, String)> =
            tree.properties(Tree::ROOT).map(|(name, value)| (name.into(), value.into())).collect();
        tree.rules = self.game.rules();
        tree.remove(Tree::ROOT, |_, _| true);
        tree.set_rules(self.game.played_by().notation());
        for (name, value) in self.header() {
            tree.set(Tree::ROOT, name, &value);
        }
        let header: Vec<String> = tree.properties(Tree::ROOT).map(|it| it.0.to_owned()).collect();
        for (name, value) in own.iter().filter(|(name, _)| !header.contains(name)) {
            tree.push(Tree::ROOT, name, value);
        }
        tree
    }

    /// The same, to work in.
    pub(crate) fn study(&self) -> Study {
        Study::new(self.tree(), self.black())
    }

    /// The moves, with a losing foul, the clock, and as comments an opening's decisions.
    fn line(&self) -> Tree {
        let (game, names) = (&self.game, Style::PLAIN.names(&self.game));
        let mut tree = Tree::of(game.line(), game.played_by().notation());
        let nodes: Vec<_> = tree.main_line(Tree::ROOT).collect();
        let steps = &game.history()[..game.steps()];
        for (moves, &node) in nodes.iter().enumerate() {
            let taken = game.steps_to(moves);
            if let Some(left) = taken.checked_sub(1).and_then(|step| game.clocks.get(step)) {
                let mark = game.line().mover(moves - 1);
                let seconds = left[mark] as f64 / 1000.0;
                tree.set(node, &format!("{}L", self.colour(mark)), &seconds.to_string());
            }
            let decisions = steps.iter().skip(taken).take_while(|(_, action)| !action.is_move());
            let deeds: Vec<_> =
                decisions.map(|&(mark, action)| names.deed(mark, action) + ".").collect();
            tree.set(node, "C", &deeds.join(" "));
        }
        if let Some((&last, cell)) = nodes.last().zip(self.foul) {
            // A game's line is far from the limit.
            let _ = tree.add(last, Some(Ply { colour: Mark::O, cell: Some(cell) }));
        }
        tree
    }

    fn header(&self) -> impl Iterator<Item = (&str, String)> {
        let (rules, setup, notes) = (self.game.rules(), self.game.played_by(), &self.notes);
        let level = |mark| setup.player(mark).is_computer().then(|| setup.player(mark).to_string());
        let rank = |mark| notes.ranks[mark].clone().or_else(|| level(mark));
        let name = |mark| Some(self.name(mark).unwrap_or(setup.token(mark)).to_owned());
        let opening = (setup.opening() != Opening::None).then(|| words::opening(setup.opening()));
        let opening = opening.filter(|name| rule_named(name) == Some(rules.rule()));
        let control = self.game.time_control().filter(|_| !notes.facts.contains_key("TM"));
        let increment = control.map(|it| it.increment()).filter(|time| !time.is_zero());
        // Another program's game keeps the result that it was given, even where ours differs,
        // unless its white has become black by opening under renju.
        let stated = notes.result.clone().filter(|_| self.black() == Mark::O);
        let properties = [
            ("RU", notes.rule.clone().or(opening)),
            ("TM", control.map(|it| it.base().as_secs_f64().to_string())),
            ("OT", increment.map(|time| format!("{} fischer", time.as_secs_f64()))),
            ("PB", name(self.black())),
            ("PW", name(!self.black())),
            ("RE", stated.or_else(|| self.result())),
            ("GC", notes.summary.clone()),
            ("BR", rank(self.black())),
            ("WR", rank(!self.black())),
        ];
        let facts = notes.facts.iter().map(|(&name, value)| (name, value.clone()));
        properties.into_iter().filter_map(|(name, value)| Some((name, value?))).chain(facts)
    }

    pub(super) fn result(&self) -> Option<String> {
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

    fn black(&self) -> Mark {
        self.game.board().black()
    }

    fn colour(&self, mark: Mark) -> &'static str {
        if mark == self.black() { "B" } else { "W" }
    }
}
