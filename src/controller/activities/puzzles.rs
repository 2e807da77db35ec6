//! Puzzles, one after another: each is made, and each move in it judged, beside the Controller.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use super::activity::{Activity, Launch, Next};
use crate::controller::error::Error;
use crate::controller::job::{Job, Progress};
use crate::controller::refusal::Refusal;
use crate::controller::session::{Origin, Session};
use crate::engine::{Budget, Goal, Judgement, Problem, Puzzle};
use crate::model::{Board, Cell, Event, Game, Help, Level, Line, Mark, Player, Setup};
use crate::options::{OptionError, Options};
use crate::progress::{Attempt, Attempts};
use crate::protocol::{Command, PuzzleStage, PuzzleState, Role};
use crate::study::sgf::usual_notation;
use crate::words::Style;

/// The most time for making a puzzle or judging a move. Nearly all take far less.
const TIME_LIMIT: Duration = Duration::from_secs(60);

/// The most time for finding new puzzles in the saved games.
const SEARCH_TIME: Duration = Duration::from_secs(3);

/// Where puzzles come from.
#[derive(Clone, PartialEq)]
pub(crate) enum Source {
    SelfPlay,
    Mistakes,
    Problems(Vec<Problem>),
}

struct Puzzles {
    setup: Setup,
    source: Source,
    /// `None` for the length that fits the person.
    moves_to_win: Option<u32>,
    /// The seed of the next puzzle.
    seed: u64,
    /// The problems of the source, and how many of them have been set.
    problems: Vec<Problem>,
    place: usize,
    attempts: Attempts,
    count: u64,
    streak: u32,
    /// True until this puzzle has been solved or failed.
    is_first_try: bool,
    puzzle: Option<Arc<Puzzle>>,
    wins_in: u32,
    /// The moves of a solution that are still to be shown, and when the next is.
    solution: (VecDeque<Cell>, Instant),
    /// With the command that it answers.
    job: Option<(Job<Found>, Origin)>,
}

enum Found {
    /// With the files that were passed over.
    Collection(Vec<Problem>, Attempts, Vec<String>),
    Puzzle(Result<Puzzle, String>),
    Judgement(Cell, Option<Judgement>),
}

/// The activity, and the empty board to show until it has a puzzle.
pub(crate) fn launch(options: &Options, source: Source) -> Result<Launch, OptionError> {
    let setup = options.or_gomoku().apply(Setup::default())?;
    let setup = Setup { first: Mark::O, questions: vec![], rounds: None, best_of: None, ..setup };
    let moves_to_win = options.moves_to_win;
    let wins_in = moves_to_win.unwrap_or(Puzzle::USUAL_MOVES);
    Puzzle::check_length(setup.rules(), wins_in)
        .map_err(|it| OptionError::new("moves_to_win", it))?;
    let empty = Line::new(Board::new(setup.rules()));
    let puzzles = Puzzles {
        setup,
        source,
        moves_to_win,
        seed: options.seed.unwrap_or_else(|| fastrand::u64(..)),
        problems: Vec::new(),
        place: 0,
        attempts: Attempts::default(),
        count: 0,
        streak: 0,
        is_first_try: false,
        puzzle: None,
        wins_in,
        solution: (VecDeque::new(), Instant::now()),
        job: None,
    };
    Ok(Launch::new(puzzles.game_at(empty), Role::Puzzle, puzzles))
}

impl Activity for Puzzles {
    fn is_busy(&self, _: &Session) -> bool {
        self.job.is_some() || self.count == 0 || !self.solution.0.is_empty()
    }

    fn advance(&mut self, session: &mut Session) -> Result<Next, Error> {
        if self.count == 0 && self.job.is_none() {
            self.collect(session)?;
        } else if !self.solution.0.is_empty() {
            return Ok(self.show_next(session));
        }
        let Some((job, origin)) = &self.job else { return Ok(Next::WhenWoken) };
        let Progress::Answer(found) = job.progress()? else { return Ok(Next::WhenWoken) };
        session.origin = origin.clone();
        self.job = None;
        match found {
            Found::Collection(problems, attempts, faults) => {
                session.warn_of(&faults);
                self.place =
                    if self.source == Source::Mistakes { 0 } else { attempts.place_in(&problems) };
                self.attempts = attempts;
                self.problems = problems;
                self.prepare(session)?;
            }
            Found::Puzzle(Ok(puzzle)) => {
                // One that was opened meanwhile would give the answer away.
                session.studies.remove(None);
                session.model.load(self.game_at(puzzle.position().clone()));
                self.wins_in = puzzle.wins_in();
                self.puzzle = Some(Arc::new(puzzle));
                self.is_first_try = true;
                self.tell(session, PuzzleStage::Ready, |_| ());
            }
            Found::Puzzle(Err(why)) => self.fail(session, &why),
            Found::Judgement(cell, Some(judgement)) => self.judged(session, cell, judgement),
            Found::Judgement(..) => {
                session.notice("that move cannot be proved right or wrong in time")
            }
        }
        Ok(Next::Now)
    }

    fn execute(
        &mut self,
        session: &mut Session,
        _: Role,
        command: &Command,
    ) -> Result<(), Refusal> {
        match (command, self.puzzle.clone()) {
            (&Command::Place(cell), Some(puzzle)) => {
                let board = session.game().board().clone();
                self.start(session, move |it| {
                    Found::Judgement(cell, puzzle.judge(&board, cell, it))
                })?;
            }
            (Command::NewRound, _) if self.count == 0 => {}
            (Command::NewRound, _) => {
                // To skip a puzzle is to fail it.
                self.settle(session, false);
                self.solution.0.clear();
                self.prepare(session)?;
            }
            (Command::Resign, Some(puzzle)) => {
                self.settle(session, false);
                session.model.undo_to(puzzle.moves().len());
                self.solution = (puzzle.line().iter().copied().collect(), Instant::now());
            }
            _ => return Err(Refusal::NOT_HERE),
        }
        Ok(())
    }
}

impl Puzzles {
    /// A round that counts for nobody, with the person to move.
    fn game_at(&self, line: Line) -> Game {
        let (solver, rules) = (line.board().to_move(), line.board().rules());
        let is_ours = rules.board_size() == self.setup.rules().board_size();
        let setup = if is_ours {
            self.setup.clone()
        } else {
            Setup { notation: usual_notation(rules), ..Setup::new(rules) }
        };
        let setup = setup
            .with_player(solver, Player::Human)
            .with_player(!solver, Player::Computer(Level::Best));
        Game { round: self.count.max(1), practice: Some(Mark::O), ..Game::starting_at(setup, line) }
    }

    /// Reads the attempts so far, and the source's problems.
    fn collect(&mut self, session: &mut Session) -> io::Result<()> {
        let Some(library) = session.library.clone() else { return self.prepare(session) };
        let source = self.source.clone();
        self.start(session, move |budget| {
            let mut faults = Vec::new();
            let problems = match source {
                Source::SelfPlay => Vec::new(),
                Source::Mistakes => library.due(&budget.at_most(SEARCH_TIME), &mut faults),
                Source::Problems(problems) => problems,
            };
            let attempts = library.attempts(&mut faults);
            faults.dedup();
            Found::Collection(problems, attempts, faults)
        })
    }

    fn prepare(&mut self, session: &mut Session) -> io::Result<()> {
        let (rules, seed) = (self.setup.rules(), self.seed);
        self.seed = seed.wrapping_add(1);
        self.count += 1;
        self.puzzle = None;
        if self.source == Source::SelfPlay {
            let most = if rules.is_large() { Puzzle::MOST_MOVES } else { Puzzle::USUAL_MOVES };
            let moves = self.moves_to_win.unwrap_or_else(|| self.attempts.fitting_length(most));
            self.wins_in = moves;
            self.tell(session, PuzzleStage::Preparing, |_| ());
            let make = move |budget: &Budget| Puzzle::new(rules, moves, seed, budget);
            return self
                .start(session, move |it| Found::Puzzle(make(it).map_err(|it| it.to_string())));
        }
        let Some(problem) = self.problems.get(self.place).cloned() else {
            let why = match self.source {
                Source::Mistakes => {
                    "No puzzle from your games is due. Only a short, proved line makes one."
                }
                _ => "That was the last one.",
            };
            self.fail(session, why);
            return Ok(());
        };
        self.place += 1;
        session.model.load(self.game_at(problem.line()));
        self.tell(session, PuzzleStage::Preparing, |_| ());
        self.start(session, move |budget| {
            let unproved = "No solution to this one can be proved in time, so no move is judged.";
            Found::Puzzle(problem.prove(&budget.at_most(Puzzle::PROOF_TIME)).ok_or(unproved.into()))
        })
    }

    fn fail(&mut self, session: &mut Session, why: &str) {
        if self.source == Source::SelfPlay {
            session.model.load(self.game_at(Line::new(Board::new(self.setup.rules()))));
        }
        self.tell(session, PuzzleStage::Failed, |state| state.message = why.to_owned());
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
                self.settle(session, false);
                self.tell(session, PuzzleStage::Wrong, |state| {
                    state.line = [&[cell], &refutation[..]].concat();
                    state.value = Some(value);
                });
            }
            Judgement::Right { reply, wins_in } => {
                play(session, &[cell, reply]);
                self.wins_in = wins_in;
                self.tell(session, PuzzleStage::Right, |_| ());
            }
            Judgement::Solved => {
                let is_unaided = session.game().help().iter().all(|&help| help == Help::Position);
                self.settle(session, is_unaided);
                play(session, &[cell]);
                self.wins_in = 0;
                self.tell(session, PuzzleStage::Solved, |_| ());
            }
        }
    }

    /// Counts the puzzle as solved or failed, unless it has been counted.
    fn settle(&mut self, session: &mut Session, solved: bool) {
        let Some(puzzle) = self.puzzle.as_ref().filter(|_| self.is_first_try) else { return };
        self.is_first_try = false;
        self.streak = if solved { self.streak + 1 } else { 0 };
        let at = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs());
        let (own, problem) =
            (self.source == Source::Mistakes, Problem::new(puzzle.position(), puzzle.goal()));
        let attempt = Attempt { at, solved, own, length: puzzle.wins_in(), problem };
        if let Some(Err(error)) =
            session.library.as_ref().map(|library| library.add_attempt(&attempt))
        {
            session.tell_hosts(Event::warning(&format!("this attempt is not saved: {error}")));
        }
        self.attempts.0.push(attempt);
    }

    /// Plays the solution's next move when its time has come. A person gets time to follow.
    fn show_next(&mut self, session: &mut Session) -> Next {
        let pace = session.opponents.pace.saturating_mul(2);
        if self.solution.1 <= Instant::now() {
            play(session, self.solution.0.pop_front().as_slice());
            self.solution.1 = Instant::now() + pace;
            if self.solution.0.is_empty() || !pace.is_zero() {
                let line = self.puzzle.as_ref().map(|it| it.line().to_vec()).unwrap_or_default();
                self.wins_in = 0;
                self.tell(session, PuzzleStage::Shown, |state| state.line.clone_from(&line));
            }
        }
        Next::At(self.solution.1)
    }

    /// Publishes that the puzzle has reached `stage`, with whatever `details` adds.
    fn tell(&self, session: &mut Session, stage: PuzzleStage, details: impl Fn(&mut PuzzleState)) {
        let mut state = PuzzleState {
            stage,
            goal: self.puzzle.as_ref().map_or(Goal::Fastest, |puzzle| puzzle.goal()),
            wins_in: self.wins_in,
            streak: self.streak,
            rating: session.is_saving().then(|| self.attempts.record().rating),
            place: (self.place > 0).then_some((self.place, self.problems.len())),
            line: Vec::new(),
            value: None,
            message: String::new(),
        };
        details(&mut state);
        session.puzzle = Some(state.worded(Style::PLAIN.names(session.game())).into());
        session.model.trigger_or_log(Event::Puzzle);
    }
}

fn play(session: &mut Session, moves: &[Cell]) {
    // The solver has proved them, and so they are legal.
    let _ = moves.iter().try_for_each(|cell| session.model.set(cell.i(), cell.j()));
}
