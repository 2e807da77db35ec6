//! Any file that we read, as a series of rounds.

use std::fmt;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use super::error::{Error, Fault};
use super::import::{self, Games};
use super::reader::Reader;
use crate::model::{ByMark, Entry, Event, Game, Model};

/// One round of a record, or one game of a `.psq` or SGF file.
#[derive(Clone, Debug)]
pub struct Round {
    pub(super) game: Game,
    pub(super) names: ByMark<Option<String>>,
    pub(super) stated_result: Option<String>,
    /// True if the file has moves that our rules could not follow.
    pub(super) was_cut: bool,
    /// Remarks for before the first move, and for after the last.
    pub(super) before: Vec<String>,
    pub(super) after: Vec<String>,
}

/// The rounds of a file, read one at a time. A record's rounds without a move are left out.
///
/// It yields at least one item, and nothing after an error.
pub struct Rounds {
    path: PathBuf,
    pub(super) format: Format,
    pub(super) model: Model,
    only: Option<u64>,
    /// The number of the last round that was read.
    last: u64,
    found_any: bool,
}

pub(super) enum Format {
    Record(Reader<BufReader<File>>),
    Import(Games),
    Finished,
}

impl Round {
    /// The game at the end of the round, as far as our rules could follow it.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Where the file's rule or result differs from ours.
    pub fn remarks(&self) -> impl Iterator<Item = &str> {
        self.before.iter().chain(&self.after).map(String::as_str)
    }

    /// What to say before the first move: who played, and under which rule.
    pub(super) fn introduction(&self) -> Vec<String> {
        let players = self.names.o.as_ref().zip(self.names.x.as_ref());
        let players = players.map(|(o, x)| format!("{o} plays O and {x} plays X."));
        players.into_iter().chain(self.before.clone()).collect()
    }

    fn of(game: &Game) -> Round {
        let (game, names) = (game.clone(), ByMark::default());
        Round {
            game,
            names,
            stated_result: None,
            was_cut: false,
            before: Vec::new(),
            after: Vec::new(),
        }
    }
}

impl Rounds {
    /// Opens a record, a `.psq` or an SGF file, told apart by content.
    /// With `only`, just the round of that number is yielded.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is none of the three, or is a `.psq` or SGF over 16 MiB.
    pub fn open(path: &Path, only: Option<u64>) -> Result<Rounds, Error> {
        let (format, model) = detect(path).map_err(|fault| fault.in_file(path))?;
        Ok(Rounds { path: path.to_owned(), format, model, only, last: 0, found_any: false })
    }

    /// The first round, and a Model that stands before its first move.
    pub(super) fn start(&mut self) -> Result<(Model, Round), Error> {
        let round = self.next().unwrap_or_else(|| Err(no_moves().in_file(&self.path)))?;
        let mut model = Model::default();
        model.load(round.game.rewound());
        Ok((model, round))
    }

    fn read(&mut self) -> Result<Option<Round>, Fault> {
        let game = match &mut self.format {
            Format::Record(reader) => {
                while let Some(entry) = reader.next()? {
                    let ends_round = matches!(entry, Entry::Event(_, Event::RoundStarted { .. }));
                    let round = ends_round.then(|| played(&self.model)).flatten();
                    reader.apply(entry, &mut self.model)?;
                    if round.is_some() {
                        return Ok(round);
                    }
                }
                self.format = Format::Finished;
                self.model.conclude();
                return Ok(played(&self.model));
            }
            Format::Import(games) => games.next().transpose()?,
            Format::Finished => None,
        };
        Ok(game.map(|(rules, game)| game.play(rules, self.last + 1, &mut self.model)))
    }

    fn find(&mut self) -> Result<Option<Round>, Fault> {
        while !(self.found_any && self.only.is_some())
            && let Some(round) = self.read()?
        {
            self.last = round.game.round();
            if self.only.is_none_or(|only| only == self.last) {
                return Ok(Some(round));
            }
        }
        if self.found_any {
            return Ok(None);
        }
        match self.only {
            Some(only) if (1..self.last).contains(&only) => {
                Err(Fault::file(format!("round {only} has no moves")))
            }
            Some(only) if self.last > 0 => {
                Err(Fault::file(format!("it has no game {only}; its last is game {}", self.last)))
            }
            _ => Err(no_moves()),
        }
    }
}

impl Iterator for Rounds {
    type Item = Result<Round, Error>;

    fn next(&mut self) -> Option<Result<Round, Error>> {
        let found = self.find().inspect_err(|_| self.format = Format::Finished);
        self.found_any = true;
        found.map_err(|fault| fault.in_file(&self.path)).transpose()
    }
}

impl fmt::Debug for Rounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rounds").field("path", &self.path).finish_non_exhaustive()
    }
}

fn no_moves() -> Fault {
    Fault::file("it holds no moves")
}

fn played(model: &Model) -> Option<Round> {
    (!model.game().moves().is_empty()).then(|| Round::of(model.game()))
}

/// The reader for a file, and the game that it starts from.
fn detect(path: &Path) -> Result<(Format, Model), Fault> {
    let mut input = BufReader::new(File::open(path)?);
    if import::content(input.fill_buf()?).starts_with(b"{") {
        let mut reader = Reader::new(input);
        let model = reader.start()?;
        return Ok((Format::Record(reader), model));
    }
    Ok((Format::Import(import::open(input)?), Model::default()))
}
