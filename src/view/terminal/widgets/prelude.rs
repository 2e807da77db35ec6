//! What nearly every widget and screen uses.

pub use ratatui::layout::{Margin, Rect};
pub use ratatui::style::Style;
pub use ratatui::text::{Line, Span};

pub use super::canvas::{Canvas, below, beside, centred, middle, row, rows, rows_filled, wrapped};
pub use super::style::{self, BOLD, CHOSEN, FAINT, PLAIN};
pub use crate::model::{Cell, Mark};
pub use crate::view::terminal::keymap::Action;
pub use crate::view::terminal::legend::Legend;
pub use crate::view::terminal::scene::Scene;
pub use crate::words;
