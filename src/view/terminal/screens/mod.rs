//! The screens, and what opens them.

mod analysis;
mod confirm;
mod cursor;
mod form;
mod games;
mod help;
mod hint;
mod home;
mod invite;
mod play;
mod prompt;
mod puzzle;
mod question;
mod replay;
mod review;

pub use form::Form;
pub use home::Entry;
pub use question::Asking;

use crate::model::{Question, Role};
use prelude::*;

/// What nearly every screen uses.
mod prelude {
    pub(super) use ratatui::layout::Rect;
    pub(super) use ratatui::text::{Line, Span};

    pub(super) use crate::controller::Command;
    pub(super) use crate::view::terminal::keymap::{self, Action, Keymap};
    pub(super) use crate::view::terminal::legend::{self, Legend};
    pub(super) use crate::view::terminal::scene::{Scene, Ui, changes_position};
    pub(super) use crate::view::terminal::stack::{Screen, Step};
    pub(super) use crate::view::terminal::widgets::board::{Picture, Sign};
    pub(super) use crate::view::terminal::widgets::canvas::{Canvas, centred, row};
    pub(super) use crate::view::terminal::widgets::style::{self, BOLD, CHOSEN, FAINT, PLAIN};
    pub(super) use crate::view::terminal::widgets::{
        field, graph, header, list, page, pane, popup, status,
    };
}

/// The screen at the bottom of the stack, which the game decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bottom {
    Play,
    Replay,
    Puzzle,
    Question(Question),
}

impl Bottom {
    pub fn of(scene: &Scene<'_>) -> Bottom {
        match (scene.role, scene.game.questions()) {
            (Role::Replay, _) => Bottom::Replay,
            (Role::Puzzle, _) => Bottom::Puzzle,
            (Role::Host, &[question, ..]) => Bottom::Question(question),
            _ => Bottom::Play,
        }
    }

    pub fn screen(self, scene: &Scene<'_>) -> Box<dyn Screen> {
        match self {
            Bottom::Play => Box::new(play::Play::new(scene.game)),
            Bottom::Replay => Box::new(replay::Replay::default()),
            Bottom::Puzzle => Box::new(puzzle::Puzzle::new(scene.game)),
            Bottom::Question(question) => Box::new(Asking::new(question)),
        }
    }
}

/// Does what an action means on every screen that has a key for it.
pub fn act(action: Action, keymap: &'static Keymap, scene: &mut Scene<'_>) -> Step {
    let toggle = |switch: &mut bool| {
        *switch ^= true;
        Step::Stay
    };
    match action {
        Action::Exit => Step::Send(Command::Quit),
        Action::Back => Step::Close,
        Action::Home if scene.has_controller() => Step::Unwind(Box::new(home::Home::new(scene))),
        Action::Help => Step::Open(Box::new(help::Popup::Help(keymap, 0))),
        Action::Stats => Step::Open(Box::new(help::Popup::Stats)),
        Action::Review => review::Review::open(scene),
        Action::Analysis => analysis::Study::open(scene, scene.game.moves().len()),
        Action::Links => invite::Invite::links(scene),
        Action::Events => toggle(&mut scene.ui.shows_events),
        Action::Numbers => toggle(&mut scene.ui.shows_numbers),
        Action::Threats if can_analyze(scene) => toggle(&mut scene.ui.shows_threats),
        // The Controller says why not.
        Action::Threats => Step::Send(Command::Threats),
        _ => Step::Stay,
    }
}

/// Analysis and threats are coaching, and are off together.
fn can_analyze(scene: &Scene<'_>) -> bool {
    scene.allows(&Command::Threats)
}
