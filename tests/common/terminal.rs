//! A pseudo-terminal, with an emulator to read its screen.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::thread;

use crossbeam_channel::{Receiver, RecvTimeoutError, unbounded};
use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};

use super::{Home, PATIENCE};

pub const ESC: &str = "\x1b";
pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";

pub struct Terminal {
    pub child: Box<dyn Child + Send + Sync>,
    /// Every byte that the program wrote.
    pub raw: Vec<u8>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    first_settings: String,
}

impl Terminal {
    /// The game in an 80×24 window.
    pub fn game(home: &Home, args: &str) -> Terminal {
        Terminal::shell(home, &format!("exec tictactoe {args}"), (80, 24))
    }

    pub fn shell(home: &Home, script: &str, (cols, rows): (u16, u16)) -> Terminal {
        let pty =
            native_pty_system().openpty(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        let first_settings = settings(&*pty.master);
        let mut command = CommandBuilder::new("sh");
        command.args(["-c", script]);
        command.cwd(home.path(""));
        command.env_clear();
        home.environment().iter().for_each(|(name, value)| command.env(name, value));
        let child = pty.slave.spawn_command(command).unwrap();

        let (mut reader, (sender, output)) = (pty.master.try_clone_reader().unwrap(), unbounded());
        thread::spawn(move || {
            let mut buffer = [0; 65536];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(buffer[..count].to_vec());
            }
        });
        let (keyboard, emulator) =
            (pty.master.take_writer().unwrap(), vt100::Parser::new(side(rows), side(cols), 0));
        Terminal {
            child,
            raw: Vec::new(),
            master: pty.master,
            keyboard,
            output,
            emulator,
            first_settings,
        }
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    pub fn text(&self) -> String {
        let rows = self.screen().rows(0, self.screen().size().1.get());
        rows.map(|row| row.trim_end().to_owned() + "\n").collect()
    }

    pub fn keys(&mut self, keys: impl AsRef<[u8]>) -> &mut Terminal {
        self.keyboard.write_all(keys.as_ref()).unwrap();
        self
    }

    /// Clicks on a column and a row, from 0.
    pub fn click(&mut self, (x, y): (u16, u16)) -> &mut Terminal {
        self.keys(format!("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m", x + 1, y + 1))
    }

    #[track_caller]
    pub fn click_on(&mut self, text: &str) -> &mut Terminal {
        let place = self.sees(text).find(text)[0];
        self.click(place)
    }

    /// The column and row of each place where `text` starts.
    pub fn find(&self, text: &str) -> Vec<(u16, u16)> {
        let screen = self.text();
        let column = |row: &str, at| unicode_width::UnicodeWidthStr::width(&row[..at]) as u16;
        let rows = screen.lines().zip(0..);
        rows.flat_map(|(row, y)| row.match_indices(text).map(move |(at, _)| (column(row, at), y)))
            .collect()
    }

    pub fn cell(&self, (x, y): (u16, u16)) -> &vt100::Cell {
        self.screen().cell(y, x).unwrap()
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Terminal {
        self.emulator.screen_mut().set_size(side(rows), side(cols));
        self.emulator.process(b"\x1b[2J");
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Terminal {
        kill_process(Pid::from_raw(self.child.process_id().unwrap() as i32).unwrap(), signal)
            .unwrap();
        self
    }

    /// Waits for a screen that shows `text`.
    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Terminal {
        self.until(text, |terminal| terminal.text().contains(text))
    }

    /// Waits for a screen that passes `test`. On the full screen, only whole frames count.
    #[track_caller]
    pub fn until(&mut self, what: &str, test: impl Fn(&Terminal) -> bool) -> &mut Terminal {
        let is_whole = |terminal: &Terminal| {
            !terminal.screen().alternate_screen() || terminal.raw.ends_with(b"\x1b[m")
        };
        while !(is_whole(self) && test(self)) {
            assert!(self.read(), "the program ended before {what:?}:\n{}", self.text());
        }
        self
    }

    /// Waits for the program to end.
    #[track_caller]
    pub fn finish(&mut self) -> ExitStatus {
        while self.read() {}
        self.child.wait().unwrap()
    }

    /// True if the screen, cursor, mouse, paste mode and tty settings are as they were.
    pub fn is_restored(&self) -> bool {
        let screen = self.screen();
        !(screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste())
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
            && settings(&*self.master) == self.first_settings
    }

    #[track_caller]
    fn read(&mut self) -> bool {
        let bytes = self.output.recv_timeout(PATIENCE);
        assert_ne!(bytes, Err(RecvTimeoutError::Timeout), "the screen stays as:\n{}", self.text());
        bytes
            .inspect(|bytes| self.emulator.process(bytes))
            .map(|bytes| self.raw.extend(bytes))
            .is_ok()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.signal(Signal::KILL);
            let _ = self.child.wait();
        }
    }
}

fn settings(master: &dyn MasterPty) -> String {
    format!("{:?}", master.get_termios().unwrap())
}

fn side(length: u16) -> NonZeroU16 {
    NonZeroU16::new(length).unwrap()
}
