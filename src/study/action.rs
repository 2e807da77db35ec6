//! What can be done in a study, beside a move, a step and a comment.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{GameLink, NodeId};
use crate::model::{Cell, RowColumn};

/// The `action` of [`Command::Study`](crate::Command::Study). Most act on the move at hand.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum StudyAction {
    /// Open the sender's study of the round, over the game. Every other action opens it too.
    Open,
    /// Go back to the game. The study stays, for as long as the round does.
    Close,
    /// Go to a node.
    Go {
        /// Its id in the study's `rows`.
        node: NodeId,
    },
    /// Go to another branch of the last fork.
    Branch {
        /// How many further, going round; back if it is negative.
        by: isize,
    },
    /// Follow or add a pass.
    Pass,
    /// Make this line the main line.
    Promote,
    /// Delete this move and all that follows it.
    Delete,
    /// Bring back what was deleted last.
    Restore,
    /// Write on a cell.
    Label {
        /// Where.
        #[serde(flatten, with = "RowColumn")]
        cell: Cell,
        /// What. An empty text takes the label off.
        text: String,
    },
    /// Give a cell its next mark: a triangle, a circle, a square, a cross, or none.
    Mark {
        /// Where.
        #[serde(flatten, with = "RowColumn")]
        cell: Cell,
    },
    /// Add a line of the last analysis here, and go to its first move.
    AddLine {
        /// Which line, from 0.
        #[serde(default)]
        rank: usize,
    },
    /// At a reviewed mistake, go into the better line.
    Better,
    /// At a reviewed mistake, go into the line that refutes it.
    Refutation,
    /// Practise from a reviewed move. What is played comes back as a branch.
    TryAgain,
    /// Play a list of moves, or open SGF as a new study.
    Paste {
        /// Either of them.
        text: String,
    },
    /// Write the study to a new SGF file, or answer with its text.
    Export {
        /// The file. Its name ends in `.sgf`.
        path: Option<PathBuf>,
    },
    /// Load the explorer with the saved games, whatever it had, and these.
    Explore {
        /// Files and folders of games.
        #[serde(default)]
        paths: Vec<PathBuf>,
    },
    /// Stop loading the explorer, which keeps the games that it has.
    StopLoading,
}

/// A file to step through.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct FileChoice {
    /// Where it is.
    pub path: PathBuf,
    /// Which of its games. Without it, a file of several is answered with a list of them.
    pub game: Option<u64>,
    /// How many moves to show at first.
    #[serde(default, rename = "move")]
    pub moves: usize,
    /// Its charset, if it declares none.
    pub charset: Option<String>,
}

impl From<&GameLink> for FileChoice {
    fn from(link: &GameLink) -> FileChoice {
        FileChoice { path: link.path.clone(), game: Some(link.game), ..FileChoice::default() }
    }
}
