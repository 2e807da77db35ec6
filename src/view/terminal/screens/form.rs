//! The form for a custom game.

use std::num::NonZeroU64;

use super::home;
use super::prelude::*;
use crate::model::{Mark, Player, Rule, Rules, Setup, Win};
use crate::view::terminal::settings::{self, Custom};

const LABEL_WIDTH: u16 = 12;
const VALUE_WIDTH: u16 = 25;
/// The lengths that a match can be given here. 0 is none.
const MATCHES: [u64; 7] = [0, 1, 3, 5, 7, 9, 11];
/// Renju is played on this board.
const RENJU: (usize, Win) = (15, Win::Marks(5));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Item {
    Opponent,
    Size,
    Win,
    Rule,
    First,
    Match,
    Name(Mark),
    Token(Mark),
    Play,
    Resume,
}

#[derive(Debug)]
pub struct Form {
    custom: Custom,
    selected: usize,
    can_resume: bool,
}

impl Screen for Form {
    fn keymap(&self) -> &'static Keymap {
        if matches!(self.item(), Item::Name(_) | Item::Token(_)) {
            &keymap::FIELD
        } else {
            &keymap::FORM
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene<'_>) {
        let items = self.items();
        let title = if scene.has_controller() { "Custom game" } else { page::NAME };
        // The room is that of the longest form, so that no row moves as one comes or goes.
        let body = page::draw(canvas, title, 12 + u16::from(self.can_resume));
        let body = centred(body, LABEL_WIDTH + VALUE_WIDTH, body.height);
        for (index, mut place) in list::rows(canvas, body, items.len(), self.selected, false) {
            // A blank row sets the buttons apart, where there is room for one.
            place.y += u16::from(
                matches!(items[index], Item::Play | Item::Resume)
                    && usize::from(body.height) > items.len(),
            );
            self.draw_item(canvas, place, index, items[index]);
        }
        status::remark(canvas, scene.ui.note());
    }

    fn act(&mut self, action: Action, scene: &mut Scene<'_>) -> Step {
        let is_forward = matches!(action, Action::Down | Action::Right);
        match (action, self.item()) {
            (Action::Row(index), _) => self.selected = index,
            (Action::Up | Action::Down, _) => {
                self.selected = list::around(self.selected, self.items().len(), is_forward)
            }
            (Action::Left | Action::Right, _) => self.change(is_forward),
            (Action::Resume, _) | (Action::Enter, Item::Resume) if self.can_resume => {
                return Step::Send(Command::ResumeGame(None));
            }
            (Action::Enter, _) => return self.play(scene),
            (_, Item::Name(mark)) => {
                return field::edit(&mut self.custom.names[mark as usize], action);
            }
            (_, Item::Token(mark)) => {
                return field::edit(&mut self.custom.tokens[mark as usize], action);
            }
            _ => return Step::Pass,
        }
        Step::Stay
    }

    fn offers(&self, action: Action, scene: &Scene<'_>) -> bool {
        match action {
            Action::Resume => self.can_resume,
            Action::Home => scene.has_controller(),
            _ => true,
        }
    }
}

impl Form {
    pub fn new(custom: Custom) -> Form {
        Form { custom, selected: 0, can_resume: false }
    }

    /// The form as a menu of its own, filled in from `setup`.
    pub fn alone(setup: &Setup, can_resume: bool) -> Form {
        Form { can_resume, ..Form::new(Custom::of(setup)) }
    }

    fn items(&self) -> Vec<Item> {
        let mut items = vec![
            Item::Opponent,
            Item::Size,
            Item::Win,
            Item::Rule,
            Item::First,
            Item::Match,
            Item::Name(Mark::O),
        ];
        items.extend((self.custom.opponent == Player::Human).then_some(Item::Name(Mark::X)));
        items.extend([Item::Token(Mark::O), Item::Token(Mark::X), Item::Play]);
        items.extend(self.can_resume.then_some(Item::Resume));
        items
    }

    fn item(&self) -> Item {
        self.items()[self.selected]
    }

    fn win_length(&self) -> usize {
        self.custom.win.on(self.custom.size).map_or(0, Rules::win_length)
    }

    fn play(&self, scene: &mut Scene<'_>) -> Step {
        if let Err(error) = self.custom.options().apply(Setup::default()) {
            scene.ui.remark(error.fault().to_owned());
            return Step::Stay;
        } else if !scene.has_controller() {
            return Step::Send(Command::NewGame(self.custom.options().into()));
        }
        scene.ui.memory.settings.custom = self.custom.clone();
        home::play(scene, self.custom.fresh_options())
    }

    /// Steps the selected item's value, going round at the ends.
    fn change(&mut self, is_forward: bool) {
        let (item, win_length) = (self.item(), self.win_length());
        let custom = &mut self.custom;
        match item {
            Item::Opponent => {
                custom.opponent =
                    list::next(&settings::all_opponents(), &custom.opponent, is_forward)
            }
            Item::Size => {
                custom.size = list::next(&Vec::from_iter(Rules::SIZES), &custom.size, is_forward)
            }
            Item::Win => {
                let lengths = Vec::from_iter(*Rules::SIZES.start()..=custom.size);
                custom.win = Win::Marks(list::next(&lengths, &win_length, is_forward));
            }
            Item::Rule => custom.rule = list::next(Rule::ALL, &custom.rule, is_forward),
            Item::First => custom.first = !custom.first,
            Item::Match => {
                let now = custom.best_of.map_or(0, NonZeroU64::get);
                custom.best_of = NonZeroU64::new(list::next(&MATCHES, &now, is_forward));
            }
            _ => {}
        }
        // What was changed last stands, and the rest gives way.
        if custom.win.on(custom.size).and_then(|rules| rules.with_rule(custom.rule)).is_err() {
            match item {
                Item::Rule => (custom.size, custom.win) = RENJU,
                _ => custom.rule = Rule::Freestyle,
            }
        }
    }

    /// An item's label and value.
    fn describe(&self, item: Item) -> (&'static str, String) {
        let (custom, is_alone) = (&self.custom, self.custom.opponent != Player::Human);
        match item {
            Item::Opponent => ("Players", home::opponent(&custom.opponent)),
            Item::Size => ("Board size", format!("{0}×{0}", custom.size)),
            Item::Win => ("To win", format!("{} in a row", self.win_length())),
            Item::Rule => (
                "Rule",
                match custom.rule {
                    Rule::Freestyle => format!("freestyle: {} or more", self.win_length()),
                    Rule::Standard => format!("standard: exactly {}", self.win_length()),
                    rule => rule.to_string(),
                },
            ),
            Item::First if is_alone => {
                ("Who opens", ["You", "The computer"][custom.first as usize].into())
            }
            Item::First => ("Who opens", format!("Player {}", custom.first as u8 + 1)),
            Item::Match => {
                ("Match", custom.best_of.map_or("Endless".into(), |most| format!("Best of {most}")))
            }
            Item::Name(mark) => {
                (["Your name", "Their name"][mark as usize], custom.names[mark as usize].clone())
            }
            Item::Token(mark) => {
                (["Token 1", "Token 2"][mark as usize], custom.tokens[mark as usize].clone())
            }
            Item::Play => ("Play", String::new()),
            Item::Resume => ("Resume the last game", String::new()),
        }
    }

    fn draw_item(&self, canvas: &mut Canvas, area: Rect, index: usize, item: Item) {
        let (is_selected, (label, value)) = (index == self.selected, self.describe(item));
        if matches!(item, Item::Play | Item::Resume) {
            list::buttons(canvas, area, &[(label, Action::Enter)], is_selected.then_some(0));
            return canvas.target(area, &[Action::Row(index), Action::Enter]);
        }
        canvas.put(area, Line::from(Span::styled(label, if is_selected { CHOSEN } else { PLAIN })));
        canvas.target(area, &[Action::Row(index)]);
        let field = Rect { x: area.x + LABEL_WIDTH, width: area.width - LABEL_WIDTH, ..area };
        match item {
            Item::Name(_) | Item::Token(_) => field::draw(
                canvas,
                Rect { x: field.x + 2, width: field.width - 4, ..field },
                &value,
                is_selected,
            ),
            _ => list::stepper(canvas, field, index, &value, is_selected),
        }
    }
}
