//! An [`Engine`] in a Controller's seat.

use std::io;

use super::Engine;
use crate::controller::Opponent;
use crate::engine::Budget;
use crate::model::{Cell, Game};

impl Opponent for Engine {
    fn choose(&mut self, game: &Game, budget: &Budget) -> io::Result<Cell> {
        Engine::choose(self, game.board(), game.moves(), budget).map_err(io::Error::other)
    }
}
