//! A cell or a move's number, being typed in place of the status.

use ratatui::text::{Line, Span};

use super::prelude::*;

/// Turns what was typed into a step.
type Reader = fn(&str, &mut Scene<'_>) -> Step;

#[derive(Debug)]
pub struct Prompt {
    label: &'static str,
    typed: String,
    read: Reader,
}

impl Prompt {
    /// `first` is the key that opened it, which may be the first that is typed.
    pub fn open(label: &'static str, first: Action, read: Reader) -> Step {
        let mut typed = String::new();
        field::edit(&mut typed, first);
        Step::Open(Box::new(Prompt { label, typed, read }))
    }
}

impl Screen for Prompt {
    fn keymap(&self) -> &'static Keymap {
        &keymap::PROMPT
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Scene<'_>) {
        let spans = [self.label.into(), Span::styled(&self.typed, BOLD), Span::styled(" ", CHOSEN)];
        status::draw(canvas, canvas.window(), Line::from_iter(spans), None);
    }

    fn act(&mut self, action: Action, scene: &mut Scene<'_>) -> Step {
        use Action::{At, Down, Enter, Left, Right, Up};
        match (action, self.typed.trim()) {
            (Enter, "") => Step::Close,
            (Enter, typed) => (self.read)(typed, scene),
            (Left | Up | Down | Right | At(_), _) => Step::Return(action),
            _ => field::edit(&mut self.typed, action),
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
