//! A game as another program's file tells it, and the words that such files share.

use std::time::Duration;

use jiff::civil::Date;

use crate::model::{Board, Cell, Mark, MoveError, Notation, Rule, RulesError, TimeControl};
use crate::record::ReadOptions;
use crate::record::round::{Notes, QUOTED};
use crate::text;

/// More moves than fit on any board. Those past it are only counted.
pub(super) const MOST_TURNS: usize = 1000;
/// How many of the parts that were not read a remark names.
const MOST_NAMED: usize = 8;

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
#[derive(Debug, Default)]
pub(in crate::record) struct Transcript {
    /// The rules and the set-up stones, and who moves first if no turn says so.
    pub(super) start: Board,
    /// The rule that the file states, if it states one that we know.
    pub(super) rule: Option<Rule>,
    /// How the file names cells, where it shows that.
    pub(super) notation: Option<Notation>,
    pub(super) notes: Notes,
    pub(super) left_out: Vec<String>,
    /// What to tell the reader before the first move.
    pub(super) caveats: Vec<String>,
    /// True if the file says that someone won, and not who: the side that fails to move loses.
    pub(super) is_decisive: bool,
    pub(super) turns: Vec<Turn>,
    pub(super) count: usize,
    /// The number of moves after which stones are added or taken off, if any are.
    pub(super) edited_at: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Turn {
    pub(super) mark: Mark,
    /// `None` for a pass.
    pub(super) cell: Option<Cell>,
    pub(super) took: Option<Duration>,
    /// The milliseconds that the mover had left.
    pub(super) left: Option<u64>,
}

impl Transcript {
    pub(super) fn of_five(
        size: usize,
        rule: Option<Rule>,
        options: &ReadOptions,
    ) -> Result<Transcript, RulesError> {
        let start = Board::new(options.rules(Some(size), Some(5), rule)?);
        Ok(Transcript { start, rule, ..Transcript::default() })
    }

    /// Adds a move or a pass of the side whose turn it is.
    pub(super) fn add(&mut self, cell: Option<Cell>) {
        self.push(self.next_mark(), cell, None);
    }

    pub(super) fn push(&mut self, mark: Mark, cell: Option<Cell>, took: Option<Duration>) {
        self.count += 1;
        if self.count <= MOST_TURNS {
            self.turns.push(Turn { mark, cell, took, left: None });
        }
    }

    /// The side whose turn it is, in a file where black opens and the sides alternate.
    pub(super) fn next_mark(&self) -> Mark {
        Mark::ALL[self.count % 2]
    }

    /// The first move onto a cell that is taken or off the board: its number, side and fault.
    pub(super) fn first_illegal(&self) -> Option<(usize, Mark, MoveError)> {
        let mut board = self.start.clone();
        let mut turns = (1..).zip(&self.turns);
        turns.find_map(|(number, it)| Some((number, it.mark, board.put(it.cell?, it.mark).err()?)))
    }

    /// The side that failed to make a legal move.
    pub(super) fn forfeiter(&self) -> Mark {
        self.first_illegal().map_or(self.next_mark(), |(_, mark, _)| mark)
    }

    /// The clock of a file that gives the time limit and the times left.
    pub(super) fn time_control(&self) -> Option<TimeControl> {
        let fact = |name| self.notes.facts.get(name);
        let base =
            fact("TM").filter(|_| self.turns.iter().any(|it| it.left.is_some()))?.parse().ok()?;
        let increment =
            fact("OT").and_then(|it| it.to_lowercase().replace("fischer", "").trim().parse().ok());
        TimeControl::from_seconds(base, increment.unwrap_or(0.0))
    }

    pub(super) fn leave_out(&mut self, part: String) {
        match self.left_out.len() {
            _ if self.left_out.contains(&part) => {}
            ..MOST_NAMED => self.left_out.push(part),
            MOST_NAMED => self.left_out.push("and more".to_owned()),
            _ => {}
        }
    }

    pub(super) fn summarize(&mut self, text: &str) {
        if let Some(text) = paragraphs(text) {
            let summary = self.notes.summary.get_or_insert_default();
            summary.extend([if summary.is_empty() { "" } else { "\n" }, &text]);
        }
    }

    /// Keeps a date in SGF's form. A text that says more, or is ambiguous, goes into the summary.
    pub(super) fn date(&mut self, text: &str) {
        let text = text::trim(text).trim_end_matches(['?', '.']);
        let (first, rest) = text.split_at(text.find([' ', 'T', ',']).unwrap_or(text.len()));
        let date = sgf_date(first);
        let is_list = rest.chars().all(|c| c.is_ascii_digit() || c == ',' || c == '-');
        if !text.is_empty() && (date.is_none() || !is_list) {
            self.summarize(&format!("Date: {text}"));
        }
        if let Some(date) = date {
            self.fact("DT", &(date + if is_list { rest } else { "" }));
        }
    }

    /// Keeps a fact under the name of its SGF property.
    pub(super) fn fact(&mut self, property: &'static str, text: &str) {
        self.notes.facts.extend(label(text).map(|text| (property, text)));
    }
}

/// A date that starts with its year, as `YYYY`, `YYYY-MM` or `YYYY-MM-DD`.
fn sgf_date(text: &str) -> Option<String> {
    let numbers: Vec<&str> = text.split_terminator(|c: char| !c.is_ascii_digit()).take(4).collect();
    let year = numbers.first().filter(|year| year.len() == 4)?.parse().ok()?;
    let number = |n: usize| numbers.get(n).map_or(Some(1), |digits| digits.parse().ok());
    let date = Date::new(year, number(1)?, number(2)?).ok()?.to_string();
    date.get(..1 + 3 * numbers.len()).map(String::from)
}

/// True for caro, under which a five that is closed at both ends does not win.
pub(super) fn is_caro(name: &str) -> bool {
    matches!(name, "8" | "9") || name.to_lowercase().contains("caro")
}

/// The rule that a file means by `name`, which can be Gomocup's number for it.
pub(in crate::record) fn rule_named(name: &str) -> Option<Rule> {
    let name = name.trim().to_lowercase();
    let letters = name.replace(|c: char| !c.is_alphanumeric(), "");
    let holds = |words: &[&str]| words.iter().any(|word| letters.contains(word));
    let is_rif = name.split(|c: char| !c.is_alphanumeric()).any(|word| word == "rif");
    if is_caro(&name) {
        None
    } else if name == "4" || is_rif || holds(RENJU) {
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
fn paragraphs(text: &str) -> Option<String> {
    Some(text::paragraphs(text::trim(text))).filter(|text| !text.is_empty())
}

pub(in crate::record) fn quote(text: &str) -> String {
    text::printable(text::trim(text), QUOTED)
}
