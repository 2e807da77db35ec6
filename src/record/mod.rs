//! Games in files: our own records and logs, and the files of other programs.
//!
//! A record is the JSON view's lines. Writing one is just another view, and a replay
//! is just another publisher.

mod collections;
mod error;
mod export;
mod games;
mod import;
mod interactive;
mod options;
mod reader;
mod recorder;
mod replay;
mod round;
mod rounds;
#[cfg(feature = "cli")]
mod store;
mod timeline;

pub use collections::{explore, problems};
pub use error::Error;
pub use interactive::browse;
pub use options::ReadOptions;
pub use reader::load;
pub use recorder::Recorder;
pub use replay::replay;
pub use round::Round;
pub use rounds::Rounds;
#[cfg(feature = "cli")]
pub(crate) use store::{LateWarning, Location, Saving, Store};
