//! The view for pipes and screen readers.

mod grid;
mod page;
mod speech;
mod word;

use std::collections::VecDeque;
use std::io::{self, IsTerminal};

use super::lines::{Lines, Typed};
use super::quick_keys::QuickKeys;
use crate::controller::{Context, Handle, View};
use crate::model::{Ask, Event, Game, Mark, MoveError, Notation, Question, Reason};
use crate::protocol::{Command, Role, Update};
use crate::text::Line;
use crate::words::{EXIT, stats};
use page::Page;

/// How many lines a person can type ahead while the computer thinks.
const TYPE_AHEAD: usize = 32;

/// Prints the game as lines of text with no escape codes, and reads typed lines.
#[derive(Debug, Default)]
pub struct PlainView {
    page: Page,
    input: Lines,
    typed_ahead: VecDeque<Line>,
    at_terminal: bool,
    quit: bool,
    /// True if the last command was an exit that would have lost moves.
    has_asked: bool,
}

impl PlainView {
    /// A view on standard input and output.
    pub fn new() -> PlainView {
        PlainView { at_terminal: io::stdin().is_terminal(), ..PlainView::default() }
    }

    /// Says each move, and prints the grid only when it is asked for.
    #[must_use]
    pub fn no_grid(mut self) -> PlainView {
        self.page.no_grid = true;
        self
    }

    /// At a terminal, has `p` and `e` on an empty line act at once, with no Enter.
    #[must_use]
    pub fn quick_keys(mut self) -> PlainView {
        self.input.quick_keys = QuickKeys::new();
        self
    }

    /// Sets how cells are labelled and accepted, in place of the game's own notation.
    #[must_use]
    pub fn notation(mut self, notation: Notation) -> PlainView {
        self.page.style = self.page.style.with_notation(Some(notation));
        self
    }

    /// The next input to act on now.
    ///
    /// While the game is busy a pipe waits, so that its lines stay in order. At a terminal,
    /// stats and exit jump the queue.
    fn next_input(&mut self, busy: bool) -> io::Result<Option<Typed>> {
        if !busy
            && !self.page.paused
            && let Some(line) = self.typed_ahead.pop_front()
        {
            self.input.wake();
            return Ok(Some(Typed::Line(line)));
        }
        if busy && !(self.at_terminal && self.typed_ahead.len() < TYPE_AHEAD) {
            return Ok(None);
        }
        Ok(match self.input.try_next()? {
            Some(Typed::Line(line)) if busy && !self.page.paused && !is_urgent(&line) => {
                self.typed_ahead.push_back(line);
                None
            }
            typed => typed,
        })
    }

    fn act_on(&mut self, line: Line, context: &Context<'_>) -> io::Result<Option<Command>> {
        let (game, names) = (context.game(), self.page.style.names(context.game()));
        if self.page.paused && !is_urgent(&line) {
            self.page.resume(game);
            return Ok(None);
        } else if let Some(question) = self.page.question.filter(|_| !is_urgent(&line)) {
            return Ok(self.answer(question, line, game));
        }
        let typed = line.as_deref().unwrap_or_default();
        if let Some(command) = word::command(typed, context.role()) {
            return Ok(Some(command));
        }
        let said = match word::split(&typed.to_ascii_lowercase()) {
            ("p" | "stats", "") => return self.page.pause(game).map(|()| None),
            ("help" | "?", "") => word::HELP.into(),
            (word, _) if word::NUMBERED.contains(&word) => word::HELP.into(),
            ("board", "") => self.page.take_grid(game),
            ("row", label) => speech::lane(names, true, label),
            ("column" | "col", label) => speech::lane(names, false, label),
            ("last", "") => speech::last(names),
            ("moves", "") => speech::moves(names),
            ("clock" | "time", "") => {
                speech::clocks(names).unwrap_or("This round has no clock.".into())
            }
            ("free", "") => {
                let mark = context.seat_to_free().unwrap_or(Mark::X);
                return Ok(Some(Command::FreeSeat { mark }));
            }
            _ => return Ok(Some(self.read_move(line, game))),
        };
        self.page.say(&said);
        Ok(None)
    }

    /// An empty line would take the default, where a person has more likely slipped.
    fn answer(&mut self, question: Question, line: Line, game: &Game) -> Option<Command> {
        let answer = line.map_err(|too_long| too_long.to_string());
        match answer.and_then(|answer| question.answer(game.setup(), &answer).and(Ok(answer))) {
            Ok(answer) => return Some(Command::Answer(question, answer)),
            Err(fault) => self.page.say(&fault),
        }
        None
    }

    fn read_move(&mut self, line: Line, game: &Game) -> Command {
        let is_over = game.outcome().is_some();
        if is_over && line.as_deref() == Ok("") {
            return Command::NewRound;
        } else if let (Ask::Declare { .. }, Ok(Ok(count))) =
            (game.turn().ask, line.as_deref().map(str::parse))
        {
            return Command::Declare(count);
        }
        let notation = self.page.style.names(game).notation();
        let command = match (line.map(|line| notation.parse(&line, game.rules())), is_over) {
            (Ok(Ok(cell)), _) => Command::Place(cell),
            (_, true) => Command::Reject(Reason::RoundOver, MoveError::RoundOver.to_string()),
            (Ok(Err(error)), _) => Command::Reject(error.reason(), error.to_string()),
            (Err(too_long), _) => Command::Reject(Reason::Unreadable, too_long.to_string()),
        };
        self.page.typed = if let Command::Place(cell) = command { Some(cell) } else { None };
        command
    }
}

fn is_urgent(line: &Line) -> bool {
    let typed = line.as_deref().unwrap_or_default();
    ["p", "stats"].iter().chain(&EXIT).any(|word| typed.eq_ignore_ascii_case(word))
}

impl View for PlainView {
    fn open(&mut self, handle: Handle) -> io::Result<()> {
        self.input.handle = Some(handle);
        Ok(())
    }

    fn show(&mut self, update: &Update) -> io::Result<()> {
        self.page.show(update);
        if let Event::GameEnded { score, .. } = *update.event()
            && !self.quit
            && update.role() != Some(Role::Study)
        {
            self.page.paused = false;
            let game = update.game();
            if game.setup().best_of().is_some() && game.is_played_out() {
                self.page.say(&format!("{}.", self.page.style.names(game).match_result()));
            }
            let stats = stats(game.setup(), score).join(", ");
            self.page.say(&format!("Game over. {stats}"));
        }
        Ok(())
    }

    fn poll(&mut self, context: &Context<'_>) -> io::Result<Option<Command>> {
        self.page.is_setting_up = false;
        if context.role() == Role::Replay {
            return self.page.flush().map(|()| None);
        }
        if !context.is_busy() {
            self.page.prompt(context);
        }
        self.page.flush()?;
        let command = match self.next_input(context.is_busy())? {
            Some(Typed::Line(line)) => self.act_on(line, context)?,
            Some(Typed::End) if context.role() != Role::Watcher => {
                // A terminal can be read again after Ctrl-D, in case the exit is put off.
                self.input.feed = None;
                Some(Command::Quit)
            }
            Some(Typed::End) | None => None,
        };
        if command.is_some() {
            let is_risky =
                command == Some(Command::Quit) && self.at_terminal && context.is_unsaved();
            let has_asked = std::mem::replace(&mut self.has_asked, is_risky);
            if is_risky && !has_asked {
                self.page.say("The last moves are not saved. Exit again to lose them.");
                self.input.wake();
                return self.page.flush().map(|()| None);
            }
        }
        self.quit |= command == Some(Command::Quit);
        Ok(command)
    }

    fn close(&mut self) -> io::Result<()> {
        self.page.write_due();
        self.page.flush()
    }
}
