//! What the Controller needs of the saved games.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::activities::Launch;
use super::view::View;
use crate::engine::{Budget, Problem};
use crate::model::Game;
use crate::progress::{Attempt, Attempts, Progress};
use crate::protocol::SavedGame;
use crate::study::{FileChoice, GameLink, Loaded, Tree};

/// Where games are saved. It is the first view, and saves what it is shown from
/// [`Archive::begin`] to [`Archive::end`].
pub(crate) trait Archive: View {
    /// The next snapshot starts a game: the one that [`Archive::resume`] has just returned, or
    /// else a new one.
    fn begin(&mut self);

    /// That game has been left.
    fn end(&mut self);

    /// The saved games, the latest first, and how many more cannot be read.
    fn list(&mut self) -> io::Result<(Vec<SavedGame>, usize)>;

    /// The game of that id, or the latest.
    fn resume(&mut self, id: Option<&str>) -> io::Result<Game>;

    /// A replay of the game of that id.
    fn replay(&mut self, id: &str) -> io::Result<Launch>;

    /// What has that id, or with none what was saved last, if it is a study. Its changes go on in
    /// its own file.
    fn study(&mut self, id: Option<&str>) -> io::Result<Option<Launch>>;

    /// Has `tree` written soon, to a new file if it `is_new`, and otherwise in place of the last.
    fn save_study(&mut self, tree: &Tree, is_new: bool);

    fn library(&self) -> Arc<dyn Library>;

    fn delete(&mut self, id: &str) -> io::Result<()>;

    /// True while the latest events are not saved.
    fn is_behind(&self) -> bool;
}

/// The person's files, for any thread to read. `faults` gets each one that is damaged.
pub(crate) trait Library: Send + Sync {
    /// False if no new game, study or attempt is written.
    fn is_saving(&self) -> bool;

    /// The games of a file, if it has several and none is chosen.
    fn contents(&self, file: &FileChoice) -> io::Result<Vec<GameLink>>;

    /// A replay of the game that is chosen, or of the first.
    fn open(&self, file: &FileChoice) -> io::Result<Launch>;

    /// A new study of the first game of a file that would hold `text`.
    fn paste(&self, text: &str) -> io::Result<Launch>;

    /// Reads the saved games and those at `paths`, and passes them on a part at a time.
    fn explore(&self, paths: &[PathBuf], budget: &Budget, each: &mut dyn FnMut(Loaded));

    /// With the puzzles' part left empty.
    fn ratings(&self, faults: &mut Vec<String>) -> Progress;

    /// All of it. It looks for new puzzles in one round, and in more for a moment.
    fn progress(&self, budget: &Budget, faults: &mut Vec<String>) -> Progress;

    /// The puzzles that are due from the person's games, having looked for more within `budget`.
    fn due(&self, budget: &Budget, faults: &mut Vec<String>) -> Vec<Problem>;

    /// The positions of a file.
    fn problems(&self, path: &Path, faults: &mut Vec<String>) -> io::Result<Vec<Problem>>;

    fn attempts(&self, faults: &mut Vec<String>) -> Attempts;

    fn add_attempt(&self, attempt: &Attempt) -> io::Result<()>;
}
