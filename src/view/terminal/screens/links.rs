//! An invitation's links.

use super::confirm;
use super::prelude::*;
use crate::protocol::{Actor, Invitation};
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
        let lines = [("guest: ", &links.guest), ("watch: ", &links.watch)]
            .map(|(label, link)| Line::from_iter([Span::styled(label, FAINT), link.into()]));
        let longest = lines.iter().map(Line::width).max().unwrap_or(0) as u16;
        let body = centred(window, longest.max(76), 24);
        let each = if longest > body.width { longest.div_ceil(body.width) + 1 } else { 1 };
        let top = rows(body, 0, body.height.saturating_sub(2 * each));
        for (n, line) in (0..).zip(lines) {
            canvas.put(rows(body, top.height + n * each, each), wrapped(line));
        }
        let shown = [&links.guest, &links.watch][self.shown];
        let code = if links.is_local() { None } else { qr::draw(canvas, top, shown) };
        let title = match (code, self.shown) {
            _ if links.is_local() => "These links work on this machine alone",
            (None, _) => "Send a link",
            (_, 0) => "Scan this to play",
            _ => "Scan this to watch",
        };
        let reach = if links.is_local() {
            "For a phone, press n. If you gave --listen, give it your network's address.".into()
        } else {
            Line::styled("Anyone who has a link can use it, and it is not encrypted.", style::BAD)
        };
        let words = vec![
            Line::styled(title, BOLD),
            Line::default(),
            "The guest's link takes the empty seat. The other one only watches.".into(),
            Line::default(),
            reach,
        ];
        let text = beside(top, code.unwrap_or(0));
        let margin = Margin::new(if code.is_some() { 3 } else { 0 }, 0);
        canvas.put(centred(text, text.width, 8).inner(margin), wrapped(words));
        status::remark(canvas, scene);
    }

    fn act(&mut self, action: Action, scene: &mut Scene<'_>) -> Step {
        match action {
            Action::Network if self.supports(action, scene) => return confirm::invite(scene),
            Action::NextLine => self.shown = 1 - self.shown,
            Action::Enter => return Step::Close,
            Action::Links => {}
            _ => return Step::Pass,
        }
        Step::Stay
    }

    /// Whatever a guest does is for the host to see, whose clock may then run.
    fn show(&mut self, update: &Update, _: &mut Ui) -> bool {
        update.sender() != Some(Actor::Guest)
    }

    /// A phone cannot open a local link, so it has no code.
    fn supports(&self, action: Action, scene: &Scene<'_>) -> bool {
        let is_local = scene.ui.links.as_ref().is_some_and(Invitation::is_local);
        action != if is_local { Action::NextLine } else { Action::Network }
    }
}
