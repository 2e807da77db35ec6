//! RenjuNet's database, which is XML and is streamed.
//!
//! ```text
//! <database>
//!   <rules><rule id="1" name="RIF" category="1"/></rules>
//!   <players><player id="1" name="…" surname="…"/></players>
//!   <tournaments><tournament id="1" name="…" start="2005-08-01"/></tournaments>
//!   <games><game tournament="1" rule="1" black="1" white="2" bresult="0.5">
//!     <move>h8 i9 j7</move><info>…</info>
//!   </game></games>
//! </database>
//! ```

mod xml;

use super::transcript::{Action, Transcript, label, paragraphs, rule_named};
use super::{Content, Format, Games};
use crate::model::{Mark, Notation, Rule};
use crate::record::ReadOptions;
use crate::record::error::Fault;
use xml::{Game, Xml};

pub(super) const FORMAT: Format = Format {
    claims: |_, start| start.starts_with('<') && start.contains("<database"),
    open: |input| Ok(Content::Games(Box::new(Database { xml: Xml::open(input)?, game: None }))),
};

struct Database {
    xml: Xml,
    game: Option<Game>,
}

impl Games for Database {
    fn advance(&mut self) -> Result<bool, Fault> {
        self.game = self.xml.next_game()?;
        Ok(self.game.is_some())
    }

    fn read(&mut self, options: &ReadOptions) -> Result<Transcript, Fault> {
        let (xml, game) = (&self.xml, self.game.as_ref().ok_or_else(Fault::no_moves)?);
        let unclosed = (!game.is_closed).then(|| "this <game> is never closed".to_owned());
        if let Some(fault) = unclosed.or_else(|| game.tag.fault()) {
            return Err(Fault::Line(game.line, fault));
        }
        let own = |name| game.tag.get(name);
        let of_event = |name| xml.look_up("tournament", &own("tournament"), name);
        let rule_id = label(&own("rule")).unwrap_or_else(|| of_event("rule"));
        let [rule_name, category] =
            ["name", "category"].map(|name| xml.look_up("rule", &rule_id, name));
        let rule = rule(&rule_name, &category);
        let rules = options.rules(Some(15), Some(5), rule);
        let rules = rules.map_err(|error| Fault::Line(game.line, error.to_string()))?;

        let mut transcript = Transcript { rule, ..Transcript::new(rules) };
        for (line, text) in (game.moves_line..).zip(game.moves.lines()) {
            let taken = text.split_whitespace().try_for_each(|word| take(word, &mut transcript));
            taken.map_err(|fault| Fault::Line(line, fault))?;
        }
        let notes = &mut transcript.notes;
        notes.result = match own("bresult").replace(',', ".").parse::<f32>() {
            Ok(1.0) => Some("B+".to_owned()),
            Ok(0.5) => Some("0".to_owned()),
            Ok(0.0) => Some("W+".to_owned()),
            _ => label(&own("bresult")),
        };
        for (colour, mark) in [("black", Mark::O), ("white", Mark::X)] {
            let parts = ["name", "surname"].map(|part| xml.look_up("player", &own(colour), part));
            notes.names[mark] = label(&parts.join(" "));
        }
        (notes.rule, notes.summary) = (label(&rule_name), paragraphs(&game.info));
        transcript.fact("EV", &of_event("name"));
        transcript.fact("DT", &label(&of_event("start")).unwrap_or_else(|| of_event("year")));
        transcript.fact("RO", &own("round"));
        Ok(transcript)
    }

    fn is_database(&self) -> bool {
        true
    }
}

/// Adds the moves of one word.
fn take(word: &str, game: &mut Transcript) -> Result<(), String> {
    if matches!(word, "pass" | "--") {
        game.push(game.next_mark(), Action::Pass, None);
        return Ok(());
    }
    let cells = Notation::Gomoku.parse_list(word, game.start.rules());
    for cell in cells.map_err(|error| format!("move {}: {error}", game.count + 1))? {
        game.push(game.next_mark(), Action::Place(cell), None);
    }
    Ok(())
}

/// The database sorts its opening rules into renju, category 1, and gomoku with exactly five.
fn rule(name: &str, category: &str) -> Option<Rule> {
    let is_gomoku = name.to_lowercase().contains("gomoku");
    match category {
        "1" if !is_gomoku => Some(Rule::Renju),
        _ => rule_named(name).or((is_gomoku || category == "2").then_some(Rule::Standard)),
    }
}
