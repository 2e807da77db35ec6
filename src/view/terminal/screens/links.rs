//! An invitation's links.

use super::prelude::*;
use crate::view::terminal::widgets::qr;

#[derive(Debug)]
pub struct LinksScreen {
    /// Whose link the code is: 0 for the guest's, and 1 for the watchers'.
    pub shown: usize,
}

impl Screen for LinksScreen {
    fn keymap(&self) -> &'static Keymap {
        &keymap::LINKS
    }

    /// The code and a few words, over the two links. Each has its own rows, to be copied whole.
    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene<'_>) {
        let Some(links) = &scene.ui.links else { return };
        let window = Rect { height: canvas.window().height - 2, ..canvas.window() };
        let lines = [("guest: ", &links[0]), ("watch: ", &links[1])]
            .map(|(label, link)| Line::from_iter([Span::styled(label, FAINT), link.into()]));
        let longest = lines.iter().map(Line::width).max().unwrap_or(0) as u16;
        let body = centred(window, longest.max(76), 24);
        let each = if longest > body.width { longest.div_ceil(body.width) + 1 } else { 1 };
        let top = rows(body, 0, body.height.saturating_sub(2 * each));
        for (n, line) in (0..).zip(lines) {
            canvas.put(rows(body, top.height + n * each, each), wrapped(line));
        }
        let code = qr::draw(canvas, top, &links[self.shown]);
        let title = match (code, self.shown) {
            (None, _) => "Send a link",
            (_, 0) => "Scan this to play",
            _ => "Scan this to watch",
        };
        let words = vec![
            Line::styled(title, BOLD),
            Line::default(),
            "The guest's link takes the empty seat. The other one only watches.".into(),
            Line::default(),
            Line::styled("Anyone who has a link can use it, and it is not encrypted.", style::BAD),
        ];
        let text = beside(top, code.unwrap_or(0));
        let margin = Margin::new(if code.is_some() { 3 } else { 0 }, 0);
        canvas.put(centred(text, text.width, 8).inner(margin), wrapped(words));
        status::remark(canvas, scene);
    }

    fn act(&mut self, action: Action, _: &mut Scene<'_>) -> Step {
        match action {
            Action::NextLine => self.shown = 1 - self.shown,
            Action::Enter => return Step::Close,
            Action::Links => {}
            _ => return Step::Pass,
        }
        Step::Stay
    }

    fn show(&mut self, update: &Update, _: &mut Ui) -> bool {
        !matches!(update.event(), Event::GuestJoined { .. })
    }
}
