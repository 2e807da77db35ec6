//! A game that runs in this process: what each command does, and when the programs move.

mod opponents;
pub(super) mod permissions;
pub(super) mod seats;

use std::io;
use std::time::Instant;

use opponents::Choice;
pub(super) use opponents::Limits;
pub use opponents::{Opponent, Opponents};

use super::job::{Job, Progress};
use super::{Command, Difficulty, Error, Handle, Next, Source};
use crate::engine;
use crate::model::{By, Event, Game, Mark, Model, Origin, Player, Question, Role};

/// When no person plays, a finished round stays up for this many moves' time.
const PACES_BETWEEN_ROUNDS: u32 = 4;

#[derive(Default)]
pub(super) struct Host {
    pub(super) opponents: Opponents,
    search: Option<Job<io::Result<Choice>>>,
    /// With the command that asked for it.
    hint: Option<(Job<Event>, Origin)>,
    /// When a program last moved; `None` before the game has begun.
    moved: Option<Instant>,
}

impl Source for Host {
    fn role(&self) -> Role {
        Role::Host
    }

    fn is_busy(&self, game: &Game) -> bool {
        self.hint.is_some() || game.goes_on_by_itself()
    }

    fn advance(&mut self, model: &mut Model, handle: &Handle) -> Result<Next, Error> {
        let moved = *self.moved.get_or_insert_with(Instant::now);
        if model.game().is_due_to_end() {
            model.end(false);
        }
        let game = model.game();
        if game.has_ended() {
            return Ok(Next::Never);
        } else if self.search.is_some() {
            return self.collect_move(model);
        } else if self.hint.is_some() {
            return self.collect_hint(model);
        } else if !game.goes_on_by_itself() {
            return Ok(Next::WhenWoken);
        }
        let paces = if game.outcome().is_some() { PACES_BETWEEN_ROUNDS } else { 1 };
        let due = moved.checked_add(self.opponents.pace.saturating_mul(paces));
        if let Some(due) = due.filter(|&due| !game.setup().has_person() && due > Instant::now()) {
            return Ok(Next::At(due));
        }
        if game.outcome().is_some() {
            model.new_round();
        } else {
            self.search = Some(self.opponents.ask(game, handle)?);
            model.announce(Event::Thinking { mark: model.to_move() });
        }
        Ok(Next::Now)
    }

    fn obey(
        &mut self,
        model: &mut Model,
        role: Role,
        command: Command,
        handle: &Handle,
    ) -> Result<(), Error> {
        if command == Command::Hint {
            return Ok(self.start_hint(model, handle)?);
        }
        self.cancel(model);
        let game = model.game();
        match command {
            Command::Place(cell) => _ = model.set(cell.i(), cell.j()),
            // Practice can follow the last round, and nothing else can.
            Command::NewRound if game.is_practice() && game.is_played_out() => model.end(false),
            Command::NewRound => model.new_round(),
            Command::Undo if game.won_by() == Some(By::Resignation) => model.withdraw_result(),
            Command::Undo => model.undo_to(permissions::undo_target(game).unwrap_or(0)),
            Command::Retry(moves) => model.undo_to(moves),
            Command::Redo => {
                model.redo();
                if !Role::Host.plays(model.game(), model.to_move()) {
                    model.redo();
                }
            }
            Command::Resign => _ = permissions::resigner(role, game).map(|mark| model.resign(mark)),
            Command::Practice(moves) => {
                if game.has_ended() {
                    model.load(game.reopened(game.setup().clone()));
                }
                model.practice(moves);
            }
            Command::Difficulty(difficulty) => change_to(model, difficulty),
            Command::Answer(question, answer) => take_answer(model, question, &answer),
            _ => {}
        }
        Ok(())
    }
}

impl Host {
    /// Forgets the game, so that the next one is played as if it were the first.
    pub(super) fn restart(&mut self, model: &mut Model) {
        self.cancel(model);
        self.opponents.forget();
        self.moved = None;
    }

    fn cancel(&mut self, model: &mut Model) {
        self.search = None;
        if self.hint.take().is_some() {
            model.announce(Event::notice("the hint was cancelled, as the game has moved on"));
        }
    }

    fn start_hint(&mut self, model: &Model, handle: &Handle) -> io::Result<()> {
        if self.hint.is_none() {
            let board = model.game().board().clone();
            let job = Job::start(self.opponents.budget(), handle, move |budget, tell| {
                tell(
                    engine::hint(&board, budget)
                        .map_or(Event::notice("no move is left"), Event::from),
                );
            })?;
            self.hint = Some((job, model.origin));
        }
        Ok(())
    }

    fn collect_hint(&mut self, model: &mut Model) -> Result<Next, Error> {
        let Some((job, origin)) = &self.hint else { return Ok(Next::Now) };
        let Progress::Answer(hint) = job.progress()? else { return Ok(Next::WhenWoken) };
        model.origin.resume(*origin);
        model.announce(hint);
        self.hint = None;
        Ok(Next::Now)
    }

    fn collect_move(&mut self, model: &mut Model) -> Result<Next, Error> {
        let progress = self.search.as_ref().map(Job::progress).transpose()?;
        let Some(Progress::Answer(chosen)) = progress else { return Ok(Next::WhenWoken) };
        let mark = model.to_move();
        let played = chosen.and_then(|choice| {
            let (id, cell) = (model.origin.begin(choice.sender()), choice.cell);
            choice.log(id, mark, model.game().setup().player(mark));
            model.set(cell.i(), cell.j()).map_err(|error| {
                io::Error::other(format!("it chose the illegal move {cell}: {error}"))
            })
        });
        played.map_err(|cause| Error::Opponent { mark, cause })?;
        (self.search, self.moved) = (None, Some(Instant::now()));
        Ok(Next::Now)
    }
}

impl From<engine::Hint> for Event {
    fn from(hint: engine::Hint) -> Event {
        let engine::Hint { cell, value, reason, grounds, line, .. } = hint;
        Event::Hint { cell, value, reason, grounds: Some(grounds), line }
    }
}

fn change_to(model: &mut Model, difficulty: Difficulty) {
    let (setup, player) = (model.game().setup().clone(), Player::Computer(difficulty.level()));
    for mark in Mark::ALL {
        if setup.player(mark).is_computer() && *setup.player(mark) != player {
            model.announce(Event::PlayerChanged { mark, player: player.clone() });
        }
    }
    let win = setup.win();
    if let Ok(setup) = setup.with_board(difficulty.board_size(), win) {
        model.new_round_on(setup.rules());
    }
}

fn take_answer(model: &mut Model, question: Question, answer: &str) {
    let setup = model.game().setup();
    let answered = match crate::text::trim(answer) {
        "" => Ok(setup.clone().without_question(question)),
        answer => question.answer(setup, answer),
    };
    match answered {
        Ok(setup) if setup.rules() == model.rules() => model.load(model.game().reopened(setup)),
        Ok(setup) => {
            let game = model.game();
            model.load(Game::new(setup).with_guests(|mark| game.has_guest(mark)));
            model.begin(true);
        }
        Err(fault) => model.announce(Event::notice(&fault)),
    }
}
