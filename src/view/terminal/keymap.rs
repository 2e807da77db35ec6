//! Every key. The footer, the help and the manual's tables are made from this list.

use termion::event::Key;

use super::screens::Entry;
use crate::controller::Difficulty;
use crate::model::Cell;

/// What a key or a click means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Action {
    Left, Up, Down, Right, First, Last, PageUp, PageDown, Enter, Back,
    Place, Prompt, Undo, Redo, Hint, NewRound, Resign, Level(Difficulty), FreeSeat,
    Autoplay, NextGame, PreviousGame, NextMistake, TurningPoint, NextLine, Solution,
    ToStart, ToEnd, Shorter, Longer,
    Threats, Numbers, Events, Resume, Replay, Delete, Erase, EraseAll,
    Home, Review, Analysis, Links, Stats, Help, Suspend, Repaint, Exit,
    /// One of Home's entries.
    Choose(Entry),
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

pub use tables::*;

#[rustfmt::skip]
mod tables {
    use super::Action::*;
    use super::{Action, Difficulty, Entry, Keymap, Keys};

    /// Stands for the character that was typed.
    const TYPED: &[Action] = &[Type(' ')];
    pub const TEXT: Keys = Keys("text", TYPED, "", "type");
    const ERASE: Keys = Keys("backspace ctrl-u ctrl-h ctrl-w", &[Erase, EraseAll], "", "erase");
    const MOVE: Keys = Keys("← ↑ ↓ → h k j l", &[Left, Up, Down, Right], "move", "move the cursor");
    const SIDEWAYS: Keys = Keys("home end", &[First, Last], "", "to the left, right edge");
    const UPRIGHT: Keys = Keys("pgup pgdn", &[PageUp, PageDown], "", "to the top, bottom");
    const DIGITS: Keys = Keys("0-9", TYPED, "", "place at once, on 3×3");
    const CELL: Keys = Keys(":", &[Prompt], "", "type a cell, or just h8");
    const CHOOSE: Keys = Keys("↑ ↓ k j", &[Up, Down], "choose", "choose");
    const ENDS: Keys = Keys("home end", &[First, Last], "", "the first, the last");
    const PAGES: Keys = Keys("pgup pgdn", &[PageUp, PageDown], "", "ten back, ten on");
    const THREATS: Keys = Keys("t", &[Threats], "", "both sides' threats");
    const NUMBERS: Keys = Keys("#", &[Numbers], "", "move numbers");
    const EVENTS: Keys = Keys("b", &[Events], "", "the bus's events");
    const ANALYSIS: Keys = Keys("s", &[Analysis], "analyze", "the analysis board");

    pub const ANYWHERE: Keymap = Keymap("Anywhere", &[
        Keys("esc", &[Back], "back", "back, and then Home"),
        Keys("/", &[Home], "home", "Home"),
        Keys("p", &[Stats], "", "stats"),
        Keys("?", &[Help], "help", "help"),
        Keys("ctrl-z", &[Suspend], "", "suspend"),
        Keys("ctrl-l", &[Repaint], "", "repaint"),
        Keys("e q ctrl-c", &[Exit], "exit", "exit"),
    ]);
    pub const HOME: Keymap = Keymap("Home", &[
        CHOOSE,
        Keys("tab shift-tab", &[Down, Up], "", "choose"),
        Keys("← → h l", &[Left, Right], "change", "the opponent, the preset"),
        Keys("enter space", &[Enter], "go", "start what is chosen"),
        Keys("t", &[Choose(Entry::TicTacToe)], "", "tic-tac-toe"),
        Keys("g", &[Choose(Entry::Gomoku)], "", "gomoku"),
        Keys("n", &[Choose(Entry::Renju)], "", "renju"),
        Keys("0-9", TYPED, "", "a preset, 1 to 5"),
        Keys("c", &[Choose(Entry::Custom)], "", "a custom game"),
        Keys("r", &[Choose(Entry::Continue)], "", "continue"),
        Keys("o", &[Choose(Entry::Games)], "", "the saved games"),
        Keys("z", &[Choose(Entry::Puzzles)], "", "puzzles"),
        Keys("s", &[Choose(Entry::Analysis)], "", "the analysis board"),
        Keys("w", &[Choose(Entry::Invite)], "", "invite a friend"),
    ]);
    pub const FORM: Keymap = Keymap("A custom game", &[
        CHOOSE,
        Keys("tab shift-tab", &[Down, Up], "", "choose"),
        Keys("← → h l", &[Left, Right], "change", "change"),
        Keys("space", &[Right], "", "change"),
        Keys("r", &[Resume], "resume", "resume, if it is offered"),
        Keys("enter", &[Enter], "play", "play"),
    ]);
    pub const PLAY: Keymap = Keymap("Playing", &[
        MOVE, SIDEWAYS, UPRIGHT,
        Keys("enter", &[Enter], "place", "place, or play again"),
        Keys("space", &[Place], "", "place a mark"),
        DIGITS, CELL,
        Keys("v", &[Review], "review", "review the round"),
        ANALYSIS,
        Keys("u", &[Undo], "undo", "undo"),
        Keys("r ctrl-r", &[Redo], "", "redo"),
        Keys("i", &[Hint], "hint", "hint; again, its line"),
        THREATS, NUMBERS,
        Keys("x", &[Resign], "resign", "resign"),
        Keys("n", &[NewRound], "", "new round"),
        Keys("a", &[Level(Difficulty::Easy)], "", "Easy: 3×3, casual"),
        Keys("d", &[Level(Difficulty::Hard)], "", "Hard: 5×5, best"),
        Keys("w", &[Links], "links", "an invitation's links"),
        Keys("f", &[FreeSeat], "", "free a guest's seat"),
        EVENTS,
    ]);
    pub const REPLAY: Keymap = Keymap("A replay", &[
        Keys("← → h l", &[Left, Right], "step", "a move back, forward"),
        Keys("↑ ↓ k j u r", &[Left, Right], "", "the same"),
        Keys("enter", &[Right], "", "a move forward"),
        ENDS, PAGES,
        Keys("space", &[Autoplay], "play", "autoplay, or pause"),
        Keys(": 0-9", &[Prompt, Type(' ')], "", "jump to a move"),
        Keys("] n", &[NextGame], "next", "the next game"),
        Keys("[", &[PreviousGame], "", "the previous game"),
        Keys("v", &[Review], "review", "review the round"),
        ANALYSIS, THREATS, NUMBERS, EVENTS,
    ]);
    pub const REVIEW: Keymap = Keymap("A review", &[
        Keys("↑ ↓ k j", &[Up, Down], "move", "choose a move"),
        Keys("← → h l", &[Up, Down], "", "the same"),
        ENDS, PAGES,
        Keys("m tab", &[NextMistake], "mistake", "the next mistake"),
        Keys("!", &[TurningPoint], "", "the turning point"),
        Keys("space i", &[NextLine], "better", "the better line, and back"),
        Keys("enter", &[Enter], "retry", "practise from here"),
        ANALYSIS, THREATS, NUMBERS,
        Keys("v", &[Back], "", "back to the round"),
    ]);
    pub const STUDY: Keymap = Keymap("Analysis", &[
        Keys(MOVE.0, MOVE.1, "", MOVE.3), SIDEWAYS, UPRIGHT,
        Keys("enter", &[Enter], "play", "play, or enter the line"),
        Keys("space", &[Place], "", "play at the cursor"),
        DIGITS, CELL,
        Keys("tab", &[NextLine], "line", "show the next line"),
        Keys(", . u r", &[Undo, Redo], "step", "a move back, forward"),
        Keys("< >", &[ToStart, ToEnd], "", "the start, the end"),
        Keys("y", &[NewRound], "play on", "start a game from here"),
        THREATS, NUMBERS,
    ]);
    pub const PUZZLE: Keymap = Keymap("A puzzle", &[
        MOVE, SIDEWAYS, UPRIGHT,
        Keys("enter", &[Enter], "place", "place, or the next puzzle"),
        Keys("space", &[Place], "", "place a mark"),
        DIGITS, CELL,
        Keys("i", &[Hint], "hint", "hint; again, its line"),
        Keys("x", &[Solution], "solution", "give up, and see how"),
        Keys("] n", &[NextGame], "next", "the next puzzle"),
        Keys("- +", &[Shorter, Longer], "level", "a shorter win, a longer"),
        ANALYSIS, THREATS, NUMBERS,
    ]);
    pub const GAMES: Keymap = Keymap("Games", &[
        Keys(CHOOSE.0, CHOOSE.1, "", CHOOSE.3), ENDS, PAGES,
        Keys("enter", &[Enter], "resume", "resume the game"),
        Keys("r", &[Replay], "replay", "replay it"),
        Keys("v", &[Review], "review", "review it"),
        Keys("d delete", &[Delete], "delete", "delete it"),
        Keys("n", &[NewRound], "", "play the suggested level"),
    ]);

    pub const FIELD: Keymap = Keymap("", &[
        Keys("↑ ↓ shift-tab tab", &[Up, Down], "choose", ""), Keys("enter", &[Enter], "play", ""), TEXT, ERASE,
    ]);
    pub const QUESTION: Keymap = Keymap("", &[
        Keys("enter", &[Enter], "go on", ""), Keys("esc", &[Home], "home", ""), Keys("ctrl-d", &[Exit], "", ""),
        TEXT, ERASE,
    ]);
    pub const PROMPT: Keymap = Keymap("", &[
        Keys("enter", &[Enter], "go", ""), Keys("esc", &[Back], "cancel", ""), Keys("/", &[Home], "", ""),
        Keys("← ↑ ↓ →", MOVE.1, "", ""), TEXT, ERASE,
    ]);
    pub const POPUP: Keymap = Keymap("", &[Keys("↑ ↓ k j", &[Up, Down], "", ""), EVENTS]);
    pub const CONFIRM: Keymap = Keymap("", &[
        Keys("enter y", &[Enter], "yes", ""), Keys("esc", &[Back], "no", ""), DIGITS,
    ]);
    pub const INVITE: Keymap = Keymap("An invitation", &[
        Keys("← → h l", &[Left, Right], "game", "choose the game"),
        Keys("enter", &[Enter], "invite", "serve the links"),
        Keys("tab", &[NextLine], "other code", "the other link's code"),
    ]);
}

impl Keymap {
    /// The screen's own keys, and then those that work anywhere.
    pub fn all(&self) -> impl Iterator<Item = &'static Keys> + use<> {
        self.1.iter().chain(ANYWHERE.1)
    }

    /// What `key` does. Letters act the same in either case.
    pub fn action(&self, key: Key) -> Action {
        match (self.named(&name(key)), key) {
            (Action::Type(_), Key::Char(typed)) => Action::Type(typed),
            (action, _) => action,
        }
    }

    /// The keys that are bound to `action`.
    pub fn find(&self, action: Action) -> Option<&'static Keys> {
        self.all().find(|keys| keys.1.contains(&action))
    }

    pub fn takes_text(&self) -> bool {
        self.1.iter().any(|keys| keys.0 == TEXT.0)
    }

    /// What the footer can offer: the name of a key that works here, its word and its actions.
    pub fn hints(&self) -> impl Iterator<Item = (String, &'static str, &'static [Action])> {
        // A screen's own word for an action wins over the general one.
        let is_first = |keys: &&Keys| {
            self.all()
                .find(|k| !k.2.is_empty() && k.1 == keys.1)
                .is_some_and(|k| k.2 == keys.2 && k.0 == keys.0)
        };
        self.all().filter(is_first).filter_map(|&Keys(names, actions, word, _)| {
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
        self.all().find_map(find).unwrap_or(Action::Other)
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
    for Keymap(title, keys) in
        [ANYWHERE, HOME, FORM, PLAY, REPLAY, REVIEW, STUDY, PUZZLE, GAMES, INVITE]
    {
        let row = |keys: &Keys| format!("| `{}` | {} |\n", keys.0.replace(' ', "` `"), keys.3);
        let rows: String = keys.iter().map(row).collect();
        let table = format!("| {title} | |\n|---|---|\n{rows}\n");
        assert!(include_str!("../../../docs/terminal.md").contains(&table), "it lacks\n{table}");
    }
}
