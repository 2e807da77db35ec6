//! Makes the search's weights from its games against itself, and tells whether they are better.
//!
//! One generation is [`SelfPlay`], then a [`Fit`], then a [`Match`] against the weights that played.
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
mod weights;

pub use self::contest::{Contestant, Match};
pub use self::fit::{Calibration, Epoch, Fit};
pub use self::games::SelfPlay;
pub use self::tally::Tally;
pub use self::weights::Weights;
