//! What a Controller can be doing. It runs one activity at a time, and each owns its state.
//!
//! Two more live beside what they read: a replay in `record`, and a remote game in `share`.

mod activity;
pub(super) mod play;
pub(super) mod puzzles;
pub(super) mod study;

pub(crate) use activity::{Activity, Launch, Next};
