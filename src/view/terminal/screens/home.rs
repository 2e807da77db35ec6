//! Home: where every other game starts. It lies over the game at hand, which goes on.

use super::confirm;
use super::form::FormScreen;
use super::games::GamesScreen;
use super::invite::InviteScreen;
use super::launch::{self, TIC_TAC_TOE, Variant};
use super::menus::{Choice, Menu, MenuRow, Setting};
use super::prelude::*;
use super::progress::ProgressScreen;
use super::text::TextPrompt;

const STEPPER_WIDTH: u16 = 24;
const LABEL_WIDTH: u16 = 24;
/// The rows of the longest menu. Each menu has that room, so that the title stays in its place.
const ROWS: u16 = 7;

#[derive(Debug)]
pub struct HomeScreen {
    menu: Menu,
    selected: usize,
    /// The game that is chosen, in a menu that asks.
    variant: Variant,
}

impl Screen for HomeScreen {
    fn keymap(&self) -> &'static Keymap {
        &keymap::HOME
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene<'_>) {
        let items = self.menu.rows(&self.variant, scene);
        let body = page::draw(canvas, self.menu.title(), ROWS.max(items.len() as u16));
        let width = items.iter().map(|item| Line::raw(&item.detail).width() as u16).max();
        let body = centred(body, LABEL_WIDTH + width.unwrap_or(0).max(STEPPER_WIDTH), body.height);
        for (index, place) in list::rows(canvas, body, items.len(), self.selected) {
            let item = &items[index];
            self.draw_row(canvas, place, index, item, is_allowed(&item.choice, scene));
        }
        if !self.menu.variants().is_empty() {
            let about = format!("{}: {}", self.variant.name, self.variant.about);
            // Under the longest of these menus, the line goes past the rows' room.
            let room = Rect { height: (canvas.window().height - 2).saturating_sub(body.y), ..body };
            canvas.put(row(room, items.len() as u16 + 1), Line::styled(about, FAINT).centered());
        }
        status::remark(canvas, scene.ui.note());
    }

    fn act(&mut self, action: Action, scene: &mut Scene<'_>) -> Step {
        let mut items = self.menu.rows(&self.variant, scene);
        let keyed = items.iter().position(|item| item.key.is_some() && item.key == scene.ui.key);
        match (action, keyed) {
            (Action::Up | Action::Down, _) => {
                self.selected = list::around(self.selected, items.len(), action == Action::Down);
            }
            (Action::Row(index), _) => self.selected = index,
            (Action::Left | Action::Right, _) if !self.menu.variants().is_empty() => {
                let setting = match items[self.selected].choice {
                    Choice::Change(setting) => setting,
                    _ => Setting::Variant,
                };
                self.change(setting, action == Action::Right, scene.ui);
            }
            (Action::Enter, _) | (Action::Other, Some(_)) => {
                self.selected = keyed.unwrap_or(self.selected);
                return self.choose(items.swap_remove(self.selected).choice, scene);
            }
            (Action::Back, _) if self.menu != Menu::Top => {
                let top = Menu::Top.rows(&self.variant, scene);
                let opener = top.iter().position(|item| item.choice == Choice::Open(self.menu));
                self.selected = opener.unwrap_or(0);
                self.menu = Menu::Top;
            }
            (Action::Back, _) if scene.ui.is_launcher => {}
            _ => return Step::Pass,
        }
        Step::Stay
    }

    fn supports(&self, action: Action, scene: &Scene<'_>) -> bool {
        match action {
            Action::Left => !self.menu.variants().is_empty(),
            Action::Back => self.menu != Menu::Top || !scene.ui.is_launcher,
            Action::Home => self.menu != Menu::Top,
            Action::Stats => !scene.ui.is_launcher,
            _ => true,
        }
    }
}

impl HomeScreen {
    pub fn new(scene: &mut Scene<'_>) -> HomeScreen {
        if let Some(warning) = scene.ui.memory.load() {
            scene.ui.warn(&warning);
        }
        HomeScreen { menu: Menu::Top, selected: 0, variant: TIC_TAC_TOE }
    }

    fn choose(&mut self, choice: Choice, scene: &mut Scene<'_>) -> Step {
        let settings = &mut scene.ui.memory.settings;
        match choice {
            Choice::Open(menu) => {
                let last = menu.variants().iter().find(|game| game.preset == settings.last.preset);
                let Options { opening, clock, .. } = settings.last;
                let last = last.map(|&game| Variant { opening, clock, ..game });
                self.variant = last.or(menu.variants().first().copied()).unwrap_or(TIC_TAC_TOE);
                self.selected = menu.first_selected(&self.variant, scene);
                self.menu = menu;
                if menu == Menu::FiveInARow && scene.allows(&Command::Progress) {
                    scene.ui.send(Command::Progress);
                }
            }
            Choice::Change(setting) => self.change(setting, true, scene.ui),
            Choice::Play(options) => return launch::play(scene, *options),
            Choice::Level(level) => {
                settings.opponents[TIC_TAC_TOE.slot] = Player::Computer(level);
                let options = TIC_TAC_TOE.against(Player::Computer(level), settings);
                return launch::play(scene, options);
            }
            Choice::Start(command, then) => return confirm::start(scene, command, then),
            Choice::Return(action) => return action.map_or(Step::Close, Step::Return),
            Choice::Custom => {
                return Step::Open(Box::new(FormScreen::new(settings.custom.clone())));
            }
            Choice::Games => return GamesScreen::open(scene),
            Choice::Progress if !scene.allows(&Command::Progress) => {
                return Step::Send(Command::Progress);
            }
            Choice::Progress => {
                scene.ui.progress = None;
                scene.ui.send(Command::Progress);
                return Step::Open(Box::new(ProgressScreen::default()));
            }
            Choice::File(wanted) => return Step::Open(Box::new(TextPrompt::new(wanted, ""))),
            Choice::Invite => return InviteScreen::offer(scene, self.variant),
        }
        Step::Stay
    }

    fn change(&mut self, setting: Setting, is_forward: bool, ui: &mut Ui) {
        match setting {
            Setting::Variant => {
                let plain = Variant { opening: None, clock: None, ..self.variant };
                self.variant = list::next(self.menu.variants(), &plain, is_forward);
            }
            Setting::Opening => self.variant.step_opening(is_forward),
            Setting::Clock => self.variant.step_clock(is_forward),
            Setting::Opponent => {
                let opponent = &mut ui.memory.settings.opponents[self.variant.slot];
                *opponent = list::next(&settings::opponents(), opponent, is_forward);
            }
        }
    }

    fn draw_row(&self, canvas: &mut Canvas, area: Rect, index: usize, item: &MenuRow, is_on: bool) {
        let is_selected = index == self.selected;
        let style = if is_on { BOLD } else { FAINT };
        let key = Span::styled(format!("{} ", item.key.unwrap_or(' ')), style::ink(Mark::O));
        let label =
            Span::styled(format!(" {} ", item.label), if is_selected { CHOSEN } else { style });
        canvas.put(area, key + label);
        let value = beside(area, LABEL_WIDTH);
        if let Choice::Change(_) = item.choice {
            let value = Rect { width: value.width.min(STEPPER_WIDTH), ..value };
            list::stepper(canvas, value, index, &item.detail, is_selected);
        } else {
            canvas.put(value, Line::styled(&item.detail, if is_selected { PLAIN } else { FAINT }));
            canvas.target(area, &[Action::Row(index), Action::Enter]);
        }
    }
}

/// False for what the Controller would refuse, as it does a guest's new game.
fn is_allowed(choice: &Choice, scene: &Scene<'_>) -> bool {
    match choice {
        Choice::Open(_) | Choice::Change(_) | Choice::Return(_) => true,
        Choice::Play(_) | Choice::Level(_) | Choice::Custom => {
            scene.allows(&Command::NewGame(Box::default()))
        }
        Choice::Start(command, _) => scene.allows(command),
        Choice::Games | Choice::Progress | Choice::File(_) => scene.allows(&Command::ListGames),
        Choice::Invite => scene.allows(&Command::Invite { network: true }),
    }
}
