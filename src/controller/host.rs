//! A game that runs in this process: who may do what, and when the programs move.

use std::io;
use std::time::Instant;

use super::task::Task;
use super::{
    Command, Difficulty, Error, GuestAnswer, GuestRequest, Handle, Next, Opponents, Role, Source,
};
use crate::engine::{self, Budget, Hint};
use crate::model::{Cell, Event, Game, Mark, Model, Player, Reason};

/// When no person plays, a finished round stays up for this many moves' time.
const PACES_BETWEEN_ROUNDS: u32 = 4;

pub(crate) struct Host {
    opponents: Opponents,
    search: Option<Search>,
    /// When a program last moved; `None` before the game has begun.
    moved: Option<Instant>,
}

enum Search {
    Move(Task<io::Result<Cell>>),
    HintWanted,
    Hint(Task<Option<Hint>>),
}

/// Done, or the event to answer with in place of a change.
type Verdict = Result<(), Event>;

impl Source for Host {
    fn role(&self) -> Role {
        Role::Host
    }

    fn is_busy(&self, model: &Model) -> bool {
        self.search.is_some() || goes_on_by_itself(model.game())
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
        } else if self.search.is_some() {
            return self.collect(model, handle);
        } else if !goes_on_by_itself(game) {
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
            self.search = Some(Search::Move(self.opponents.ask(game, handle)?));
            model.publish(Event::Thinking { mark: model.to_move() });
        }
        Ok(Next::Now)
    }

    fn obey(&mut self, model: &mut Model, command: Command) -> Result<(), Error> {
        let verdict = match command {
            Command::Snapshot => Err(Event::Snapshot),
            Command::Reject(reason, message) => Err(Event::rejected(reason, &message)),
            Command::Warn(message) => Err(Event::warning(&message)),
            Command::Playback(_) | Command::Quit => Err(Event::notice("this is not a replay")),
            _ if model.game().has_ended() => Err(Event::notice("the game is over")),
            Command::Place(cell) => self.place(model, cell),
            Command::NewRound => {
                self.search = None;
                model.new_round();
                Ok(())
            }
            Command::Undo => self.undo(model),
            Command::Redo => self.redo(model),
            Command::Retry(moves) => self.rewind(model, moves),
            Command::Hint => self.hint(model.game()),
            Command::Difficulty(difficulty) => self.change_to(model, difficulty),
        };
        if let Err(answer) = verdict {
            model.publish(answer);
        }
        Ok(())
    }

    fn answer(&mut self, model: &mut Model, request: GuestRequest) -> GuestAnswer {
        let game = model.game();
        match request {
            _ if game.has_ended() => Err(Event::notice("the game is over")),
            GuestRequest::Join(wish) => {
                let fits =
                    |&mark: &Mark| game.is_seat_empty(mark) && wish.is_none_or(|w| w == mark);
                let mark = Mark::ALL.into_iter().find(fits).ok_or_else(|| no_seat(game))?;
                model.publish(Event::GuestJoined { mark });
                Ok(mark)
            }
            GuestRequest::Leave(mark) => {
                model.publish(Event::GuestLeft { mark });
                Ok(mark)
            }
            GuestRequest::Place(mark, cell) => {
                check_turn(game, game.board().to_move() == mark)?;
                // Checked here and not by `set`, so that only the guest hears of a mistake.
                game.check_move(cell)
                    .and_then(|()| model.set(cell.i(), cell.j()))
                    .map(|()| mark)
                    .map_err(Event::refusal)
            }
            GuestRequest::NewRound(mark) if game.outcome().is_some() => {
                model.new_round();
                Ok(mark)
            }
            GuestRequest::NewRound(_) => Err(Event::notice("only the host can abandon a round")),
        }
    }

    fn stop(&mut self, model: &mut Model) {
        self.search = None;
        model.end();
    }
}

impl Host {
    pub(crate) fn new(opponents: Opponents) -> Host {
        Host { opponents, search: None, moved: None }
    }

    /// Acts on the search's answer, if it is in.
    fn collect(&mut self, model: &mut Model, handle: &Handle) -> Result<Next, Error> {
        match &self.search {
            Some(Search::Move(task)) => {
                let Some(answer) = task.answer()? else { return Ok(Next::WhenWoken) };
                let mark = model.to_move();
                let played = answer.and_then(|cell| {
                    model.set(cell.i(), cell.j()).map_err(|error| {
                        io::Error::other(format!("it chose the illegal move {cell}: {error}"))
                    })
                });
                played.map_err(|cause| Error::Opponent { mark, cause })?;
                self.moved = Some(Instant::now());
            }
            Some(Search::Hint(task)) => {
                let Some(answer) = task.answer()? else { return Ok(Next::WhenWoken) };
                if let Some(Hint { cell, value, reason, .. }) = answer {
                    model.publish(Event::Hint { cell, value, reason });
                }
            }
            Some(Search::HintWanted) | None => {
                let (board, budget) =
                    (model.game().board().clone(), Budget::new(self.opponents.think));
                let task = Task::spawn(budget, handle, move |budget| engine::hint(&board, budget))?;
                self.search = Some(Search::Hint(task));
                return Ok(Next::WhenWoken);
            }
        }
        self.search = None;
        Ok(Next::Now)
    }

    fn place(&mut self, model: &mut Model, cell: Cell) -> Verdict {
        check_turn(model.game(), is_human(model.game(), model.to_move()))?;
        // The Model announces a refusal itself.
        if model.set(cell.i(), cell.j()).is_ok() {
            self.search = None;
        }
        Ok(())
    }

    fn undo(&mut self, model: &mut Model) -> Verdict {
        let game = model.game();
        check_alone(game, "undo is")?;
        let last_mover = !game.board().to_move();
        let back = if is_human(game, last_mover) { 1 } else { 2 };
        match game.moves().len().checked_sub(back).filter(|_| game.setup().has_person()) {
            Some(moves) => self.rewind(model, moves),
            None => Err(Event::notice("nothing to undo")),
        }
    }

    fn rewind(&mut self, model: &mut Model, moves: usize) -> Verdict {
        check_alone(model.game(), "undo is")?;
        self.search = None;
        model.undo_to(moves);
        Ok(())
    }

    fn redo(&mut self, model: &mut Model) -> Verdict {
        check_alone(model.game(), "redo is")?;
        model.redo().ok_or_else(|| Event::notice("nothing to redo"))?;
        self.search = None;
        if !is_human(model.game(), model.to_move()) {
            model.redo();
        }
        Ok(())
    }

    fn hint(&mut self, game: &Game) -> Verdict {
        check_alone(game, "hints are")?;
        if game.outcome().is_some() || !is_human(game, game.board().to_move()) {
            return Err(Event::notice("hints are for a person who is to move"));
        }
        self.search.get_or_insert(Search::HintWanted);
        Ok(())
    }

    fn change_to(&mut self, model: &mut Model, difficulty: Difficulty) -> Verdict {
        let setup = model.game().setup().clone();
        let is_computer = |&mark: &Mark| matches!(setup.player(mark), Player::Computer(_));
        if !Mark::ALL.iter().any(is_computer) {
            return Err(Event::notice("easy and hard are for games against the computer"));
        }
        let rules = setup.win().on(difficulty.board_size());
        let rules = rules.map_err(|error| Event::notice(&error.to_string()))?;
        self.search = None;
        let player = Player::Computer(difficulty.level());
        for mark in Mark::ALL.into_iter().filter(is_computer) {
            if *setup.player(mark) != player {
                model.publish(Event::PlayerChanged { mark, player: player.clone() });
            }
        }
        model.new_round_on(rules);
        Ok(())
    }
}

/// True if the next step is a program's move, or a new round that no person is there to start.
pub(crate) fn goes_on_by_itself(game: &Game) -> bool {
    match game.outcome() {
        _ if game.has_ended() => false,
        Some(_) => !game.setup().has_person() || game.is_played_out(),
        None => !game.setup().player(game.board().to_move()).is_person(),
    }
}

fn is_human(game: &Game, mark: Mark) -> bool {
    *game.setup().player(mark) == Player::Human
}

/// A finished round is nobody's turn, and the Model says so.
fn check_turn(game: &Game, may_move: bool) -> Verdict {
    if may_move || game.outcome().is_some() {
        return Ok(());
    }
    Err(Event::rejected(Reason::NotYourTurn, &format!("it is {}'s turn", game.board().to_move())))
}

/// Refuses what would be unfair to a guest.
fn check_alone(game: &Game, what_is: &str) -> Verdict {
    if game.setup().has_remote() {
        return Err(Event::notice(&format!("{what_is} off in a game with a guest")));
    }
    Ok(())
}

fn no_seat(game: &Game) -> Event {
    Event::notice(if game.setup().has_remote() {
        "that seat is taken; you can still follow with: tictactoe watch"
    } else {
        "this game has no remote seat; the host gives one with --x remote"
    })
}
