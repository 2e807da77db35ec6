//! Puzzles, one after another: each is made, and each move in it judged, beside the Controller.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use super::activity::{Activity, Launch, Next};
use crate::controller::error::Error;
use crate::controller::job::{Job, Progress};
use crate::controller::refusal::Refusal;
use crate::controller::session::{Origin, Session};
use crate::engine::{Budget, Judgement, Puzzle, PuzzleError};
use crate::model::{Board, Cell, Event, Game, Help, Level, Line, Mark, Player, Setup};
use crate::options::{OptionError, Options};
use crate::protocol::{PuzzleStage, PuzzleState, Role};
use crate::words::Style;

/// The most time for making a puzzle or judging a move. Nearly all take far less.
const TIME_LIMIT: Duration = Duration::from_secs(60);

struct Puzzles {
    setup: Setup,
    moves_to_win: u32,
    /// The seed of the next puzzle.
    seed: u64,
    count: u64,
    streak: u32,
    /// False after a wrong move in this puzzle.
    is_clean: bool,
    puzzle: Option<Arc<Puzzle>>,
    /// With the command that it answers.
    job: Option<(Job<Found>, Origin)>,
}

enum Found {
    Puzzle(Result<Puzzle, PuzzleError>),
    Judgement(Cell, Option<Judgement>),
}

/// The activity, and the empty board to show until it has a puzzle.
pub(in crate::controller) fn launch(options: &Options) -> Result<Launch, OptionError> {
    let setup = options.or_gomoku().apply(Setup::default())?;
    let setup = setup.with_first(Mark::O).with_questions(&[]).with_rounds(None).with_best_of(None);
    let moves_to_win = options.moves_to_win.unwrap_or(Puzzle::USUAL_MOVES);
    Puzzle::check_length(setup.rules(), moves_to_win)
        .map_err(|error| OptionError::new("moves_to_win", error))?;
    let seed = options.seed.unwrap_or_else(|| fastrand::u64(..));
    let puzzles = Puzzles {
        setup,
        moves_to_win,
        seed,
        count: 0,
        streak: 0,
        is_clean: true,
        puzzle: None,
        job: None,
    };
    Ok(Launch { game: puzzles.game_at(&[]), role: Role::Puzzle, activity: Box::new(puzzles) })
}

impl Activity for Puzzles {
    fn is_busy(&self, _: &Session) -> bool {
        self.job.is_some() || self.count == 0
    }

    fn advance(&mut self, session: &mut Session) -> Result<Next, Error> {
        if self.count == 0 {
            self.prepare(session)?;
        }
        let Some((job, origin)) = &self.job else { return Ok(Next::WhenWoken) };
        let Progress::Answer(found) = job.progress()? else { return Ok(Next::WhenWoken) };
        session.origin = origin.clone();
        self.job = None;
        match found {
            Found::Puzzle(Ok(puzzle)) => {
                session.model.load(self.game_at(puzzle.moves()));
                self.puzzle = Some(Arc::new(puzzle));
                self.is_clean = true;
                self.tell(session, PuzzleStage::Ready, |_| ());
            }
            Found::Puzzle(Err(error)) => {
                session.model.load(self.game_at(&[]));
                self.tell(session, PuzzleStage::Failed, |state| state.message = error.to_string());
            }
            Found::Judgement(cell, Some(judgement)) => self.judged(session, cell, judgement),
            Found::Judgement(_, None) => session.notice("that took too long to work out"),
        }
        Ok(Next::Now)
    }

    fn place(&mut self, session: &mut Session, cell: Cell) -> Result<(), Refusal> {
        let (board, puzzle) = (session.game().board().clone(), self.puzzle.clone());
        let judge = move |budget: &Budget| puzzle?.judge(&board, cell, budget);
        Ok(self.start(session, move |budget| Found::Judgement(cell, judge(budget)))?)
    }

    fn new_round(&mut self, session: &mut Session) -> Result<(), Refusal> {
        // To skip a puzzle is to fail it.
        if session.game().outcome().is_none() {
            self.streak = 0;
        }
        Ok(self.prepare(session)?)
    }

    fn resign(&mut self, session: &mut Session, _: Role) -> Result<(), Refusal> {
        let puzzle = self.puzzle.as_ref().ok_or_else(|| self.not_here())?;
        session.model.undo_to(puzzle.moves().len());
        play(session, puzzle.line());
        self.streak = 0;
        self.tell(session, PuzzleStage::Shown, |_| ());
        Ok(())
    }
}

impl Puzzles {
    /// A round that counts for nobody, after `moves`, with the person to move.
    fn game_at(&self, moves: &[Cell]) -> Game {
        let mut line = Line::new(Board::new(self.setup.rules()));
        // They come from self-play, and so are legal.
        let _ = moves.iter().try_for_each(|&cell| line.play(cell));
        let solver = line.board().to_move();
        let setup = self.setup.clone().with_player(solver, Player::Human);
        let setup = setup.with_player(!solver, Player::Computer(Level::Best));
        Game { round: self.count.max(1), practice: Some(Mark::O), ..Game::starting_at(setup, line) }
    }

    fn prepare(&mut self, session: &mut Session) -> io::Result<()> {
        let (rules, moves, seed) = (self.setup.rules(), self.moves_to_win, self.seed);
        self.seed = seed.wrapping_add(1);
        self.count += 1;
        self.puzzle = None;
        self.tell(session, PuzzleStage::Preparing, |_| ());
        self.start(session, move |budget| Found::Puzzle(Puzzle::new(rules, moves, seed, budget)))
    }

    fn start(
        &mut self,
        session: &Session,
        work: impl FnOnce(&Budget) -> Found + Send + 'static,
    ) -> io::Result<()> {
        let budget = Budget::new(TIME_LIMIT);
        let job = Job::start(budget, &session.handle, |budget, tell| tell(work(budget)))?;
        self.job = Some((job, session.origin.clone()));
        Ok(())
    }

    fn judged(&mut self, session: &mut Session, cell: Cell, judgement: Judgement) {
        match judgement {
            Judgement::Wrong { refutation, value } => {
                self.streak = 0;
                self.is_clean = false;
                self.tell(session, PuzzleStage::Wrong, |state| {
                    state.line = [&[cell], &refutation[..]].concat();
                    state.value = Some(value);
                });
            }
            Judgement::Right { reply } => {
                play(session, &[cell, reply]);
                self.tell(session, PuzzleStage::Right, |_| ());
            }
            Judgement::Solved => {
                let is_unaided = session.game().help().iter().all(|&help| help == Help::Position);
                play(session, &[cell]);
                self.streak += u32::from(self.is_clean && is_unaided);
                self.tell(session, PuzzleStage::Solved, |_| ());
            }
        }
    }

    /// Publishes that the puzzle has reached `stage`, with whatever `details` adds.
    fn tell(&self, session: &mut Session, stage: PuzzleStage, details: impl Fn(&mut PuzzleState)) {
        let wins_in = self.puzzle.as_ref().map_or(self.moves_to_win, |puzzle| {
            let made = session.game().moves().len().saturating_sub(puzzle.moves().len());
            puzzle.wins_in().saturating_sub(made.div_ceil(2) as u32)
        });
        let (streak, line, message) = (self.streak, Vec::new(), String::new());
        let mut state = PuzzleState { stage, wins_in, streak, line, value: None, message };
        details(&mut state);
        session.puzzle = Some(state.worded(Style::PLAIN.names(session.game())).into());
        session.model.trigger_or_log(Event::Puzzle);
    }
}

fn play(session: &mut Session, moves: &[Cell]) {
    // The solver has proved them, and so they are legal.
    let _ = moves.iter().try_for_each(|cell| session.model.set(cell.i(), cell.j()));
}
