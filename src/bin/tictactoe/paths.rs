//! Where saved games, logs and the shared socket live.

use std::fs::{self, DirBuilder};
use std::io::ErrorKind;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::process;
use std::time::SystemTime;

use anyhow::{Context, Result};
use etcetera::base_strategy::{BaseStrategy, Xdg};

const RECORD_EXTENSION: &str = "jsonl";

/// `$XDG_STATE_HOME/tictactoe`.
pub fn state() -> Result<PathBuf> {
    let folder = Xdg::new().ok().and_then(|xdg| xdg.state_dir());
    Ok(folder.context("there is no home folder; set HOME")?.join("tictactoe"))
}

/// A name that no other game has. It sorts by time, which is UTC.
pub fn unique_name(extension: &str) -> String {
    format!("{}-{}.{extension}", jiff::Timestamp::now().strftime("%Y%m%dT%H%M%SZ"), process::id())
}

pub fn new_record() -> Result<PathBuf> {
    Ok(state()?.join(unique_name(RECORD_EXTENSION)))
}

pub fn has_saved_game() -> bool {
    records().is_ok_and(|mut records| records.next().is_some())
}

/// The saved games with the time when each was last played, the latest last.
pub fn saved_games() -> Result<Vec<(SystemTime, PathBuf)>> {
    let mut games: Vec<_> = records()?.collect();
    games.sort();
    Ok(games)
}

fn records() -> Result<impl Iterator<Item = (SystemTime, PathBuf)>> {
    let folder = state()?;
    let entries = match fs::read_dir(&folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        entries => Some(entries.with_context(|| format!("cannot list {}", folder.display()))?),
    };
    Ok(entries.into_iter().flatten().filter_map(|entry| {
        let path = entry.ok()?.path();
        let file = fs::metadata(&path).ok().filter(|file| file.is_file() && file.len() > 0)?;
        (path.extension()? == RECORD_EXTENSION).then_some((file.modified().ok()?, path))
    }))
}

/// The socket that was asked for, or the one that host and clients agree on.
pub fn socket(given: Option<&Path>, is_host: bool) -> Result<PathBuf> {
    if let Some(path) = given {
        return Ok(path.to_owned());
    }
    let folder = Xdg::new().ok().and_then(|xdg| xdg.runtime_dir()).map_or_else(state, Ok)?;
    if is_host {
        create_private(&folder)?;
    }
    Ok(folder.join("tictactoe.sock"))
}

pub fn create_private(folder: &Path) -> Result<()> {
    let created = DirBuilder::new().recursive(true).mode(0o700).create(folder);
    created.with_context(|| format!("cannot create {}", folder.display()))
}
