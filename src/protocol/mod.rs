//! What passes between the Controller and its views, and the JSON form of each thing.
//!
//! A view sends a [`Request`], which is a [`Command`] in an envelope. It is shown [`Update`]s:
//! the facts from the bus, and the answers to its own commands.

mod command;
mod entry;
mod json;
mod puzzle;
mod reply;
mod request;
mod role;
#[cfg(test)]
mod schema;
mod snapshot;
mod subscription;
mod update;

pub use command::{Command, Query};
pub use puzzle::{PuzzleStage, PuzzleState};
pub use reply::{Invitation, Reply, Reviewed, SavedGame, StatusReport, ThreatAt};
pub use request::{Envelope, Reference, Request};
pub use role::{Actor, Role};
pub use subscription::{NoUpdate, Subscription};
pub use update::Update;

pub(crate) use entry::{Body, Entry, EntryError};
pub(crate) use update::{Answer, Cause};
