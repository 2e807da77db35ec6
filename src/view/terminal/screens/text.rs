//! A comment, a label or a file's name, being typed in place of the status.

use super::confirm;
use super::prelude::*;
use crate::study::{FileChoice, StudyAction};
use crate::text;

/// The characters in sight, at the end of a long text.
const SHOWN: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Comment,
    Label(Cell),
    Export,
    Explore,
    Open,
    Problems,
}

#[derive(Debug)]
pub struct TextPrompt {
    wanted: Wanted,
    typed: String,
}

impl TextPrompt {
    pub fn new(wanted: Wanted, text: &str) -> TextPrompt {
        TextPrompt { wanted, typed: text.to_owned() }
    }

    fn submit(&self, scene: &mut Scene<'_>) -> Step {
        let text = self.typed.trim().to_owned();
        let command = match self.wanted {
            Wanted::Comment => Command::Comment(text),
            Wanted::Label(cell) => Command::Study(StudyAction::Label { cell, text }),
            _ if text.is_empty() => return Step::Close,
            Wanted::Export => Command::Study(StudyAction::Export { path: Some(text.into()) }),
            Wanted::Explore => Command::Study(StudyAction::Explore { paths: vec![text.into()] }),
            // The name stays, to be corrected if it is refused.
            Wanted::Open => {
                let file = FileChoice { path: text.into(), ..FileChoice::default() };
                return confirm::start(scene, Command::OpenFile(file), None);
            }
            Wanted::Problems => return confirm::start(scene, Command::Problems(text.into()), None),
        };
        scene.ui.send(command);
        Step::Close
    }
}

impl Screen for TextPrompt {
    fn keymap(&self) -> &'static Keymap {
        &keymap::TEXT_PROMPT
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene<'_>) {
        let label = match self.wanted {
            Wanted::Comment => "Comment: ".to_owned(),
            Wanted::Label(cell) => format!("Label on {}: ", scene.legend().cell(cell)),
            Wanted::Export => "Write the new file (.sgf): ".to_owned(),
            Wanted::Explore => "Add the file or folder: ".to_owned(),
            Wanted::Open | Wanted::Problems => "Open the file: ".to_owned(),
        };
        let start = self.typed.char_indices().nth_back(SHOWN).map_or(0, |(at, _)| at);
        let shown = self.typed[start..].replace('\n', " ¶ ");
        status::typing(canvas, &label, &shown, scene.ui.note().map(String::from));
    }

    fn act(&mut self, action: Action, scene: &mut Scene<'_>) -> Step {
        match action {
            Action::Enter => return self.submit(scene),
            Action::NextLine | Action::Type('\n' | '\r') if self.wanted == Wanted::Comment => {
                self.typed.push('\n')
            }
            Action::Type(c) if !text::is_control(c) => self.typed.push(c),
            Action::Erase | Action::EraseAll => return field::edit(&mut self.typed, action),
            Action::Contents => return Step::Return(action),
            Action::Back | Action::Exit => return Step::Pass,
            _ => {}
        }
        Step::Stay
    }

    fn offers(&self, action: Action, _: &Scene<'_>) -> bool {
        action != Action::NextLine || self.wanted == Wanted::Comment
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
