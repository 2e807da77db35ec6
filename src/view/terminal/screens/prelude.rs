//! What nearly every screen uses.

pub(super) use ratatui::layout::{Margin, Rect};
pub(super) use ratatui::text::{Line, Span};

pub(super) use crate::model::{Cell, Event, Game, Mark, Player};
pub(super) use crate::options::Options;
pub(super) use crate::protocol::Command;
pub(super) use crate::protocol::{Role, Update};
pub(super) use crate::view::terminal::keymap::{self, Action, Keymap};
pub(super) use crate::view::terminal::legend::Legend;
pub(super) use crate::view::terminal::scene::{Scene, Ui, changes_position};
pub(super) use crate::view::terminal::screen::{Screen, Step};
pub(super) use crate::view::terminal::settings;
pub(super) use crate::view::terminal::widgets::board::{Picture, Sign};
pub(super) use crate::view::terminal::widgets::canvas::{
    Canvas, below, beside, centred, row, rows, wrapped,
};
pub(super) use crate::view::terminal::widgets::style::{self, BOLD, CHOSEN, FAINT, PLAIN};
pub(super) use crate::view::terminal::widgets::{
    field, graph, header, list, page, pane, popup, status,
};
pub(super) use crate::words;
