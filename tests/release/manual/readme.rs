use tictactoe::{Event, app, view};

fn main() -> std::process::ExitCode {
    app::run_with(view::from_fn(|update| {
        if let Event::MarkPlaced { mark, cell, .. } = update.event() {
            println!("{mark} takes {cell}");
        }
        Ok(())
    }))
}
