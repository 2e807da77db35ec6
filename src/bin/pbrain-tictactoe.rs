//! The computer player as a Gomocup engine.

fn main() -> std::process::ExitCode {
    tictactoe::app::run_brain()
}
