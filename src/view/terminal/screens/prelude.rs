//! What nearly every screen uses.

pub(super) use crate::model::{Event, Game, Player};
pub(super) use crate::options::Options;
pub(super) use crate::protocol::{Command, Role, Update};
pub(super) use crate::view::terminal::keymap::{self, Keymap};
pub(super) use crate::view::terminal::scene::Ui;
pub(super) use crate::view::terminal::screen::{Screen, Step};
pub(super) use crate::view::terminal::settings;
pub(super) use crate::view::terminal::widgets::board::{Picture, Sign};
pub(super) use crate::view::terminal::widgets::prelude::*;
pub(super) use crate::view::terminal::widgets::{
    field, graph, header, list, page, pane, popup, status,
};
