//! The view for pipes and screen readers.

mod grid;
mod page;
pub(super) mod speech;
mod word;

use std::collections::VecDeque;
use std::io::{self, IsTerminal};

use super::lines::{Lines, Typed};
use super::quick_keys::QuickKeys;
use super::words;
use crate::controller::{Command, Context, Handle, View};
use crate::model::{
    Event, Game, Mark, MoveError, Notation, Question, Reason, Role, Score, Setup, Update,
};
use crate::text::Line;
use page::Page;
use word::{HELP, Word};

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
        self.page.notation = Some(notation);
        self
    }

    /// Asks `questions` before the game, and greets the person if they have a name.
    /// Returns `setup` with the answers in it, or `None` if the person left.
    ///
    /// # Errors
    ///
    /// If standard input or output fails.
    pub fn ask(&mut self, mut setup: Setup, questions: &[Question]) -> io::Result<Option<Setup>> {
        if let Some(greeting) = words::greeting(&setup) {
            self.page.say(&greeting);
        }
        for &question in questions {
            let Some(answered) = self.ask_one(&setup, question)? else { return Ok(None) };
            setup = answered;
            if let Some(greeting) = words::greeting(&setup).filter(|_| question == Question::Name) {
                self.page.say(&greeting);
            }
        }
        Ok(Some(setup))
    }

    /// True if the person has asked to leave, which the end of input is not.
    pub(crate) fn has_quit(&self) -> bool {
        self.quit
    }

    fn ask_one(&mut self, setup: &Setup, question: Question) -> io::Result<Option<Setup>> {
        loop {
            if !self.page.paused {
                self.page.say(&question.prompt(setup));
                self.page.flush()?;
            }
            let Typed::Line(line) = self.input.next()? else {
                return Ok(None);
            };
            if self.page.paused && !is_urgent(&line) {
                self.page.paused = false;
                continue;
            }
            match (Word::of(&line), line) {
                (Some(Word::Command(Command::Quit)), _) => {
                    self.quit = true;
                    return Ok(None);
                }
                (Some(Word::Stats), _) => self.page.pause(setup, Score::default())?,
                (_, Err(too_long)) => self.page.say(&too_long.to_string()),
                (_, Ok(answer)) => match question.answer(setup, &answer) {
                    Ok(setup) => return Ok(Some(setup)),
                    Err(fault) => self.page.say(&fault),
                },
            }
        }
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

    fn act_on(&mut self, line: Line, game: &Game) -> io::Result<Option<Command>> {
        let (word, speech) = (Word::of(&line), self.page.speech(game));
        if self.page.paused && !is_urgent(&line) {
            self.page.resume(game);
            return Ok(None);
        }
        match word {
            Some(Word::Stats) => self.page.pause(game.setup(), game.score())?,
            Some(Word::Help) => self.page.say(HELP),
            Some(Word::Board) => self.page.print_grid(game),
            Some(Word::Row(label)) => self.page.say(&speech.lane(true, &label)),
            Some(Word::Column(label)) => self.page.say(&speech.lane(false, &label)),
            Some(Word::Last) => self.page.say(&speech.last()),
            Some(Word::Moves) => self.page.say(&speech.moves()),
            Some(Word::FreeSeat) => {
                let seat = Mark::ALL.into_iter().find(|&mark| game.has_guest(mark));
                return Ok(Some(Command::FreeSeat(seat.unwrap_or(Mark::X))));
            }
            Some(Word::Command(command)) => {
                self.page.has_asked = true;
                return Ok(Some(command));
            }
            None => return Ok(Some(self.read_move(line, game))),
        }
        Ok(None)
    }

    fn read_move(&mut self, line: Line, game: &Game) -> Command {
        let (is_over, notation) = (game.outcome().is_some(), self.page.speech(game).notation);
        if is_over && line.as_deref() == Ok("") {
            return Command::NewRound;
        }
        let command = match (line.map(|line| notation.parse(&line, game.rules())), is_over) {
            (Ok(Ok(cell)), _) => Command::Place(cell),
            (_, true) => Command::Reject(Reason::RoundOver, MoveError::RoundOver.to_string()),
            (Ok(Err(error)), _) => Command::Reject(error.reason(), error.to_string()),
            (Err(too_long), _) => Command::Reject(Reason::Unreadable, too_long.to_string()),
        };
        self.page.expect_answer(if let Command::Place(cell) = command { Some(cell) } else { None });
        command
    }
}

fn is_urgent(line: &Line) -> bool {
    matches!(Word::of(line), Some(Word::Stats | Word::Command(Command::Quit)))
}

impl View for PlainView {
    fn open(&mut self, handle: Handle) -> io::Result<()> {
        self.input.attach(handle);
        Ok(())
    }

    fn show(&mut self, update: &Update) -> io::Result<()> {
        self.page.show(update);
        if let Event::GameEnded { score, .. } = *update.event()
            && !self.quit
        {
            self.page.paused = false;
            self.page.speech(update.game()).match_result().inspect(|words| self.page.say(words));
            let stats = words::stats(update.game().setup(), score).join(", ");
            self.page.say(&format!("Game over. {stats}"));
        }
        Ok(())
    }

    fn poll(&mut self, context: &Context<'_>) -> io::Result<Option<Command>> {
        self.page.settle(context.is_busy());
        if context.role() == Role::Replay {
            return self.page.flush().map(|()| None);
        }
        if !context.is_busy() {
            self.page.prompt(context);
        }
        self.page.flush()?;
        let command = match self.next_input(context.is_busy())? {
            Some(Typed::Line(line)) => self.act_on(line, context.game())?,
            Some(Typed::End) if context.role() != Role::Watcher => Some(Command::Quit),
            Some(Typed::End) | None => None,
        };
        self.quit |= command == Some(Command::Quit);
        Ok(command)
    }

    fn close(&mut self) -> io::Result<()> {
        self.page.write_due();
        self.page.flush()
    }
}
