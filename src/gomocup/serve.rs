//! The two ways to run the brain on a pair of streams.

use std::io::{self, BufRead, Write};
use std::time::Duration;
use std::{panic, thread};

use crossbeam_channel::bounded;

use super::brain::Brain;
use super::wire::is_command;
use crate::engine::Budget;
use crate::text;

/// How many lines are read ahead of the brain.
const BACKLOG: usize = 4096;

/// How long thinking goes on after `END`, for the sake of a script that sends it at once.
/// Managers wait about a second.
const END_GRACE: Duration = Duration::from_millis(200);

/// Plays gomoku or renju as `computer:best` for the manager that writes `input` and reads
/// `output`, until `END` or the end of input.
///
/// A command gets one line in answer, unless the protocol gives it none. A bad one gets `ERROR`
/// and changes nothing.
///
/// ```
/// let mut answers = Vec::new();
/// tictactoe::gomocup::serve("START 15\nBEGIN\nEND\n".as_bytes(), &mut answers)?;
/// assert!(answers.starts_with(b"OK\n"));
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
///
/// If reading or writing fails.
pub fn serve(mut input: impl BufRead, mut output: impl Write) -> io::Result<()> {
    let (mut brain, endless) = (Brain::default(), Budget::unlimited());
    while let Some(line) = text::read_line(&mut input)?.filter(|line| !is_command(line, "END")) {
        brain.respond(line, &endless, &mut output)?;
    }
    Ok(())
}

/// Like [`serve`], but it reads on while it thinks, so that `YXSTOP` and `END` cut the thinking
/// short. Before each move it reports the depth, the value and the line in a `MESSAGE`.
///
/// # Errors
///
/// If reading or writing fails.
pub fn serve_live(mut input: impl BufRead, mut output: impl Write + Send) -> io::Result<()> {
    let (lines, pending) = bounded(BACKLOG);
    let (at_work, has_ended) = bounded::<()>(0);
    let answer_all = move || {
        let (mut brain, _at_work) = (Brain::default(), at_work);
        brain.explains = true;
        pending.iter().try_for_each(|(line, budget)| brain.respond(line, &budget, &mut output))
    };
    thread::scope(|scope| {
        let brain = thread::Builder::new().name("brain".into()).spawn_scoped(scope, answer_all)?;
        // Each line carries the budget that the next `YXSTOP` cancels.
        let mut budget = Budget::unlimited();
        let ending = loop {
            match text::read_line(&mut input) {
                Ok(Some(line)) if !is_command(&line, "END") => {
                    if is_command(&line, "YXSTOP") {
                        std::mem::replace(&mut budget, Budget::unlimited()).cancel();
                    }
                    if lines.send((line, budget.clone())).is_err() {
                        break Ok(None);
                    }
                }
                ending => break ending,
            }
        };
        drop(lines);
        if !matches!(ending, Ok(None)) {
            has_ended.recv_timeout(END_GRACE).ok();
            budget.cancel();
        }
        let answered = brain.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
        ending.and(answered)
    })
}
