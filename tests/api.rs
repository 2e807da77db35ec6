//! The public API, pinned. A program written against a release keeps compiling, so lines are
//! only ever added here.

#![allow(clippy::type_complexity, reason = "spelling out the types is the point")]

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io;
use std::num::NonZeroU64;
use std::ops::{Deref, Not, RangeInclusive};
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tictactoe::engine::{self, Budget, Computer, Hint, Solution, Verdict};
use tictactoe::gomocup::{self, Engine, EngineError};
use tictactoe::record::{self, Recorder, Round, Rounds};
use tictactoe::share::{self, Server};
use tictactoe::view::{JsonView, LogView, MenuChoice, PlainView, Question, TerminalView};
use tictactoe::*;

/// Each function must have its type.
macro_rules! pin {
    ($($($item:expr),+ => $type:ty;)*) => { $($(let _: $type = $item;)+)* };
}

/// Each type must have its traits.
macro_rules! implement {
    ($([$($bounds:tt)+] $($type:ty),+;)*) => { $({ fn check<T: $($bounds)+>() {} $(check::<$type>();)+ })* };
}

/// The least that a view and an opponent must implement.
struct Least;

impl View for Least {
    fn show(&mut self, _: &Update) -> io::Result<()> {
        Ok(())
    }
}

impl Opponent for Least {
    fn choose(&mut self, _: &Game, _: &Budget) -> io::Result<Cell> {
        Ok(Cell::new(0, 0))
    }
}

const _MODEL: fn() = || {
    pin! {
        Cell::new => fn(i32, i32) -> Cell;
        Cell::i, Cell::j, Cell::row, Cell::column => fn(Cell) -> i32;
        Mark::ALL => [Mark; 2];
        Level::ALL => &[Level];
        Player::is_person => fn(&Player) -> bool;
        Rules::SIZES => RangeInclusive<usize>;
        Rules::new => fn(usize, usize) -> Result<Rules, RulesError>;
        Rules::board_size, Rules::win_length => fn(Rules) -> usize;
        Rules::index => fn(Rules, Cell) -> Option<usize>;
        Rules::winning_combinations => fn(Rules) -> Vec<Vec<Cell>>;
        |rules| rules.cells().collect() => fn(Rules) -> Vec<Cell>;
        |rules, start, step| rules.line(start, step).collect() => fn(Rules, Cell, (i32, i32)) -> Vec<Cell>;
        Win::on => fn(Win, usize) -> Result<Rules, RulesError>;
        Notation::parse => fn(Notation, &str, Rules) -> Result<Cell, NotationError>;
        NotationError::reason => fn(&NotationError) -> Reason;
        MoveError::reason => fn(MoveError) -> Reason;
        Score::wins => fn(Score, Mark) -> u64;
        Score::draws, Score::rounds => fn(Score) -> u64;

        Board::new => fn(Rules) -> Board;
        Board::initialize => fn(&mut Board);
        Board::cells => fn(&Board) -> &[Vec<i8>];
        Board::turn => fn(&Board) -> i8;
        Board::to_move => fn(&Board) -> Mark;
        Board::board_size => fn(&Board) -> usize;
        Board::rules => fn(&Board) -> Rules;
        Board::get => fn(&Board, Cell) -> Option<Mark>;
        |board| board.free_cells().collect() => fn(&Board) -> Vec<Cell>;
        |board| board.legal_moves().collect() => fn(&Board) -> Vec<Cell>;
        Board::outcome => fn(&Board) -> Option<Outcome>;
        Board::take_back => fn(&mut Board, Cell);
        Rules::wins => fn(Rules, usize, bool) -> bool;
        Rules::rule => fn(Rules) -> tictactoe::Rule;
        Rules::with_rule => fn(Rules, tictactoe::Rule) -> Result<Rules, RulesError>;
        Board::black => fn(&Board) -> Mark;
        Board::with_turn, Board::with_black => fn(Board, Mark) -> Board;
        Board::put => fn(&mut Board, Cell, Mark) -> Result<(), MoveError>;
        Board::foul => fn(&Board, Cell) -> Option<tictactoe::Foul>;
        Board::forbidden => fn(&Board) -> Vec<(Cell, tictactoe::Foul)>;
        Board::is_stuck => fn(&Board) -> bool;
        Notation::parse_list => fn(Notation, &str, Rules) -> Result<Vec<Cell>, NotationError>;
        Notation::name => fn(Notation, Cell, Rules) -> String;
        MoveError::describe => fn(MoveError, Notation, Rules) -> String;
        Board::is_full => fn(&Board) -> bool;
        Board::place => fn(&mut Board, Cell) -> Result<(), MoveError>;
        Board::check_l, Board::check_r, Board::check_u, Board::check_d,
        Board::check_ul, Board::check_ur, Board::check_dl, Board::check_dr,
        Board::check_row, Board::check_column, Board::check_diag, Board::check_lanes,
        Board::is_out_of_bounds => fn(&Board, i32, i32) -> bool;

        Setup::new => fn(Rules) -> Setup;
        Setup::with_board => fn(Setup, usize, Win) -> Result<Setup, RulesError>;
        Setup::with_player => fn(Setup, Mark, Player) -> Setup;
        Setup::with_first => fn(Setup, Mark) -> Setup;
        Setup::with_next_round => fn(Setup, NextRound) -> Setup;
        Setup::with_rounds => fn(Setup, Option<NonZeroU64>) -> Setup;
        Setup::with_tokens => fn(Setup, &str, &str) -> Result<Setup, LabelError>;
        Setup::with_name => fn(Setup, &str) -> Result<Setup, LabelError>;
        Setup::rules => fn(&Setup) -> Rules;
        Setup::win => fn(&Setup) -> Win;
        Setup::player => fn(&Setup, Mark) -> &Player;
        Setup::has_person, Setup::has_remote => fn(&Setup) -> bool;
        Setup::first => fn(&Setup) -> Mark;
        Setup::next_round => fn(&Setup) -> NextRound;
        Setup::rounds => fn(&Setup) -> Option<NonZeroU64>;
        Setup::token => fn(&Setup, Mark) -> &str;
        Setup::name => fn(&Setup) -> Option<&str>;
        Setup::player_name => fn(&Setup, Mark) -> Option<&str>;

        Game::setup => fn(&Game) -> &Setup;
        Game::board => fn(&Game) -> &Board;
        Game::rules => fn(&Game) -> Rules;
        Game::round => fn(&Game) -> u64;
        Game::opener => fn(&Game) -> Mark;
        Game::mover => fn(&Game, usize) -> Mark;
        Game::moves, Game::undone, Game::winning_line => fn(&Game) -> &[Cell];
        Game::position_after => fn(&Game, usize) -> Board;
        Game::outcome => fn(&Game) -> Option<Outcome>;
        Game::score => fn(&Game) -> Score;
        Game::is_seat_empty => fn(&Game, Mark) -> bool;
        Game::has_ended => fn(&Game) -> bool;

        Model::initialize => fn(usize) -> Result<Model, RulesError>;
        Model::new => fn(Setup) -> Model;
        Model::game => fn(&Model) -> &Game;
        Model::on => fn(&Model) -> Subscription;
        Model::trigger => fn(&mut Model, Event) -> Result<(), EventError>;
        Model::set => fn(&mut Model, i32, i32) -> Result<(), MoveError>;
        Model::winner => fn(&mut Model) -> Option<Mark>;
        Model::undo, Model::redo => fn(&mut Model) -> Option<Cell>;
        Model::new_round => fn(&mut Model);
        Model::new_round_on => fn(&mut Model, Rules);
        Model::reopen => fn(&mut Model, Setup);

        Event::notice => fn(&str) -> Event;
        Subscription::try_next => fn(&mut Subscription) -> Option<Update>;
        Update::seq, Update::missed => fn(&Update) -> u64;
        Update::event => fn(&Update) -> &Event;
        Update::game => fn(&Update) -> &Game;
        Update::to_json_line => fn(&Update) -> String;
    }
};

const _CONTROLLER: fn() = || {
    pin! {
        Controller::new => fn(Model) -> Controller;
        Controller::with_opponents => fn(Model, Opponents) -> Controller;
        Controller::view => fn(Controller, Least) -> Controller;
        Controller::handle => fn(&Controller) -> Handle;
        Controller::spawn => fn(Controller) -> io::Result<Running>;
        Controller::run => fn(Controller) -> Result<Game, Error>;
        Running::wait => fn(Running) -> Result<Game, Error>;
        Handle::send => fn(&Handle, Command) -> bool;
        Handle::wake => fn(&Handle);
        Handle::on => fn(&Handle) -> Subscription;
        Opponents::think, Opponents::pace => fn(Opponents, Duration) -> Opponents;
        Opponents::seed => fn(Opponents, u64) -> Opponents;
        Opponents::seat => fn(Opponents, Mark, Least) -> Opponents;
        Command::from_json => fn(&str) -> Command;
        Difficulty::board_size => fn(Difficulty) -> usize;
        Difficulty::level => fn(Difficulty) -> Level;
        Context::game => for<'a> fn(&'a Context<'static>) -> &'a Game;
        Context::role => fn(&Context<'static>) -> Role;
        Context::is_busy, Context::is_our_move => fn(&Context<'static>) -> bool;
        Context::plays => fn(&Context<'static>, Mark) -> bool;
        View::open => fn(&mut Least, Handle) -> io::Result<()>;
        View::poll => fn(&mut Least, &Context<'_>) -> io::Result<Option<Command>>;
        View::stays_open => fn(&Least) -> bool;
        View::close => fn(&mut Least) -> io::Result<()>;
    }
};

const _MODULES: fn() = || {
    pin! {
        JsonView::new => fn() -> JsonView;
        LogView::new => fn() -> LogView;
        PlainView::new => fn() -> PlainView;
        PlainView::notation => fn(PlainView, Notation) -> PlainView;
        PlainView::ask => fn(&mut PlainView, Setup, &[Question]) -> io::Result<Option<Setup>>;
        TerminalView::new => fn() -> io::Result<TerminalView>;
        TerminalView::ascii => fn(TerminalView) -> TerminalView;
        TerminalView::menu => fn(&mut TerminalView, Setup, bool) -> io::Result<MenuChoice>;
        TerminalView::ask => fn(&mut TerminalView, Setup, &[Question]) -> io::Result<Option<Setup>>;
        TerminalView::restore => fn();
        TerminalView::notation => fn(TerminalView, Notation) -> TerminalView;
        TerminalView::settings => fn(TerminalView, std::path::PathBuf) -> TerminalView;
        TerminalView::on_home => fn(TerminalView, bool) -> TerminalView;
        TerminalView::on_analysis => fn(TerminalView, usize) -> TerminalView;
        TerminalView::shared_at => fn(TerminalView, &Path) -> TerminalView;

        Budget::new => fn(Duration) -> Budget;
        Budget::cancel => fn(&Budget);
        Budget::is_spent => fn(&Budget) -> bool;
        Budget::with_nodes => fn(Budget, u64) -> Budget;
        Budget::with_threads => fn(Budget, usize) -> Budget;
        Budget::left => fn(&Budget) -> Duration;
        Computer::ladder => fn(tictactoe::Rung, u64) -> Computer;
        Computer::decide => fn(&mut Computer, &Board, &Budget) -> Option<engine::Decision>;
        Computer::new => fn(Level, u64) -> Computer;
        Computer::with_memory => fn(Computer, usize) -> Computer;
        Computer::choose => fn(&mut Computer, &Board, &Budget) -> Option<Cell>;
        engine::hint => fn(&Board, &Budget) -> Option<Hint>;
        engine::analyze => fn(&Board, usize, &Budget, fn(&engine::Analysis)) -> engine::Analysis;
        engine::review_by_nodes => fn(&Board, &[Cell], u64, &Budget, fn(Verdict));
        engine::Puzzle::new
            => fn(Rules, u32, u64, &Budget) -> Result<engine::Puzzle, engine::PuzzleError>;
        engine::Puzzle::judge
            => fn(&engine::Puzzle, &Board, Cell, &Budget) -> Option<engine::Judgement>;
        Board::threats => fn(&Board, Mark) -> Vec<(Cell, tictactoe::Threat)>;
        engine::solve => fn(&Board, &Budget, fn(u64)) -> Solution;
        engine::review => fn(&Board, &[Cell], Duration, &Budget, fn(Verdict));
        |h| (h.cell, h.value, h.reason) => fn(Hint) -> (Cell, Value, String);
        |s| (s.value, s.best, s.nodes) => fn(Solution) -> (Value, Option<Cell>, u64);
        |v| (v.number, v.mark, v.cell, v.before, v.after, v.proved, v.better)
            => fn(Verdict) -> (usize, Mark, Cell, Value, Value, bool, Option<Cell>);

        record::load => fn(&Path) -> Result<Model, record::Error>;
        record::replay, record::browse => fn(&Path, Option<u64>) -> Result<Controller, record::Error>;
        Recorder::create => fn(&Path) -> Result<Recorder, record::Error>;
        Recorder::at_first_move => fn(&Path) -> Recorder;
        Recorder::resume => fn(&Path) -> Result<(Model, Recorder), record::Error>;
        Rounds::open => fn(&Path, Option<u64>) -> Result<Rounds, record::Error>;
        Rounds::open_with => fn(&Path, &record::ReadOptions) -> Result<Rounds, record::Error>;
        record::replay_with, record::browse_with => fn(&Path, &record::ReadOptions) -> Result<Controller, record::Error>;
        record::Error::is_fatal => fn(&record::Error) -> bool;
        record::Error::cure => fn(&record::Error) -> Option<record::Cure>;
        Round::number => fn(&Round) -> u64;
        Round::name => fn(&Round, Mark) -> Option<&str>;
        Round::times => fn(&Round) -> &[Option<Duration>];
        Round::game => fn(&Round) -> &Game;
        Round::to_sgf => fn(&Round) -> String;
        |round| round.remarks().collect() => fn(&Round) -> Vec<&str>;

        share::watch, share::join => fn(&Path) -> io::Result<Controller>;
        Server::bind => fn(&Path) -> io::Result<Server>;
        gomocup::serve => fn(io::Empty, io::Sink) -> io::Result<()>;
        gomocup::serve_live => fn(io::Empty, io::Sink) -> io::Result<()>;
        Engine::start_with => fn(&Path, &[std::ffi::OsString], Rules) -> Result<Engine, EngineError>;
        Engine::start => fn(&Path, Rules) -> Result<Engine, EngineError>;
    }
};

const _TRAITS: fn() = || {
    implement! {
        [Copy + Eq + Hash + Debug + Display] Cell, Mark, Rules, Level, Value;
        [Copy + Eq + Debug] Score, Outcome, Win, NextRound, Notation, Reason, Role, Difficulty, Playback, Question;
        [Clone + Eq + Debug + Send + Sync] Board, Game, Setup, Player, Event, Command, MenuChoice;
        [Clone + PartialEq + Debug] Hint, Solution, Verdict;
        [Clone + Debug + Send + Sync] Update, Handle, Budget, Round;
        [Debug + Send] Model, Subscription, Controller, Running, Opponents, Server, Rounds;
        [Default] Model, Setup, Rules, Score, Player, Win, NextRound, Notation, Opponents;
        [Display] Update, Player, Verdict;
        [Sync] TerminalView, Rounds;
        [std::panic::UnwindSafe + std::panic::RefUnwindSafe] Rounds, Recorder;
        [Ord] Cell, Level;
        [Serialize] Update;
        [Serialize + DeserializeOwned] Event, Mark, Rules, Score, Outcome, Setup, Player, Reason, Value;
        [std::error::Error + Send + Sync] Error, RulesError, MoveError, EventError, LabelError,
            NotationError, ParsePlayerError, record::Error, EngineError;
        [View] TerminalView, PlainView, JsonView, LogView, Recorder, Server;
        [Opponent] Computer, Engine;
        [Deref<Target = Board>] Model;
        [Not<Output = Mark>] Mark;
        [FromStr<Err = ParsePlayerError>] Player;
        [Iterator<Item = Update>] Subscription;
        [Iterator<Item = Result<Round, record::Error>>] Rounds;
    }
};

const _VARIANTS: fn(Event, Error, MoveError, RulesError) = |event, error, refusal, rules_error| {
    let (mark, cell, text) = (Mark::O, Cell::new(0, 0), String::new);
    pin! {
        Command::Place(cell), Command::NewRound, Command::Undo, Command::Redo, Command::Retry(0),
        Command::Hint, Command::Difficulty(Difficulty::Easy), Command::Playback(Playback::Seek(0)),
        Command::Snapshot, Command::Reject(Reason::Occupied, text()), Command::Warn(text()),
        Command::Quit => Command;
        Difficulty::Hard => Difficulty;
        Playback::Autoplay, Playback::NextRound, Playback::PreviousRound => Playback;
        Reason::OutOfBounds, Reason::RoundOver, Reason::NotYourTurn, Reason::Unreadable => Reason;
        Role::Host, Role::Guest(mark), Role::Watcher, Role::Replay => Role;
        Player::Human, Player::Computer(Level::Best), Player::Engine(text()), Player::Remote => Player;
        Level::Novice, Level::Casual, Level::Strong => Level;
        Outcome::Won(Mark::X), Outcome::Drawn => Outcome;
        Value::Win, Value::Draw, Value::Loss, Value::Unknown => Value;
        Win::Usual, Win::Line, Win::Marks(3) => Win;
        NextRound::Loser, NextRound::Alternate, NextRound::Same => NextRound;
        Notation::Any, Notation::RowColumn, Notation::Number => Notation;
        Question::Name, Question::Token, Question::Size => Question;
        MenuChoice::Play(Setup::default()), MenuChoice::Resume, MenuChoice::Quit => MenuChoice;
    }
    fn is<T>(_: T) {}
    match event {
        Event::RoundStarted { round, rules, mark, .. } => {
            is::<(u64, Rules, Mark)>((round, rules, mark))
        }
        Event::MarkPlaced { mark, cell, .. } | Event::MoveUndone { mark, cell, .. } => {
            is::<(Mark, Cell)>((mark, cell))
        }
        Event::MoveRejected { reason, message, .. } => is::<(Reason, String)>((reason, message)),
        Event::RoundWon { mark, line, score, .. } => {
            is::<(Mark, Vec<Cell>, Score)>((mark, line, score))
        }
        Event::RoundDrawn { score, .. } | Event::GameEnded { score, .. } => is::<Score>(score),
        Event::Thinking { mark, .. }
        | Event::GuestJoined { mark, .. }
        | Event::GuestLeft { mark, .. } => is::<Mark>(mark),
        Event::Hint { cell, value, reason, .. } => {
            is::<(Cell, Value, String)>((cell, value, reason))
        }
        Event::PlayerChanged { mark, player, .. } => is::<(Mark, Player)>((mark, player)),
        Event::Notice { message, .. } | Event::Warning { message, .. } => is::<String>(message),
        Event::Snapshot | Event::Unknown => {}
        _ => is(()),
    }
    match error {
        Error::Io(cause) => is::<io::Error>(cause),
        Error::Opponent { mark, cause, .. } => is::<(Mark, io::Error)>((mark, cause)),
        Error::Panicked => {}
        _ => is(()),
    }
    match refusal {
        MoveError::Occupied { cell, by, .. } => is::<(Cell, Mark)>((cell, by)),
        MoveError::OutOfBounds { cell, size, .. } => is::<(Cell, usize)>((cell, size)),
        MoveError::RoundOver => {}
        _ => is(()),
    }
    match rules_error {
        RulesError::Size { size, .. } => is::<usize>(size),
        RulesError::Win { size, win, .. } => is::<[usize; 2]>([size, win]),
        _ => {}
    }
};

#[test]
fn the_defaults_stay() {
    let setup = Setup::default();
    assert_eq!(
        (setup.rules(), setup.first(), setup.rounds()),
        (Rules::new(3, 3).unwrap(), Mark::O, None)
    );
    assert_eq!((setup.win(), setup.next_round()), (Win::Usual, NextRound::Loser));
    assert_eq!(
        Mark::ALL.map(|mark| (setup.player(mark), setup.token(mark))),
        [(&Player::Human, "O"), (&Player::Human, "X")]
    );
    assert!(!Least.stays_open());
}
