//! The terminal as a device: frames go out, and keys and clicks come in.

mod framing;
mod reader;
mod tty;

use std::io;

use ratatui::backend::{Backend, TermionBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use termion::event::Key;

use super::draw::{Canvas, Look, Target};
use crate::Handle;
use crate::view::feed::Feed;
pub(super) use tty::abandon;

/// Beyond this a window is painted only in part, to bound the memory for a frame.
const LARGEST_WINDOW: (u16, u16) = (1000, 400);

/// What the reading thread reports.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Input {
    Key(Key),
    /// A column and a row of the window, from 0.
    Click(u16, u16),
    Paste(String),
    /// The window changed its size, or the process was continued.
    Refresh,
    Closed,
}

/// What the person did, with a click resolved to what was under it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Act {
    Hit(Target),
    Paste(String),
    /// Ctrl-C, or the window was closed.
    Interrupt,
    /// Nothing that the game needs to know of.
    Nothing,
}

/// The terminal, taken over at the first frame and given back on drop.
#[derive(Debug)]
pub(super) struct Device {
    pub(super) look: Look,
    input: Feed<Input>,
    /// What is on the screen; `None` when it must be painted afresh.
    shown: Option<Canvas>,
}

impl Device {
    pub(super) fn new(look: Look) -> io::Result<Device> {
        Ok(Device { look, input: reader::spawn()?, shown: None })
    }

    pub(super) fn attach(&self, handle: &Handle) {
        self.input.attach(handle);
    }

    /// True when nothing is on the screen to click on.
    pub(super) fn needs_frame(&self) -> bool {
        self.shown.is_none()
    }

    pub(super) fn leave(&mut self) {
        self.shown = None;
        tty::leave();
    }

    /// Draws a frame, and sends the terminal only the cells that differ from the last.
    pub(super) fn paint(&mut self, draw: impl FnOnce(&mut Canvas)) -> io::Result<()> {
        let before = match self.shown.take() {
            Some(canvas) => canvas.buffer,
            None => tty::enter().map(|()| Buffer::empty(window()))?,
        };
        let mut canvas = Canvas::new(before.area, self.look);
        draw(&mut canvas);
        canvas.finish();
        let changes = before.diff(&canvas.buffer);
        if !changes.is_empty() {
            let mut bytes = Vec::new();
            TermionBackend::new(&mut bytes).draw(changes.into_iter())?;
            tty::write(&String::from_utf8_lossy(&bytes))?;
        }
        self.shown = Some(canvas);
        Ok(())
    }

    /// Waits for the person.
    pub(super) fn next(&mut self) -> Act {
        self.input.next().map_or(Act::Interrupt, |input| self.interpret(input))
    }

    pub(super) fn try_next(&mut self) -> Option<Act> {
        self.input.try_next().map(|input| self.interpret(input))
    }

    fn interpret(&mut self, input: Input) -> Act {
        match input {
            Input::Closed | Input::Key(Key::Ctrl('c')) => return Act::Interrupt,
            Input::Key(Key::Ctrl('z')) => tty::suspend(),
            Input::Refresh | Input::Key(Key::Ctrl('l')) => {}
            Input::Key(key) => return Act::Hit(Target::Key(key)),
            Input::Paste(text) => return Act::Paste(text),
            Input::Click(x, y) => {
                let target = self.shown.as_ref().and_then(|canvas| canvas.target_at(x, y));
                return target.map_or(Act::Nothing, Act::Hit);
            }
        }
        self.shown = None;
        Act::Nothing
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        self.leave();
    }
}

fn window() -> Rect {
    // A serial line, or a new pseudo-terminal, has no size.
    let size = termion::terminal_size().ok().filter(|&(width, height)| width > 0 && height > 0);
    let (width, height) = size.unwrap_or((80, 24));
    Rect::new(0, 0, width.min(LARGEST_WINDOW.0), height.min(LARGEST_WINDOW.1))
}
