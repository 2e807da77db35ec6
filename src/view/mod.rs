//! The built-in views. They reach the game through the same API as a view of your own.

mod channel;
mod closure;
#[cfg(feature = "io")]
mod json;
#[cfg(feature = "io")]
mod lines;
mod log;
#[cfg(feature = "io")]
mod plain;
#[cfg(feature = "io")]
mod quick_keys;
#[cfg(feature = "io")]
mod stdio;
#[cfg(feature = "terminal")]
mod terminal;
#[cfg(feature = "web")]
mod web;

pub(crate) use self::log::EVENT_TARGET;
pub use self::log::LogView;
pub use crate::controller::Kit;
pub use channel::{ChannelView, Port, channel};
pub use closure::from_fn;
#[cfg(feature = "terminal")]
pub use terminal::TerminalView;
#[cfg(all(feature = "cli", feature = "web"))]
pub(crate) use terminal::qr_code;
#[cfg(feature = "web")]
pub use web::WebView;
#[cfg(feature = "io")]
pub use {json::JsonView, plain::PlainView};
