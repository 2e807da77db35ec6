//! Studies: a tree of moves with its notes, a place in it, and the games that reach that place.
//!
//! The analysis board, a review, a replay and a saved study are all one such tree. None of it
//! needs a bus.

mod action;
mod explorer;
mod openings;
mod review;
pub(crate) mod sgf;
mod state;
#[expect(clippy::module_inception, reason = "it is what the module is about")]
mod study;
mod tree;

pub use action::{FileChoice, StudyAction};
pub use explorer::{Continuation, Database, Explored, GameLink, Loaded};
pub use openings::opening_name;
pub use review::ReviewState;
pub use state::{Branch, ExplorerState, Label, Row, StudyState};
pub use tree::{NodeId, Ply, TooLarge, Tree};

pub(crate) use study::Study;
