//! The two ways to run the brain on a pair of streams.

use std::io::{self, BufRead, Write};
use std::time::Duration;
use std::{panic, thread};

use crossbeam_channel::bounded;

use super::brain::{Brain, Response};
use super::wire::{is_command, write_cell};
use crate::engine::{Budget, Decision};
use crate::model::Value;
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
    let (mut brain, endless) = (Brain::default(), Budget::new(Duration::MAX));
    while let Some(line) = text::read_line(&mut input)?.filter(|line| !is_command(line, "END")) {
        if let Some(answer) = brain.handle_line(line, &endless) {
            say(&mut output, &answer.to_string())?;
        }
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
        for (line, budget) in pending {
            match brain.handle_line(line, &budget) {
                Some(ref answer @ Response::Move(ref decision)) => {
                    say(&mut output, &format!("{}\n{answer}", message(decision)))?;
                }
                Some(answer) => say(&mut output, &answer.to_string())?,
                None => {}
            }
        }
        Ok(())
    };
    thread::scope(|scope| {
        let brain = thread::Builder::new().name("brain".into()).spawn_scoped(scope, answer_all)?;
        // Each line carries the budget that the next `YXSTOP` cancels.
        let mut budget = Budget::new(Duration::MAX);
        let ending = loop {
            match text::read_line(&mut input) {
                Ok(Some(line)) if !is_command(&line, "END") => {
                    if is_command(&line, "YXSTOP") {
                        std::mem::replace(&mut budget, Budget::new(Duration::MAX)).cancel();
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

fn message(Decision { depth, value, chance, nodes, line, .. }: &Decision) -> String {
    let estimate = chance.filter(|_| *value == Value::Unknown);
    let value = estimate.map_or_else(|| value.to_string(), |chance| chance.to_string());
    let line: Vec<String> = line.iter().copied().map(write_cell).collect();
    format!("MESSAGE depth {depth} value {value} nodes {nodes} line {}", line.join(" "))
}

fn say(output: &mut impl Write, lines: &str) -> io::Result<()> {
    output.write_all(format!("{lines}\n").as_bytes())?;
    output.flush()
}
