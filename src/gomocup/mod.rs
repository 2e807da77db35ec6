//! The Gomocup protocol, from both ends: [`serve`] lets a tournament manager play our computer,
//! and [`Engine`] lets us play someone else's.

mod brain;
mod clock;
mod engine;
mod error;
mod info;
mod process;
mod serve;
mod wire;

pub use engine::Engine;
pub use error::EngineError;
pub use serve::{serve, serve_live};
