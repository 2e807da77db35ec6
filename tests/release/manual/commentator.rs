use std::num::NonZeroU64;

use tictactoe::{Controller, Event, Level, Mark, Model, Player, Setup};

fn main() -> Result<(), tictactoe::Error> {
    let setup = Setup::default()
        .with_player(Mark::O, Player::Computer(Level::Best))
        .with_player(Mark::X, Player::Computer(Level::Best))
        .with_rounds(NonZeroU64::new(1));
    let model = Model::new(setup);
    let updates = model.on();
    let game = Controller::new(model).spawn()?;

    // The loop ends when the game does.
    for update in updates {
        match update.event() {
            Event::MarkPlaced { mark, cell, .. } => {
                let left = update.game().board().free_cells().count();
                println!("{mark} takes {cell}, which leaves {left}.");
            }
            Event::RoundWon { mark, .. } => println!("And {mark} has done it!"),
            Event::RoundDrawn { .. } => println!("Honours even."),
            _ => {}
        }
    }
    game.wait().map(drop)
}
