//! The database's XML, read a game at a time.

use std::collections::HashMap;
use std::io::{self, BufRead, Read};

use encoding_rs::UTF_8;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use crate::record::error::Fault;
use crate::record::import::input::{self, Input, MIB, Stream};
use crate::record::import::transcript::quote;
use crate::text;

const SIZE_LIMIT: u64 = 1024 * MIB;
/// The most that one game, or any one tag or text outside a game, can take.
const PART_LIMIT: usize = MIB as usize;
/// The tags that games refer to by `id`, and the most memory that they can take together.
const TABLES: [&str; 3] = ["rule", "player", "tournament"];
const TABLES_LIMIT: usize = 128 * MIB as usize;
const DEEPEST: usize = 1000;

pub(super) struct Xml {
    reader: Reader<Lines>,
    depth: usize,
    tables: HashMap<(&'static str, String), Tag>,
    table_bytes: usize,
    /// The game whose end has not come yet.
    open: Option<Game>,
    is_closed: bool,
}

/// A game as it stands in the file. Nothing is taken apart until it is wanted.
pub(super) struct Game {
    pub(super) tag: Tag,
    pub(super) line: usize,
    pub(super) moves: String,
    pub(super) moves_line: usize,
    pub(super) info: String,
    pub(super) is_closed: bool,
    /// The part that text belongs to now.
    within: Option<Part>,
}

pub(super) struct Tag(BytesStart<'static>);

#[derive(Clone, Copy)]
enum Part {
    Moves,
    Info,
}

/// Counts the lines that are read, and fails on a part that has no end.
struct Lines {
    input: Stream,
    line: usize,
    part_bytes: usize,
}

impl Xml {
    pub(super) fn open(input: Input) -> Result<Xml, Fault> {
        let mut charset = UTF_8;
        if let Ok(Event::Decl(decl)) =
            Reader::from_reader(input.head.trim_ascii_start()).read_event()
            && let Some(Ok(name)) = decl.encoding()
        {
            let unknown = || Fault::Line(1, format!("the charset {} is unknown", quote(&name)));
            charset = input::charset(&name).ok_or_else(unknown)?;
        }
        let input = input.stream(charset, SIZE_LIMIT, "RenjuNet's database")?;
        let mut reader = Reader::from_reader(Lines { input, line: 1, part_bytes: 0 });
        // A slip in one game must not stop the reader.
        let config = reader.config_mut();
        (config.check_end_names, config.allow_unmatched_ends) = (false, true);
        (config.allow_dangling_amp, config.expand_empty_elements) = (true, true);
        let tables = HashMap::new();
        Ok(Xml { reader, depth: 0, tables, table_bytes: 0, open: None, is_closed: false })
    }

    /// The next game; `None` at the end of the database.
    pub(super) fn next_game(&mut self) -> Result<Option<Game>, Fault> {
        let mut buffer = Vec::new();
        loop {
            if self.open.is_none() {
                self.reader.get_mut().part_bytes = 0;
            }
            buffer.clear();
            let line = self.reader.get_ref().line;
            let fault = |fault: String| Fault::Line(line, fault);
            let ended =
                match self.reader.read_event_into(&mut buffer).map_err(|e| fault(cause(&e)))? {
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
    fn start(&mut self, tag: BytesStart<'_>, line: usize) -> Result<Option<Game>, String> {
        let name = tag.name().into_inner();
        self.depth += usize::from(name != "game" || self.open.is_none());
        if self.depth > DEEPEST {
            return Err(format!("tags nest over {DEEPEST} deep"));
        } else if name == "game" {
            self.reader.get_mut().part_bytes = 0;
            return Ok(self.open.replace(Game::new(Tag(tag.into_owned()), line)));
        } else if let Some(game) = &mut self.open {
            game.enter(name, line);
        } else if let Some(table) = TABLES.into_iter().find(|&table| table == name) {
            self.table_bytes += tag.len() + size_of::<((&str, String), Tag)>();
            if self.table_bytes > TABLES_LIMIT {
                return Err(format!(
                    "its players and tournaments take over {} MiB",
                    TABLES_LIMIT >> 20
                ));
            }
            let tag = Tag(tag.into_owned());
            self.tables.insert((table, tag.get("id")), tag);
        }
        Ok(None)
    }

    fn end(&mut self, name: &str) -> Option<Game> {
        self.depth = self.depth.saturating_sub(1);
        self.is_closed = name == "database";
        self.open.as_mut()?.within = None;
        self.open.take_if(|_| name == "game").map(|game| Game { is_closed: true, ..game })
    }

    /// Takes text, which never ends a game.
    fn text(&mut self, text: &str) -> Option<Game> {
        let game = self.open.as_mut()?;
        match game.within? {
            Part::Moves => game.moves += text,
            Part::Info => game.info += text,
        }
        None
    }
}

impl Game {
    fn new(tag: Tag, line: usize) -> Game {
        let (moves, info) = (String::new(), String::new());
        Game { tag, line, moves, moves_line: line, info, is_closed: false, within: None }
    }

    fn enter(&mut self, name: &str, line: usize) {
        if name == "move" {
            (self.within, self.moves_line) = (Some(Part::Moves), line);
            self.moves.push(' ');
        } else if name == "info" {
            self.within = Some(Part::Info);
        }
    }
}

impl Tag {
    /// The value of an attribute; empty if there is none.
    pub(super) fn get(&self, name: &str) -> String {
        let Ok(Some(attribute)) = self.0.try_get_attribute(name) else { return String::new() };
        let value = attribute.normalized_value(XmlVersion::Implicit1_0);
        value.unwrap_or(attribute.value).trim().to_owned()
    }

    /// What is wrong with the attributes, if anything.
    pub(super) fn fault(&self) -> Option<String> {
        self.0.attributes().with_checks(false).find_map(Result::err).map(|error| cause(&error))
    }
}

fn cause(error: &dyn std::error::Error) -> String {
    text::printable(&error.source().unwrap_or(error).to_string(), 160)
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
