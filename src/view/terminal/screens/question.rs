//! A preset's question, before the first move.

use super::help::Popup;
use super::prelude::*;
use crate::model::Question;

#[derive(Debug)]
pub struct QuestionScreen {
    pub question: Question,
    pub typed: String,
}

impl Screen for QuestionScreen {
    fn keymap(&self) -> &'static Keymap {
        &keymap::QUESTION
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene<'_>) {
        let (body, setup) = (page::draw(canvas, page::NAME, 5), scene.game.setup());
        let prompt = wrapped(self.question.prompt(setup)).style(BOLD).centered();
        canvas.put(rows(body, 0, 2), prompt);
        field::draw(canvas, centred(row(body, 2), field::WIDTH, 1), &self.typed, true);
        if self.question == Question::Token {
            let buttons = Mark::ALL.map(|mark| (setup.token(mark), Action::Row(mark as usize)));
            list::buttons(canvas, row(body, body.height - 1), &buttons, None);
        }
        status::remark(canvas, scene);
    }

    /// As in the plain view, the answers `e` and `p` exit and show the stats.
    fn act(&mut self, action: Action, scene: &mut Scene<'_>) -> Step {
        let answer = match action {
            Action::Row(index) => scene.game.setup().token(Mark::ALL[index]).to_owned(),
            Action::Enter => std::mem::take(&mut self.typed).trim().to_owned(),
            _ => return field::edit(&mut self.typed, action),
        };
        match (action, answer.to_lowercase().as_str()) {
            (Action::Enter, word) if words::EXIT.contains(&word) => Step::Send(Command::Quit),
            (Action::Enter, "p") => Step::Open(Box::new(Popup::Stats)),
            _ => Step::Send(Command::Answer(self.question, answer)),
        }
    }
}
