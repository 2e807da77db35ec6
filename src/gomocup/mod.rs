//! The Gomocup protocol, from both ends: [`serve`] lets a tournament manager play our computer,
//! and [`Engine`] lets us play someone else's.

mod brain;
mod clock;
mod engine;
mod error;
mod process;
mod seat;
mod wire;

pub use brain::serve;
pub use engine::Engine;
pub use error::EngineError;
