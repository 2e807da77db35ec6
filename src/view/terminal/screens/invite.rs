//! Inviting a friend: the offer with its warning, and then the links.

use super::prelude::*;
use crate::view::terminal::widgets::qr;

const WARNING: &str =
    "The link is open to everyone on your local network who has it, and it is not encrypted.";

#[derive(Debug)]
pub enum InviteScreen {
    /// To the game of this name and these options, unless the one at hand has a seat for a guest.
    Offer(&'static str, Box<Options>),
    /// With the code of the guest's link, 0, or of the watchers'.
    Links(usize),
}

impl Screen for InviteScreen {
    fn keymap(&self) -> &'static Keymap {
        &keymap::INVITE
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene<'_>) {
        match (&*self, &scene.ui.links) {
            (&InviteScreen::Links(shown), Some(links)) => draw_links(canvas, links, shown),
            (InviteScreen::Offer(name, _), _) => draw_offer(canvas, scene, name),
            _ => {}
        }
        status::remark(canvas, scene);
    }

    fn act(&mut self, action: Action, scene: &mut Scene<'_>) -> Step {
        use InviteScreen::{Links, Offer};
        match (action, &mut *self) {
            (Action::Enter, Offer(..)) => return Step::Send(Command::Invite { network: true }),
            // The links have come, so the game can have a seat for the guest.
            (Action::Links, Offer(..)) if scene.game.setup().has_remote() => *self = Links(0),
            (Action::Links, Offer(_, options)) => {
                scene.ui.start(Command::NewGame(options.clone()), Some(Action::Links));
            }
            (Action::NextLine, Links(shown)) => *shown = 1 - *shown,
            (Action::Enter, Links(_)) => return Step::Close,
            (Action::Links | Action::Row(_), _) => {}
            _ => return Step::Pass,
        }
        Step::Stay
    }

    fn show(&mut self, update: &Update, _: &mut Ui) -> bool {
        !matches!(update.event(), Event::GuestJoined { .. })
    }

    fn supports(&self, action: Action, _: &Scene<'_>) -> bool {
        action != if let InviteScreen::Offer(..) = self { Action::NextLine } else { Action::Enter }
    }
}

fn draw_offer(canvas: &mut Canvas, scene: &Scene<'_>, name: &str) {
    let body = centred(page::draw(canvas, "Invite a friend", 11), 56, 11);
    let is_new = !scene.game.setup().has_remote();
    let mut lines = vec![Line::styled(WARNING, style::BAD), Line::default()];
    lines.push("Your friend scans a code and plays in a browser, with nothing to install. Others can watch.".into());
    if is_new && scene.has_played() {
        lines.push(Line::styled("This leaves the round that is under way.", BOLD));
    }
    canvas.put(body, wrapped(lines).centered());
    if is_new {
        canvas.centre(row(body, 7), name, BOLD);
    }
    let buttons = [("Invite", Action::Enter), ("Cancel", Action::Back)];
    list::buttons(canvas, row(body, 9), &buttons, Some(0));
}

/// The code and a few words, over the two links. A link has its rows to itself, to be copied whole.
fn draw_links(canvas: &mut Canvas, links: &[String; 2], shown: usize) {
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
    let code = qr::draw(canvas, top, &links[shown]);
    let title = match (code, shown) {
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
}
