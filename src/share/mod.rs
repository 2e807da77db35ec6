//! The bus, carried over a Unix socket in the JSON view's protocol.

mod client;
mod connection;
mod protocol;
mod server;

pub use client::{join, watch};
pub use server::Server;
