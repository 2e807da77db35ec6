//! The options of a game. Each is declared once, for the command line and for `new_game`.

mod apply;
mod fields;
mod moves;
mod preset;
mod question;
#[cfg(feature = "cli")]
pub(crate) mod values;

pub use apply::OptionError;
pub use fields::Options;
pub use moves::MoveList;
pub use preset::{Difficulty, Preset};

pub(crate) use moves::require_open;
