//! Which event can come next in a game.

use super::{
    Action, Board, Cell, Clock, Event, EventError, Game, MoveError, Outcome, Start, Termination,
};
use crate::bus::State;
use crate::label;

impl Game {
    /// Checks `event` and applies it, where there is nobody to tell.
    pub(crate) fn follow(&mut self, event: &Event) -> Result<(), EventError> {
        self.check(event).map(|()| self.apply(event))
    }

    #[inline]
    pub(crate) fn check_move(&self, cell: Cell) -> Result<(), MoveError> {
        self.check_action(self.action_at(cell))
    }

    #[inline]
    pub(crate) fn step_event(&self, action: Action, clock: Option<Clock>) -> Event {
        match action {
            Action::Place(cell) => {
                Event::MarkPlaced { mark: self.board().to_move(), cell, took: None, clock }
            }
            _ => Event::Decided { mark: self.turn().mark, action, clock },
        }
    }

    /// Takes the next step, where there is nobody to tell.
    pub(crate) fn take_step(&mut self, action: Action) -> Result<(), EventError> {
        self.follow(&self.step_event(action, None))
    }

    /// The result that stands on the board, if it has not been announced yet.
    pub(crate) fn due_result(&self) -> Option<Event> {
        let outcome = self.line.outcome().filter(|_| self.result.is_none())?;
        Some(self.result_event(outcome, Termination::Line))
    }

    /// Applies that result, where there is nobody to tell.
    pub(crate) fn conclude(&mut self) {
        if let Some(result) = self.due_result() {
            self.apply(&result);
        }
    }

    pub(crate) fn result_event(&self, outcome: Outcome, by: Termination) -> Event {
        let score = self.score_with(outcome, 1);
        match outcome {
            Outcome::Won(mark) => {
                Event::RoundWon { mark, line: self.line.winning_cells(), score, by, clock: None }
            }
            Outcome::Drawn => Event::RoundDrawn { score, by, clock: None },
        }
    }

    pub(super) fn check(&self, event: &Event) -> Result<(), EventError> {
        let to_move = self.board().to_move();
        let check_action = |action| self.check_action(action).map_err(|error| error.to_string());
        let checked = match *event {
            Event::RoundStarted { rules, mark, ref start, .. } => start.check(rules, mark),
            Event::MarkPlaced { mark, cell, .. } => {
                require(mark == to_move, || format!("it is {to_move}'s move"))
                    .and_then(|()| check_action(Action::Place(cell)))
            }
            Event::MoveUndone { mark, cell, .. } => {
                let is_last = self.moves().last() == Some(&cell) && mark != to_move;
                let is_last = is_last && !self.has_just_decided();
                require(is_last, || format!("{mark} at {cell} is not the last move"))
            }
            Event::Decided { mark, action, .. } => {
                let is_due = mark == self.turn().mark && !action.is_move();
                require(is_due, || format!("that is not {mark}'s to decide"))
                    .and(check_action(action))
            }
            Event::DecisionUndone { .. } => {
                require(self.has_just_decided(), || "the last step was no decision".into())
            }
            Event::Proposed { mark, what } => self.check_proposal(mark, what).map_err(String::from),
            Event::Declined { mark, what } => {
                require(self.proposal == Some((!mark, what)), || "that was not proposed".into())
            }
            Event::RoundWon { mark, by, .. } => self.check_result(event, Outcome::Won(mark), by),
            Event::RoundDrawn { by, .. } => self.check_result(event, Outcome::Drawn, by),
            Event::GuestJoined { name: Some(ref name), .. } => {
                label::name(name).map(drop).map_err(|error| error.to_string())
            }
            Event::GameEnded { score, .. } => {
                require(score == self.score, || "the final score does not match the rounds".into())
            }
            _ => Ok(()),
        };
        checked.map_err(EventError)
    }

    /// Only the board ends a round by a line, and nothing else ends one that the board has decided.
    fn check_result(&self, event: &Event, outcome: Outcome, by: Termination) -> Result<(), String> {
        let on_board = (by == Termination::Line).then_some(outcome);
        // Release 1.1 drew every stalemate, and its records keep their scores.
        let is_drawn = on_board == Some(Outcome::Drawn) && self.line.winning_cells().is_empty();
        let stands = self.line.outcome() == on_board || is_drawn && self.board().is_stuck();
        let mut untimed = event.clone();
        untimed.clock_mut().map(Option::take);
        let matches = self.result.is_none() && stands && untimed == self.result_event(outcome, by);
        require(matches, || "the result does not match the board and the score".into())
    }
}

impl Event {
    /// The event that starts a round from `start`, whose marks are set-up stones.
    pub(crate) fn round_from(start: &Board, round: u64, practice: bool) -> Event {
        let (rules, mark) = (start.rules(), start.to_move());
        Event::RoundStarted { round, rules, mark, practice, start: Start::of(start) }
    }
}

fn require(condition: bool, otherwise: impl FnOnce() -> String) -> Result<(), String> {
    if condition { Ok(()) } else { Err(otherwise()) }
}
