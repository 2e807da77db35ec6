//! A cell or a move's number, being typed in place of the status.

use termion::event::Key;

use super::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Cell,
    Move,
}

#[derive(Debug)]
pub struct Prompt {
    wanted: Wanted,
    typed: String,
    /// What the letter that opened it does if no row follows, and the help's words for that.
    command: Option<(Action, &'static str)>,
}

impl Prompt {
    /// `first` is the key that opened it, which may be the first that is typed.
    pub fn open(wanted: Wanted, first: Action) -> Step {
        let mut typed = String::new();
        field::edit(&mut typed, first);
        Step::Open(Box::new(Prompt { wanted, typed, command: None }))
    }

    /// Opens on a column's letter. Enter with no row gives the letter its meaning in `screen`.
    pub fn column(letter: char, screen: &dyn Screen, scene: &Scene<'_>) -> Step {
        let action = screen.keymap().action(Key::Char(letter));
        let is_command = !action.is_step() && screen.supports(action, scene);
        let help = screen.keymap().find(action).map(|binding| binding.help);
        let command = is_command.then_some(action).zip(help);
        Step::Open(Box::new(Prompt { wanted: Wanted::Cell, typed: letter.into(), command }))
    }

    fn submit(&self, typed: &str, scene: &mut Scene<'_>) -> Step {
        let read = match self.wanted {
            Wanted::Move => {
                typed.parse().map(Action::Row).map_err(|_| "type a move's number".to_owned())
            }
            Wanted::Cell => scene.legend().parse(typed).map(Action::At).map_err(|(reason, why)| {
                scene.ui.send(Command::Reject(reason, why.clone()));
                why
            }),
        };
        read.map_err(|why| scene.ui.remark(why)).map_or(Step::Close, Step::Return)
    }
}

impl Screen for Prompt {
    fn keymap(&self) -> &'static Keymap {
        &keymap::PROMPT
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Scene<'_>) {
        let label = if self.wanted == Wanted::Cell { "Cell: " } else { "Go to move: " };
        let help = self.command.map(|(_, help)| format!("type its row, or press enter: {help}"));
        status::typing(canvas, label, &self.typed, help);
    }

    fn act(&mut self, action: Action, scene: &mut Scene<'_>) -> Step {
        use Action::{At, Down, Enter, Left, Right, Up};
        match (action, self.typed.trim()) {
            (Enter, "") => Step::Close,
            (Enter, typed) => match self.command {
                Some((action, _)) => Step::Return(action),
                None => self.submit(typed, scene),
            },
            (Left | Up | Down | Right | At(_), _) => Step::Return(action),
            _ => {
                let step = field::edit(&mut self.typed, action);
                if matches!(step, Step::Stay) {
                    self.command = None;
                }
                scene.ui.aim = scene.legend().parse(self.typed.trim()).ok();
                step
            }
        }
    }

    fn close(&mut self, ui: &mut Ui) {
        ui.aim = None;
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
