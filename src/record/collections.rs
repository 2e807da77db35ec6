//! Many games at once: for the explorer, and as puzzles.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use walkdir::{DirEntry, WalkDir};

use super::{Error, ReadOptions, Round, Rounds};
use crate::engine::{Budget, Goal, Problem};
use crate::study::{GameLink, Loaded};
use crate::{disk, text};

/// How often a long load passes on what it has.
const REPORT_EVERY: Duration = Duration::from_millis(100);

/// Reads the games in the files and folders of `paths`, each file once, until `budget` is spent.
/// `each` is given them a part at a time.
pub fn explore(
    paths: &[PathBuf],
    options: &ReadOptions,
    budget: &Budget,
    each: impl FnMut(Loaded),
) {
    explore_where(paths, options, budget, |_, _| true, each);
}

/// The same, but only the games of a record that `counts` says yes to.
pub(super) fn explore_where(
    paths: &[PathBuf],
    options: &ReadOptions,
    budget: &Budget,
    counts: impl Fn(&Path, u64) -> bool,
    mut each: impl FnMut(Loaded),
) {
    let mut part = Loaded::default();
    let (files, mut reported) = (files_in(paths, budget, &mut part.faults), Instant::now());
    for (done, path) in files.iter().enumerate().take_while(|_| !budget.is_spent()) {
        let rounds = Rounds::open(path, options).inspect_err(|it| part.faults.push(it.to_string()));
        for round in rounds.into_iter().flatten().take_while(|_| !budget.is_spent()) {
            match round {
                Ok(round) if round.game.is_practice() || !counts(path, round.saved_game) => {}
                Ok(round) => part.games.add(&round.game, round.link(path)),
                Err(fault) => part.faults.push(fault.to_string()),
            }
            if reported.elapsed() >= REPORT_EVERY {
                each(Loaded { files: (done, files.len()), ..std::mem::take(&mut part) });
                reported = Instant::now();
            }
        }
    }
    each(Loaded { files: (files.len(), files.len()), ..part });
}

/// In a folder, hidden files and whatever is no file are passed over.
fn files_in(paths: &[PathBuf], budget: &Budget, faults: &mut Vec<String>) -> Vec<PathBuf> {
    let is_shown =
        |it: &DirEntry| it.depth() == 0 || !it.file_name().as_encoded_bytes().starts_with(b".");
    let walk = |path| {
        WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown)
    };
    let (mut files, mut seen) = (Vec::new(), HashSet::new());
    for entry in paths.iter().flat_map(walk).take_while(|_| !budget.is_spent()) {
        match entry {
            Ok(it) if it.file_type().is_file() || it.depth() == 0 && !it.file_type().is_dir() => {
                files.extend(seen.insert(disk::identity(it.path())).then(|| it.into_path()));
            }
            Ok(_) => {}
            Err(error) => {
                let (cause, path) = (error.io_error(), error.path().map(text::path));
                let cause =
                    cause.map_or("it leads back to a folder above".into(), ToString::to_string);
                faults.push(format!("{}: {cause}", path.unwrap_or_default()));
            }
        }
    }
    files
}

/// The positions of a file, each as a win to find: a game's set-up stones, or else where it ends.
/// `faults` gets each bad game among good ones.
///
/// # Errors
///
/// If the file cannot be read.
pub fn problems(
    path: &Path,
    options: &ReadOptions,
    faults: &mut Vec<String>,
) -> Result<Vec<Problem>, Error> {
    let problem = |round: Round| {
        let line = round.game.line();
        let last = line.played().len().saturating_sub(line.outcome().is_some().into());
        Problem::new(&line.at(if line.start().is_empty() { last } else { 0 }), Goal::Win)
    };
    let rounds = Rounds::open(path, options)?.passing_over(|fault| faults.push(fault.to_string()));
    rounds.map(|round| round.map(problem)).collect()
}

impl Round {
    /// The way back to this round of the file at `path`.
    pub(super) fn link(&self, path: &Path) -> GameLink {
        let name = text::path(path.file_name().unwrap_or_default().as_ref());
        let title = [self.title(), format!("{name}, game {}", self.number)].join(" · ");
        GameLink {
            title: title.trim_start_matches([' ', '·']).to_owned(),
            path: path.to_owned(),
            game: self.number,
        }
    }
}
