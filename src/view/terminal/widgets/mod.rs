//! What screens are drawn with. Nothing here changes the game.

pub mod board;
pub mod canvas;
pub mod clocks;
pub mod field;
pub mod footer;
pub mod graph;
pub mod header;
pub mod list;
mod marks;
pub mod page;
pub mod pane;
pub mod popup;
pub mod prelude;
pub mod qr;
pub mod status;
pub mod style;
pub mod tree;
