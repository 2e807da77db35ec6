//! From options, a file and typed moves to the position that a game or a search starts from.

use anyhow::Result;

use super::args::SourceArgs;
use super::files;
use super::messages::usage;
use crate::model::{Board, Game, Notation, Setup, Win};
use crate::options::{MoveList, OptionError, Options, require_open};
use crate::words::{Names, Style};

pub struct Start {
    /// The game after every move, the last of which may have decided it.
    pub game: Game,
    /// How the moves were typed, and how to name cells in turn.
    notation: Option<Notation>,
    /// True if no move was typed.
    is_from_file: bool,
}

impl Start {
    /// The position of the options or the file, after the moves of `args` and then `more`.
    pub fn new(options: &Options, args: &SourceArgs, more: &[String]) -> Result<Start> {
        let notation = options.with_preset().notation;
        let game = match &args.from {
            None => Game::new(apply(options, Setup::default())?),
            Some(path) => after(files::last_round(path, args, options)?.game(), options)?,
        };
        let (typed, mut line) = ([&args.moves, more].concat(), game.line().clone());
        let is_from_file = typed.is_empty();
        let names = Style::PLAIN.with_notation(notation).names(&game);
        MoveList::Texts(typed).play(&mut line, names).map_err(usage)?;
        Ok(Start { game: Game::starting_at(game.setup().clone(), line), notation, is_from_file })
    }

    /// The game at this position, which must not be over. A file's finished game stands before
    /// its last move.
    pub fn open_game(&self) -> Result<Game> {
        let line = self.game.line();
        let steps_back = self.is_from_file && line.outcome().is_some();
        let line = line.at(line.played().len().saturating_sub(steps_back.into())).without_ahead();
        require_open(&line, self.names()).map_err(usage)?;
        Ok(Game::starting_at(self.game.setup().clone(), line))
    }

    pub fn names(&self) -> Names<'_> {
        Style::PLAIN.with_notation(self.notation).names(&self.game)
    }
}

/// A new game that starts where a file's `game` ends.
fn after(game: &Game, options: &Options) -> Result<Game> {
    let (rules, mut board) = (game.rules(), game.line().start());
    let size = options.size.unwrap_or(rules.board_size());
    let fits = |win: Win| win.on(size).is_ok_and(|ours| ours.win_length() == rules.win_length());
    if size != rules.board_size() || !options.win.is_none_or(fits) {
        return Err(usage(format!("the file's game is {rules}; leave out --size and --win")));
    }
    if let Some(first) = options.first {
        board =
            if board.is_empty() { Board::opened_by(rules, first) } else { board.with_turn(first) };
    }
    let options = Options {
        size: Some(size),
        win: Some(Win::Marks(rules.win_length())),
        rule: Some(rules.rule()),
        first: Some(board.to_move()),
        notation: options.with_preset().notation.or(Some(game.setup().notation())),
        ..options.clone()
    };
    let setup = apply(&options, Setup::default())?;
    let names = Style::PLAIN.names(game);
    let line = MoveList::Cells(game.moves().to_vec()).line(board, names).map_err(usage)?;
    Ok(Game::starting_at(setup, line))
}

/// [`Options::apply`], with a fault put in terms of flags.
pub fn apply(options: &Options, setup: Setup) -> Result<Setup> {
    options.apply(setup).map_err(|error| refusal(&error, options))
}

pub fn refusal(error: &OptionError, options: &Options) -> anyhow::Error {
    let (all, fault) = (options.with_preset(), error.fault());
    let size = all.size.unwrap_or(3);
    usage(match (error.field(), all.win) {
        ("win", Some(Win::Marks(n))) if n > size => {
            format!("--win {n} does not fit on a {size}x{size} board; lower it, or raise --size")
        }
        ("rule", _) => {
            format!("--rule: {fault}; try --preset renju, or --win 5 with a larger --size")
        }
        ("opening", _) => format!("--opening: {fault}; try --preset renju or --preset gomoku"),
        (field, _) => format!("--{}: {fault}", field.replace('_', "-")),
    })
}
