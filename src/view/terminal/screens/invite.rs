//! Inviting a friend: the offer with its warning, and then the links.

use ratatui::layout::Margin;
use ratatui::widgets::{Paragraph, Wrap};

use super::home::{self, GAMES};
use super::prelude::*;
use crate::controller::Reach;
use crate::model::{Event, Player, Update};
use crate::view::terminal::widgets::qr;

const WARNING: &str =
    "The link is open to everyone on your local network who has it, and it is not encrypted.";

#[derive(Debug)]
pub enum Invite {
    /// With this one of [`GAMES`].
    Offer(usize),
    /// With the code of the guest's link, 0, or of the watchers'.
    Links(usize),
}

impl Screen for Invite {
    fn keymap(&self) -> &'static Keymap {
        &keymap::INVITE
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene<'_>) {
        match (&*self, &scene.ui.links) {
            (&Invite::Links(shown), Some(links)) => draw_links(canvas, links, shown),
            (&Invite::Offer(game), _) => draw_offer(canvas, scene, game),
            _ => {}
        }
        status::remark(canvas, scene.ui.note());
    }

    fn act(&mut self, action: Action, scene: &mut Scene<'_>) -> Step {
        match (action, &mut *self) {
            (Action::Left | Action::Right, Invite::Offer(game)) => {
                *game = list::around(*game, GAMES.len(), action == Action::Right)
            }
            (Action::Enter, Invite::Offer(_)) => {
                return Step::Send(Command::Invite(Reach::Network));
            }
            // The links have come, so the game can have a seat for the guest.
            (Action::Links, Invite::Offer(_)) if scene.game.setup().has_remote() => {
                *self = Invite::Links(0)
            }
            (Action::Links, &mut Invite::Offer(game)) => {
                let options = home::options(&scene.ui.memory.settings, game, Player::Remote);
                scene.ui.start(Command::NewGame(options.into()), Some(Action::Links));
            }
            (Action::NextLine, Invite::Links(shown)) => *shown = 1 - *shown,
            (Action::Enter, Invite::Links(_)) => return Step::Close,
            (Action::Links | Action::Row(_), _) => {}
            _ => return Step::Pass,
        }
        Step::Stay
    }

    fn show(&mut self, update: &Update, _: &mut Ui) -> bool {
        !matches!(update.event(), Event::GuestJoined { .. })
    }

    fn offers(&self, action: Action, scene: &Scene<'_>) -> bool {
        let is_offer = matches!(self, Invite::Offer(_));
        match action {
            Action::Left => is_offer && !scene.game.setup().has_remote(),
            Action::Enter => is_offer,
            Action::NextLine => !is_offer,
            _ => true,
        }
    }
}

impl Invite {
    pub fn offer(scene: &Scene<'_>) -> Step {
        let (command, last) =
            (Command::Invite(Reach::Network), scene.ui.memory.settings.last.preset);
        let game = GAMES.iter().position(|&(_, preset)| preset == last).unwrap_or(0);
        if scene.allows(&command) {
            Step::Open(Box::new(Invite::Offer(game)))
        } else {
            Step::Send(command)
        }
    }

    pub fn links(scene: &mut Scene<'_>) -> Step {
        if scene.ui.links.is_none() {
            scene.ui.remark("nobody is invited; Home can invite a friend".into());
            return Step::Stay;
        }
        Step::Open(Box::new(Invite::Links(0)))
    }
}

fn draw_offer(canvas: &mut Canvas, scene: &Scene<'_>, game: usize) {
    let body = centred(page::draw(canvas, "Invite a friend", 11), 56, 11);
    let is_new = !scene.game.setup().has_remote();
    let mut lines = vec![Line::styled(WARNING, style::BAD), Line::default()];
    lines.push("Your friend scans a code and plays in a browser, with nothing to install. Others can watch.".into());
    lines.extend(
        (is_new && scene.is_under_way())
            .then(|| Line::styled("This leaves the round that is under way.", BOLD)),
    );
    canvas.put(body, Paragraph::new(lines).centered().wrap(Wrap { trim: true }));
    if is_new {
        list::stepper(canvas, centred(row(body, 7), 15, 1), 0, GAMES[game].0, true);
    }
    list::buttons(
        canvas,
        row(body, 9),
        &[("Invite", Action::Enter), ("Cancel", Action::Back)],
        Some(0),
    );
}

/// The code and a few words, over the two links. A link has its rows to itself, to be copied whole.
fn draw_links(canvas: &mut Canvas, links: &[String; 2], shown: usize) {
    let window = Rect { height: canvas.window().height - 2, ..canvas.window() };
    let lines = [("guest: ", &links[0]), ("watch: ", &links[1])]
        .map(|(label, link)| Line::from_iter([Span::styled(label, FAINT), link.into()]));
    let longest = lines.iter().map(Line::width).max().unwrap_or(0) as u16;
    let body = centred(window, longest.max(76), 24);
    let rows = if longest > body.width { longest.div_ceil(body.width) + 1 } else { 1 };
    let top = Rect { height: body.height.saturating_sub(2 * rows), ..body };
    for (n, line) in (0..).zip(lines) {
        canvas.put(
            Rect { y: top.bottom() + n * rows, height: rows, ..body }.intersection(body),
            Paragraph::new(line).wrap(Wrap { trim: true }),
        );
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
    let beside = Rect { x: top.x + code.unwrap_or(0), width: top.width - code.unwrap_or(0), ..top };
    canvas.put(
        centred(beside, beside.width, 8).inner(Margin::new(if code.is_some() { 3 } else { 0 }, 0)),
        Paragraph::new(words).wrap(Wrap { trim: true }),
    );
}
