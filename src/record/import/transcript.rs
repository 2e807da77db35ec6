//! A game as another program's file tells it, and the words that such files share.

use std::time::Duration;

use crate::model::{Board, Cell, Mark, Rule, Rules};
use crate::record::round::{Notes, QUOTED};
use crate::text;

/// More moves than fit on any board. Those past it are only counted.
pub(super) const MOST_TURNS: usize = 1000;

/// What a name holds, in small letters, if it means renju: the word, or one of its opening rules.
const RENJU: &[&str] = &[
    "renju",
    "soosyrv",
    "taraguchi",
    "yamaguchi",
    "tarannikov",
    "sakata",
    "jonsson",
    "连珠",
    "連珠",
];

/// The file's black is O, and its white is X.
#[derive(Debug)]
pub(in crate::record) struct Transcript {
    /// The rules and the set-up stones, and who moves first if no turn says so.
    pub(super) start: Board,
    /// The rule that the file states, if it states one that we know.
    pub(super) rule: Option<Rule>,
    pub(super) notes: Notes,
    /// What to tell the reader before the first move.
    pub(super) caveats: Vec<String>,
    /// True if the file says that someone won, and not who: the side that fails to move loses.
    pub(super) is_decisive: bool,
    pub(super) turns: Vec<Turn>,
    pub(super) count: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Turn {
    pub(super) mark: Mark,
    pub(super) action: Action,
    pub(super) took: Option<Duration>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Action {
    Place(Cell),
    Pass,
    /// Stones are added or taken off in the middle of the game.
    Edit,
}

impl Transcript {
    pub(super) fn new(rules: Rules) -> Transcript {
        Transcript {
            start: Board::new(rules),
            rule: None,
            notes: Notes::default(),
            caveats: Vec::new(),
            is_decisive: false,
            turns: Vec::new(),
            count: 0,
        }
    }

    pub(super) fn push(&mut self, mark: Mark, action: Action, took: Option<Duration>) {
        self.count += 1;
        if self.count <= MOST_TURNS {
            self.turns.push(Turn { mark, action, took });
        }
    }

    /// The side whose turn it is, in a file where black opens and the sides alternate.
    pub(super) fn next_mark(&self) -> Mark {
        Mark::ALL[self.count % 2]
    }

    /// Keeps a comment on the position after the turns so far.
    pub(super) fn comment(&mut self, text: &str) {
        if let Some(text) = paragraphs(text).filter(|_| self.count <= MOST_TURNS) {
            let comment = self.notes.comments.entry(self.count).or_default();
            comment.extend([if comment.is_empty() { "" } else { "\n" }, &text]);
        }
    }

    /// Keeps a fact under the name of its SGF property.
    pub(super) fn fact(&mut self, property: &'static str, text: &str) {
        self.notes.facts.extend(label(text).map(|text| (property, text)));
    }
}

/// The rule that a file means by `name`, which can be Gomocup's number for it.
pub(super) fn rule_named(name: &str) -> Option<Rule> {
    let name = name.trim().to_lowercase();
    let letters = name.replace(|c: char| !c.is_alphanumeric(), "");
    let holds = |words: &[&str]| words.iter().any(|word| letters.contains(word));
    let is_rif = name.split(|c: char| !c.is_alphanumeric()).any(|word| word == "rif");
    if name == "4" || is_rif || holds(RENJU) {
        Some(Rule::Renju)
    } else if name == "0" || holds(&["freestyle"]) {
        Some(Rule::Freestyle)
    } else {
        (name == "1" || holds(&["standard", "swap2", "exact"])).then_some(Rule::Standard)
    }
}

/// A score such as `1-0`, which gives black's points first, as an SGF result.
pub(super) fn result_of_score(score: &str) -> Option<&'static str> {
    match score {
        "1-0" => Some("B+"),
        "0-1" => Some("W+"),
        "1/2-1/2" | "0.5-0.5" | "½-½" => Some("0"),
        _ => None,
    }
}

/// A line of text from a file, made safe to show; `None` if it is blank.
pub(super) fn label(text: &str) -> Option<String> {
    paragraphs(&text.replace('\n', " "))
}

/// The same for text that keeps its line ends.
pub(super) fn paragraphs(text: &str) -> Option<String> {
    let safe = |c| match c {
        '\n' => c,
        '\t' => ' ',
        control if text::is_control(control) => '?',
        _ => c,
    };
    Some(text::trim(text).chars().map(safe).collect::<String>()).filter(|text| !text.is_empty())
}

/// Text from a file, for a message.
pub(super) fn quote(text: &str) -> String {
    text::printable(text::trim(text), QUOTED)
}
