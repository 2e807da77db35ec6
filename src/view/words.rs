//! Wording and output that the views share.

use std::io::{self, Write};

use crate::model::{Game, Mark, Outcome, Score, Setup, Value};

/// Writes to standard output at once. Unlike `print!`, it does not panic on a closed pipe.
pub(super) fn print(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    let written = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush());
    written.map_err(|error| match error.raw_os_error() {
        // A terminal whose window was closed is as good as a closed pipe.
        Some(code) if code == rustix::io::Errno::IO.raw_os_error() => {
            io::ErrorKind::BrokenPipe.into()
        }
        _ => io::Error::new(error.kind(), format!("cannot write the output: {error}")),
    })
}

/// `message` with the words O and X replaced by their tokens.
pub(super) fn in_tokens(message: &str, setup: &Setup) -> String {
    let is_break = |c: char| !c.is_alphanumeric();
    let swap = |piece: &str| {
        let word = piece.trim_end_matches(is_break);
        let mark = Mark::ALL.into_iter().find(|mark| mark.to_string() == word);
        format!("{}{}", mark.map_or(word, |mark| setup.token(mark)), &piece[word.len()..])
    };
    message.split_inclusive(is_break).map(swap).collect()
}

/// "X won" or "draw", once the round is over.
pub(super) fn result(game: &Game) -> Option<String> {
    game.outcome().map(|outcome| match outcome {
        Outcome::Won(mark) => format!("{} won", game.setup().token(mark)),
        Outcome::Drawn => "draw".to_owned(),
    })
}

/// The lines of the stats screen.
pub(super) fn stats(setup: &Setup, score: Score) -> [String; 3] {
    let wins = |mark| format!("{} wins: {}", setup.token(mark), score.wins(mark));
    [wins(Mark::X), wins(Mark::O), format!("Draws: {}", score.draws())]
}

pub(super) fn greeting(setup: &Setup) -> Option<String> {
    setup.name().map(|name| format!("Hello, {name}!"))
}

/// A hint. The reason says itself when it is only estimated.
pub(super) fn hint(cell: &str, value: Value, reason: &str, setup: &Setup) -> String {
    let reason = in_tokens(reason, setup);
    match value {
        Value::Unknown => format!("Hint: {cell}, {reason}"),
        _ => format!("Hint: {cell}, {reason} (proved)"),
    }
}
