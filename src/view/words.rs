//! Wording and output that the views share.

use std::io::{self, Write};

use crate::model::{Cell, Event, Mark, Reason, Role, Score, Setup, Update};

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

/// Why a move was rejected, with the cell called `name` and the sides by their tokens.
pub(super) fn rejection(update: &Update, name: impl Fn(Cell) -> String) -> String {
    let (event, game) = (update.event(), update.game());
    let message = event.message().unwrap_or_default().to_owned();
    let Event::MoveRejected { reason, cell: Some(cell), foul, .. } = *event else { return message };
    let token = |mark| game.setup().token(mark);
    match (reason, game.board().get(cell), foul) {
        (Reason::Occupied, Some(by), _) => format!("{} is taken by {}", name(cell), token(by)),
        (_, _, Some(foul)) => format!("{} is forbidden: {foul} ({})", name(cell), foul.meaning()),
        (Reason::NotYourTurn, ..) if update.role() != Some(Role::Watcher) => {
            format!("it is {}'s turn", token(game.board().to_move()))
        }
        _ => message,
    }
}

/// The lines of the stats screen.
pub(super) fn stats(setup: &Setup, score: Score) -> [String; 3] {
    let wins = |mark| format!("{} wins: {}", setup.token(mark), score.wins(mark));
    [wins(Mark::X), wins(Mark::O), format!("Draws: {}", score.draws())]
}

pub(super) fn greeting(setup: &Setup) -> Option<String> {
    setup.name().map(|name| format!("Hello, {name}!"))
}
