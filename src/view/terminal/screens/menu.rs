//! The opening menu.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::prelude::*;
use crate::model::{LabelError, Level, Mark, Player, Rules, Setup, Win};

const LABEL_WIDTH: u16 = 12;

/// What the person picked on the opening menu.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MenuChoice {
    /// Start this game.
    Play(Setup),
    /// Go on with the latest saved game.
    Resume,
    /// Leave.
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Item {
    Opponent,
    Size,
    Win,
    Name,
    Token(Mark),
    Play,
    Resume,
}

#[derive(Debug)]
pub struct Menu {
    items: Vec<Item>,
    selected: usize,
    setup: Setup,
    name: String,
    tokens: [String; 2],
}

impl Screen for Menu {
    fn keymap(&self) -> &'static Keymap {
        let is_text = matches!(self.item(), Item::Name | Item::Token(_));
        if is_text { &keymap::MENU_FIELD } else { &keymap::MENU }
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene<'_>) {
        let body = page::draw(canvas, self.items.len() as u16 + 1, scene.ui.note());
        let body = centred(body, LABEL_WIDTH + field::WIDTH, body.height);
        let first = (self.selected + 1).saturating_sub(body.height.into());
        let mut y = 0;
        for (index, &item) in self.items.iter().enumerate().skip(first) {
            // A blank row sets the buttons apart, where there is room for one.
            y += u16::from(item == Item::Play && usize::from(body.height) > self.items.len());
            self.draw_item(canvas, row(body, y), index);
            y += 1;
        }
    }

    fn act(&mut self, action: Action, scene: &mut Scene<'_>) -> Step {
        let (count, item) = (self.items.len(), self.item());
        match (action, item) {
            (Action::Row(index), _) => self.selected = index,
            (Action::Down, _) => self.selected = (self.selected + 1) % count,
            (Action::Up, _) => self.selected = (self.selected + count - 1) % count,
            (Action::Right, _) => self.change(1),
            (Action::Left, _) => self.change(-1),
            (Action::Resume, _) | (Action::Enter, Item::Resume)
                if self.offers(Action::Resume, scene) =>
            {
                return scene.choose(MenuChoice::Resume);
            }
            (Action::Enter, _) => match self.finished() {
                Ok(setup) => return scene.choose(MenuChoice::Play(setup)),
                Err(error) => scene.ui.remark(error.to_string()),
            },
            (_, Item::Name) => return field::edit(&mut self.name, action),
            (_, Item::Token(mark)) => return field::edit(&mut self.tokens[mark as usize], action),
            _ => return Step::Pass,
        }
        Step::Stay
    }

    fn offers(&self, action: Action, _: &Scene<'_>) -> bool {
        match action {
            Action::Resume => self.items.contains(&Item::Resume),
            _ => !matches!(action, Action::Stats | Action::Help),
        }
    }
}

impl Menu {
    pub fn new(setup: Setup, can_resume: bool) -> Menu {
        let [o, x] = Mark::ALL.map(Item::Token);
        let mut items = vec![Item::Opponent, Item::Size, Item::Win, Item::Name, o, x, Item::Play];
        items.extend(can_resume.then_some(Item::Resume));
        let name = setup.name().unwrap_or_default().to_owned();
        let tokens = Mark::ALL.map(|mark| setup.token(mark).to_owned());
        Menu { items, selected: 0, setup, name, tokens }
    }

    fn item(&self) -> Item {
        self.items[self.selected]
    }

    fn draw_item(&self, canvas: &mut Canvas, area: Rect, index: usize) {
        let (item, is_selected) = (self.items[index], index == self.selected);
        let (label, value) = self.describe(item);
        if matches!(item, Item::Play | Item::Resume) {
            let button =
                Span::styled(format!("[ {label} ]"), if is_selected { CHOSEN } else { BOLD });
            canvas.put(area, Line::from(button).centered());
            return canvas.target(area, &[Action::Row(index), Action::Enter]);
        }
        canvas.put(area, Line::styled(label, if is_selected { BOLD } else { PLAIN }));
        canvas.target(area, &[Action::Row(index)]);
        let field = Rect { x: area.x + LABEL_WIDTH, width: area.width - LABEL_WIDTH, ..area };
        let inside = Rect { x: field.x + 2, width: field.width - 4, ..field };
        if matches!(item, Item::Name | Item::Token(_)) {
            return field::draw(canvas, inside, &value, is_selected);
        }
        canvas.put(inside, Line::styled(value, if is_selected { CHOSEN } else { PLAIN }));
        canvas.glyph(field.x, field.y, '‹', FAINT);
        canvas.glyph(field.right() - 1, field.y, '›', FAINT);
        canvas.target(field, &[Action::Row(index), Action::Right]);
        canvas.target(Rect { width: 2, ..field }, &[Action::Row(index), Action::Left]);
    }

    /// An item's label and value.
    fn describe(&self, item: Item) -> (&'static str, String) {
        let rules = self.setup.rules();
        match item {
            Item::Opponent => match self.setup.player(Mark::X) {
                Player::Computer(level) => ("Players", format!("Computer: {level}")),
                _ => ("Players", "Two players".into()),
            },
            Item::Size => ("Board size", format!("{0}×{0}", rules.board_size())),
            Item::Win => ("To win", format!("{} in a row", rules.win_length())),
            Item::Name => ("Your name", self.name.clone()),
            Item::Token(Mark::O) => ("Token 1", self.tokens[0].clone()),
            Item::Token(Mark::X) => ("Token 2", self.tokens[1].clone()),
            Item::Play => ("Play", String::new()),
            Item::Resume => ("Resume the last game", String::new()),
        }
    }

    /// Steps the selected item's value, going round at the ends.
    fn change(&mut self, step: isize) {
        let around = |value: usize, least: usize, most: usize| {
            least
                + (value as isize - least as isize + step).rem_euclid((most - least + 1) as isize)
                    as usize
        };
        let (setup, rules) = (self.setup.clone(), self.setup.rules());
        let (size, smallest) = (rules.board_size(), *Rules::SIZES.start());
        let changed = match self.item() {
            Item::Opponent => {
                let computers = Level::ALL.iter().map(|&level| Player::Computer(level));
                let players: Vec<Player> = [Player::Human].into_iter().chain(computers).collect();
                let now = players.iter().position(|player| player == setup.player(Mark::X));
                let next = players[around(now.unwrap_or(0), 0, players.len() - 1)].clone();
                Ok(setup.with_player(Mark::X, next))
            }
            Item::Size => {
                setup.with_board(around(size, smallest, *Rules::SIZES.end()), self.setup.win())
            }
            Item::Win => {
                setup.with_board(size, Win::Marks(around(rules.win_length(), smallest, size)))
            }
            _ => return,
        };
        if let Ok(setup) = changed {
            self.setup = setup;
        }
    }

    fn finished(&self) -> Result<Setup, LabelError> {
        let setup = self.setup.clone().with_tokens(&self.tokens[0], &self.tokens[1])?;
        if self.name.trim().is_empty() { Ok(setup) } else { setup.with_name(&self.name) }
    }
}
