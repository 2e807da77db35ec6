//! Home: where every other game starts. It lies over the game at hand, which goes on.

use super::games::GamesScreen;
use super::launch::{self, Draft, Variant};
use super::prelude::*;
use super::progress::ProgressScreen;
use super::prompt::Prompt;
use super::row::{Choice, Menu, Row};
use super::{confirm, form};
use crate::model::Setup;

const VALUE_WIDTH: u16 = 25;
/// What a setting's arrows take of that.
const ARROWS: Margin = Margin::new(2, 0);

/// One menu. Each that it leads to opens over it.
#[derive(Debug)]
pub struct HomeScreen {
    menu: Menu,
    selected: usize,
    draft: Draft,
}

impl Screen for HomeScreen {
    fn keymap(&self) -> &'static Keymap {
        let is_text = || matches!(form::rows(&self.draft)[self.selected].choice, Choice::Type(_));
        match self.menu {
            Menu::Custom if is_text() => &keymap::FIELD,
            Menu::Custom => &keymap::FORM,
            _ => &keymap::HOME,
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene<'_>) {
        let rows = self.menu.rows(&self.draft, scene);
        // The room is that of the longest form or menu, so that the title stays in its place.
        let (height, indent) = if self.menu == Menu::Custom { (14, 16) } else { (7, 24) };
        let body = page::draw(canvas, self.menu.title(), height);
        let details = rows.iter().filter(|it| it.key.is_some()).map(|it| Span::raw(&it.detail));
        let width = details.map(|detail| detail.width() as u16).fold(VALUE_WIDTH, u16::max);
        let body = centred(body, indent + width, body.height);
        for (index, place) in list::rows(canvas, body, rows.len(), self.selected) {
            let Row { key, label, detail, choice } = &rows[index];
            let is_selected = index == self.selected;
            let is_on = choice.needs().is_none_or(|command| scene.allows(&command));
            let style = if is_on { BOLD } else { FAINT };
            let key = Span::styled(format!("{} ", key.unwrap_or(' ')), style::ink(Mark::O));
            let style = if is_selected { CHOSEN } else { style };
            canvas.put(place, key + Span::styled(format!(" {label} "), style));
            let rest = beside(place, indent);
            let value = Rect { width: rest.width.min(VALUE_WIDTH), ..rest };
            match choice {
                Choice::Change(_) => list::stepper(canvas, value, index, detail, is_selected),
                Choice::Type(_) => field::draw(canvas, value.inner(ARROWS), detail, is_selected),
                _ => {
                    canvas.put(rest, Line::styled(detail, if is_selected { PLAIN } else { FAINT }));
                    canvas.target(place, &[Action::Row(index), Action::Enter]);
                }
            }
        }
        // Under the longest menu, this row goes past the rows' room.
        let room = Rect { height: (canvas.window().height - 2).saturating_sub(body.y), ..body };
        let foot = row(room, rows.len() as u16 + 1);
        let Variant { name, about, .. } = self.draft.variant;
        if self.menu == Menu::Custom {
            list::buttons(canvas, foot, &[("Play", Action::Enter)], None);
        } else if !self.draft.variants.is_empty() {
            canvas.put(foot, Line::styled(format!("{name}: {about}"), FAINT).centered());
        }
        status::remark(canvas, scene);
    }

    fn act(&mut self, action: Action, scene: &mut Scene<'_>) -> Step {
        let mut rows = self.menu.rows(&self.draft, scene);
        let keyed = rows.iter().position(|row| row.key.is_some() && row.key == scene.ui.key);
        match (action, &rows[self.selected].choice) {
            (Action::Up | Action::Down, _) => {
                self.selected = list::around(self.selected, rows.len(), action == Action::Down);
            }
            (Action::Row(index), _) => self.selected = index,
            (Action::Enter, _) if self.menu == Menu::Custom => {
                return self.play(self.draft.game.options(), scene);
            }
            (_, Choice::Type(text)) => return field::edit(text(&mut self.draft.game), action),
            // On a row that sets nothing, these change the first row.
            (Action::Left | Action::Right, own) => {
                if let (Choice::Change(step), _) | (_, Choice::Change(step)) =
                    (own, &rows[0].choice)
                {
                    step(&mut self.draft, action == Action::Right);
                    self.draft.fit();
                }
            }
            (Action::Enter | Action::Other, _) if action == Action::Enter || keyed.is_some() => {
                self.selected = keyed.unwrap_or(self.selected);
                return self.choose(rows.swap_remove(self.selected).choice, scene);
            }
            // The links have come, so the game can have a seat for the guest.
            (Action::Links, _) if self.menu == Menu::Friend => {
                let game = Command::NewGame(self.draft.against(Player::Remote).into());
                return confirm::start(scene, game, Some(action));
            }
            (Action::Analysis, _) => return Step::Return(action),
            (Action::Back, _) if !self.supports(action, scene) => {}
            _ => return Step::Pass,
        }
        Step::Stay
    }

    fn supports(&self, action: Action, scene: &Scene<'_>) -> bool {
        match action {
            Action::Left => self.menu == Menu::Custom || !self.draft.variants.is_empty(),
            Action::Back => self.menu != Menu::Top || !scene.ui.is_launcher,
            Action::Home => self.menu != Menu::Top,
            Action::Stats => !scene.ui.is_launcher,
            _ => true,
        }
    }
}

impl HomeScreen {
    pub fn new(menu: Menu, scene: &mut Scene<'_>) -> HomeScreen {
        if let Some(warning) = scene.ui.memory.load() {
            scene.ui.warn(&warning);
        }
        if menu == Menu::FiveInARow && scene.allows(&Command::Progress) {
            scene.ui.send(Command::Progress);
        }
        let draft = Draft::new(menu.variants(), &scene.ui.memory.settings);
        HomeScreen { menu, selected: menu.first_selected(&draft, scene), draft }
    }

    fn choose(&mut self, choice: Choice, scene: &mut Scene<'_>) -> Step {
        // The Controller says why not.
        if let Some(refused) = choice.needs().filter(|command| !scene.allows(command)) {
            return Step::Send(refused);
        }
        match choice {
            Choice::Open(menu) => Step::Open(Box::new(HomeScreen::new(menu, scene))),
            Choice::Change(_) | Choice::Type(_) => self.act(Action::Right, scene),
            Choice::Play(options) => self.play(*options, scene),
            Choice::Level(level) => {
                self.draft.opponents[0] = Player::Computer(level);
                self.play(self.draft.game.against(Player::Computer(level)), scene)
            }
            Choice::Start(command) => confirm::start(scene, command, None),
            Choice::Return(action) => Step::Return(action),
            Choice::Games => {
                scene.ui.send(Command::ListGames);
                Step::Open(Box::new(GamesScreen::default()))
            }
            Choice::Progress => {
                scene.ui.progress = None;
                scene.ui.send(Command::Progress);
                Step::Open(Box::new(ProgressScreen::default()))
            }
            Choice::File(wanted) => Prompt::open(wanted, ""),
            Choice::Invite => confirm::invite(scene),
        }
    }

    fn play(&self, options: Options, scene: &mut Scene<'_>) -> Step {
        if let Err(error) = options.apply(Setup::default()) {
            return Step::Remark(error.fault().into());
        }
        let settings = &mut scene.ui.memory.settings;
        settings.opponents = self.draft.opponents.clone();
        if self.menu == Menu::Custom {
            settings.custom = self.draft.game.clone();
        }
        launch::play(scene, options)
    }
}
