//! The opening menu: its choices, and what keys do to them.

use std::io;

use termion::event::Key;

use super::device::{Act, Device};
use super::draw::{self, Target};
use super::ui::Overlay;
use super::{field, keys};
use crate::{Level, Mark, Player, Role, Rules, Score, Setup, Win};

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
pub(super) enum Item {
    Opponent,
    Size,
    Win,
    Name,
    Token(Mark),
    Play,
    Resume,
}

pub(super) struct Menu {
    pub(super) selected: usize,
    pub(super) can_resume: bool,
    pub(super) fault: Option<String>,
    setup: Setup,
    name: String,
    tokens: [String; 2],
}

const ITEMS: [Item; 8] = [
    Item::Opponent,
    Item::Size,
    Item::Win,
    Item::Name,
    Item::Token(Mark::O),
    Item::Token(Mark::X),
    Item::Play,
    Item::Resume,
];

impl Item {
    pub(super) fn is_text(self) -> bool {
        matches!(self, Item::Name | Item::Token(_))
    }
}

pub(super) fn run(device: &mut Device, setup: Setup, can_resume: bool) -> io::Result<MenuChoice> {
    let name = setup.name().unwrap_or_default().to_owned();
    let tokens = Mark::ALL.map(|mark| setup.token(mark).to_owned());
    let mut menu = Menu { selected: 0, can_resume, fault: None, setup, name, tokens };
    let mut overlay = None;
    loop {
        device.paint(|canvas| {
            draw::menu(canvas, &menu);
            draw::overlay(canvas, overlay, &menu.setup, Score::default(), Role::Host);
        })?;
        let act = device.next();
        let key = match act {
            Act::Interrupt => return Ok(MenuChoice::Quit),
            Act::Hit(Target::Row(index, key)) => {
                menu.selected = index;
                key
            }
            Act::Hit(Target::Key(
                key @ (Key::Up | Key::Down | Key::BackTab | Key::Char('\n' | '\t')),
            )) => Some(key),
            _ if menu.edit(&act) => None,
            Act::Hit(Target::Key(key)) => Some(keys::normal(key)),
            _ => None,
        };
        match key {
            Some(Key::Char('e')) => return Ok(MenuChoice::Quit),
            Some(_) if overlay.is_some() => overlay = None,
            Some(Key::Char('p')) => overlay = Some(Overlay::Stats),
            Some(Key::Char('?')) => overlay = Some(Overlay::Help(0)),
            Some(key) => {
                if let Some(choice) = menu.press(key) {
                    return Ok(choice);
                }
            }
            None => {}
        }
    }
}

impl Menu {
    pub(super) fn items(&self) -> &'static [Item] {
        &ITEMS[..ITEMS.len() - usize::from(!self.can_resume)]
    }

    pub(super) fn item(&self) -> Item {
        ITEMS[self.selected]
    }

    /// An item's label and value.
    pub(super) fn describe(&self, item: Item) -> (&'static str, String) {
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

    /// Types into the selected item; false if it holds no text.
    fn edit(&mut self, act: &Act) -> bool {
        match self.item() {
            Item::Name => field::edit(&mut self.name, act),
            Item::Token(mark) => field::edit(&mut self.tokens[mark as usize], act),
            _ => return false,
        }
        true
    }

    fn press(&mut self, key: Key) -> Option<MenuChoice> {
        let count = self.items().len();
        self.fault = None;
        match key {
            Key::Down | Key::Char('\t') => self.selected = (self.selected + 1) % count,
            Key::Up | Key::BackTab => self.selected = (self.selected + count - 1) % count,
            Key::Right | Key::Char(' ') => self.change(1),
            Key::Left => self.change(-1),
            Key::Char('r') if self.can_resume => return Some(MenuChoice::Resume),
            Key::Char('\n') if self.item() == Item::Resume => return Some(MenuChoice::Resume),
            Key::Char('\n') => match self.finished() {
                Ok(setup) => return Some(MenuChoice::Play(setup)),
                Err(error) => self.fault = Some(error.to_string()),
            },
            _ => {}
        }
        None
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

    fn finished(&self) -> Result<Setup, crate::LabelError> {
        let setup = self.setup.clone().with_tokens(&self.tokens[0], &self.tokens[1])?;
        if self.name.trim().is_empty() { Ok(setup) } else { setup.with_name(&self.name) }
    }
}
