//! A game that is played here: what each command does to it, and when the programs move.

use std::io;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::activity::{Activity, Launch, Next};
use crate::controller::error::Error;
use crate::controller::handle::Asker;
use crate::controller::job::{Job, Progress};
use crate::controller::opponents::handicapped;
use crate::controller::permissions::{is_off_board, undo_target};
use crate::controller::refusal::Refusal;
use crate::controller::session::Session;
use crate::engine::{self, Budget, Computer, Decision};
use crate::model::{
    Action, Ask, ByMark, Event, Game, Help, Level, Line, Mark, Model, Pending, Player, Question,
    Setup,
};
use crate::options::Difficulty;
use crate::protocol::{Actor, Command, Role};
use crate::{lock, text};

/// When no person plays, a finished round stays up for this many moves' time.
const PACES_BETWEEN_ROUNDS: u32 = 4;

#[derive(Default)]
pub(in crate::controller) struct Play {
    /// With the revision of the round and the decision that it is about.
    search: Option<(Search, u64, Pending)>,
    /// The computer's thinking on a person's time, with the revision that it is about.
    pondering: Option<(Job<()>, u64)>,
    /// They are kept between moves, with what they have worked out.
    computers: ByMark<Option<(Player, Arc<Mutex<Computer>>)>>,
    /// When a program last moved; `None` before the game has begun.
    moved: Option<Instant>,
    /// True once no seat has been empty.
    has_guest_come: bool,
}

type Search = Job<io::Result<Choice>>;

/// What a program does, and for the computer's move, why.
struct Choice {
    actions: Vec<Action>,
    decision: Option<Decision>,
    time: Duration,
}

pub(in crate::controller) fn launch(game: Game) -> Launch {
    Launch::new(game, Role::Host, Play::default())
}

impl Activity for Play {
    fn is_busy(&self, session: &Session) -> bool {
        goes_on_by_itself(session.game())
    }

    fn advance(&mut self, session: &mut Session) -> Result<Next, Error> {
        self.has_guest_come |= !session.game().lacks_guest();
        wait_for_guest(session, self.has_guest_come);
        let moved = *self.moved.get_or_insert_with(Instant::now);
        let now = (session.revision, session.game().pending());
        self.search.take_if(|(_, revision, pending)| (*revision, Some(*pending)) != now);
        self.pondering.take_if(|(_, revision)| {
            *revision != session.revision || goes_on_by_itself(session.game())
        });
        if is_due_to_end(session.game()) {
            session.model.end(false);
        }
        let game = session.game();
        if game.has_ended() {
            return Ok(Next::Never);
        } else if !goes_on_by_itself(game) {
            self.ponder(session)?;
            return Ok(Next::WhenWoken);
        } else if self.search.is_some() {
            return self.collect_move(session);
        }
        let paces = if game.outcome().is_some() { PACES_BETWEEN_ROUNDS } else { 1 };
        let due = moved.checked_add(session.opponents.pace.saturating_mul(paces));
        // A pause would cost time on the clock.
        let is_paced = !game.setup().has_person() && game.running().is_none();
        if let Some(due) = due.filter(|&due| is_paced && due > Instant::now()) {
            return Ok(Next::At(due));
        }
        let Some(pending @ Pending { mark, ask }) = game.pending() else {
            session.model.new_round();
            return Ok(Next::Now);
        };
        self.search = Some((self.start_search(session, mark)?, session.revision, pending));
        if !matches!(ask, Ask::Answer(_)) {
            session.model.trigger_or_log(Event::Thinking { mark });
        }
        Ok(Next::Now)
    }

    fn has_our_players(&self) -> bool {
        true
    }

    fn execute(
        &mut self,
        session: &mut Session,
        role: Role,
        command: &Command,
    ) -> Result<(), Refusal> {
        let model = &mut session.model;
        match *command {
            Command::Place(cell) => model.set(cell.i(), cell.j())?,
            Command::Choose(option) => model.act(Action::Choose(option))?,
            Command::Declare(count) => model.act(Action::Declare(count))?,
            Command::Decline => model.act(Action::Decline)?,
            Command::NewRound => model.new_round(),
            Command::Resign => model.resign(role.side(model.game()))?,
            Command::Undo if is_off_board(model.game()) => {
                model.load(model.game().without_result())
            }
            Command::Undo => model.undo_to(undo_target(model.game()).unwrap_or(usize::MAX)),
            // Against the computer, its answer is made again too.
            Command::Redo => {
                while model.redo_step().is_some()
                    && !role.plays(model.game(), model.game().turn().mark)
                {}
            }
            Command::Difficulty(difficulty) => change_level(model, difficulty),
            Command::Answer(question, ref given) => answer(model, question, given)?,
            _ => return Err(Refusal::NOT_HERE),
        }
        Ok(())
    }
}

impl Play {
    /// Lets the computer think while a person is to move. It stops by itself after a while.
    fn ponder(&mut self, session: &Session) -> io::Result<()> {
        let game = session.game();
        let kept = game.to_move().and_then(|mark| self.computers[!mark].as_ref());
        if let (Some((Player::Computer(Level::Best), computer)), None) = (kept, &self.pondering) {
            let (computer, board) = (computer.clone(), game.board().clone());
            let job = Job::start(Budget::unlimited(), &session.handle, move |budget, _| {
                lock(&computer).ponder(&board, budget);
            })?;
            self.pondering = Some((job, session.revision));
        }
        Ok(())
    }

    /// Starts the search for the decision of the program that plays `mark`.
    fn start_search(&mut self, session: &Session, mark: Mark) -> io::Result<Search> {
        let (game, opponents) = (session.game().clone(), &session.opponents);
        let (player, kept) = (game.setup().player(mark), &mut self.computers[mark]);
        if kept.as_ref().is_none_or(|(kept, _)| kept != player) {
            let new = opponents.computer(mark, player);
            *kept = new.map(|new| (player.clone(), Arc::new(new.into())));
        }
        let (computer, engine) = (kept.clone(), opponents.engines[mark].clone());
        let (seed, budget) = (opponents.seed_in(&game), opponents.budget_in(&game, mark));
        let started = Instant::now();
        let choose = move |budget: &Budget| {
            let choice = |actions, decision| Choice { actions, decision, time: started.elapsed() };
            let is_asked = game.is_in_opening() && game.proposal().is_none();
            let own = engine.as_ref().filter(|_| is_asked).map(|it| lock(it).open(&game, budget));
            let own = own.transpose()?.filter(|actions| !actions.is_empty());
            let effort = handicapped(budget, game.setup().player(mark));
            let plan = || Some(engine::plan(&game, seed, &effort)?.actions);
            if let Some(actions) = own.or_else(plan) {
                Ok(choice(actions, None))
            } else if let Some((_, computer)) = &computer {
                let decision = lock(computer).decide(game.board(), budget);
                let decision = decision.ok_or_else(|| io::Error::other("no move is left"))?;
                Ok(choice(vec![Action::Place(decision.cell)], Some(decision)))
            } else if let Some(engine) = &engine {
                Ok(choice(vec![Action::Place(lock(engine).choose(&game, budget)?)], None))
            } else {
                Err(io::Error::other("no program was given its seat"))
            }
        };
        Job::start(budget, &session.handle, move |budget, tell| tell(choose(budget)))
    }

    fn collect_move(&mut self, session: &mut Session) -> Result<Next, Error> {
        let Some((job, _, Pending { mark, .. })) = &self.search else { return Ok(Next::WhenWoken) };
        let Progress::Answer(chosen) = job.progress()? else { return Ok(Next::WhenWoken) };
        let mark = *mark;
        chosen
            .and_then(|choice| choice.play(session, mark))
            .map_err(|cause| Error::Opponent { mark, cause })?;
        self.search = None;
        self.moved = Some(Instant::now());
        Ok(Next::Now)
    }
}

impl Choice {
    fn play(&self, session: &mut Session, mark: Mark) -> io::Result<()> {
        let player = session.game().setup().player(mark).clone();
        let actor = if player.is_computer() { Actor::Computer } else { Actor::Engine };
        let id = session.begin(actor, Asker::Local, None);
        for &action in &self.actions {
            self.log(id, mark, &player, action);
            let played = session.model.act(action);
            // An action that came after the flag fell is late, and not illegal.
            if let (Err(error), None) = (played, session.game().outcome()) {
                let what = action.cell().map_or("step".to_owned(), |cell| format!("move {cell}"));
                return Err(io::Error::other(format!("it chose the illegal {what}: {error}")));
            }
        }
        Ok(())
    }

    fn log(&self, id: u64, mark: Mark, player: &Player, action: Action) {
        const DECISION: &str = "tictactoe::decision";
        let ms = self.time.as_millis() as u64;
        let source = if player.is_computer() { "plan" } else { "engine" };
        let Action::Place(cell) = action else {
            return log::info!(target: DECISION, id, mark:%, action:serde, player:%, source, ms; "");
        };
        let (row, column) = (cell.row(), cell.column());
        let Some(Decision { source, value, chance, nodes, line, .. }) = &self.decision else {
            return log::info!(target: DECISION, id, mark:%, row, column, player:%, source, ms; "");
        };
        log::info!(target: DECISION, id, mark:%, row, column, player:%, source:%, value:%,
            chance:serde, nodes, ms, line:serde; "");
    }
}

/// True if the next step is a program's move, or one that no person is there to ask for.
pub(crate) fn goes_on_by_itself(game: &Game) -> bool {
    match game.outcome() {
        _ if game.has_ended() => false,
        Some(_) => !game.setup().has_person() || is_due_to_end(game),
        None => game.pending().is_some_and(|it| !game.setup().player(it.mark).is_person()),
    }
}

/// True once the last round that counts is over.
fn is_due_to_end(game: &Game) -> bool {
    game.outcome().is_some() && !game.is_practice() && game.is_played_out()
}

/// The clock stands until the guest has come, who may have no link yet.
fn wait_for_guest(session: &mut Session, has_come: bool) {
    let game = session.game();
    let is_due = if has_come { game.is_clock_stopped() } else { game.running().is_some() };
    if is_due {
        session.restate(|model| model.load(model.game().with_clock_stopped(!has_come)));
    }
}

/// Announces a new game's first round, or the result that a crash kept from a saved one.
pub(in crate::controller) fn begin(model: &mut Model, is_new: bool) {
    let game = model.game();
    if is_new && game.moves().is_empty() {
        model.trigger_or_log(Event::round_from(game.board(), game.round(), game.is_practice()));
    }
    model.conclude();
}

pub(in crate::controller) fn practice(model: &mut Model, line: &Line) {
    if model.game().has_ended() {
        reopen(model, model.game().setup().clone());
    }
    model.practice_from(line);
}

fn change_level(model: &mut Model, difficulty: Difficulty) {
    let (setup, player) = (model.game().setup().clone(), Player::Computer(difficulty.level()));
    for mark in Mark::ALL {
        if setup.player(mark).is_computer() && *setup.player(mark) != player {
            model.trigger_or_log(Event::PlayerChanged { mark, player: player.clone() });
        }
    }
    let win = setup.win();
    if let Ok(setup) = setup.with_board(difficulty.board_size(), win) {
        model.new_round_on(setup.rules());
    }
}

fn answer(model: &mut Model, question: Question, answer: &str) -> Result<(), Refusal> {
    let game = model.game();
    let setup = match text::trim(answer) {
        "" => game.setup().clone().without_question(question),
        answer => question.answer(game.setup(), answer)?,
    };
    if setup.rules() == game.rules() {
        reopen(model, setup);
        return Ok(());
    }
    // The moves that the game was started with stay, as far as the new board has room for them.
    let mut line = Game::new(setup.clone()).line().clone();
    if game.help().contains(&Help::Position) {
        let _ = game.moves().iter().try_for_each(|&cell| line.play(cell));
    }
    model.load(Game { guests: game.guests, ..Game::starting_at(setup, line) });
    begin(model, true);
    Ok(())
}

/// Goes on under `setup`, with the guests in their seats.
fn reopen(model: &mut Model, setup: Setup) {
    let game = model.game();
    model.load(Game { guests: game.guests, ..game.reopened(setup) });
}
