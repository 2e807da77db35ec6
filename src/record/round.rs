//! One game of a file, after our rules have followed it.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::model::{ByMark, Cell, Clock, Event, Game, Mark, Model};
use crate::study::Tree;
use crate::text;

/// The most characters of a name, or of any other text from a file, that a message quotes.
pub(super) const QUOTED: usize = 48;

/// One round of a record or a log, or one game of another program's file.
#[derive(Clone, Debug)]
pub struct Round {
    pub(super) number: u64,
    /// Which of a record's games it belongs to.
    pub(super) saved_game: u64,
    pub(super) game: Game,
    pub(super) times: Vec<Option<Duration>>,
    pub(super) notes: Notes,
    /// The forbidden move that lost the game. It is not on the board.
    pub(super) foul: Option<Cell>,
    /// True if the file plays on after what our rules call a win.
    pub(super) plays_on: bool,
    /// Remarks for before the first move, and for after the last.
    pub(super) before: Vec<String>,
    pub(super) after: Vec<String>,
}

/// What a file says beside its moves, kept for export. None of it holds a control character,
/// but for the line ends in comments.
#[derive(Clone, Debug, Default)]
pub(super) struct Notes {
    pub(super) names: ByMark<Option<String>>,
    pub(super) ranks: ByMark<Option<String>>,
    /// The result in SGF's notation, such as `B+R`.
    pub(super) result: Option<String>,
    /// The file's own name for the rule that was followed, such as `Soosyrv-8`.
    pub(super) rule: Option<String>,
    /// The date, the event and the like, by their SGF properties.
    pub(super) facts: BTreeMap<&'static str, String>,
    pub(super) summary: Option<String>,
    /// Every variation, comment and other property, in a format that has them.
    pub(super) tree: Option<Tree>,
}

impl Notes {
    pub(super) fn is_garbled(&self) -> bool {
        let single = [&self.names.o, &self.names.x, &self.summary].into_iter().flatten();
        let own = single.chain(self.facts.values()).map(String::as_str);
        let mut texts = own.chain(self.tree.iter().flat_map(Tree::texts));
        texts.any(|text| text.contains(char::REPLACEMENT_CHARACTER))
    }
}

impl Round {
    /// The round's number in its file, from 1. Where a record holds several games, the rounds
    /// of each count on from the game before.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The game at the end of the round, as far as our rules could follow it.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Who played `mark`, where the file says.
    pub fn name(&self, mark: Mark) -> Option<&str> {
        self.notes.names[mark].as_deref().or(self.game.played_by().player_name(mark))
    }

    /// The players, the event and the result, as far as they are known.
    pub fn title(&self) -> String {
        let black = self.game.board().black();
        let names = self.name(black).zip(self.name(!black)).map(|(b, w)| format!("{b} – {w}"));
        let facts = ["GN", "EV", "DT"].map(|name| self.notes.facts.get(name).cloned());
        let result = self.result().map(|it| if it == "0" { "draw".into() } else { it });
        let parts: Vec<String> = [result, names].into_iter().chain(facts).flatten().collect();
        text::printable(&parts.join(" · "), 2 * QUOTED)
    }

    /// How long each of the game's moves took, where the file says.
    pub fn times(&self) -> &[Option<Duration>] {
        &self.times
    }

    /// What was left out of the file's game, and where its rule or result differs from ours.
    pub fn remarks(&self) -> impl Iterator<Item = &str> {
        self.before.iter().chain(&self.after).map(String::as_str)
    }

    /// Plays on, on a `model` that stands in this round, until that many `steps` have been taken.
    /// The result comes with the last.
    pub(super) fn play_to(&self, steps: usize, model: &mut Model) {
        let history = self.game.history().into_iter().take(steps.min(self.game.steps()));
        for (step, (_, action)) in history.enumerate().skip(model.game().steps()) {
            let clock = self.game.clocks.get(step).map(|&left| Clock { left, since: None });
            let mut event = model.game().step_event(action, clock);
            if let Event::MarkPlaced { took, .. } = &mut event {
                *took = self.times[model.game().moves().len()];
            }
            if let Err(error) = model.step(event) {
                return log::error!("a step was refused: {error}");
            }
        }
        let is_due = steps >= self.game.steps() && model.game().outcome().is_none();
        if let Some((outcome, by, _)) = self.game.result.as_ref().filter(|_| is_due) {
            model.trigger_or_log(model.game().result_event(*outcome, *by));
        }
        model.conclude();
    }

    /// A round about which there is nothing more to say.
    pub(super) fn of(number: u64, game: &Game, mut times: Vec<Option<Duration>>) -> Round {
        times.resize(game.moves().len(), None);
        Round {
            number,
            saved_game: 1,
            game: Game { clock: Clock { since: None, ..game.clock }, ..game.clone() },
            times,
            notes: Notes::default(),
            foul: None,
            plays_on: false,
            before: Vec::new(),
            after: Vec::new(),
        }
    }
}
