//! The screens, and what opens them.

mod help;
mod menu;
mod play;
mod prompt;
mod question;
mod replay;
mod review;

pub use menu::{Menu, MenuChoice};
pub use question::Asking;

use crate::controller::Role;
use prelude::*;

/// What nearly every screen uses.
mod prelude {
    pub(super) use crate::controller::Command;
    pub(super) use crate::view::terminal::keymap::{self, Action, Keymap};
    pub(super) use crate::view::terminal::scene::{Scene, Ui, changes_position};
    pub(super) use crate::view::terminal::stack::{Screen, Step};
    pub(super) use crate::view::terminal::widgets::board::Picture;
    pub(super) use crate::view::terminal::widgets::canvas::{Canvas, centred, row};
    pub(super) use crate::view::terminal::widgets::look::{self, BOLD, CHOSEN, FAINT, PLAIN};
    pub(super) use crate::view::terminal::widgets::{field, header, page, pane, status};
}

/// The screen at the bottom of the stack.
pub fn bottom(scene: &Scene<'_>) -> Box<dyn Screen> {
    match scene.role {
        Role::Replay => Box::new(replay::Replay::default()),
        _ => Box::new(play::Play::new(scene.game)),
    }
}

/// Does what an action means on every screen that has a key for it.
pub fn act(action: Action, keymap: &'static Keymap, scene: &mut Scene<'_>) -> Step {
    match action {
        Action::Exit => Step::Send(Command::Quit),
        Action::Back => Step::Close,
        Action::Button(difficulty) => Step::Send(Command::Difficulty(difficulty)),
        Action::Help => Step::Open(Box::new(help::Popup::Help(keymap, 0))),
        Action::Stats => Step::Open(Box::new(help::Popup::Stats)),
        Action::Review => review::Review::open(scene),
        Action::Events => {
            scene.ui.shows_events ^= true;
            Step::Stay
        }
        _ => Step::Stay,
    }
}
