//! The form for a custom game.

use std::num::NonZeroU64;

use super::launch;
use super::prelude::*;
use crate::model::{Rule, Rules, Setup, Win};
use crate::view::terminal::settings::Custom;

const LABEL_WIDTH: u16 = 12;
const VALUE_WIDTH: u16 = 25;
/// The lengths that a match can be given here. 0 is none.
const MATCHES: [u64; 7] = [0, 1, 3, 5, 7, 9, 11];
/// Renju is played on this board.
const RENJU: (usize, Win) = (15, Win::Marks(5));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Field {
    Opponent,
    Size,
    Win,
    Rule,
    First,
    Match,
    Name(Mark),
    Token(Mark),
    Play,
}

#[derive(Debug)]
pub struct FormScreen {
    custom: Custom,
    selected: usize,
}

impl Screen for FormScreen {
    fn keymap(&self) -> &'static Keymap {
        if matches!(self.item(), Field::Name(_) | Field::Token(_)) {
            &keymap::FIELD
        } else {
            &keymap::FORM
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene<'_>) {
        let items = self.items();
        // The room is that of the longest form, so that no row moves as one comes or goes.
        let body = page::draw(canvas, "Custom game", 12);
        let body = centred(body, LABEL_WIDTH + VALUE_WIDTH, body.height);
        for (index, mut place) in list::rows(canvas, body, items.len(), self.selected) {
            // A blank row sets the button apart, where there is room for one.
            let is_roomy = usize::from(body.height) > items.len();
            place.y += u16::from(items[index] == Field::Play && is_roomy);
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
            (Action::Enter, _) => return self.play(scene),
            (_, Field::Name(mark)) => {
                return field::edit(&mut self.custom.names[mark as usize], action);
            }
            (_, Field::Token(mark)) => {
                return field::edit(&mut self.custom.tokens[mark as usize], action);
            }
            _ => return Step::Pass,
        }
        Step::Stay
    }
}

impl FormScreen {
    pub fn new(custom: Custom) -> FormScreen {
        FormScreen { custom, selected: 0 }
    }

    fn items(&self) -> Vec<Field> {
        let mut items = vec![Field::Opponent, Field::Size, Field::Win, Field::Rule, Field::First];
        items.extend([Field::Match, Field::Name(Mark::O)]);
        items.extend((self.custom.opponent == Player::Human).then_some(Field::Name(Mark::X)));
        items.extend([Field::Token(Mark::O), Field::Token(Mark::X), Field::Play]);
        items
    }

    fn item(&self) -> Field {
        self.items()[self.selected]
    }

    fn win_length(&self) -> usize {
        self.custom.win.on(self.custom.size).map_or(0, Rules::win_length)
    }

    fn play(&self, scene: &mut Scene<'_>) -> Step {
        if let Err(error) = self.custom.options().apply(Setup::default()) {
            scene.ui.remark(error.fault());
            return Step::Stay;
        }
        scene.ui.memory.settings.custom = self.custom.clone();
        launch::play(scene, self.custom.options())
    }

    /// Steps the selected item's value, going round at the ends.
    fn change(&mut self, is_forward: bool) {
        let (item, win_length) = (self.item(), self.win_length());
        let custom = &mut self.custom;
        match item {
            Field::Opponent => {
                custom.opponent =
                    list::next(&settings::all_opponents(), &custom.opponent, is_forward)
            }
            Field::Size => {
                custom.size = list::next(&Vec::from_iter(Rules::SIZES), &custom.size, is_forward)
            }
            Field::Win => {
                let lengths = Vec::from_iter(*Rules::SIZES.start()..=custom.size);
                custom.win = Win::Marks(list::next(&lengths, &win_length, is_forward));
            }
            Field::Rule => custom.rule = list::next(Rule::ALL, &custom.rule, is_forward),
            Field::First => custom.first = !custom.first,
            Field::Match => {
                let now = custom.best_of.map_or(0, NonZeroU64::get);
                custom.best_of = NonZeroU64::new(list::next(&MATCHES, &now, is_forward));
            }
            _ => {}
        }
        // If the rule and the board no longer fit together, the one just changed is kept.
        if custom.win.on(custom.size).and_then(|rules| rules.with_rule(custom.rule)).is_err() {
            match item {
                Field::Rule => (custom.size, custom.win) = RENJU,
                _ => custom.rule = Rule::Freestyle,
            }
        }
    }

    /// An item's label and value.
    fn describe(&self, item: Field) -> (&'static str, String) {
        let (custom, is_alone) = (&self.custom, self.custom.opponent != Player::Human);
        match item {
            Field::Opponent => ("Players", launch::opponent(&custom.opponent)),
            Field::Size => ("Board size", format!("{0}×{0}", custom.size)),
            Field::Win => ("To win", format!("{} in a row", self.win_length())),
            Field::Rule => match custom.rule {
                Rule::Freestyle => ("Rule", format!("freestyle: {} or more", self.win_length())),
                Rule::Standard => ("Rule", format!("standard: exactly {}", self.win_length())),
                rule => ("Rule", rule.to_string()),
            },
            Field::First if is_alone => {
                ("Who opens", ["You", "The computer"][custom.first as usize].into())
            }
            Field::First => ("Who opens", format!("Player {}", custom.first as u8 + 1)),
            Field::Match => {
                ("Match", custom.best_of.map_or("Endless".into(), |most| format!("Best of {most}")))
            }
            Field::Name(mark) => {
                (["Your name", "Their name"][mark as usize], custom.names[mark as usize].clone())
            }
            Field::Token(mark) => {
                (["Token 1", "Token 2"][mark as usize], custom.tokens[mark as usize].clone())
            }
            Field::Play => ("Play", String::new()),
        }
    }

    fn draw_item(&self, canvas: &mut Canvas, area: Rect, index: usize, item: Field) {
        let (is_selected, (label, value)) = (index == self.selected, self.describe(item));
        if item == Field::Play {
            list::buttons(canvas, area, &[(label, Action::Enter)], is_selected.then_some(0));
            return canvas.target(area, &[Action::Row(index), Action::Enter]);
        }
        canvas.put(area, Line::from(Span::styled(label, if is_selected { CHOSEN } else { PLAIN })));
        let field = beside(area, LABEL_WIDTH);
        match item {
            Field::Name(_) | Field::Token(_) => {
                field::draw(canvas, field.inner(Margin::new(2, 0)), &value, is_selected)
            }
            _ => list::stepper(canvas, field, index, &value, is_selected),
        }
    }
}
