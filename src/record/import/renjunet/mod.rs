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

use super::transcript::{Transcript, label, rule_named};
use super::{Content, OpenFile};
use crate::model::{Mark, Notation, Rule};
use crate::record::ReadOptions;
use crate::record::error::Fault;
use xml::{GameElement, Xml};

pub(super) fn open(input: OpenFile) -> Result<Content, Fault> {
    let (options, mut xml) = (input.options, Xml::open(input)?);
    Content::games((1..).map_while(move |number| {
        // The games are no match with a score, so those before a wanted one need not be read.
        let is_wanted = options.game.is_none_or(|first| number >= first);
        let take = |xml: &Xml, game| {
            if is_wanted { read(xml, &game, &options) } else { Err(Fault::no_moves()) }
        };
        Some(xml.next_game().transpose()?.map(|game| take(&xml, game)))
    }))
}

fn read(xml: &Xml, game: &GameElement, options: &ReadOptions) -> Result<Transcript, Fault> {
    let unclosed = (!game.is_closed).then(|| "this <game> is never closed".to_owned());
    if let Some(fault) = unclosed.or_else(|| game.tag.fault()) {
        return Err(Fault::Line(game.line, fault));
    }
    let own = |name| game.tag.get(name);
    let of_event = |name| xml.look_up("tournament", &own("tournament"), name);
    let rule_id = label(&own("rule")).unwrap_or_else(|| of_event("rule"));
    let [rule_name, category] =
        ["name", "category"].map(|name| xml.look_up("rule", &rule_id, name));
    let mut transcript = Transcript::of_five(15, rule(&rule_name, &category), options)?;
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
    notes.rule = label(&rule_name);
    transcript.summarize(&game.info);
    for name in ["swap", "alt", "btime", "wtime"].into_iter().filter(|name| !own(name).is_empty()) {
        transcript.summarize(&format!("{name}: {}", own(name)));
    }
    transcript.fact("EV", &of_event("name"));
    transcript.date(&label(&of_event("start")).unwrap_or_else(|| of_event("year")));
    transcript.fact("RO", &own("round"));
    Ok(transcript)
}

fn take(word: &str, game: &mut Transcript) -> Result<(), String> {
    match Notation::Gomoku.parse_list(word, game.start.rules()) {
        _ if matches!(word, "pass" | "--") => game.add(None),
        Ok(cells) => cells.into_iter().for_each(|cell| game.add(Some(cell))),
        Err(error) => return Err(format!("move {}: {error}", game.count + 1)),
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
