use tictactoe::view::{self, Kit};
use tictactoe::{Cell, Command, Model};

fn main() -> anyhow::Result<()> {
    let (view, port) = view::channel();
    let mut kit = Kit::new(view, Model::default())?;
    kit.step(|model| model.set(0, 0))??;
    port.send(Command::Place(Cell::new(1, 1)));
    assert_eq!(kit.run()?, [Command::Place(Cell::new(1, 1))]);
    assert_eq!(kit.game().moves().len(), 2);
    Ok(())
}
