use std::io::{self, Write};
use tictactoe::{Command, Context, Event, Update, View};

struct OneLine;

impl View for OneLine {
    fn show(&mut self, update: &Update) -> io::Result<()> {
        let (board, event) = (update.game().board(), update.event());
        let symbol = |cell| board.get(cell).map_or(".".into(), |mark| mark.to_string());
        let cells = board.rules().cells();
        let line = match event {
            Event::Snapshot | Event::MarkPlaced { .. } => cells.map(symbol).collect(),
            Event::RoundWon { mark, .. } => format!("{mark} wins"),
            Event::RoundDrawn { .. } => "a draw".into(),
            _ => event.message().unwrap_or_default().into(),
        };
        if line.is_empty() { Ok(()) } else { writeln!(io::stdout(), "{line}") }
    }

    fn poll(&mut self, context: &Context<'_>) -> io::Result<Option<Command>> {
        let (game, mut line) = (context.game(), String::new());
        if context.is_busy() || !context.is_our_move() && game.outcome().is_none() {
            return Ok(None);
        }
        let count = io::stdin().read_line(&mut line)?;
        Ok(Some(match (count, game.setup().notation().parse(&line, game.rules())) {
            (0, _) => Command::Quit,
            (_, Ok(cell)) => Command::Place(cell),
            (_, Err(_)) if game.outcome().is_some() => Command::NewRound,
            (_, Err(error)) => Command::Reject(error.reason(), error.to_string()),
        }))
    }
}

fn main() -> std::process::ExitCode {
    tictactoe::app::run_with(OneLine)
}
