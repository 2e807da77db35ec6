//! The `tictactoe` command.

fn main() -> std::process::ExitCode {
    tictactoe::app::run()
}
