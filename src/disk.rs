//! The folders and small files that we keep for one user.

use std::fs::{self, DirBuilder, File, Metadata};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::Path;

pub(crate) const NO_HOME: &str = "there is no home folder; set HOME";

/// Makes `folder`, and those above it that are missing, for this user's eyes alone.
pub(crate) fn create_private(folder: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(folder)
}

/// Writes a file whole and by a rename, so that a crash or another process never meets half of it.
pub(crate) fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    path.parent().map(create_private).transpose()?;
    let mut draft = path.as_os_str().to_owned();
    draft.push(format!(".{}", std::process::id()));
    let write = |mut file: File| file.write_all(content).and_then(|()| file.sync_all());
    let written = File::create(&draft).and_then(write).and_then(|()| fs::rename(&draft, path));
    written.inspect_err(|_| _ = fs::remove_file(&draft))
}

/// The JSON in a file that only saves time, so that one which is missing or damaged counts as empty.
pub(crate) fn read_cache<T: serde::de::DeserializeOwned + Default>(path: &Path) -> T {
    serde_json::from_slice(&fs::read(path).unwrap_or_default()).unwrap_or_default()
}

/// The time and this process, as the start of a file's name. Such names sort by time.
pub(crate) fn new_name() -> String {
    format!("{}-{}", jiff::Timestamp::now().strftime("%Y%m%dT%H%M%SZ"), std::process::id())
}

/// Equal for two paths that lead to one file.
pub(crate) fn identity(path: &Path) -> Option<(u64, u64)> {
    path.metadata().ok().map(|file| (file.dev(), file.ino()))
}

/// A file's device, inode, length and time of change, which tell whether it has been touched.
pub(crate) type Stamp = (u64, u64, u64, i64, i64);

pub(crate) fn stamp(file: Metadata) -> Stamp {
    (file.dev(), file.ino(), file.len(), file.mtime(), file.mtime_nsec())
}
