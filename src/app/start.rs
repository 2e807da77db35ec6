//! From options, a file and typed moves to the position that a game or a search starts from.

use anyhow::Result;

use super::args::StartArgs;
use super::{files, usage};
use crate::controller::{OptionError, Options};
use crate::model::{Board, Cell, Game, Model, Notation, Setup, Win};
use crate::record::ReadOptions;

pub struct Start {
    pub setup: Setup,
    /// How the moves were typed, and how to name cells in turn.
    pub notation: Notation,
    /// The position before the first move.
    pub board: Board,
    pub moves: Vec<Cell>,
    /// How many moves a file gave, if the last of them ended the round.
    decided_after: Option<usize>,
}

impl Start {
    /// The position before any typed move.
    pub fn new(options: &Options, args: &StartArgs) -> Result<Start> {
        let all = options.with_preset();
        let Some(path) = &args.from else {
            return Ok(Start::empty(apply(options, Setup::default())?, all.notation));
        };
        let Options { rule, size, win, notation, .. } = all;
        let reading =
            ReadOptions { game: args.game, rule, size, win, notation, charset: args.charset };
        Start::after(files::last_round(path, &reading)?.game(), options)
    }

    /// With the answers to its questions, one of which can be the size.
    pub fn answered(self, setup: Setup) -> Start {
        if setup.rules() == self.board.rules() {
            return Start { setup, ..self };
        }
        Start::empty(setup, Some(self.notation))
    }

    /// After more moves. Each text is one cell or a list.
    pub fn then<'a>(mut self, texts: impl IntoIterator<Item = &'a String>) -> Result<Start> {
        let (notation, rules) = (self.notation, self.board.rules());
        for typed in texts {
            let number = self.moves.len() + 1;
            self.moves.extend(notation.parse_list(typed, rules).map_err(|error| {
                let is_one = notation.parse(typed, rules).is_err_and(|alone| alone == error);
                usage(if is_one { format!("move {number}: {error}") } else { error.to_string() })
            })?);
        }
        Ok(self)
    }

    /// The game at this position, which must not be over. A file's finished game stands before
    /// its last move.
    pub fn open_game(&self) -> Result<Model> {
        let moves = match &self.moves[..] {
            [before @ .., _] if self.decided_after == Some(self.moves.len()) => before,
            all => all,
        };
        Model::starting_at(self.setup.clone(), &self.board, moves)
            .map_err(|error| usage(error.to_string()))
    }

    /// The game after every move, the last of which may have decided it.
    pub fn played(&self) -> Result<Model> {
        let mut model = Model::starting_at(self.setup.clone(), &self.board, &[])?;
        for (number, cell) in (1..).zip(&self.moves) {
            model.set(cell.i(), cell.j()).map_err(|error| {
                usage(format!(
                    "move {number}: {}",
                    error.describe(self.notation, self.board.rules())
                ))
            })?;
        }
        Ok(Model::of(model.game().clone()))
    }

    /// `cell` in the notation that was asked for.
    pub fn name(&self, cell: Cell) -> String {
        self.notation.name(cell, self.board.rules())
    }

    fn empty(setup: Setup, notation: Option<Notation>) -> Start {
        let board = Board::new(setup.rules()).with_turn(setup.first()).with_black(setup.first());
        let notation = notation.unwrap_or_default();
        Start { setup, notation, board, moves: Vec::new(), decided_after: None }
    }

    /// Where a file's `game` ends.
    fn after(game: &Game, options: &Options) -> Result<Start> {
        let (rules, mut board) = (game.rules(), game.start());
        let size = options.size.unwrap_or(rules.board_size());
        let fits =
            |win: Win| win.on(size).is_ok_and(|ours| ours.win_length() == rules.win_length());
        if size != rules.board_size() || !options.win.is_none_or(fits) {
            return Err(usage(format!("the file's game is {rules}; leave out --size and --win")));
        }
        if let Some(first) = options.first {
            let is_empty = rules.cells().all(|cell| board.get(cell).is_none());
            board = if is_empty { board.with_black(first) } else { board }.with_turn(first);
        }
        let notation = options.with_preset().notation.unwrap_or(game.setup().notation());
        let options = Options {
            size: Some(size),
            win: Some(Win::Marks(rules.win_length())),
            rule: Some(rules.rule()),
            first: Some(board.to_move()),
            notation: Some(notation),
            ..options.clone()
        };
        let setup = apply(&options, Setup::default())?;
        let decided_after = game.board().outcome().map(|_| game.moves().len());
        Ok(Start { setup, notation, board, moves: game.moves().to_vec(), decided_after })
    }
}

/// [`Options::apply`], with a fault put in terms of flags.
pub fn apply(options: &Options, setup: Setup) -> Result<Setup> {
    options.apply(setup).map_err(|error| refusal(&error, options))
}

pub fn refusal(error: &OptionError, options: &Options) -> anyhow::Error {
    let all = options.with_preset();
    let (flag, fault, size) =
        (error.field().replace('_', "-"), error.fault(), all.size.unwrap_or(3));
    usage(match (error.field(), all.win) {
        ("win", Some(Win::Marks(marks))) if marks > size => {
            format!(
                "--win {marks} does not fit on a {size}x{size} board; lower it, or raise --size"
            )
        }
        ("rule", _) => {
            format!("--rule: {fault}; try --preset renju, or --win 5 with a larger --size")
        }
        _ => format!("--{flag}: {fault}"),
    })
}
