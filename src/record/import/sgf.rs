//! Reading SGF: the main line of each game.
//!
//! Real files leave out the `;` between moves, so this reads properties in the order in which
//! they stand and takes no notice of nodes. It does not recurse, so no nesting can overflow it.

use super::Games;
use super::transcript::{Transcript, label};
use crate::model::{Cell, Mark, Rules};
use crate::record::error::Fault;

/// SGF has no property for the line length, so this one is ours.
pub(in crate::record) const WIN_LENGTH: &str = "WINLENGTH";
/// Deep enough for a branch at every move of the largest board.
const DEEPEST: usize = 1000;

struct Parser {
    bytes: Vec<u8>,
    at: usize,
    charset: Charset,
}

/// In these charsets the second byte of a character can be `]` or `\`.
#[derive(Clone, Copy)]
enum Charset {
    AsciiSafe,
    ShiftJis,
    Chinese,
}

struct Draft {
    size: usize,
    win: usize,
    transcript: Transcript,
}

pub(super) fn open(bytes: &[u8]) -> Option<Games> {
    let mut parser = Parser { bytes: bytes.to_vec(), at: 0, charset: Charset::AsciiSafe };
    let is_sgf = parser.find_game();
    is_sgf.then(|| Box::new(std::iter::from_fn(move || parser.next_game().transpose())) as Games)
}

impl Parser {
    fn next_game(&mut self) -> Result<Option<(Rules, Transcript)>, Fault> {
        if !self.find_game() {
            return Ok(None);
        }
        let mut draft = Draft { size: 15, win: 5, transcript: Transcript::default() };
        let read = self.read_tree(&mut draft);
        let rules =
            read.and_then(|()| Rules::new(draft.size, draft.win).map_err(|e| e.to_string()));
        let line = || 1 + self.bytes.iter().take(self.at).filter(|&&byte| byte == b'\n').count();
        Ok(Some((rules.map_err(|fault| Fault::Line(line(), fault))?, draft.transcript)))
    }

    /// Moves to the next `(;`, past any text around the games.
    fn find_game(&mut self) -> bool {
        let opens = |&at: &usize| {
            self.bytes[at] == b'(' && self.bytes[at + 1..].trim_ascii_start().starts_with(b";")
        };
        self.at = (self.at..self.bytes.len()).find(opens).unwrap_or(self.bytes.len());
        self.at < self.bytes.len()
    }

    fn read_tree(&mut self, draft: &mut Draft) -> Result<(), String> {
        let (mut depth, mut on_main_line, mut name) = (0, true, String::new());
        loop {
            let byte = self.take()?;
            match byte {
                b'(' if depth == DEEPEST => {
                    return Err(format!("branches nest over {DEEPEST} deep"));
                }
                b'(' => depth += 1,
                b')' if depth == 1 => return Ok(()),
                // The main line takes the first branch at each fork, so it ends at the first `)`.
                b')' => (depth, on_main_line) = (depth - 1, false),
                b'[' => {
                    let value = self.read_value()?;
                    if name == "CA" {
                        self.charset = Charset::named(&value);
                    } else if on_main_line {
                        draft.take(&name, value.trim_ascii())?;
                    }
                }
                b';' | b' ' | b'\t' | b'\n' | b'\x0c' | b'\r' => {}
                b'a'..=b'z' | b'A'..=b'Z' => name = self.read_name(),
                _ => return Err(format!("'{}' cannot stand outside a value", byte.escape_ascii())),
            }
        }
    }

    /// Old files pad names with small letters, as in `SiZe`, and careless ones have no capitals.
    fn read_name(&mut self) -> String {
        let rest = &self.bytes[self.at - 1..];
        let word = &rest[..rest.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count()];
        self.at += word.len() - 1;
        let has_capital = word.iter().any(u8::is_ascii_uppercase);
        let letters = word.iter().filter(|byte| !(has_capital && byte.is_ascii_lowercase()));
        letters.take(16).map(|byte| char::from(byte.to_ascii_uppercase())).collect()
    }

    /// The start of a value, unescaped. Nothing that we use is long.
    fn read_value(&mut self) -> Result<Vec<u8>, String> {
        let mut value = Vec::new();
        loop {
            let byte = match self.take()? {
                b']' => return Ok(value),
                b'\\' => self.take()?,
                byte => byte,
            };
            let second = self.charset.starts_pair(byte).then(|| self.take()).transpose()?;
            if value.len() < 1024 {
                value.extend([byte].into_iter().chain(second));
            }
        }
    }

    fn take(&mut self) -> Result<u8, String> {
        let &byte = self.bytes.get(self.at).ok_or("the file ends in the middle of a game")?;
        self.at += 1;
        Ok(byte)
    }
}

impl Charset {
    fn named(name: &[u8]) -> Charset {
        let name = String::from_utf8_lossy(name).to_ascii_uppercase();
        if name.contains("JIS") || name.contains("932") {
            Charset::ShiftJis
        } else if name.starts_with("GB") || name.starts_with("BIG") {
            Charset::Chinese
        } else {
            Charset::AsciiSafe
        }
    }

    fn starts_pair(self, byte: u8) -> bool {
        match self {
            Charset::AsciiSafe => false,
            Charset::ShiftJis => matches!(byte, 0x81..=0x9f | 0xe0..=0xfc),
            Charset::Chinese => byte >= 0x81,
        }
    }
}

impl Draft {
    fn take(&mut self, name: &str, value: &[u8]) -> Result<(), String> {
        let text = || label(value).unwrap_or_default();
        let number = |digits: &str| {
            digits.parse::<usize>().map_err(|_| format!("{name}[{}] is not a number", text()))
        };
        match name {
            "B" => self.transcript.push(Mark::O, self.point(value)?),
            "W" => self.transcript.push(Mark::X, self.point(value)?),
            "AB" | "AW" | "AE" => return Err(format!("setup stones ({name}) are not supported")),
            "PB" => self.transcript.names.o = label(value),
            "PW" => self.transcript.names.x = label(value),
            "RE" => self.transcript.result = label(value),
            "SZ" => match text().split_once(':') {
                Some((width, height)) if width != height => {
                    return Err(format!("SZ[{}]: only square boards are supported", text()));
                }
                Some((side, _)) => self.size = number(side)?,
                None => self.size = number(&text())?,
            },
            WIN_LENGTH => self.win = number(&text())?,
            "GM" => match number(&text())? {
                4 => {}
                1 => self.warn("The file calls this Go, GM[1]. It is read as gomoku.".into()),
                other => return Err(format!("GM[{other}] is another game; gomoku is GM[4]")),
            },
            "RU" if !matches!(&*text().to_lowercase(), "" | "0" | "freestyle") => {
                self.warn(format!(
                    "The file's rule is {}. It is replayed as freestyle, with no forbidden moves.",
                    text()
                ))
            }
            _ => {}
        }
        Ok(())
    }

    fn warn(&mut self, caveat: String) {
        // One for the game type and one for the rule, however often a file repeats them.
        if self.transcript.caveats.len() < 2 {
            self.transcript.caveats.push(caveat);
        }
    }

    /// A cell as two letters, column first; `None` for a pass.
    fn point(&self, value: &[u8]) -> Result<Option<Cell>, String> {
        let index = |letter: u8| i32::from(letter.to_ascii_lowercase() - b'a');
        match *value {
            [] => Ok(None),
            [b't', b't'] if self.size < 20 => Ok(None),
            [x, y] if x.is_ascii_alphabetic() && y.is_ascii_alphabetic() => {
                Ok(Some(Cell::new(index(y), index(x))))
            }
            _ => Err(format!(
                "[{}] is not a move; expected two letters",
                label(value).unwrap_or_default()
            )),
        }
    }
}
