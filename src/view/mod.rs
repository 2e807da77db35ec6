//! The built-in views. They reach the game through the same API as a view of your own.

mod channel;
mod closure;
mod feed;
mod json;
mod lines;
mod log;
mod plain;
mod quick_keys;
mod terminal;
#[cfg(feature = "web")]
mod web;
pub(crate) mod words;

pub(crate) use self::log::EVENT_TARGET;
pub use self::log::LogView;
pub use crate::controller::Kit;
pub use crate::model::Question;
pub use channel::{ChannelView, Port, channel};
pub use closure::from_fn;
pub use json::JsonView;
pub use plain::PlainView;
pub(crate) use plain::speech::Speech;
pub use terminal::TerminalView;
#[cfg(feature = "web")]
pub use web::WebView;
