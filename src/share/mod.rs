//! A game shared with other processes, in the JSON view's protocol.
//!
//! A [`Hub`] speaks the protocol over any transport, and [`Server`] puts one on a Unix socket.

mod client;
mod protocol;
mod socket;

pub use client::{join, join_as, watch};
pub use protocol::{Access, Hub, Peer};
pub use socket::Server;
