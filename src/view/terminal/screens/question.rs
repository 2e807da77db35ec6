//! A question before the game.

use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};

use super::MenuChoice;
use super::prelude::*;
use crate::model::Mark;
use crate::view::Question;

#[derive(Debug)]
pub struct Asking {
    question: Question,
    typed: String,
}

impl Asking {
    pub fn new(question: Question) -> Asking {
        Asking { question, typed: String::new() }
    }
}

impl Screen for Asking {
    fn keymap(&self) -> &'static Keymap {
        &keymap::QUESTION
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene<'_>) {
        let (body, setup) = (page::draw(canvas, 5, scene.ui.note()), scene.game.setup());
        let prompt = Paragraph::new(self.question.prompt(setup)).style(BOLD).centered();
        canvas.put(Rect { height: 2, ..body }, prompt.wrap(Wrap { trim: true }));
        field::draw(canvas, centred(row(body, 2), field::WIDTH, 1), &self.typed, true);
        if self.question == Question::Token {
            let buttons =
                Mark::ALL.map(|m| Line::styled(format!(" [ {} ] ", setup.token(m)), BOLD));
            let width = buttons.iter().map(|button| button.width() as u16).sum();
            let mut area = centred(row(body, body.height - 1), width, 1);
            for (index, button) in buttons.iter().enumerate() {
                area.width = button.width() as u16;
                canvas.put(area, button);
                canvas.target(area, &[Action::Row(index)]);
                area.x += area.width;
            }
        }
    }

    /// As in the plain view, the answers `e` and `p` exit and show the stats.
    fn act(&mut self, action: Action, scene: &mut Scene<'_>) -> Step {
        let answer = match action {
            Action::Row(index) => scene.game.setup().token(Mark::ALL[index]).to_owned(),
            Action::Enter => std::mem::take(&mut self.typed),
            _ => return field::edit(&mut self.typed, action),
        };
        match (action, answer.trim().to_lowercase().as_str()) {
            (Action::Enter, "e" | "q" | "exit" | "quit") => return Step::Send(Command::Quit),
            (Action::Enter, "p") => return super::act(Action::Stats, self.keymap(), scene),
            _ => {}
        }
        match self.question.answer(scene.game.setup(), answer.trim()) {
            Ok(setup) => return scene.choose(MenuChoice::Play(setup)),
            Err(reason) => scene.ui.remark(reason.to_string()),
        }
        Step::Stay
    }
}
