//! The full-screen view.

mod device;
mod keymap;
mod legend;
mod scene;
mod screens;
mod settings;
mod stack;
mod typing;
mod widgets;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::Question;
use crate::controller::{Command, Context, Handle, View};
use crate::model::{Model, Notation, Setup, Update};
use device::{Device, Glyphs, Look};
use keymap::Action;
use scene::{Scene, Ui};
use stack::Stack;

/// What the person picked on the opening menu.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "released without a box, and made once a game")]
pub enum MenuChoice {
    /// Start this game.
    Play(Setup),
    /// Go on with the latest saved game.
    Resume,
    /// Leave.
    Quit,
}

/// Plays full screen, with mouse and keys.
///
/// It takes the terminal at its first frame, and gives it back when it is closed or dropped.
/// Signals and the panic hook belong to the program: see [`TerminalView::restore`].
#[derive(Debug)]
pub struct TerminalView {
    device: Device,
    ui: Ui,
    stack: Stack,
    /// What the frame on the screen took from its [`Context`]: whether the game was busy, and unsaved.
    painted: [bool; 2],
}

impl TerminalView {
    /// A view on standard input and output. It honours `NO_COLOR`, and keeps to what
    /// `TERM` and the locale can show.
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
        let look = Look::from_environment();
        let (device, stack) = (Device::new(look)?, Stack::default());
        Ok(TerminalView { device, ui: Ui::new(look), stack, painted: [false; 2] })
    }

    /// Draws in ASCII whatever the locale.
    #[must_use]
    pub fn ascii(mut self) -> TerminalView {
        self.device.look.glyphs = Glyphs::Ascii;
        self.ui.look = self.device.look;
        self
    }

    /// Labels and reads cells in `notation`, whatever the game's own.
    #[must_use]
    pub fn notation(mut self, notation: Notation) -> TerminalView {
        self.ui.notation = Some(notation);
        self
    }

    /// Keeps Home's choices in this file, which is read when Home is first shown.
    #[must_use]
    pub fn settings(mut self, path: PathBuf) -> TerminalView {
        self.ui.memory.path = Some(path);
        self
    }

    /// Opens on Home. With `can_resume`, it offers to continue the latest saved game.
    #[must_use]
    pub fn on_home(mut self, can_resume: bool) -> TerminalView {
        (self.ui.is_launcher, self.ui.can_resume) = (true, can_resume);
        self.ui.actions.push_back(Action::Home);
        self
    }

    /// Opens on the analysis board, which then shows this many lines.
    #[must_use]
    pub fn on_analysis(mut self, lines: usize) -> TerminalView {
        self.ui.lines = lines;
        self.ui.actions.extend([Action::Analysis, Action::ToEnd]);
        self
    }

    /// Names the game's socket where it tells how a guest can join.
    #[must_use]
    pub fn shared_at(mut self, socket: &Path) -> TerminalView {
        self.ui.socket = Some(crate::text::path(socket));
        self
    }

    /// Shows the opening menu, filled in from `setup`, until the person picks.
    ///
    /// # Errors
    ///
    /// If the terminal fails.
    pub fn menu(&mut self, setup: Setup, can_resume: bool) -> io::Result<MenuChoice> {
        let mut stack = Stack::of(screens::Form::alone(&setup, can_resume));
        Ok(match self.wait_for_command(&mut stack, &setup)? {
            Command::NewGame(options) => {
                MenuChoice::Play(options.apply(setup).map_err(io::Error::other)?)
            }
            Command::ResumeGame(_) => MenuChoice::Resume,
            _ => MenuChoice::Quit,
        })
    }

    /// Asks `questions` before the game. Returns `setup` with the answers in it,
    /// or `None` if the person left.
    ///
    /// # Errors
    ///
    /// If the terminal fails.
    pub fn ask(&mut self, mut setup: Setup, questions: &[Question]) -> io::Result<Option<Setup>> {
        for &question in questions {
            let mut stack = Stack::of(screens::Asking::new(question));
            setup = loop {
                let Command::Answer(_, answer) = self.wait_for_command(&mut stack, &setup)? else {
                    return Ok(None);
                };
                match question.answer(&setup, &answer) {
                    Ok(answered) => break answered,
                    Err(reason) => self.ui.remark(reason.to_string()),
                }
            };
        }
        Ok(Some(setup))
    }

    /// Gives the terminal back for good, from any thread, and ignores errors. Call it in a panic
    /// hook before the message is printed, or before a signal ends the process.
    pub fn restore() {
        device::abandon();
    }

    /// Runs `stack` with no game behind it, until a command comes of it.
    fn wait_for_command(&mut self, stack: &mut Stack, setup: &Setup) -> io::Result<Command> {
        let model = Model::new(setup.clone());
        loop {
            stack.run(&mut self.device, &mut Scene::new(model.game(), None, &mut self.ui))?;
            if let Some(command) = self.ui.commands.pop_front() {
                return Ok(command);
            } else if self.ui.actions.is_empty() {
                self.device.wait();
            }
        }
    }
}

impl View for TerminalView {
    fn open(&mut self, handle: Handle) -> io::Result<()> {
        self.device.attach(handle);
        Ok(())
    }

    fn show(&mut self, update: &Update) -> io::Result<()> {
        self.ui.show(update);
        self.stack.show(update, &mut self.ui);
        Ok(())
    }

    fn poll(&mut self, context: &Context<'_>) -> io::Result<Option<Command>> {
        if self.ui.commands.is_empty() {
            let state = [context.is_busy(), context.is_unsaved()];
            self.stack.is_painted &= std::mem::replace(&mut self.painted, state) == state;
            let mut scene = Scene::new(context.game(), Some(context), &mut self.ui);
            self.stack.follow(&mut scene);
            self.stack.run(&mut self.device, &mut scene)?;
        }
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
