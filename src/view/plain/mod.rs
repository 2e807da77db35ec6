//! The view for pipes and screen readers.

mod grid;
mod page;
mod word;

use std::collections::VecDeque;
use std::io::{self, IsTerminal};

use super::feed::{Feed, Typed};
use super::{Question, words};
use crate::text::Line;
use crate::{
    Command, Context, Event, Game, Handle, Notation, Reason, Role, Score, Setup, Update, View,
};
use page::Page;
use word::{HELP, Word};

/// How many lines a person can type ahead while the computer thinks.
const TYPE_AHEAD: usize = 32;

/// Prints the game as lines of text with no escape codes, and reads typed lines.
#[derive(Debug, Default)]
pub struct PlainView {
    page: Page,
    input: Option<Feed<Typed>>,
    handle: Option<Handle>,
    typed_ahead: VecDeque<Line>,
    at_terminal: bool,
    quit: bool,
}

impl PlainView {
    /// A view on standard input and output.
    pub fn new() -> PlainView {
        PlainView { at_terminal: io::stdin().is_terminal(), ..PlainView::default() }
    }

    /// Sets how cells are labelled and accepted.
    #[must_use]
    pub fn notation(mut self, notation: Notation) -> PlainView {
        self.page.notation = notation;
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

    fn ask_one(&mut self, setup: &Setup, question: Question) -> io::Result<Option<Setup>> {
        loop {
            if !self.page.paused {
                self.page.say(&question.prompt(setup));
                self.page.flush()?;
            }
            let Some(line) = Feed::lines(&mut self.input)?.next().transpose()?.flatten() else {
                return Ok(None);
            };
            match (line.as_deref().ok().and_then(Word::parse), line) {
                (Some(Word::Command(Command::Quit)), _) => return Ok(None),
                (Some(Word::Stats), _) => self.page.pause(setup, Score::default())?,
                _ if self.page.paused => self.page.paused = false,
                (_, Err(too_long)) => self.page.say(&too_long.to_string()),
                (_, Ok(answer)) => match question.answer(setup, &answer) {
                    Ok(setup) => return Ok(Some(setup)),
                    Err(fault) => self.page.say(&fault),
                },
            }
        }
    }

    /// The next line to act on now; `Some(None)` at the end of input.
    ///
    /// While the game is busy a pipe waits, so that its lines stay in order. At a terminal,
    /// stats and exit jump the queue.
    fn next_line(&mut self, busy: bool) -> io::Result<Option<Option<Line>>> {
        let input = Feed::lines(&mut self.input)?;
        self.handle.iter().for_each(|handle| input.attach(handle));
        if !busy
            && !self.page.paused
            && let Some(line) = self.typed_ahead.pop_front()
        {
            self.handle.iter().for_each(Handle::wake);
            return Ok(Some(Some(line)));
        }
        if busy && !(self.at_terminal && self.typed_ahead.len() < TYPE_AHEAD) {
            return Ok(None);
        }
        let is_urgent = |line: &Line| {
            let word = line.as_deref().ok().and_then(Word::parse);
            matches!(word, Some(Word::Stats | Word::Command(Command::Quit)))
        };
        Ok(match input.try_next().transpose()? {
            Some(Some(line)) if busy && !self.page.paused && !is_urgent(&line) => {
                self.typed_ahead.push_back(line);
                None
            }
            typed => typed,
        })
    }

    fn act_on(&mut self, line: Line, game: &Game) -> io::Result<Option<Command>> {
        match line.as_deref().ok().and_then(Word::parse) {
            Some(Word::Command(Command::Quit)) => return Ok(Some(Command::Quit)),
            Some(Word::Stats) => self.page.pause(game.setup(), game.score())?,
            _ if self.page.paused => self.page.resume(game),
            Some(Word::Help) => self.page.say(HELP),
            Some(Word::Command(command)) => return Ok(Some(command)),
            None => return Ok(Some(self.read_move(line, game))),
        }
        Ok(None)
    }

    fn read_move(&mut self, line: Line, game: &Game) -> Command {
        let is_over = game.outcome().is_some();
        let command = match line.as_deref().map(|line| self.page.notation.parse(line, game.rules()))
        {
            _ if is_over && line.as_deref() == Ok("") => return Command::NewRound,
            Ok(Ok(cell)) => Command::Place(cell),
            _ if is_over => {
                Command::Reject(Reason::RoundOver, crate::MoveError::RoundOver.to_string())
            }
            Ok(Err(error)) => Command::Reject(error.reason(), error.to_string()),
            Err(too_long) => Command::Reject(Reason::Unreadable, too_long.to_string()),
        };
        self.page.expect_answer(if let Command::Place(cell) = command { Some(cell) } else { None });
        command
    }
}

impl View for PlainView {
    fn open(&mut self, handle: Handle) -> io::Result<()> {
        self.handle = Some(handle);
        Ok(())
    }

    fn show(&mut self, update: &Update) -> io::Result<()> {
        self.page.show(update);
        if let Event::GameEnded { score, .. } = *update.event()
            && !self.quit
        {
            self.page.paused = false;
            let stats = words::stats(update.game().setup(), score).join(", ");
            self.page.say(&format!("Game over. {stats}"));
        }
        Ok(())
    }

    fn poll(&mut self, context: &Context<'_>) -> io::Result<Option<Command>> {
        let role = context.role();
        if !context.is_busy() && role != Role::Replay {
            self.page.prompt(context);
        }
        self.page.flush()?;
        let command =
            match if role == Role::Replay { None } else { self.next_line(context.is_busy())? } {
                Some(Some(line)) => self.act_on(line, context.game())?,
                Some(None) if role != Role::Watcher => Some(Command::Quit),
                Some(None) | None => None,
            };
        self.quit |= command == Some(Command::Quit);
        Ok(command)
    }

    fn close(&mut self) -> io::Result<()> {
        self.page.write_due();
        self.page.flush()
    }
}
