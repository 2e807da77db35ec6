//! Trains the computer's network, and plays matches.

fn main() -> std::process::ExitCode {
    tictactoe::app::run_trainer()
}
