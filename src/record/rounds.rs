//! Any file that we read, as a series of rounds.

use std::fmt;
use std::path::{Path, PathBuf};

use super::error::{Error, Fault};
use super::import::{self, Content, OpenFile};
use super::timeline::Entries;
use super::{ReadOptions, Round};
use crate::model::{Game, Setup};

/// After this many bad games in a row, the fault lies with the file.
const MOST_BAD_GAMES: u64 = 1000;

/// The rounds of a file, read one at a time. A record's rounds in which nothing was played
/// are left out.
///
/// It yields at least one item, and nothing after an error that [is fatal](Error::is_fatal).
pub struct Rounds {
    path: PathBuf,
    options: ReadOptions,
    /// `None` once it has ended.
    content: Option<Content>,
    /// Another program's games are played in turn on this, so that they add up to a score.
    game: Game,
    /// Rounds with a lower number are passed over.
    first: u64,
    /// The numbers of the last round that was met, and of the last that was yielded.
    last: u64,
    found: Option<u64>,
}

impl Rounds {
    /// Opens a record, a log, or another program's file in any format that we read.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is in no such format, or is over its format's limit.
    pub fn open(path: &Path, options: &ReadOptions) -> Result<Rounds, Error> {
        Rounds::of(OpenFile::open(path, options).map_err(|it| Fault::Io(it).in_file(path))?)
    }

    /// The first good round of a file.
    pub(super) fn first(path: &Path) -> Result<Round, Error> {
        Ok(Rounds::open(path, &ReadOptions::default())?.start()?.1)
    }

    /// The same for a file that would hold `text`.
    pub(super) fn pasted(text: &str) -> Result<Round, Error> {
        Ok(Rounds::of(OpenFile::of_text(text))?.start()?.1)
    }

    fn of(input: OpenFile) -> Result<Rounds, Error> {
        let (path, options) = (input.path.clone(), input.options);
        let content = Some(import::read(input).map_err(|fault| fault.in_file(&path))?);
        let (game, first) = (Game::new(Setup::default()), options.game.unwrap_or(0));
        Ok(Rounds { path, options, content, game, first, last: 0, found: None })
    }

    /// The good rounds and any fatal error. `tell` is given the error of each bad game among them.
    pub fn passing_over(
        self,
        mut tell: impl FnMut(&Error),
    ) -> impl Iterator<Item = Result<Round, Error>> {
        self.filter(move |round| match round {
            Err(error) if !error.is_fatal() => {
                tell(error);
                false
            }
            _ => true,
        })
    }

    pub(super) fn is_ours(&self) -> bool {
        matches!(self.content, Some(Content::Events(..)))
    }

    /// The events of a record or a log, if it is to be read whole and as it stands.
    pub(super) fn take_events(&mut self) -> Option<Entries> {
        let as_it_stands = self.options.game.is_none() && self.options.rule.is_none();
        let content = self.content.take_if(|it| as_it_stands && matches!(it, Content::Events(..)));
        if let Content::Events(entries, _) = content? { Some(entries) } else { None }
    }

    /// The first good round, after the errors of any bad games before it.
    pub(super) fn start(&mut self) -> Result<(Vec<Error>, Round), Error> {
        let mut left_out = Vec::new();
        loop {
            match self.next().unwrap_or_else(|| Err(Fault::no_moves().in_file(&self.path))) {
                Err(error) if !error.is_fatal() => left_out.push(error),
                first => return Ok((left_out, first?)),
            }
        }
    }

    /// The good round that is nearest to round `number` on one side. The errors of bad games in
    /// between go to `left_out`. Reading the file again keeps memory flat.
    pub(super) fn beside(
        path: &Path,
        options: &ReadOptions,
        number: u64,
        forward: bool,
        left_out: &mut Vec<Error>,
    ) -> Result<Option<Round>, Error> {
        let behind = [1, MOST_BAD_GAMES, number].map(|reach| number.saturating_sub(reach)..number);
        let ahead = number.saturating_add(1)..u64::MAX;
        for numbers in if forward { std::slice::from_ref(&ahead) } else { &behind } {
            let rounds =
                Rounds::open(path, &ReadOptions { game: Some(numbers.start), ..*options })?;
            let options = ReadOptions { game: None, ..*options };
            let mut rounds = Rounds { options, found: Some(numbers.start), ..rounds };
            let mut nearest = None;
            left_out.clear();
            while let Some(item) = rounds.next().filter(|_| rounds.last < numbers.end) {
                match item {
                    Ok(round) if forward => return Ok(Some(round)),
                    Ok(round) => (nearest, *left_out) = (Some(round), Vec::new()),
                    Err(error) if error.is_fatal() => return Err(error),
                    Err(error) => left_out.push(error),
                }
            }
            if nearest.is_some() {
                return Ok(nearest);
            }
        }
        Ok(None)
    }

    /// The next round from `first` on.
    fn read(&mut self) -> Result<Option<Round>, Fault> {
        match &mut self.content {
            None => {}
            Some(Content::Events(entries, timeline)) => {
                while let Some(round) = timeline.next_round(entries)? {
                    self.last = round.number;
                    if self.last >= self.first {
                        return import::rejudge(round, &self.options).map(Some);
                    }
                }
            }
            Some(Content::Games(games)) => {
                while let Some(game) = games.next().transpose()? {
                    self.last += 1;
                    // A game that is not wanted is played too, since it is part of the score.
                    let round =
                        game.and_then(|game| game.play(self.last, &self.options, &mut self.game));
                    if self.last < self.first {
                        continue;
                    }
                    return round.map(Some).map_err(|fault| {
                        let bad_games = self.last.saturating_sub(self.found.unwrap_or(0));
                        let goes_on = self.options.game.is_none()
                            && bad_games < MOST_BAD_GAMES
                            && (self.found.is_some() || games.peek().is_some());
                        if goes_on { Fault::LeftOut(self.last, fault.into()) } else { fault }
                    });
                }
            }
        }
        Ok(None)
    }

    fn find(&mut self) -> Result<Option<Round>, Fault> {
        let (round, last) = (self.read()?, self.last);
        match self.options.game {
            None if self.found.is_some() => Ok(round),
            None => round.ok_or_else(Fault::no_moves).map(Some),
            Some(n) if round.is_some() && n == last => Ok(round),
            Some(0) => Err(Fault::file("it has no game 0; its games count from 1")),
            Some(n) if n < last => Err(Fault::File(format!("round {n} has no moves"))),
            Some(n) if last > 0 => {
                Err(Fault::File(format!("it has no game {n}; its last is game {last}")))
            }
            Some(_) => Err(Fault::no_moves()),
        }
    }
}

impl Iterator for Rounds {
    type Item = Result<Round, Error>;

    fn next(&mut self) -> Option<Result<Round, Error>> {
        self.content.as_ref()?;
        let item = self.find().map_err(|fault| fault.in_file(&self.path)).transpose();
        if let Some(Ok(round)) = &item {
            self.found = Some(round.number);
        }
        let is_last = item.as_ref().is_none_or(|item| item.as_ref().is_err_and(Error::is_fatal));
        if is_last || self.options.game.is_some() {
            self.content = None;
        }
        item
    }
}

impl fmt::Debug for Rounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rounds").field("path", &self.path).finish_non_exhaustive()
    }
}
