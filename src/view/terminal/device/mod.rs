//! The terminal as a device: frames go out, and keys and clicks come in.

mod input;
mod look;
mod tty;

use std::io;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::controller::Handle;
use crate::lock;
use crate::view::stdio::Feed;
pub use input::TtyInput;
pub use look::{GREY, Glyphs, Look};
pub use tty::{abandon, leave};

/// Beyond this a window is painted only in part, to bound the memory for a frame.
const LARGEST_WINDOW: (u16, u16) = (1000, 400);

/// The terminal, taken over at the first frame and given back on drop.
#[derive(Debug, Default)]
pub struct Device {
    input: Option<Feed<TtyInput>>,
    /// Where the Controller learns how long the program was suspended.
    pause: Arc<Mutex<Duration>>,
    /// What is on the screen; `None` when it must be painted afresh.
    shown: Option<Buffer>,
}

impl Device {
    pub fn open(&mut self, handle: Handle) -> io::Result<()> {
        self.pause = handle.pause.clone();
        self.input = Some(input::spawn(handle)?);
        Ok(())
    }

    /// True when nothing is on the screen to click on.
    pub fn needs_frame(&self) -> bool {
        self.shown.is_none()
    }

    pub fn invalidate(&mut self) {
        self.shown = None;
    }

    pub fn suspend(&mut self) {
        let since = Instant::now();
        tty::suspend();
        *lock(&self.pause) += since.elapsed();
        self.invalidate();
    }

    /// An empty frame the size of the window.
    pub fn blank(&mut self, look: Look) -> io::Result<Buffer> {
        if self.shown.is_none() {
            tty::enter(look.kind)?;
        }
        Ok(Buffer::empty(self.shown.get_or_insert_with(|| Buffer::empty(window())).area))
    }

    /// Sends the terminal the cells of `frame` that differ from the last.
    pub fn paint(&mut self, frame: Buffer, look: Look) -> io::Result<()> {
        let changes = self.shown.as_ref().map(|shown| shown.diff(&frame)).unwrap_or_default();
        if !changes.is_empty() {
            tty::write(&look.encode(&changes))?;
        }
        self.shown = Some(frame);
        Ok(())
    }

    /// Puts `text` on the clipboard, in a terminal that knows OSC 52.
    pub fn copy(&self, text: &str, look: Look) -> io::Result<()> {
        let sequence = format!("\x1b]52;c;{}\x07", BASE64_STANDARD.encode(text));
        if look.kind == look::Kind::Xterm { tty::write(&sequence) } else { Ok(()) }
    }

    pub fn try_next(&mut self) -> Option<TtyInput> {
        let feed = self.input.as_mut()?;
        let input = feed.try_next()?;
        if input == TtyInput::Closed {
            feed.handle.note_end_of_input();
        }
        Some(input)
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        leave();
    }
}

fn window() -> Rect {
    // A serial line, or a new pseudo-terminal, has no size.
    let size = termion::terminal_size().ok().filter(|&(width, height)| width > 0 && height > 0);
    let (width, height) = size.unwrap_or((80, 24));
    Rect::new(0, 0, width.min(LARGEST_WINDOW.0), height.min(LARGEST_WINDOW.1))
}
