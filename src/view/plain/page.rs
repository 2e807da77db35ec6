//! What the plain view prints, and in which order.

use std::io;

use super::grid::grid;
use crate::controller::{Context, Role};
use crate::model::{Cell, Event, Game, Notation, Reason, Score, Setup, Update};
use crate::view::words;

const RETRY: &str = "The inserted field is not valid. Try again:";
/// How much can pile up behind the stats before it is dropped.
const BACKLOG: usize = 64 * 1024;

/// Text that is yet to be printed.
///
/// The grid, the result and the prompt are only marked as due, and written when something must
/// follow them. So two undos print one grid, and "Press enter" appears only where it is true.
#[derive(Debug, Default)]
pub(super) struct Page {
    pub(super) notation: Notation,
    /// True while the stats hold the screen, and the game's text waits.
    pub(super) paused: bool,
    text: String,
    grid: Option<String>,
    result: Option<String>,
    prompt_shown: bool,
    retrying: bool,
    /// The line whose fate is awaited, and the cell if it was one. Others' mistakes are not shown.
    sent: Option<Option<Cell>>,
}

impl Page {
    pub(super) fn say(&mut self, line: &str) {
        self.write_grid();
        if let Some(result) = self.result.take() {
            self.text += &format!("{result}.\n");
        }
        self.text.extend([line, "\n"]);
        (self.prompt_shown, self.retrying) = (false, false);
    }

    /// Notes that a line went to the Controller as a move, or as no move at all.
    pub(super) fn expect_answer(&mut self, cell: Option<Cell>) {
        self.sent = Some(cell);
    }

    pub(super) fn show(&mut self, update: &Update) {
        let (game, setup) = (update.game(), update.game().setup());
        match *update.event() {
            Event::Snapshot => self.redraw(game),
            Event::RoundStarted { round, rules, .. } => {
                self.grid = None;
                self.say(&format!("Round {round}: {rules}"));
                self.redraw(game);
            }
            Event::MarkPlaced { mark, cell, .. } => {
                if self.sent.take() != Some(Some(cell)) {
                    self.say(&format!("{} plays {}.", setup.token(mark), self.name(cell, game)));
                }
                self.redraw(game);
                self.write_grid();
            }
            Event::MoveUndone { mark, cell, .. } => {
                self.grid = None;
                self.say(&format!("Took back {} at {}.", setup.token(mark), self.name(cell, game)));
                self.redraw(game);
            }
            Event::MoveRejected { reason, ref message, .. } => self.rejected(reason, message, game),
            Event::RoundWon { .. } | Event::RoundDrawn { .. } => {
                (self.result, self.prompt_shown) = (words::result(game), false);
            }
            Event::Hint { cell, value, ref reason, .. } => {
                self.say(&words::hint(&self.name(cell, game), value, reason, setup));
            }
            Event::GuestJoined { mark, .. } => self.say(&format!("{} joined.", setup.token(mark))),
            Event::GuestLeft { mark, .. } => self.say(&format!("{} left.", setup.token(mark))),
            Event::Notice { ref message, .. } => self.say(message),
            _ => {}
        }
    }

    /// Says what the game is waiting for, unless that is the last thing said.
    pub(super) fn prompt(&mut self, context: &Context<'_>) {
        if self.prompt_shown {
            return;
        }
        let game = context.game();
        let mark = game.board().to_move();
        let token = game.setup().token(mark);
        let prompt = match words::result(game) {
            _ if context.role() == Role::Watcher || game.has_ended() => return self.write_due(),
            Some(result) => format!("{result}. Press enter to start a new round"),
            None if game.is_seat_empty(mark) => {
                format!("Waiting for {token}, whose seat is empty: tictactoe join")
            }
            None if !context.is_our_move() => format!("Waiting for {token} to move."),
            None if self.retrying => RETRY.to_owned(),
            None if self.notation == Notation::Number => {
                let last = game.board().board_size().pow(2);
                format!("{token}: please enter the number of your square (1-{last}):")
            }
            None => format!("{token}: please enter the position of your mark (row:column):"),
        };
        self.result = None;
        self.write_grid();
        self.text.extend([&prompt, "\n"]);
        self.prompt_shown = true;
    }

    /// Prints the stats, and holds back the game's text until [`Page::resume`].
    pub(super) fn pause(&mut self, setup: &Setup, score: Score) -> io::Result<()> {
        self.flush()?;
        self.paused = true;
        words::print(
            &(words::stats(setup, score).join("\n") + "\nPress enter to return to the game\n"),
        )
    }

    pub(super) fn resume(&mut self, game: &Game) {
        // A move made in the meantime has brought its own grid.
        if self.text.is_empty() {
            self.grid = Some(grid(game, self.notation));
        }
        (self.paused, self.prompt_shown) = (false, false);
    }

    /// Prints what is ready.
    pub(super) fn flush(&mut self) -> io::Result<()> {
        if !self.paused && !self.text.is_empty() {
            words::print(&self.text)?;
        }
        if !self.paused || self.text.len() > BACKLOG {
            self.text.clear();
        }
        Ok(())
    }

    /// Writes what is due, for when no prompt will follow.
    pub(super) fn write_due(&mut self) {
        match self.result.take() {
            Some(result) => self.say(&format!("{result}.")),
            None => self.write_grid(),
        }
    }

    fn write_grid(&mut self) {
        self.text.extend(self.grid.take());
    }

    fn redraw(&mut self, game: &Game) {
        self.grid = Some(grid(game, self.notation));
        (self.prompt_shown, self.retrying) = (false, false);
    }

    fn rejected(&mut self, reason: Reason, message: &str, game: &Game) {
        let Some(sent) = self.sent.take() else { return };
        let message = match sent {
            Some(cell) => words::in_tokens(
                &message.replacen(&cell.to_string(), &self.name(cell, game), 1),
                game.setup(),
            ),
            None => message.to_owned(),
        };
        self.say(&message);
        self.retrying = reason != Reason::NotYourTurn;
    }

    fn name(&self, cell: Cell, game: &Game) -> String {
        match game.rules().index(cell) {
            Some(index) if self.notation == Notation::Number => format!("square {}", index + 1),
            _ => cell.to_string(),
        }
    }
}
