//! k-in-a-row for the terminal, from tic-tac-toe to gomoku, built as event-driven MVC.
//!
//! ```
//! use tictactoe::{Event, Mark, Model};
//!
//! let mut model = Model::initialize(3)?;
//! let updates = model.on();
//! for (i, j) in [(0, 0), (1, 0), (0, 1), (1, 1), (0, 2)] {
//!     model.set(i, j)?;
//! }
//! assert!(model.check_row(0, 1));
//! drop(model);
//!
//! let last = updates.last().expect("a subscription starts with a snapshot");
//! assert!(matches!(last.event(), Event::RoundWon { mark: Mark::O, .. }));
//! assert_eq!(last.game().board().cells()[0], [0, 0, 0]);
//! # Ok::<(), anyhow::Error>(())
//! ```
//!
//! The [`Model`] alone changes the game, and announces each change as an [`Event`] on a bus.
//! The [`Controller`] runs on its own thread. It turns each [`Command`] into Model calls, and
//! drives every [`View`] with the events that come back. Anything else can listen in through
//! [`Model::on`] or [`Handle::on`].
//!
//! ```no_run
//! use tictactoe::{Controller, Model, view::PlainView};
//!
//! let game = Controller::new(Model::default()).view(PlainView::new()).run()?;
//! println!("{} rounds were played", game.score().rounds());
//! # Ok::<(), tictactoe::Error>(())
//! ```

// Saved games, remote games and the log's last line reach into the Controller.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
pub mod app;
mod bus;
mod controller;
#[cfg(feature = "io")]
mod disk;
pub mod engine;
#[cfg(feature = "io")]
pub mod gomocup;
mod label;
mod model;
mod options;
pub mod progress;
mod protocol;
#[cfg(feature = "io")]
pub mod record;
#[cfg(feature = "io")]
pub mod share;
pub mod study;
mod text;
pub mod view;
pub mod words;
mod worker;

pub use controller::{
    Context, Controller, Error, Handle, Opponent, Opponents, Running, Updates, View,
};
pub use model::*;
pub use options::*;
pub use protocol::*;
pub use text::ParseError;
pub use words::NotationError;

use worker::lock;

/// Compiles and runs the Rust in the manual.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/views.md")]
struct Manual;
