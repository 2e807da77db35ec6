//! A view that replaces the playing one: the whole board on one line, and cells typed in.

use std::io::{self, Write};

use tictactoe::{Command, Context, Controller, Event, Model, Notation, Update, View};

struct OneLine;

impl View for OneLine {
    fn show(&mut self, update: &Update) -> io::Result<()> {
        let board = update.game().board();
        let symbol = |cell| board.get(cell).map_or(".".into(), |mark| mark.to_string());
        let line = match update.event() {
            Event::MarkPlaced { .. } => board.rules().cells().map(symbol).collect(),
            Event::MoveRejected { message, .. } => message.clone(),
            Event::RoundWon { mark, .. } => format!("{mark} wins"),
            Event::RoundDrawn { .. } => "a draw".into(),
            _ => return Ok(()),
        };
        writeln!(io::stdout(), "{line}")
    }

    fn poll(&mut self, context: &Context<'_>) -> io::Result<Option<Command>> {
        let mut line = String::new();
        if context.is_busy() {
            return Ok(None);
        } else if context.game().outcome().is_some() || io::stdin().read_line(&mut line)? == 0 {
            return Ok(Some(Command::Quit));
        }
        Ok(Some(match Notation::Any.parse(&line, context.game().rules()) {
            Ok(cell) => Command::Place(cell),
            Err(error) => Command::Reject(error.reason(), error.to_string()),
        }))
    }
}

fn main() -> Result<(), tictactoe::Error> {
    Controller::new(Model::default()).view(OneLine).run().map(drop)
}
