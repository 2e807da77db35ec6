//! The file of a study. It is replaced whole on a thread of its own, so that no edit waits for it.

use std::io;
use std::path::{Path, PathBuf};

use super::folder::{Folder, STUDY};
use crate::controller::Handle;
use crate::disk::{self, Stamp};
use crate::study::Tree;
use crate::text;
use crate::worker::Worker;

#[derive(Debug)]
pub(super) struct StudyFile {
    path: PathBuf,
    /// Where to go on if another program has changed the file.
    folder: Option<Folder>,
    /// The file as we last saw it.
    stamp: Option<Stamp>,
    /// The latest tree, until it is written.
    unsaved: Option<Tree>,
    /// True if that is newer than what has been tried.
    is_due: bool,
    writer: Option<Worker<io::Result<()>>>,
    fault: Option<io::Error>,
    warning: Option<String>,
}

fn stamp(path: &Path) -> Option<Stamp> {
    path.metadata().ok().map(disk::stamp)
}

impl StudyFile {
    /// With no `folder`, the file is in the one for saved games.
    pub(super) fn new(path: PathBuf, folder: Option<Folder>) -> StudyFile {
        let folder = folder.or_else(|| path.parent().map(|it| Folder { path: it.to_owned() }));
        let (stamp, (unsaved, writer, fault, warning)) = (stamp(&path), Default::default());
        StudyFile { path, folder, stamp, unsaved, is_due: false, writer, fault, warning }
    }

    pub(super) fn save(&mut self, tree: Tree, handle: Option<&Handle>) {
        self.unsaved = Some(tree);
        self.is_due = true;
        self.advance(handle);
    }

    /// Takes the result of a write that has ended, and starts the next if one is due.
    pub(super) fn advance(&mut self, handle: Option<&Handle>) {
        if let Some(result) = self.writer.as_ref().and_then(|writer| writer.try_next().ok()) {
            self.finish(result);
        }
        let Some(tree) = self.unsaved.clone().filter(|_| self.is_due && self.writer.is_none())
        else {
            return;
        };
        self.is_due = false;
        let is_changed = stamp(&self.path).is_some_and(|now| Some(now) != self.stamp);
        if let Some(folder) = self.folder.as_ref().filter(|_| is_changed) {
            let old = std::mem::replace(&mut self.path, folder.new_path(STUDY));
            let (old, new) = (text::path(&old), text::path(&self.path));
            self.warning =
                Some(format!("another program has changed {old}; the study goes on in {new}"));
        }
        let (path, handle) = (self.path.clone(), handle.cloned());
        let wake = move || handle.iter().for_each(Handle::wake);
        match Worker::spawn("save", wake, move |done| {
            _ = done(disk::replace(&path, tree.to_sgf().as_bytes()))
        }) {
            Ok(writer) => self.writer = Some(writer),
            Err(error) => self.finish(Err(error)),
        }
    }

    /// Waits for the latest tree to be written, and tries again if that has failed.
    pub(super) fn flush(&mut self) {
        self.is_due |= self.fault.is_some();
        self.advance(None);
        while let Some(result) = self.writer.as_ref().and_then(Worker::next) {
            self.finish(result);
            self.advance(None);
        }
    }

    /// The same, and says whether the file is the one that `path` leads to.
    pub(super) fn flush_to(&mut self, path: &Path) -> bool {
        self.flush();
        disk::identity(path) == disk::identity(&self.path)
    }

    /// Why the latest changes are not in the file, for as long as they are not.
    pub(super) fn loss(&self) -> Option<String> {
        let fault = self.fault.as_ref()?;
        Some(format!("the study is not saved: {}: {fault}", text::path(&self.path)))
    }

    pub(super) fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }

    fn finish(&mut self, result: io::Result<()>) {
        self.writer = None;
        let was_behind = std::mem::replace(&mut self.fault, result.err()).is_some();
        if self.fault.is_none() {
            self.stamp = stamp(&self.path);
            self.unsaved.take_if(|_| !self.is_due);
        } else if !was_behind {
            self.warning = self.loss();
        }
    }
}
