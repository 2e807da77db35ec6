//! What the plain view prints, and in which order.

use std::io;

use super::grid::grid;
use super::speech::Speech;
use crate::controller::Context;
use crate::model::{Cell, Event, Game, Notation, Reason, Role, Score, Setup, Update, Verdict};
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
    /// In place of the game's own.
    pub(super) notation: Option<Notation>,
    /// True if each move is said, and the grid is printed only when it is asked for.
    pub(super) no_grid: bool,
    /// True while the engine works for this view. What it finds for others is not shown.
    pub(super) has_asked: bool,
    verdicts: Vec<Verdict>,
    /// True while the moves that a practice round starts after are being made.
    is_setting_up: bool,
    names: Option<String>,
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

    pub(super) fn speech<'a>(&self, game: &'a Game) -> Speech<'a> {
        Speech { game, notation: self.notation.unwrap_or(game.setup().notation()) }
    }

    pub(super) fn show(&mut self, update: &Update) {
        let (game, event) = (update.game(), update.event());
        let speech = self.speech(game);
        match *event {
            Event::Snapshot => self.take_up(speech, update.role()),
            Event::RoundStarted { round, rules, practice, .. } => {
                self.grid = None;
                self.say(&format!(
                    "Round {round}: {rules}{}",
                    if practice { ", practice" } else { "" }
                ));
                self.is_setting_up = practice && update.role() != Some(Role::Replay);
                self.redraw(game);
            }
            Event::MarkPlaced { .. } if self.is_setting_up => self.redraw(game),
            Event::MarkPlaced { mark, cell, took, .. } => {
                if self.sent.take() != Some(Some(cell)) || self.no_grid {
                    let time = took.map(|time| format!(" ({:.1} s)", time.as_secs_f64()));
                    let (token, cell) = (speech.token(mark), speech.cell(cell));
                    self.say(&format!("{token} plays {cell}.{}", time.unwrap_or_default()));
                }
                self.redraw(game);
                self.write_grid();
            }
            Event::MoveUndone { mark, cell, .. } => {
                self.grid = None;
                self.say(&format!("Took back {}.", speech.mark_at(mark, cell)));
                self.redraw(game);
            }
            Event::MoveRejected { reason, .. } => {
                if self.sent.take().is_some() {
                    self.say(&words::rejection(update, |cell| speech.cell(cell)));
                    self.retrying = reason != Reason::NotYourTurn;
                }
            }
            Event::RoundWon { .. } | Event::RoundDrawn { .. } => {
                (self.result, self.prompt_shown) = (speech.result(), false);
            }
            Event::Review { ref verdict, .. } if self.has_asked => {
                self.verdicts.retain(|earlier| earlier.number < verdict.number);
                self.verdicts.push((**verdict).clone());
                if verdict.number == game.moves().len() {
                    self.say(&speech.review(&self.verdicts));
                }
            }
            _ => self.sentence(event, speech).into_iter().for_each(|words| self.say(&words)),
        }
    }

    /// What there is to say of an event that leaves the grid as it is.
    fn sentence(&self, event: &Event, speech: Speech<'_>) -> Option<String> {
        let setup = speech.game.setup();
        Some(match *event {
            Event::Hint { ref line, .. } => {
                let line = (line.len() > 1).then(|| format!("\nThe line: {}", speech.cells(line)));
                words::hint(event, setup, |cell| speech.cell(cell))? + &line.unwrap_or_default()
            }
            Event::Analysis { ref analysis, .. } if self.has_asked => speech.analysis(analysis),
            Event::Threats { ref threats, .. } if self.has_asked => speech.threats(threats),
            Event::Puzzle { ref state, .. } => speech.puzzle(state)?,
            Event::GuestJoined { mark, name: Some(ref name), .. } => {
                format!("{name} joined as {}.", setup.token(mark))
            }
            Event::GuestJoined { mark, .. } => format!("{} joined.", setup.token(mark)),
            Event::GuestLeft { mark, .. } => format!("{} left.", setup.token(mark)),
            Event::Notice { ref message, .. } => message.clone(),
            _ => return None,
        })
    }

    /// Shows a game afresh. A replay says itself who played.
    fn take_up(&mut self, speech: Speech<'_>, role: Option<Role>) {
        let names = speech.names().filter(|_| role != Some(Role::Replay));
        self.grid = None;
        if std::mem::replace(&mut self.names, names.clone()) != names {
            names.iter().for_each(|names| self.say(names));
        }
        if self.no_grid && !speech.game.moves().is_empty() {
            self.say(&speech.last());
        }
        self.redraw(speech.game);
    }

    /// Says what the game is waiting for, unless that is the last thing said.
    pub(super) fn prompt(&mut self, context: &Context<'_>) {
        if self.prompt_shown {
            return;
        } else if context.role() == Role::Watcher || context.game().has_ended() {
            return self.write_due();
        }
        let prompt = self.awaited(context);
        let forbidden = self.speech(context.game()).forbidden().filter(|_| context.is_our_move());
        let unsaved = context.is_unsaved().then(|| "The game is not saved.".to_owned());
        self.result = None;
        self.write_grid();
        let lines = forbidden.filter(|_| !self.retrying).into_iter().chain(unsaved).chain([prompt]);
        self.text.extend(lines.map(|line| line + "\n"));
        self.prompt_shown = true;
    }

    fn awaited(&self, context: &Context<'_>) -> String {
        let (game, speech) = (context.game(), self.speech(context.game()));
        let (mark, size) = (game.board().to_move(), game.board().board_size());
        let token = speech.token(mark);
        if let Some(result) = speech.result() {
            format!("{result}. Press enter to start a new round")
        } else if game.is_seat_empty(mark) {
            format!("Waiting for {token}, whose seat is empty: tictactoe join")
        } else if !context.is_our_move() {
            format!("Waiting for {token} to move.")
        } else if self.retrying {
            RETRY.to_owned()
        } else if speech.notation == Notation::Number {
            format!("{token}: please enter the number of your square (1-{}):", size * size)
        } else if speech.notation == Notation::Gomoku {
            let centre = speech.cell(game.rules().middle());
            format!("{token}: please enter the position of your mark (such as {centre}):")
        } else {
            format!("{token}: please enter the position of your mark (row:column):")
        }
    }

    /// Notes that every event so far has been shown.
    pub(super) fn settle(&mut self, is_busy: bool) {
        self.is_setting_up = false;
        self.has_asked &= is_busy;
        self.sent.take_if(|_| !is_busy);
    }

    pub(super) fn print_grid(&mut self, game: &Game) {
        self.grid = None;
        self.say(grid(game, self.speech(game).notation).trim_end());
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
            self.grid = self.grid_of(game);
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

    fn grid_of(&self, game: &Game) -> Option<String> {
        (!self.no_grid).then(|| grid(game, self.speech(game).notation))
    }

    fn redraw(&mut self, game: &Game) {
        self.grid = self.grid_of(game);
        (self.prompt_shown, self.retrying) = (false, false);
    }
}
