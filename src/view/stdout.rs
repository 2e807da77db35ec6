//! Writing to standard output.

use std::io::{self, Write};

/// Writes to standard output at once. Unlike `print!`, it does not panic on a closed pipe.
pub(super) fn print(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    let written = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush());
    written.map_err(|error| match error.raw_os_error() {
        // A terminal whose window was closed is as good as a closed pipe.
        Some(code) if code == rustix::io::Errno::IO.raw_os_error() => {
            io::ErrorKind::BrokenPipe.into()
        }
        _ => io::Error::new(error.kind(), format!("cannot write the output: {error}")),
    })
}
