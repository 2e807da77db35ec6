//! Puzzles.

use super::host::Host;
use super::{OptionError, Options};
use crate::model::Game;

pub(super) struct Puzzles;

impl Puzzles {
    pub(super) fn new(_: &Options) -> Result<(Game, Host), OptionError> {
        Err(OptionError::new("moves_to_win", "the engine makes no puzzles"))
    }
}
