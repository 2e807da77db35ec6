//! Games in files: our own records, Piskvork `.psq` and SGF.
//!
//! A record is the JSON view's lines. Writing one is just another view, and a replay
//! is just another publisher.

mod browse;
mod error;
mod export;
mod import;
mod reader;
mod recorder;
mod replay;
mod rounds;
mod store;

pub use browse::browse;
pub use error::Error;
pub use reader::load;
pub use recorder::Recorder;
pub use replay::replay;
pub use rounds::{Round, Rounds};
pub use store::Store;
