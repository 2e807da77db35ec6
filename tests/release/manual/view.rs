use std::io::{self, Write};
use tictactoe::{Command, Context, Event, Update, View};

struct Mine;

impl View for Mine {
    fn show(&mut self, update: &Update) -> io::Result<()> {
        match update.event() {
            Event::Snapshot | Event::MarkPlaced { .. } => {
                writeln!(io::stdout(), "{:?}", update.game().board().cells())
            }
            event => event.message().map_or(Ok(()), |words| writeln!(io::stdout(), "{words}")),
        }
    }

    fn poll(&mut self, context: &Context<'_>) -> io::Result<Option<Command>> {
        let (game, mut line) = (context.game(), String::new());
        if context.is_busy() {
            return Ok(None);
        }
        if let Some(&question) = game.questions().first() {
            writeln!(io::stdout(), "{}", question.prompt(game.setup()))?;
            io::stdin().read_line(&mut line)?;
            return Ok(Some(Command::Answer(question, line)));
        }
        if game.outcome().is_some() || io::stdin().read_line(&mut line)? == 0 {
            return Ok(Some(Command::Quit));
        }
        Ok(Some(match game.setup().notation().parse(&line, game.rules()) {
            Ok(cell) => Command::Place(cell),
            Err(error) => Command::Reject(error.reason(), error.to_string()),
        }))
    }
}

fn main() -> std::process::ExitCode {
    tictactoe::app::run_with(Mine)
}
