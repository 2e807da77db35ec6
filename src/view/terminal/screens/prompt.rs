//! A cell, a number, a comment or a file's name, being typed in place of the status.

use termion::event::Key;

use super::confirm;
use super::prelude::*;
use crate::protocol::Reply;
use crate::study::{FileChoice, StudyAction};
use crate::text;

/// The characters in sight, at the end of a long text.
const SHOWN: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Cell,
    Move,
    Comment,
    Label(Cell),
    Export,
    Explore,
    Open,
    Problems,
}

#[derive(Debug)]
pub struct Prompt {
    wanted: Wanted,
    typed: String,
    /// What the letter that opened it does if no row follows, and the help's words for that.
    command: Option<(Action, &'static str)>,
}

impl Prompt {
    pub fn open(wanted: Wanted, typed: impl Into<String>) -> Step {
        Step::Open(Box::new(Prompt { wanted, typed: typed.into(), command: None }))
    }

    /// Opens on a column's letter. Enter with no row gives the letter its meaning in `screen`.
    pub fn column(letter: char, screen: &dyn Screen, scene: &Scene<'_>) -> Step {
        let action = screen.keymap().action(Key::Char(letter));
        let is_command = !action.is_step() && screen.supports(action, scene);
        let binding = screen.keymap().all().find(|it| is_command && it.actions.contains(&action));
        let command = binding.map(|binding| (action, binding.help));
        Step::Open(Box::new(Prompt { wanted: Wanted::Cell, typed: letter.into(), command }))
    }

    /// True if it stands for a key or a click on the board, either of which can take its place.
    fn is_for_board(&self) -> bool {
        matches!(self.wanted, Wanted::Cell | Wanted::Move)
    }

    fn submit(&self, scene: &mut Scene<'_>) -> Step {
        if let Some((action, _)) = self.command {
            return Step::Return(action);
        }
        let text = self.typed.trim().to_owned();
        let command = match self.wanted {
            Wanted::Comment => Command::Comment(text),
            Wanted::Label(cell) => Command::Study(StudyAction::Label { cell, text }),
            _ if text.is_empty() => return Step::Close,
            Wanted::Cell => match scene.legend().parse(&text) {
                Ok(cell) => return Step::Return(Action::At(cell)),
                Err((reason, why)) => {
                    scene.ui.remark(&why);
                    Command::Reject(reason, why)
                }
            },
            Wanted::Move => {
                let number = text.parse().map_err(|_| scene.ui.remark("type a move's number"));
                return number.map(Action::Row).map_or(Step::Close, Step::Return);
            }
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

impl Screen for Prompt {
    fn keymap(&self) -> &'static Keymap {
        if self.is_for_board() { &keymap::PROMPT } else { &keymap::TEXT_PROMPT }
    }

    fn follow(&mut self, scene: &mut Scene<'_>, _: bool) {
        if self.wanted == Wanted::Cell {
            scene.ui.aim = scene.legend().parse(self.typed.trim()).ok();
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene<'_>) {
        let label = match self.wanted {
            Wanted::Cell => "Cell: ",
            Wanted::Move => "Go to move: ",
            Wanted::Comment => "Comment: ",
            Wanted::Label(cell) => &format!("Label on {}: ", scene.legend().cell(cell)),
            Wanted::Export => "Write the new file (.sgf): ",
            Wanted::Explore => "Add the file or folder: ",
            Wanted::Open | Wanted::Problems => "Open the file: ",
        };
        let start = self.typed.char_indices().nth_back(SHOWN).map_or(0, |(at, _)| at);
        let typed = Span::styled(self.typed[start..].replace('\n', " ¶ "), BOLD);
        let mut line = Span::raw(label) + typed + Span::styled(" ", CHOSEN);
        let help = self.command.map(|(_, help)| format!("type its row, or press enter: {help}"));
        if let Some(help) = help.or(scene.ui.note.clone()) {
            status::add(&mut line, help, FAINT);
        }
        status::draw(canvas, canvas.window(), line, None);
    }

    fn act(&mut self, action: Action, scene: &mut Scene<'_>) -> Step {
        use Action::*;
        match action {
            Enter => return self.submit(scene),
            Left | Up | Down | Right | At(_) if self.is_for_board() => return Step::Return(action),
            NextLine | Type('\n' | '\r') if self.wanted == Wanted::Comment => self.typed.push('\n'),
            Type(c) if !text::is_control(c) => self.typed.push(c),
            Erase | EraseAll => _ = field::edit(&mut self.typed, action),
            Back | Home | Exit => return Step::Pass,
            _ => return Step::Stay,
        }
        self.command = None;
        Step::Stay
    }

    /// The list of a file's games takes the place of its name.
    fn show(&mut self, update: &Update, _: &mut Ui) -> bool {
        !matches!(update.reply(), Some(Reply::Contents { .. }))
    }

    fn offers(&self, action: Action, _: &Scene<'_>) -> bool {
        action != Action::NextLine || self.wanted == Wanted::Comment
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
