//! A game shared with other processes, in the JSON view's protocol.
//!
//! A [`Hub`] joins clients to the game over any transport, and [`Server`] puts one on a Unix socket.

mod hub;
mod remote;
mod socket;

pub use crate::controller::Access;
pub use hub::{Hub, Peer};
pub use remote::{join, watch};
pub use socket::Server;
