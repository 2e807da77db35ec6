use std::process::ExitCode;
use std::thread;

use tictactoe::{Command, Event, NoUpdate, app, view};

fn main() -> ExitCode {
    let (view, mut port) = view::channel();
    let game = thread::spawn(|| app::run_with(view));

    // A GUI would post an event to its own loop here.
    let main = thread::current();
    port.wake_with(move || main.unpark());
    let mut has_asked = false;
    loop {
        match port.try_recv() {
            Ok(update) => match update.event() {
                Event::Hint { cell, .. } => _ = port.send(Command::Place(*cell)),
                Event::MarkPlaced { mark, cell, .. } => {
                    println!("{mark} plays {cell}");
                    has_asked = false;
                }
                Event::RoundWon { .. } | Event::RoundDrawn { .. } => _ = port.send(Command::Quit),
                _ => {}
            },
            // This is the moment to draw a frame.
            Err(NoUpdate::NotYet) => {
                if !has_asked && port.status().is_some_and(|now| now.allows(&Command::Hint)) {
                    has_asked = port.send(Command::Hint);
                }
                thread::park();
            }
            Err(NoUpdate::Over) => return game.join().unwrap_or(ExitCode::FAILURE),
        }
    }
}
