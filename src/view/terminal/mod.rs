//! The full-screen view.

mod ask;
mod device;
mod draw;
mod field;
mod keys;
mod menu;
mod review;
mod ui;

use std::io::{self, IsTerminal};

pub use menu::MenuChoice;

use super::Question;
use crate::{Command, Context, Handle, Setup, Update, View};
use device::Device;
use draw::Look;
use ui::{Mode, Ui};

/// The most keys taken between two frames, so that a flood cannot freeze the picture.
const KEYS_PER_FRAME: usize = 256;

/// Plays full screen, with mouse and keys.
///
/// It takes the terminal at its first frame, and gives it back when it is closed or dropped.
/// Signals and the panic hook belong to the program: see [`TerminalView::restore`].
#[derive(Debug)]
pub struct TerminalView {
    device: Device,
    ui: Ui,
    /// Whether the game was busy in the frame on the screen; `None` once that frame is out of date.
    painted: Option<bool>,
}

impl TerminalView {
    /// A view on standard input and output. It honours `NO_COLOR`, and keeps to ASCII
    /// under a locale that is not UTF-8.
    ///
    /// # Errors
    ///
    /// If either of the two is not a terminal.
    pub fn new() -> io::Result<TerminalView> {
        if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
            return Err(io::Error::other(
                "the full-screen view needs a terminal for input and output",
            ));
        }
        Ok(TerminalView {
            device: Device::new(Look::from_environment())?,
            ui: Ui::default(),
            painted: None,
        })
    }

    /// Draws in ASCII whatever the locale.
    #[must_use]
    pub fn ascii(mut self) -> TerminalView {
        self.device.look.ascii = true;
        self
    }

    /// Shows the opening menu, filled in from `setup`, until the person picks.
    ///
    /// # Errors
    ///
    /// If the terminal fails.
    pub fn menu(&mut self, setup: Setup, can_resume: bool) -> io::Result<MenuChoice> {
        menu::run(&mut self.device, setup, can_resume)
    }

    /// Asks `questions` before the game. Returns `setup` with the answers in it,
    /// or `None` if the person left.
    ///
    /// # Errors
    ///
    /// If the terminal fails.
    pub fn ask(&mut self, mut setup: Setup, questions: &[Question]) -> io::Result<Option<Setup>> {
        for &question in questions {
            let Some(answered) = ask::run(&mut self.device, &setup, question)? else {
                return Ok(None);
            };
            setup = answered;
        }
        Ok(Some(setup))
    }

    /// Gives the terminal back for good, from any thread, and ignores errors. Call it in a panic
    /// hook before the message is printed, or before a signal ends the process.
    pub fn restore() {
        device::abandon();
    }
}

impl View for TerminalView {
    fn open(&mut self, handle: Handle) -> io::Result<()> {
        self.device.attach(&handle);
        self.ui.handle = Some(handle);
        Ok(())
    }

    fn show(&mut self, update: &Update) -> io::Result<()> {
        self.ui.show(update);
        self.painted = None;
        Ok(())
    }

    fn poll(&mut self, context: &Context<'_>) -> io::Result<Option<Command>> {
        if let Mode::Review(review) = &mut self.ui.mode {
            review.collect();
            self.painted = None;
        }
        // The frame comes first, because a click is looked up in it.
        if self.painted != Some(context.is_busy()) || self.device.needs_frame() {
            self.device.paint(|canvas| draw::game(canvas, &mut self.ui, context))?;
            self.painted = Some(context.is_busy());
        }
        for _ in 0..KEYS_PER_FRAME {
            let Some(act) = self.device.try_next() else { break };
            let command = self.ui.act(act, context);
            self.painted = None;
            if command.is_some() || self.device.needs_frame() {
                return Ok(command);
            }
        }
        Ok(None)
    }

    fn stays_open(&self) -> bool {
        true
    }

    fn close(&mut self) -> io::Result<()> {
        self.device.leave();
        Ok(())
    }
}
