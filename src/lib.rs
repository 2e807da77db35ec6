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

// Saved games and the log's last line reach into the Controller, and only `app` uses them.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
pub mod app;
mod bus;
mod controller;
mod disk;
pub mod engine;
pub mod gomocup;
mod model;
pub mod record;
pub mod share;
mod text;
pub mod view;
mod worker;

pub use controller::{
    Command, Context, Controller, Difficulty, Error, Handle, Opponent, Opponents, OptionError,
    Options, Playback, Preset, Query, Reach, Running, Seat, Status, View,
};
pub use model::{
    Board, By, Cell, Danger, Event, EventError, Foul, Game, Invitation, LabelError, Level, Mark,
    Model, MoveError, NextRound, NoUpdate, Notation, NotationError, Outcome, ParsePlayerError,
    ParseRuleError, Player, PuzzleState, Reason, Relay, Role, Rule, Rules, RulesError, Rung,
    SavedGame, Score, Sender, Setup, Stage, Standing, Subscription, Threat, Update, Value, Win,
};

/// Compiles and runs the Rust in the manual.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/views.md")]
struct Manual;
