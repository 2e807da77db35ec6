//! A letter that may be the start of a cell. As Vim does with a key that starts a longer one,
//! it waits: a digit makes it a column, and a pause or any other key gives it its own meaning.

use termion::event::Key;

use super::device::TtyInput;
use super::keymap::{Action, Keymap};
use super::widgets::style::FAINT;
use super::widgets::{Canvas, status};

#[derive(Clone, Copy, Debug)]
pub struct Letter {
    letter: char,
    /// What it means alone.
    pub action: Action,
}

impl Letter {
    /// `key`, if it must wait on a board of this size. A letter that names no column need not,
    /// unless a slip would end the program. On 3×3 a digit is a move of its own.
    pub fn of(key: Key, action: Action, size: usize) -> Option<Letter> {
        let Key::Char(letter) = key else { return None };
        let letter = letter.to_ascii_lowercase();
        let is_column = ('a'..='z').take(size).any(|column| column == letter);
        (is_column || size > 3 && action == Action::Exit).then_some(Letter { letter, action })
    }

    /// A step of the cursor does not wait, since a typed cell moves the cursor anyway.
    pub fn at_once(self) -> Option<Action> {
        use Action::{Down, Left, Right, Up};
        matches!(self.action, Left | Up | Down | Right).then_some(self.action)
    }

    /// What the letter comes to, and whether that has used `input` up.
    pub fn followed_by(self, input: &TtyInput) -> (Vec<Action>, bool) {
        match *input {
            TtyInput::Key(Key::Char(digit @ '0'..='9')) => {
                (vec![Action::Type(self.letter), Action::Type(digit)], true)
            }
            _ if self.at_once().is_some() => (Vec::new(), false),
            TtyInput::Key(Key::Esc | Key::Backspace) => (Vec::new(), true),
            _ => (vec![self.action], false),
        }
    }

    pub fn draw(self, canvas: &mut Canvas, keymap: &Keymap) {
        if self.at_once().is_some() {
            let window = canvas.window();
            return canvas.glyph(window.width - 2, window.height - 2, self.letter, FAINT);
        }
        let alone = keymap.find(self.action).map(|keys| format!("alone: {}", keys.help));
        status::typing(canvas, "Cell: ", &self.letter.to_string(), alone);
    }
}
