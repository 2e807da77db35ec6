//! Where the log goes.

use std::env;
use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result};
use env_logger::{Builder, Target};

use super::{paths, tell};
use crate::record::Store;

/// The file that took the log's place on the terminal.
static DIVERTED: OnceLock<PathBuf> = OnceLock::new();

/// Starts the log if it is asked for. It never lands on the full screen.
pub fn start(log_file: Option<&Path>, is_full_screen: bool) -> Result<()> {
    let wish = env::var("RUST_LOG").ok().filter(|filter| !filter.is_empty());
    let Some(filter) = wish.or(log_file.map(|_| "info".into())) else { return Ok(()) };
    let mut file = log_file.map(append_to).transpose()?;
    let is_terminal = file.as_ref().map_or(io::stderr().is_terminal(), File::is_terminal);
    if is_full_screen && is_terminal && !filter.eq_ignore_ascii_case("off") {
        let folder = paths::state().map(|folder| folder.join("logs"));
        let folder = folder.and_then(|folder| paths::create_private(&folder).map(|()| folder));
        let logs = Store::new(folder.context("the log needs a file; give --log-file")?);
        let path = logs.new_path().with_extension("log");
        file = Some(append_to(DIVERTED.get_or_init(|| path))?);
    }
    let target = file.map_or(Target::Stderr, |file| Target::Pipe(Box::new(file)));
    Ok(Builder::new().parse_filters(&filter).format_timestamp_millis().target(target).try_init()?)
}

/// Says where the log went, if the person did not choose.
pub fn finish() {
    if let Some(path) = DIVERTED.get() {
        tell(&format!("The log is in {}", path.display()));
    }
}

fn append_to(path: &Path) -> Result<File> {
    let file = File::options().create(true).append(true).open(path);
    file.with_context(|| format!("cannot open the log file {}", path.display()))
}
