//! The terminal that the command runs at, and what it says on standard error.

use crate::lock;
use std::env;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;

/// The log's target for a run's own lines.
pub const GAME: &str = "tictactoe::game";

/// What is to be said once the full screen has gone, for as long as that is up.
static HELD: Mutex<Option<Vec<String>>> = Mutex::new(None);

/// Options that clap accepts one by one, but that do not go together.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(String);

pub fn at_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

pub fn is_dumb() -> bool {
    env::var_os("TERM").is_some_and(|term| term == "dumb")
}

/// An error that ends with status 2.
pub fn usage(message: impl Into<String>) -> anyhow::Error {
    Usage(message.into()).into()
}

/// Tells the person and the log of a fault that does not stop the command.
pub fn warn(message: &str) {
    log::warn!(target: GAME, "{message}");
    tell(&format!("warning: {message}"));
}

/// Calls `read`, and warns of each file or game that it has passed over.
pub fn passing_over<T, E: Display>(read: impl FnOnce(&mut Vec<E>) -> T) -> T {
    let mut faults = Vec::new();
    let result = read(&mut faults);
    faults.iter().for_each(|fault| warn(&format!("passed over {fault}")));
    result
}

/// Writes without control codes. Unlike `eprintln!`, it never panics.
pub fn tell(message: &str) {
    for line in message.lines() {
        let _ = writeln!(io::stderr(), "{}", crate::text::printable(line, usize::MAX));
    }
}

/// Has [`tell_when_seen`] wait for [`release`].
pub fn hold() {
    *lock(&HELD) = Some(Vec::new());
}

pub fn tell_when_seen(message: String) {
    match &mut *lock(&HELD) {
        Some(held) => held.push(message),
        None => tell(&message),
    }
}

pub fn release() {
    lock(&HELD).take().into_iter().flatten().for_each(|message| tell(&message));
}

/// Prints clap's help or its error, which can quote an argument. Returns the exit status.
pub fn print_usage(help_or_fault: &clap::Error) -> u8 {
    if help_or_fault.use_stderr() {
        tell(&help_or_fault.to_string());
        return 2;
    }
    let _ = help_or_fault.print();
    0
}

/// The arguments of one of the other programs, which ends here unless they are sound.
pub fn parse<T: clap::Parser>() -> T {
    T::try_parse().unwrap_or_else(|error| std::process::exit(print_usage(&error).into()))
}
