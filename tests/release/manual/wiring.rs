use std::path::Path;
use tictactoe::view::{self, LogView, PlainView};
use tictactoe::{Controller, Level, Mark, Model, Player, Rules, Setup, record};

fn main() -> anyhow::Result<()> {
    let gomoku = Setup::new(Rules::new(15, 5)?).with_player(Mark::X, Player::Computer(Level::Best));
    Controller::new(Model::new(gomoku))
        .view(record::Recorder::create(Path::new("game.jsonl"))?)
        .view(LogView::new())
        .view(view::from_fn(|update| Ok(eprintln!("{update}"))))
        .view(PlainView::new())
        .run()?;

    record::replay(Path::new("game.jsonl"), None)?.view(PlainView::new()).run()?;
    Ok(())
}
