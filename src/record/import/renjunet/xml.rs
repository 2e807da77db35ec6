//! The database's XML, read a game at a time.

use std::collections::HashMap;
use std::io::{Read, Take};

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use crate::record::error::Fault;
use crate::record::import::input::{MIB, OpenFile, Stream, declared_charset};
use crate::text;

const SIZE_LIMIT: u64 = 1024 * MIB;
/// The most that one game, or any one tag or text outside a game, can take.
const PART_LIMIT: u64 = MIB;
/// The tags that games refer to by `id`, and the most memory that they can take together.
const TABLES: [&str; 3] = ["rule", "player", "tournament"];
const TABLES_LIMIT: usize = 128 * MIB as usize;
/// The elements of a game that hold its text.
const PARTS: [&str; 2] = ["move", "info"];
const DEEPEST: usize = 1000;

pub(super) struct Xml {
    /// Its input ends at the [`PART_LIMIT`].
    reader: Reader<Take<Stream>>,
    line: usize,
    depth: usize,
    tables: HashMap<(&'static str, String), Tag>,
    table_bytes: usize,
    open: Option<GameElement>,
    /// The name of the element that text belongs to now.
    within: Option<&'static str>,
    is_closed: bool,
}

/// A game as it stands in the file. Nothing is taken apart until it is wanted.
pub(super) struct GameElement {
    pub(super) tag: Tag,
    pub(super) line: usize,
    pub(super) moves: String,
    pub(super) moves_line: usize,
    pub(super) info: String,
    pub(super) is_closed: bool,
}

pub(super) struct Tag(BytesStart<'static>);

impl Xml {
    pub(super) fn open(input: OpenFile) -> Result<Xml, Fault> {
        let prolog = input.head.split(|&byte| byte == b'>').next().unwrap_or_default();
        let declared = declared_charset(prolog, b"encoding");
        let input = input.stream(declared, SIZE_LIMIT, "RenjuNet's database")?;
        let mut reader = Reader::from_reader(input.take(PART_LIMIT));
        // A slip in one game must not stop the reader.
        let config = reader.config_mut();
        config.check_end_names = false;
        config.allow_unmatched_ends = true;
        config.allow_dangling_amp = true;
        config.expand_empty_elements = true;
        Ok(Xml {
            reader,
            line: 1,
            depth: 0,
            tables: HashMap::new(),
            table_bytes: 0,
            open: None,
            within: None,
            is_closed: false,
        })
    }

    pub(super) fn next_game(&mut self) -> Result<Option<GameElement>, Fault> {
        let mut buffer = Vec::new();
        loop {
            if self.open.is_none() {
                self.reader.get_mut().set_limit(PART_LIMIT);
            }
            buffer.clear();
            let line = self.line;
            let fault = |fault: String| Fault::Line(line, fault);
            let event = self.reader.read_event_into(&mut buffer);
            if self.reader.get_ref().limit() == 0 {
                return Err(fault("a game, tag or text is over 1 MiB".into()));
            }
            let ended = match event.map_err(|error| fault(cause(&error)))? {
                Event::Start(tag) => self.start(tag, line).map_err(fault)?,
                Event::End(tag) => self.end(tag.name().into_inner()),
                Event::Text(text) => self.text(&text),
                Event::CData(text) => self.text(&text),
                Event::GeneralRef(name) => {
                    // An entity that XML does not define stays as it is written.
                    let entity = format!("&{};", &*name);
                    self.text(escape::unescape(&entity).as_deref().unwrap_or(&entity))
                }
                Event::Eof if self.is_closed => return Ok(self.open.take()),
                Event::Eof => {
                    return Err(fault("the file ends in the middle of the database".into()));
                }
                _ => None,
            };
            self.line += buffer.iter().filter(|&&byte| byte == b'\n').count();
            if ended.is_some() {
                return Ok(ended);
            }
        }
    }

    /// An attribute of the rule, player or tournament of that `id`; empty if there is none.
    pub(super) fn look_up(&self, table: &'static str, id: &str, name: &str) -> String {
        self.tables.get(&(table, id.to_owned())).map(|tag| tag.get(name)).unwrap_or_default()
    }

    /// Takes a start tag. A game's ends the game before it, if that was never closed.
    fn start(&mut self, tag: BytesStart<'_>, line: usize) -> Result<Option<GameElement>, String> {
        let name = tag.name().into_inner();
        self.depth += usize::from(name != "game" || self.open.is_none());
        if self.depth > DEEPEST {
            return Err(format!("tags nest over {DEEPEST} deep"));
        } else if name == "game" {
            self.reader.get_mut().set_limit(PART_LIMIT);
            self.within = None;
            let (tag, moves, info) = (Tag(tag.into_owned()), String::new(), String::new());
            let game = GameElement { tag, line, moves, moves_line: line, info, is_closed: false };
            return Ok(self.open.replace(game));
        } else if let Some(game) = &mut self.open {
            self.within = PARTS.into_iter().find(|&part| part == name).or(self.within);
            if name == "move" {
                game.moves.push(' ');
                game.moves_line = line;
            }
        } else if let Some(table) = TABLES.into_iter().find(|&table| table == name) {
            self.table_bytes += tag.len() + size_of::<((&str, String), Tag)>();
            if self.table_bytes > TABLES_LIMIT {
                return Err("its players and tournaments take over 128 MiB".into());
            }
            let tag = Tag(tag.into_owned());
            self.tables.insert((table, tag.get("id")), tag);
        }
        Ok(None)
    }

    fn end(&mut self, name: &str) -> Option<GameElement> {
        self.depth = self.depth.saturating_sub(1);
        self.is_closed = name == "database";
        self.within.take_if(|part| *part == name);
        self.open.take_if(|_| name == "game").map(|game| GameElement { is_closed: true, ..game })
    }

    fn text(&mut self, text: &str) -> Option<GameElement> {
        let game = self.open.as_mut()?;
        match self.within? {
            "move" => game.moves += text,
            _ => game.info += text,
        }
        None
    }
}

impl Tag {
    /// The value of an attribute; empty if there is none.
    pub(super) fn get(&self, name: &str) -> String {
        let Ok(Some(attribute)) = self.0.try_get_attribute(name) else { return String::new() };
        let value = attribute.normalized_value(XmlVersion::Implicit1_0);
        value.unwrap_or(attribute.value).trim().to_owned()
    }

    pub(super) fn fault(&self) -> Option<String> {
        self.0.attributes().with_checks(false).find_map(Result::err).map(|error| cause(&error))
    }
}

fn cause(error: &dyn std::error::Error) -> String {
    text::printable(&error.source().unwrap_or(error).to_string(), 160)
}
