//! What the Controller needs of the saved games.

use std::io;

use super::activities::Launch;
use super::view::View;
use crate::model::Game;
use crate::protocol::SavedGame;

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

    fn delete(&mut self, id: &str) -> io::Result<()>;

    /// True while the latest events are not saved.
    fn is_behind(&self) -> bool;
}
