//! The full-screen view.

mod device;
mod keymap;
mod scene;
mod screens;
mod stack;
mod widgets;

use std::io::{self, IsTerminal};

pub use screens::MenuChoice;

use super::Question;
use crate::controller::{Command, Context, Handle, Role, View};
use crate::model::{Model, Setup, Update};
use device::Device;
use scene::{Scene, Ui};
use stack::{Screen, Stack};
use widgets::Look;

/// Plays full screen, with mouse and keys.
///
/// It takes the terminal at its first frame, and gives it back when it is closed or dropped.
/// Signals and the panic hook belong to the program: see [`TerminalView::restore`].
#[derive(Debug)]
pub struct TerminalView {
    device: Device,
    ui: Ui,
    stack: Stack,
    /// The role, and whether the game was busy, at the last poll.
    last: Option<(Role, bool)>,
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
            stack: Stack::default(),
            last: None,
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
        self.choose(screens::Menu::new(setup.clone(), can_resume), setup)
    }

    /// Asks `questions` before the game. Returns `setup` with the answers in it,
    /// or `None` if the person left.
    ///
    /// # Errors
    ///
    /// If the terminal fails.
    pub fn ask(&mut self, mut setup: Setup, questions: &[Question]) -> io::Result<Option<Setup>> {
        for &question in questions {
            let MenuChoice::Play(answered) = self.choose(screens::Asking::new(question), setup)?
            else {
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

    /// Runs one screen with no game behind it, until something is chosen on it.
    fn choose(&mut self, screen: impl Screen + 'static, setup: Setup) -> io::Result<MenuChoice> {
        let (model, mut ui, mut stack) = (Model::new(setup), Ui::default(), Stack::default());
        stack.screens.push(Box::new(screen));
        loop {
            stack.run(&mut self.device, &mut Scene::new(model.game(), None, &mut ui))?;
            if !ui.commands.is_empty() {
                return Ok(ui.choice.unwrap_or(MenuChoice::Quit));
            } else if stack.is_painted && !self.device.needs_frame() {
                self.device.wait();
            }
        }
    }
}

impl View for TerminalView {
    fn open(&mut self, handle: Handle) -> io::Result<()> {
        self.device.attach(&handle);
        Ok(())
    }

    fn show(&mut self, update: &Update) -> io::Result<()> {
        self.ui.show(update);
        self.stack.show(update, &mut self.ui);
        Ok(())
    }

    fn poll(&mut self, context: &Context<'_>) -> io::Result<Option<Command>> {
        let last = self.last.replace((context.role(), context.is_busy()));
        self.stack.is_painted &= last == self.last;
        let mut scene = Scene::new(context.game(), Some(context), &mut self.ui);
        if last.is_none_or(|(role, _)| role != scene.role) {
            self.stack.screens = vec![screens::bottom(&scene)];
        }
        self.stack.run(&mut self.device, &mut scene)?;
        Ok(self.ui.commands.pop_front())
    }

    fn stays_open(&self) -> bool {
        true
    }

    fn close(&mut self) -> io::Result<()> {
        self.device.leave();
        Ok(())
    }
}
