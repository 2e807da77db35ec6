//! What screens are drawn with. Nothing here changes the game.

pub mod board;
pub mod canvas;
pub mod field;
pub mod footer;
mod geometry;
pub mod header;
pub mod look;
mod marks;
pub mod page;
pub mod pane;
pub mod status;

pub use canvas::{Canvas, Targets};
pub use look::Look;

const SEPARATOR: &str = "  ·  ";
