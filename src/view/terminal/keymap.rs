//! Every key. The footer, the help and the manual's tables are made from this list.

use termion::event::Key;

use crate::controller::Difficulty;
use crate::model::Cell;
use Action::*;

/// What a key or a click means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Action {
    Left, Up, Down, Right, First, Last, PageUp, PageDown, Enter, Back,
    Place, Prompt, Undo, Redo, Hint, NewRound, Level(Difficulty),
    Autoplay, NextGame, PreviousGame, Review, NextMistake, Resume,
    Events, Stats, Help, Suspend, Repaint, Exit, Erase, EraseAll,
    /// Unlike its key, which can be a slip in typing a cell, the button is never confirmed.
    Button(Difficulty),
    /// A digit, or in a text field any character.
    Type(char),
    At(Cell),
    /// A row of a list, from 0.
    Row(usize),
    /// A key that means nothing here.
    Other,
}

/// The keys' names; what they do, in turn and starting over; a word for the footer, if they
/// belong there; and a line for the help.
#[derive(Debug)]
pub struct Keys(pub &'static str, pub &'static [Action], pub &'static str, pub &'static str);

/// A screen's title in the help, and its keys.
#[derive(Debug)]
pub struct Keymap(pub &'static str, pub &'static [Keys]);

const ARROWS: &[Action] = &[Left, Up, Down, Right];
const LEVELS: &[Action] = &[Level(Difficulty::Easy), Level(Difficulty::Hard)];
/// Stands for the character that was typed.
const TYPED: &[Action] = &[Type(' ')];
const TEXT: Keys = Keys("text", TYPED, "", "type");
const ERASE: Keys = Keys("backspace ctrl-u ctrl-h ctrl-w", &[Erase, EraseAll], "", "erase");
const EVENTS: Keys = Keys("b", &[Events], "events", "show the bus's events");

#[rustfmt::skip]
pub const ANYWHERE: Keymap = Keymap("Anywhere", &[
    Keys("p", &[Stats], "stats", "stats"),
    Keys("?", &[Help], "help", "help; arrows scroll it"),
    Keys("ctrl-z ctrl-l", &[Suspend, Repaint], "", "suspend, repaint"),
    Keys("e q ctrl-c", &[Exit], "exit", "exit"),
]);
#[rustfmt::skip]
pub const PLAY: Keymap = Keymap("Playing", &[
    Keys("← ↑ ↓ → h k j l", ARROWS, "move", "move the cursor"),
    Keys("home end pgup pgdn", &[First, Last, PageUp, PageDown], "", "move it to an edge"),
    Keys("enter", &[Enter], "place", "place a mark, or play again"),
    Keys("space", &[Place], "", "place a mark"),
    Keys("0-9", TYPED, "", "place at once, on 3×3"),
    Keys(":", &[Prompt], "", "type a cell, such as 2:3 or c2"),
    Keys("v", &[Review], "review", "review a finished round"),
    Keys("u", &[Undo], "undo", "undo"),
    Keys("r ctrl-r", &[Redo], "", "redo"),
    Keys("i", &[Hint], "hint", "hint"),
    Keys("n", &[NewRound], "", "new round"),
    Keys("a d", LEVELS, "", "Easy, Hard, against the computer"),
    EVENTS,
]);
#[rustfmt::skip]
pub const REPLAY: Keymap = Keymap("A replay", &[
    Keys("← ↑ h k u", &[Left], "back", "a move back"),
    Keys("→ ↓ l j r enter", &[Right], "next", "a move forward"),
    Keys("home end pgup pgdn", &[First, Last, PageUp, PageDown], "", "the ends, ten moves"),
    Keys("space", &[Autoplay], "play/pause", "autoplay"),
    Keys(": 0-9", &[Prompt, Type(' ')], "", "jump to a move"),
    Keys("] n", &[NextGame], "next game", "the next game"),
    Keys("[", &[PreviousGame], "", "the previous game"),
    Keys("v", &[Review], "review", "review"),
    EVENTS,
]);
#[rustfmt::skip]
pub const REVIEW: Keymap = Keymap("A review", &[
    Keys("enter", &[Enter], "retry from here", "try again from here"),
    Keys("↑ ↓ ← → k j h l", &[Up, Down], "move", "choose a move"),
    Keys("home end pgup pgdn", &[First, Last, PageUp, PageDown], "", "the ends, ten moves"),
    Keys("m tab", &[NextMistake], "next mistake", "the next mistake"),
    Keys("esc v", &[Back], "back", "back to the round"),
]);
#[rustfmt::skip]
pub const MENU: Keymap = Keymap("The menu", &[
    Keys("↑ ↓ k j shift-tab tab", &[Up, Down], "choose", "choose"),
    Keys("← → h l", &[Left, Right], "change", "change"),
    Keys("space", &[Right], "", "change"),
    Keys("r", &[Resume], "resume", "resume the last game"),
    Keys("enter", &[Enter], "play", "play"),
]);
#[rustfmt::skip]
pub const MENU_FIELD: Keymap = Keymap("", &[
    Keys("↑ ↓ shift-tab tab", &[Up, Down], "choose", ""), Keys("enter", &[Enter], "play", ""), TEXT, ERASE,
]);
pub const QUESTION: Keymap = Keymap(
    "",
    &[Keys("enter", &[Enter], "go on", ""), Keys("ctrl-d", &[Exit], "", ""), TEXT, ERASE],
);
#[rustfmt::skip]
pub const PROMPT: Keymap = Keymap("", &[
    Keys("enter", &[Enter], "go", ""), Keys("esc", &[Back], "cancel", ""), Keys("← ↑ ↓ →", ARROWS, "", ""), TEXT, ERASE,
]);
pub const POPUP: Keymap =
    Keymap("", &[Keys("↑ ↓ k j", &[Up, Down], "", ""), Keys("enter", &[Back], "back", "")]);

impl Keymap {
    /// The screen's own keys, and then those that work anywhere.
    pub fn all(&self) -> impl Iterator<Item = &'static Keys> + use<> {
        self.1.iter().chain(ANYWHERE.1)
    }

    /// What `key` does. Letters act the same in either case.
    pub fn action(&self, key: Key) -> Action {
        match (self.named(&name(key)), key) {
            (Type(_), Key::Char(typed)) => Type(typed),
            (action, _) => action,
        }
    }

    pub fn takes_text(&self) -> bool {
        self.1.iter().any(|keys| keys.0 == TEXT.0)
    }

    /// What the footer can offer: the name of a key that works here, its word and its actions.
    pub fn hints(&self) -> impl Iterator<Item = (String, &'static str, &'static [Action])> {
        self.all().filter(|keys| !keys.2.is_empty()).filter_map(|&Keys(names, actions, word, _)| {
            let names: Vec<&str> = names.split(' ').collect();
            let working = names.chunks(actions.len()).find(|n| self.named(n[0]) == actions[0])?;
            Some((working.concat(), word, actions))
        })
    }

    fn named(&self, name: &str) -> Action {
        let is_text = name == "space" || name.chars().count() == 1 && !"←↑↓→".contains(name);
        let is_digit = is_text && name.starts_with(|c: char| c.is_ascii_digit());
        let is_it =
            |known| known == name || known == "text" && is_text || known == "0-9" && is_digit;
        let find = |&Keys(names, actions, ..): &Keys| {
            names.split(' ').position(is_it).map(|index| actions[index % actions.len()])
        };
        self.all().find_map(find).unwrap_or(Other)
    }
}

fn name(key: Key) -> String {
    let name = match key {
        Key::Left => "←",
        Key::Up => "↑",
        Key::Down => "↓",
        Key::Right => "→",
        Key::PageUp => "pgup",
        Key::PageDown => "pgdn",
        Key::BackTab => "shift-tab",
        Key::Char('\n') => "enter",
        Key::Char('\t') => "tab",
        Key::Char(' ') => "space",
        Key::Char(c) => return c.to_ascii_lowercase().into(),
        Key::Ctrl(c) => return format!("ctrl-{c}"),
        _ => return format!("{key:?}").to_lowercase(),
    };
    name.into()
}

#[cfg(test)]
#[test]
fn the_manual_lists_the_keys() {
    for Keymap(title, keys) in [ANYWHERE, MENU, PLAY, REPLAY, REVIEW] {
        let row = |keys: &Keys| format!("| `{}` | {} |\n", keys.0.replace(' ', "` `"), keys.3);
        let rows: String = keys.iter().map(row).collect();
        let table = format!("| {title} | |\n|---|---|\n{rows}\n");
        assert!(include_str!("../../../docs/terminal.md").contains(&table), "it lacks\n{table}");
    }
}
