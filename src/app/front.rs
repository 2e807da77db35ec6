//! The view that the person sees, and running a Controller behind it.

use std::env;
use std::io::{self, IsTerminal};

use anyhow::Result;

use super::args::{ViewArgs, ViewKind};
use super::{logging, shutdown, tell, usage};
use crate::controller::{Controller, Error, View};
use crate::model::{Event, Setup, Update};
use crate::view::{JsonView, LogView, PlainView, Question, TerminalView};

pub enum Front {
    Terminal(Box<TerminalView>),
    Plain(Box<PlainView>),
    Json(JsonView),
}

/// Repeats warnings on standard error: at once, or when the full screen has gone.
struct Warnings {
    held: Option<Vec<String>>,
}

/// True when a person is at both ends.
pub fn at_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

impl Front {
    /// Picks the view, and starts the log where it will not get in its way.
    pub fn open(args: &ViewArgs) -> Result<Front> {
        let can_fill_screen =
            at_terminal() && env::var_os("TERM").is_none_or(|term| term != "dumb");
        let kind =
            args.view.unwrap_or(if can_fill_screen { ViewKind::Terminal } else { ViewKind::Plain });
        if kind == ViewKind::Terminal && !at_terminal() {
            return Err(usage(
                "--view terminal needs a terminal for input and output; try --view plain",
            ));
        }
        logging::start(args.log_file.as_deref(), kind == ViewKind::Terminal)?;
        Ok(match kind {
            ViewKind::Terminal if args.ascii => {
                Front::Terminal(TerminalView::new()?.ascii().into())
            }
            ViewKind::Terminal => Front::Terminal(TerminalView::new()?.into()),
            ViewKind::Plain => {
                Front::Plain(PlainView::new().notation(args.notation.unwrap_or_default()).into())
            }
            ViewKind::Json => Front::Json(JsonView::new()),
        })
    }

    pub fn is_full_screen(&self) -> bool {
        matches!(self, Front::Terminal(_))
    }

    /// `None` if the person left. A program is asked nothing, and gets the defaults.
    pub fn ask(&mut self, setup: Setup, questions: &[Question]) -> io::Result<Option<Setup>> {
        match self {
            Front::Terminal(view) => view.ask(setup, questions),
            Front::Plain(view) => view.ask(setup, questions),
            Front::Json(_) => Ok(Some(setup)),
        }
    }

    /// Runs the game to its end, with this view added last.
    pub fn run(self, controller: Controller) -> Result<(), Error> {
        shutdown::quit_through(controller.handle());
        let warnings = Warnings { held: self.is_full_screen().then(Vec::new) };
        let controller = controller.view(LogView::new()).view(warnings);
        let controller = match self {
            Front::Terminal(view) => controller.view(*view),
            Front::Plain(view) => controller.view(*view),
            Front::Json(view) => controller.view(view),
        };
        controller.run().map(drop)
    }
}

impl View for Warnings {
    fn show(&mut self, update: &Update) -> io::Result<()> {
        const MOST_HELD: usize = 8;
        if let Event::Warning { message, .. } = update.event() {
            match &mut self.held {
                Some(held) if held.len() < MOST_HELD => held.push(message.clone()),
                Some(_) => {}
                None => tell(&format!("warning: {message}")),
            }
        }
        Ok(())
    }

    fn close(&mut self) -> io::Result<()> {
        self.held.iter().flatten().for_each(|message| tell(&format!("warning: {message}")));
        Ok(())
    }
}
