//! What a screen is to the stack that holds it.

use std::fmt::Debug;

use super::keymap::{Action, DIGITS, Keymap};
use super::scene::{Scene, Ui};
use super::widgets::canvas::Canvas;
use crate::protocol::{Command, Update};

/// Something that the person sees, and that takes the keys while it is on top.
pub trait Screen: Debug + Send + Sync {
    fn keymap(&self) -> &'static Keymap;

    /// Is called before each round of input, to keep up with what no update tells of.
    /// `is_seen` is false while another screen hides it.
    fn follow(&mut self, _: &mut Scene<'_>, _is_seen: bool) {}

    /// Draws everything but the footer.
    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene<'_>);

    fn act(&mut self, action: Action, scene: &mut Scene<'_>) -> Step;

    /// Receives each update, even when covered. Returning false closes the screen.
    fn show(&mut self, _: &Update, _: &mut Ui) -> bool {
        true
    }

    /// Whether an action has any use here. The help and the footer leave out those that have none.
    fn supports(&self, _: Action, _: &Scene<'_>) -> bool {
        true
    }

    /// Whether the footer shows the key for an action now.
    fn offers(&self, _: Action, _: &Scene<'_>) -> bool {
        true
    }

    /// How many letters, from `a` on, start a cell here. On 3×3 a cell is one digit.
    fn columns(&self, scene: &Scene<'_>) -> usize {
        let size = scene.game.rules().board_size();
        let takes_cells = self.keymap().has(&DIGITS) && self.supports(Action::Type('1'), scene);
        if takes_cells && size > 3 { size } else { 0 }
    }

    /// True if the screen below shows around this one.
    fn is_overlay(&self) -> bool {
        false
    }
}

#[derive(Debug)]
pub enum Step {
    Stay,
    Send(Command),
    /// Stay, and say this in the status line.
    Remark(String),
    Open(Box<dyn Screen>),
    Close,
    /// Close, and hand this to the screen below.
    Return(Action),
    /// Close every screen but the bottom one, and open this.
    Unwind(Box<dyn Screen>),
    /// The screen does not handle the action, so it gets its general meaning.
    Pass,
}
