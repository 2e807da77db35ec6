//! Puzzles, one after another: each is made, and each move in it judged, beside the Controller.

use std::sync::Arc;
use std::time::Duration;

use super::job::{Job, Progress};
use super::{Command, Error, Handle, Next, OptionError, Options, Source};
use crate::engine::{self, Budget, Judgement, Puzzle, PuzzleError};
use crate::model::{
    Board, Cell, Event, Game, Level, Mark, Model, Player, PuzzleState, Role, Setup, Stage, Value,
};

/// The most time for making a puzzle or judging a move. Nearly all take far less.
const PATIENCE: Duration = Duration::from_secs(60);

pub(super) struct Puzzles {
    setup: Setup,
    moves_to_win: u32,
    /// The seed of the next puzzle.
    seed: u64,
    count: u64,
    streak: u32,
    /// False after a wrong move or a hint in this puzzle.
    is_clean: bool,
    puzzle: Option<Arc<Puzzle>>,
    job: Option<Job<Found>>,
}

enum Found {
    Puzzle(Result<Puzzle, PuzzleError>),
    Judgement(Cell, Option<Judgement>),
    Hint(Option<engine::Hint>),
    Solution(Vec<Cell>),
}

impl Puzzles {
    /// The source, and the empty game to show until it has a puzzle.
    pub(super) fn new(options: &Options) -> Result<(Game, Puzzles), OptionError> {
        let setup = options.or_gomoku().apply(Setup::default())?;
        let setup =
            setup.with_first(Mark::O).with_questions(&[]).with_rounds(None).with_best_of(None);
        let puzzles = Puzzles {
            setup: setup.clone(),
            moves_to_win: options.moves_to_win.unwrap_or(Puzzle::USUAL_MOVES),
            seed: options.seed.unwrap_or_else(|| fastrand::u64(..)),
            count: 0,
            streak: 0,
            is_clean: true,
            puzzle: None,
            job: None,
        };
        Ok((Game::new(setup).as_practice(), puzzles))
    }

    fn prepare(&mut self, model: &mut Model, handle: &Handle) -> Result<(), Error> {
        let (rules, moves, seed) = (self.setup.rules(), self.moves_to_win, self.seed);
        (self.seed, self.count, self.puzzle) = (seed.wrapping_add(1), self.count + 1, None);
        self.tell(model, Stage::Preparing, "Making a puzzle.", Vec::new());
        self.start(handle, move |budget| Found::Puzzle(Puzzle::new(rules, moves, seed, budget)))
    }

    fn start(
        &mut self,
        handle: &Handle,
        work: impl FnOnce(&Budget) -> Found + Send + 'static,
    ) -> Result<(), Error> {
        self.job =
            Some(Job::start(Budget::new(PATIENCE), handle, |budget, tell| tell(work(budget)))?);
        Ok(())
    }

    fn set(&mut self, model: &mut Model, puzzle: Puzzle) {
        let solver = puzzle.board().to_move();
        let setup = self.setup.clone().with_player(solver, Player::Human);
        let mut scratch = Model::new(setup.with_player(!solver, Player::Computer(Level::Best)));
        let _ = scratch.start_round(self.count, &Board::new(puzzle.rules()));
        play(&mut scratch, puzzle.moves());
        model.load(scratch.game().as_practice());
        let task = format!("{} to move and win in {}.", self.setup.token(solver), puzzle.wins_in());
        (self.puzzle, self.is_clean) = (Some(Arc::new(puzzle)), true);
        self.tell(model, Stage::Ready, &task, Vec::new());
    }

    fn judged(&mut self, model: &mut Model, cell: Cell, judgement: Judgement) {
        let name = |cell| self.setup.notation().name(cell, self.setup.rules());
        match judgement {
            Judgement::Wrong { refutation, value, .. } => {
                let answer = refutation.first().map(|&reply| format!(" after {}", name(reply)));
                let why = match value {
                    Value::Win => "wins more slowly",
                    Value::Loss => "loses",
                    _ => "lets the win go",
                };
                let words =
                    format!("{} {why}{}. Try again.", name(cell), answer.unwrap_or_default());
                (self.streak, self.is_clean) = (0, false);
                self.tell(model, Stage::Wrong, &words, [vec![cell], refutation].concat());
            }
            Judgement::Right { reply, .. } => {
                play(model, &[cell, reply]);
                let words = format!("Right. Now win in {}.", self.moves_left(model.game()));
                self.tell(model, Stage::Right, &words, Vec::new());
            }
            _ => {
                play(model, &[cell]);
                self.streak += u32::from(self.is_clean);
                self.tell(model, Stage::Solved, "Solved.", Vec::new());
            }
        }
    }

    fn moves_left(&self, game: &Game) -> u32 {
        self.puzzle.as_ref().map_or(self.moves_to_win, |puzzle| {
            let made = game.moves().len().saturating_sub(puzzle.moves().len()).div_ceil(2);
            puzzle.wins_in().saturating_sub(made as u32)
        })
    }

    fn tell(&self, model: &mut Model, stage: Stage, words: &str, line: Vec<Cell>) {
        let (wins_in, streak) = (self.moves_left(model.game()), self.streak);
        let state = PuzzleState { stage, wins_in, streak, line, message: words.to_owned() };
        model.announce(Event::Puzzle { state: Box::new(state) });
    }
}

fn play(model: &mut Model, moves: &[Cell]) {
    moves.iter().for_each(|cell| _ = model.set(cell.i(), cell.j()));
}

impl Source for Puzzles {
    fn role(&self) -> Role {
        Role::Puzzle
    }

    fn is_busy(&self, _: &Game) -> bool {
        self.job.is_some() || self.count == 0
    }

    fn advance(&mut self, model: &mut Model, handle: &Handle) -> Result<Next, Error> {
        if self.count == 0 {
            self.prepare(model, handle)?;
        }
        let progress = self.job.as_ref().map(Job::progress).transpose()?;
        let Some(Progress::Answer(found)) = progress else { return Ok(Next::WhenWoken) };
        self.job = None;
        match found {
            Found::Puzzle(Ok(puzzle)) => self.set(model, puzzle),
            Found::Puzzle(Err(error)) => {
                model.load(Game::new(self.setup.clone()).as_practice());
                self.tell(model, Stage::Failed, &error.to_string(), Vec::new());
            }
            Found::Judgement(cell, Some(judgement)) => self.judged(model, cell, judgement),
            Found::Hint(Some(hint)) => model.announce(hint.into()),
            Found::Judgement(_, None) | Found::Hint(None) => {
                model.announce(Event::notice("that took too long to work out"));
            }
            Found::Solution(line) => {
                play(model, &line);
                self.tell(model, Stage::Shown, "This is the solution.", Vec::new());
            }
        }
        Ok(Next::Now)
    }

    fn obey(
        &mut self,
        model: &mut Model,
        _: Role,
        command: Command,
        handle: &Handle,
    ) -> Result<(), Error> {
        let (board, puzzle) = (model.game().board().clone(), self.puzzle.clone());
        let Some(puzzle) = puzzle.filter(|_| command != Command::NewRound) else {
            // To skip a puzzle is to fail it.
            self.streak = if model.game().outcome().is_some() { self.streak } else { 0 };
            return self.prepare(model, handle);
        };
        match command {
            Command::Place(cell) => self.start(handle, move |budget| {
                Found::Judgement(cell, puzzle.judge(&board, cell, budget))
            }),
            Command::Hint => {
                self.is_clean = false;
                self.start(handle, move |budget| Found::Hint(engine::hint(&board, budget)))
            }
            _ => {
                self.streak = 0;
                model.undo_to(puzzle.moves().len());
                self.start(handle, move |_| Found::Solution(puzzle.line().to_vec()))
            }
        }
    }
}
