use std::time::Duration;
use tictactoe::{Cell, Command, Controller, Event, Model, view};

fn main() -> anyhow::Result<()> {
    let (view, mut port) = view::channel();
    let game = Controller::new(Model::default()).view(view).spawn()?;

    port.send(Command::Place(Cell::new(1, 1)));
    while !matches!(port.recv_timeout(Duration::from_secs(60))?.event(), Event::MarkPlaced { .. }) {}
    assert!(port.status().is_some_and(|status| status.allows(&Command::Undo)));

    drop(port); // which quits
    assert_eq!(game.wait()?.moves().len(), 1);
    Ok(())
}
