//! Where saved games, logs and the shared socket live.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use etcetera::base_strategy::{BaseStrategy, Xdg};

use crate::record::Store;
use crate::{disk, text};

/// `$XDG_STATE_HOME/tictactoe`.
fn state() -> Result<PathBuf> {
    let folder = Xdg::new().ok().and_then(|xdg| xdg.state_dir());
    Ok(folder.context(disk::NO_HOME)?.join("tictactoe"))
}

/// Where Home remembers its choices. The folder above is for games alone.
pub fn settings() -> Option<PathBuf> {
    Some(state().ok()?.join("settings/home.json"))
}

pub fn new_log() -> Result<PathBuf> {
    let folder = state()?.join("logs");
    create_private(&folder)?;
    Ok(folder.join(disk::new_name() + ".log"))
}

pub fn store() -> Result<Store> {
    state().map(Store::new)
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

fn create_private(folder: &Path) -> Result<()> {
    disk::create_private(folder).with_context(|| format!("cannot create {}", text::path(folder)))
}
