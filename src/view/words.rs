//! Wording and output that the views share.

use std::io::{self, Write};
use std::time::{Duration, UNIX_EPOCH};

use jiff::ZonedDateTime;

use crate::model::{
    Board, Cell, Event, Foul, Mark, Reason, Role, SavedGame, Score, Setup, Update, Value,
};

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
    let Event::MoveRejected { reason, cell: Some(cell), .. } = *event else { return message };
    match reason {
        Reason::Occupied | Reason::Forbidden => {
            obstacle(game.setup(), game.board(), cell, &name(cell)).unwrap_or(message)
        }
        Reason::NotYourTurn if update.role() != Some(Role::Watcher) => {
            format!("it is {}'s turn", game.setup().token(game.board().to_move()))
        }
        _ => message,
    }
}

/// Why `cell`, which is called `name`, cannot be played on `board`, if that is because of the cell.
pub(super) fn obstacle(setup: &Setup, board: &Board, cell: Cell, name: &str) -> Option<String> {
    let taken = board.get(cell).map(|mark| format!("{name} is taken by {}", setup.token(mark)));
    let forbidden = |foul: Foul| format!("{name} is forbidden: {foul} ({})", foul.meaning());
    taken.or_else(|| board.foul(cell).map(forbidden))
}

/// A hint's move, called `name`, and its reason.
pub(super) fn hint(event: &Event, setup: &Setup, name: impl Fn(Cell) -> String) -> Option<String> {
    let Event::Hint { cell, value, ref reason, grounds, .. } = *event else { return None };
    let why = grounds.map_or(reason.clone(), |grounds| grounds.describe(setup));
    let proved = if value == Value::Unknown { "" } else { " (proved)" };
    Some(format!("Hint: {}, {why}{proved}", name(cell)))
}

/// When `game` was last played, in local time.
pub(crate) fn date(game: &SavedGame) -> String {
    let time = UNIX_EPOCH.checked_add(Duration::from_secs(game.played));
    let time = time.and_then(|time| ZonedDateTime::try_from(time).ok());
    time.map(|time| time.strftime("%Y-%m-%d %H:%M").to_string()).unwrap_or_default()
}

/// The lines of the stats screen.
pub(super) fn stats(setup: &Setup, score: Score) -> [String; 3] {
    let wins = |mark| format!("{} wins: {}", setup.token(mark), score.wins(mark));
    [wins(Mark::X), wins(Mark::O), format!("Draws: {}", score.draws())]
}

pub(super) fn greeting(setup: &Setup) -> Option<String> {
    setup.name().map(|name| format!("Hello, {name}!"))
}
