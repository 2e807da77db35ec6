//! Where saved games, logs and the shared socket live.

use std::fs::DirBuilder;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use etcetera::base_strategy::{BaseStrategy, Xdg};

use crate::record::Store;

/// `$XDG_STATE_HOME/tictactoe`.
pub fn state() -> Result<PathBuf> {
    let folder = Xdg::new().ok().and_then(|xdg| xdg.state_dir());
    Ok(folder.context("there is no home folder; set HOME")?.join("tictactoe"))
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

pub fn create_private(folder: &Path) -> Result<()> {
    let created = DirBuilder::new().recursive(true).mode(0o700).create(folder);
    created.with_context(|| format!("cannot create {}", folder.display()))
}
