//! The full-screen view.

mod device;
mod keymap;
mod legend;
mod scene;
mod screen;
mod screens;
mod settings;
mod stack;
mod widgets;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Instant;

use crate::controller::{Context, Handle, View};
use crate::model::Notation;
use crate::options::Preset;
use crate::protocol::{Command, Request, Update};
use device::{Device, Glyphs, Look};
use keymap::Action;
use scene::{Scene, Ui};
use stack::Stack;
#[cfg(all(feature = "cli", feature = "web"))]
pub(crate) use widgets::qr::qr_code;

/// Plays full screen, with mouse and keys.
///
/// It takes the terminal at its first frame, and gives it back when it is closed or dropped.
/// Signals and the panic hook belong to the program: see [`TerminalView::restore`].
#[derive(Debug)]
pub struct TerminalView {
    device: Device,
    ui: Ui,
    stack: Stack,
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
        let ui = Ui::new(Look::from_environment());
        Ok(TerminalView { device: Device::default(), ui, stack: Stack::default() })
    }

    /// Draws in ASCII whatever the locale.
    #[must_use]
    pub fn ascii(mut self) -> TerminalView {
        self.ui.look.glyphs = Glyphs::Ascii;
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

    /// Says which preset the first game was started from. `levels` has its Easy and Hard
    /// buttons, and `rounds` takes `row:column` on 3×3.
    #[must_use]
    pub fn preset(mut self, preset: Preset) -> TerminalView {
        self.ui.preset = Some(preset);
        self
    }

    /// Opens on Home. With `can_resume`, it offers to continue the latest saved game or study.
    #[must_use]
    pub fn on_home(mut self, can_resume: bool) -> TerminalView {
        self.ui.is_launcher = true;
        self.ui.can_resume = can_resume;
        self.ui.actions.push_back(Action::Home);
        self
    }

    /// Shows this many of the engine's lines in a study.
    #[must_use]
    pub fn lines(mut self, lines: usize) -> TerminalView {
        self.ui.lines = lines;
        self
    }

    /// Tells how a guest can join: at this socket, or with `None` at the usual one.
    #[must_use]
    pub fn shared_at(mut self, socket: Option<&Path>) -> TerminalView {
        let socket = socket.map(|path| format!(" {}", crate::text::path(path)));
        self.ui.join = Some(format!("tictactoe join{}", socket.unwrap_or_default()));
        self
    }

    /// Gives the terminal back for good, from any thread, and ignores errors. Call it in a panic
    /// hook before the message is printed, or before a signal ends the process.
    pub fn restore() {
        device::abandon();
    }
}

impl View for TerminalView {
    fn open(&mut self, handle: Handle) -> io::Result<()> {
        self.device.open(handle)
    }

    fn show(&mut self, update: &Update) -> io::Result<()> {
        let update = update.worded(self.ui.style());
        self.ui.show(&update);
        self.stack.show(&update, &mut self.ui);
        Ok(())
    }

    fn poll(&mut self, context: &Context<'_>) -> io::Result<Option<Command>> {
        Ok(self.request(context)?.map(|request| request.command))
    }

    fn request(&mut self, context: &Context<'_>) -> io::Result<Option<Request>> {
        let game = context.game();
        self.ui.next_tick = self.ui.legend(game).next_tick();
        if self.ui.commands.is_empty() {
            let mut scene = Scene { game, role: context.role(), ui: &mut self.ui, context };
            self.stack.run(&mut self.device, &mut scene)?;
        }
        Ok(self.ui.commands.pop_front())
    }

    fn wake_at(&self) -> Option<Instant> {
        self.ui.next_tick
    }

    fn stays_open(&self) -> bool {
        true
    }

    fn close(&mut self) -> io::Result<()> {
        device::leave();
        Ok(())
    }
}
