//! Makes the search's weights from its games against itself, and tells whether they are better.
//!
//! One generation is [`SelfPlay`], then a [`Fit`], then a match against the weights that played.
//! The `tictactoe-train` command does each from the shell. All three follow from their seed.

mod adam;
mod contest;
mod fit;
mod games;
mod gradient;
mod math;
mod opening;
mod rows;
mod sample;
mod tally;

pub(crate) use self::contest::{Mover, play_pair, search_alone};
pub(crate) use self::fit::{Fit, read_weights};
pub(crate) use self::games::SelfPlay;
pub(crate) use self::tally::Tally;
pub(crate) use super::search::weights::{BUILT_IN, Weights};
