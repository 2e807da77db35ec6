//! A game that runs in this process: what each command does, and when the programs move.

mod opponents;
pub(super) mod permissions;
pub(super) mod seats;

use std::io;
use std::time::Instant;

pub use opponents::{Opponent, Opponents};

use super::job::{Job, Progress};
use super::{Command, Difficulty, Error, Handle, Next, Role, Source};
use crate::engine::{self, Budget};
use crate::model::{Cell, Event, Game, Mark, Model, Player};

/// When no person plays, a finished round stays up for this many moves' time.
const PACES_BETWEEN_ROUNDS: u32 = 4;

#[derive(Default)]
pub(super) struct Host {
    pub(super) opponents: Opponents,
    search: Option<Job<io::Result<Cell>>>,
    hint: Option<Job<Event>>,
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
        let moved = *self.moved.get_or_insert_with(|| {
            model.begin();
            Instant::now()
        });
        if model.game().outcome().is_some() && model.game().is_played_out() {
            model.end();
        }
        let game = model.game();
        if game.has_ended() {
            return Ok(Next::Never);
        } else if self.search.is_some() || self.hint.is_some() {
            return self.collect(model);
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

    fn obey(&mut self, model: &mut Model, command: Command, handle: &Handle) -> Result<(), Error> {
        if command == Command::Hint {
            return Ok(self.start_hint(model.game(), handle)?);
        }
        (self.search, self.hint) = (None, None);
        match command {
            Command::Place(cell) => _ = model.set(cell.i(), cell.j()),
            Command::NewRound => model.new_round(),
            Command::Undo => model.undo_to(permissions::undo_target(model.game()).unwrap_or(0)),
            Command::Retry(moves) => model.undo_to(moves),
            Command::Redo => {
                model.redo();
                if !Role::Host.plays(model.game(), model.to_move()) {
                    model.redo();
                }
            }
            Command::Difficulty(difficulty) => change_to(model, difficulty),
            _ => {}
        }
        Ok(())
    }

    fn stop(&mut self, model: &mut Model) {
        (self.search, self.hint) = (None, None);
        model.end();
    }
}

impl Host {
    fn start_hint(&mut self, game: &Game, handle: &Handle) -> io::Result<()> {
        let board = game.board().clone();
        let job = Job::start(Budget::new(self.opponents.think), handle, move |budget, tell| {
            if let Some(hint) = engine::hint(&board, budget) {
                tell(Event::Hint { cell: hint.cell, value: hint.value, reason: hint.reason });
            }
        })?;
        self.hint = Some(job);
        Ok(())
    }

    /// Acts on a job's answer, if it is in.
    fn collect(&mut self, model: &mut Model) -> Result<Next, Error> {
        let found = self.search.as_ref().map(Job::progress).transpose()?;
        match (found, self.hint.as_ref().map(Job::progress).transpose()?) {
            (Some(Progress::Answer(chosen)), _) => {
                let mark = model.to_move();
                let played = chosen.and_then(|cell| {
                    model.set(cell.i(), cell.j()).map_err(|error| {
                        io::Error::other(format!("it chose the illegal move {cell}: {error}"))
                    })
                });
                played.map_err(|cause| Error::Opponent { mark, cause })?;
                (self.search, self.moved) = (None, Some(Instant::now()));
            }
            (_, Some(Progress::Answer(hint))) => model.announce(hint),
            (_, Some(Progress::Done)) => self.hint = None,
            _ => return Ok(Next::WhenWoken),
        }
        Ok(Next::Now)
    }
}

fn change_to(model: &mut Model, difficulty: Difficulty) {
    let player = Player::Computer(difficulty.level());
    for mark in Mark::ALL {
        let old = model.game().setup().player(mark);
        if matches!(old, Player::Computer(_)) && *old != player {
            model.announce(Event::PlayerChanged { mark, player: player.clone() });
        }
    }
    match model.game().setup().win().on(difficulty.board_size()) {
        Ok(rules) => model.new_round_on(rules),
        Err(error) => model.announce(Event::notice(&error.to_string())),
    }
}
