//! Every test of the public API and the binaries, as one program, which builds in far less time
//! than one for each file. `cargo test terminal::` runs one module.

mod activities;
mod analysis;
mod bus;
mod cli;
mod common;
mod computer;
mod docs;
mod gomocup;
mod gomoku;
mod import;
mod json;
mod log;
mod model;
mod picture;
mod pins;
mod plain;
mod progress;
mod record;
mod release;
mod replies;
mod rules;
mod search;
mod share;
mod solver;
mod study;
mod terminal;
mod terminal_safety;
mod tournament;
mod views;
#[cfg(feature = "web")]
mod web;
mod writing;
