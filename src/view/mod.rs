//! The built-in views. They reach the game through the same API as a view of your own.

mod feed;
mod json;
mod lines;
mod log;
mod plain;
mod question;
mod terminal;
mod words;

pub use self::log::LogView;
pub use json::JsonView;
pub use plain::PlainView;
pub use question::Question;
pub use terminal::{MenuChoice, TerminalView};
