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

use std::collections::HashMap;
use std::io::{self, BufRead, Read};

use encoding_rs::UTF_8;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::input::{self, Input, MIB, Stream};
use super::transcript::{Action, Transcript, label, paragraphs, quote, rule_named};
use super::{Content, Format, Games};
use crate::model::{Mark, Notation, Rule};
use crate::record::ReadOptions;
use crate::record::error::Fault;

const SIZE_LIMIT: u64 = 1024 * MIB;
/// The most that one game, or any one tag or text outside a game, can take.
const PART_LIMIT: usize = MIB as usize;
/// The most that the tags of the rules, players and tournaments can take together.
const TABLES_LIMIT: usize = 64 * MIB as usize;
const DEEPEST: usize = 1000;

pub(super) const FORMAT: Format =
    Format { claims: |_, start| start.starts_with('<') && start.contains("<database"), open };

struct Database {
    xml: Reader<Lines>,
    buffer: Vec<u8>,
    depth: usize,
    /// The tags that games refer to, by their name and `id`, and their length in all.
    tables: HashMap<(&'static str, String), BytesStart<'static>>,
    table_bytes: usize,
    game: Option<Game>,
    /// A game whose tag came before the last one was closed.
    next: Option<Game>,
    is_closed: bool,
}

/// A game as it stands in the file. Nothing is taken apart until it is wanted.
struct Game {
    tag: BytesStart<'static>,
    line: usize,
    moves: String,
    moves_line: usize,
    info: String,
    is_whole: bool,
}

/// Counts the lines that are read, and fails on a part that has no end.
struct Lines {
    input: Stream,
    line: usize,
    part_bytes: usize,
}

fn open(input: Input) -> Result<Content, Fault> {
    let charset = match Reader::from_reader(input.head.trim_ascii_start()).read_event() {
        Ok(Event::Decl(declaration)) => declaration.encoding().and_then(Result::ok).map(|name| {
            let unknown = || Fault::Line(1, format!("the charset {} is unknown", quote(&name)));
            input::charset(&name).ok_or_else(unknown)
        }),
        _ => None,
    };
    let charset = charset.transpose()?.unwrap_or(UTF_8);
    let input = input.stream(charset, SIZE_LIMIT, "RenjuNet's database")?;
    let mut xml = Reader::from_reader(Lines { input, line: 1, part_bytes: 0 });
    // A slip in one game must not stop the reader.
    let config = xml.config_mut();
    (config.check_end_names, config.allow_unmatched_ends) = (false, true);
    (config.allow_dangling_amp, config.expand_empty_elements) = (true, true);
    Ok(Content::Games(Box::new(Database {
        xml,
        buffer: Vec::new(),
        depth: 0,
        tables: HashMap::new(),
        table_bytes: 0,
        game: None,
        next: None,
        is_closed: false,
    })))
}

impl Games for Database {
    fn advance(&mut self) -> Result<bool, Fault> {
        self.game = self.next.take();
        let (mut in_moves, mut in_info) = (false, false);
        loop {
            if self.game.is_none() {
                self.xml.get_mut().part_bytes = 0;
            }
            self.buffer.clear();
            let line = self.xml.get_ref().line;
            let fault = |fault: &str| Fault::Line(line, fault.to_owned());
            let event = self.xml.read_event_into(&mut self.buffer);
            let text = match event.map_err(|error| fault(&cause(&error)))? {
                Event::Start(_) if self.depth == DEEPEST => {
                    return Err(fault(&format!("tags nest over {DEEPEST} deep")));
                }
                Event::Start(tag) => {
                    self.depth += 1;
                    let name = tag.name().into_inner();
                    (in_moves, in_info) = (name == "move", name == "info");
                    if name == "game" {
                        self.xml.get_mut().part_bytes = 0;
                        self.next = self.game.replace(Game::new(tag.into_owned(), line));
                        if self.next.is_some() {
                            std::mem::swap(&mut self.game, &mut self.next);
                            self.depth -= 1;
                            return Ok(true);
                        }
                    } else if let Some(game) = self.game.as_mut().filter(|_| in_moves) {
                        game.moves_line = line;
                        game.moves.push(' ');
                    } else if let Some(table) =
                        ["rule", "player", "tournament"].into_iter().find(|&table| table == name)
                    {
                        self.table_bytes += tag.len() + 64;
                        if self.table_bytes > TABLES_LIMIT {
                            return Err(fault("its players and tournaments take over 64 MiB"));
                        }
                        self.tables.insert((table, attribute(&tag, "id")), tag.into_owned());
                    }
                    continue;
                }
                Event::End(tag) => {
                    self.depth = self.depth.saturating_sub(1);
                    (in_moves, in_info) = (false, false);
                    self.is_closed = tag.name().into_inner() == "database";
                    match &mut self.game {
                        Some(game) if tag.name().into_inner() == "game" => game.is_whole = true,
                        _ => continue,
                    }
                    return Ok(true);
                }
                Event::Eof if self.is_closed => return Ok(self.game.is_some()),
                Event::Eof => return Err(fault("the file ends in the middle of the database")),
                Event::Text(text) => text.into_inner(),
                Event::CData(text) => text.into_inner(),
                Event::GeneralRef(name) => unescape(&format!("&{};", &*name)).into(),
                _ => continue,
            };
            match &mut self.game {
                Some(game) if in_moves => game.moves += &text,
                Some(game) if in_info => game.info += &text,
                _ => {}
            }
        }
    }

    fn read(&mut self, options: &ReadOptions) -> Result<Transcript, Fault> {
        let game = self.game.as_ref().ok_or_else(|| Fault::file("it holds no moves"))?;
        let fault = |fault: String| Fault::Line(game.line, fault);
        if !game.is_whole {
            return Err(fault("this <game> is never closed".into()));
        } else if let Some(error) = game.tag.attributes().find_map(Result::err) {
            return Err(fault(cause(&error)));
        }
        let own = |name| attribute(&game.tag, name);
        let linked = |table, id: &str, name| {
            let tag = self.tables.get(&(table, id.to_owned()));
            tag.map(|tag| attribute(tag, name)).unwrap_or_default()
        };
        let of_event = |name| linked("tournament", &own("tournament"), name);
        let rule_id = label(&own("rule")).unwrap_or_else(|| of_event("rule"));
        let rule_name = linked("rule", &rule_id, "name");
        let rule = rule(&rule_name, &linked("rule", &rule_id, "category"));
        let rules = options.rules(Some(15), Some(5), rule).map_err(|e| fault(e.to_string()))?;

        let mut transcript = Transcript { rule, ..Transcript::new(rules) };
        for (line, text) in (game.moves_line..).zip(game.moves.lines()) {
            for word in text.split_whitespace() {
                let cells = Notation::Gomoku.parse_list(word, rules);
                let actions = match cells {
                    Ok(cells) => cells.into_iter().map(Action::Place).collect(),
                    Err(_) if matches!(word, "pass" | "--") => vec![Action::Pass],
                    Err(error) => {
                        return Err(Fault::Line(
                            line,
                            format!("move {}: {error}", transcript.count + 1),
                        ));
                    }
                };
                for action in actions {
                    transcript.push(transcript.next_mark(), action, None);
                }
            }
        }
        let notes = &mut transcript.notes;
        notes.result = match own("bresult").replace(',', ".").trim().parse::<f32>() {
            Ok(1.0) => Some("B+".to_owned()),
            Ok(0.5) => Some("0".to_owned()),
            Ok(0.0) => Some("W+".to_owned()),
            _ => label(&own("bresult")),
        };
        for (colour, mark) in [("black", Mark::O), ("white", Mark::X)] {
            let parts = ["name", "surname"].map(|part| linked("player", &own(colour), part));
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

impl Game {
    fn new(tag: BytesStart<'static>, line: usize) -> Game {
        let (moves, info) = (String::new(), String::new());
        Game { tag, line, moves, moves_line: line, info, is_whole: false }
    }
}

/// The database sorts its opening rules into renju, category 1, and gomoku with exactly five.
fn rule(name: &str, category: &str) -> Option<Rule> {
    let is_gomoku = name.to_lowercase().contains("gomoku");
    match category {
        "1" if !is_gomoku => Some(Rule::Renju),
        _ => rule_named(name).or((is_gomoku || category == "2").then_some(Rule::Standard)),
    }
}

/// The value of an attribute; empty if there is none.
fn attribute(tag: &BytesStart<'_>, name: &str) -> String {
    let Ok(Some(attribute)) = tag.try_get_attribute(name) else { return String::new() };
    let value = attribute.normalized_value(XmlVersion::Implicit1_0);
    value.unwrap_or(attribute.value).trim().to_owned()
}

/// An entity that XML does not define stays as it is written.
fn unescape(entity: &str) -> String {
    escape::unescape(entity).unwrap_or(entity.into()).into_owned()
}

fn cause(error: &dyn std::error::Error) -> String {
    crate::text::printable(&error.source().unwrap_or(error).to_string(), 160)
}

impl Read for Lines {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}

impl BufRead for Lines {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.part_bytes > PART_LIMIT {
            return Err(io::Error::other("a game, tag or text is over 1 MiB"));
        }
        self.input.fill_buf()
    }

    fn consume(&mut self, length: usize) {
        let read = self.input.fill_buf().unwrap_or_default().iter().take(length);
        self.line += read.filter(|&&byte| byte == b'\n').count();
        self.part_bytes += length;
        self.input.consume(length);
    }
}
