//! Every key. The footer, the help and the manual's tables are made from this list.

use termion::event::Key;

use crate::model::Cell;
use crate::options::Difficulty;
use crate::study::NodeId;

/// What a key or a click means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Action {
    Left, Up, Down, Right, First, Last, PageUp, PageDown, Enter, Back,
    Place, Prompt, Undo, Redo, Hint, NewRound, Resign, Level(Difficulty), FreeSeat,
    OfferDraw, Accept, Decline,
    Autoplay, NextGame, PreviousGame, NextMistake, TurningPoint, NextLine, Solution,
    ToStart, ToEnd, Shorter, Longer,
    Add, Pass, Promote, Restore, Comment, Label, Mark, Copy, Export, Open, ScrollUp, ScrollDown,
    Threats, Numbers, Events, Replay, Delete, Erase, EraseAll,
    Home, Review, Analysis, Explorer, Links, Network, Stats, Help, Suspend, Repaint, Exit,
    /// A letter that starts a cell.
    Column(char),
    /// A digit, or in a text field any character.
    Type(char),
    At(Cell),
    Node(NodeId),
    /// A row of a list, from 0.
    Row(usize),
    /// A key that means nothing here.
    Other,
}

impl Action {
    /// True for a step of the cursor. It need not wait for a digit, since a cell moves it anyway.
    pub fn is_step(self) -> bool {
        matches!(self, Action::Left | Action::Up | Action::Down | Action::Right)
    }
}

/// True if `letter` names one of the first `columns` columns.
pub fn is_column(letter: char, columns: usize) -> bool {
    ('a'..='z').take(columns).any(|column| column == letter)
}

#[derive(Debug)]
pub struct Binding {
    /// The keys' names, with spaces between.
    pub keys: &'static str,
    /// One for each key, repeating if there are more keys.
    pub actions: &'static [Action],
    pub help: &'static str,
    /// A word for the footer, if the keys belong there.
    pub footer: Option<&'static str>,
}

#[derive(Debug)]
pub struct Keymap {
    pub title: &'static str,
    bindings: &'static [Binding],
}

const fn bind(keys: &'static str, actions: &'static [Action], help: &'static str) -> Binding {
    Binding { keys, actions, help, footer: None }
}

impl Binding {
    const fn footer(self, word: &'static str) -> Binding {
        Binding { footer: Some(word), ..self }
    }

    /// The keys to tell of where `columns` letters start a cell. Such a letter needs Enter after
    /// it, so it is named only if there is no other key.
    pub fn names(&self, columns: usize) -> Vec<String> {
        let starts_cell = |name: &str| name.parse().is_ok_and(|key| is_column(key, columns));
        let is_direct = |name: &&str| self.actions[0].is_step() || !starts_cell(name);
        let direct: Vec<String> =
            self.keys.split(' ').filter(is_direct).map(String::from).collect();
        if direct.is_empty() { vec![format!("{}+enter", &self.keys[..1])] } else { direct }
    }
}

pub use tables::*;

#[rustfmt::skip]
mod tables {
    use crate::view::terminal::keymap::{Action::*, *};

    /// Stands for the character that was typed.
    const TYPED: &[Action] = &[Type(' ')];
    pub const TEXT: Binding = bind("text", TYPED, "type");
    const ERASE: Binding = bind("backspace ctrl-u ctrl-h ctrl-w", &[Erase, EraseAll], "erase");
    const MOVE: Binding = bind("← ↑ ↓ → h k j l", &[Left, Up, Down, Right], "move the cursor").footer("move");
    const SIDEWAYS: Binding = bind("home end", &[First, Last], "to the left, right edge");
    const UPRIGHT: Binding = bind("pgup pgdn", &[PageUp, PageDown], "to the top, bottom");
    pub const DIGITS: Binding = bind("0-9", TYPED, "place at once, on 3×3");
    const CELL: Binding = bind(":", &[Prompt], "type a cell");
    const CHOOSE: Binding = bind("↑ ↓ k j", &[Up, Down], "choose").footer("choose");
    const ENDS: Binding = bind("home end", &[First, Last], "the first, the last");
    const PAGES: Binding = bind("pgup pgdn", &[PageUp, PageDown], "ten back, ten on");
    const THREATS: Binding = bind("t", &[Threats], "both sides' threats");
    const NUMBERS: Binding = bind("#", &[Numbers], "move numbers");
    const EVENTS: Binding = bind("b", &[Events], "the bus's events");
    const ANALYSIS: Binding = bind("s", &[Analysis], "study it, with the engine").footer("study");

    pub const ANYWHERE: Keymap = Keymap { title: "Anywhere", bindings: &[
        bind("esc", &[Back], "back, and then Home").footer("back"),
        bind("/", &[Home], "Home").footer("home"),
        bind("p", &[Stats], "stats"),
        bind("?", &[Help], "help").footer("help"),
        bind("ctrl-z", &[Suspend], "suspend"),
        bind("ctrl-l", &[Repaint], "repaint"),
        bind("e q ctrl-c", &[Exit], "exit").footer("exit"),
    ] };
    pub const HOME: Keymap = Keymap { title: "Home", bindings: &[
        CHOOSE,
        bind("tab shift-tab", &[Down, Up], "choose"),
        bind("← → h l", &[Left, Right], "change what is between arrows").footer("change"),
        bind("enter space", &[Enter], "go; so does the key before a row").footer("go"),
    ] };
    pub const FORM: Keymap = Keymap { title: "A custom game", bindings: &[
        CHOOSE,
        bind("tab shift-tab", &[Down, Up], "choose"),
        bind("← → h l", &[Left, Right], "change").footer("change"),
        bind("space", &[Right], "change"),
        bind("enter", &[Enter], "play").footer("play"),
    ] };
    pub const PLAY: Keymap = Keymap { title: "Playing", bindings: &[
        MOVE, SIDEWAYS, UPRIGHT,
        bind("enter", &[Enter], "place, or play again").footer("place"),
        bind("space", &[Place], "place a mark"),
        DIGITS, CELL,
        bind("y", &[Accept], "accept a proposal").footer("accept"),
        bind("z", &[Decline], "decline it").footer("decline"),
        bind("v", &[Review], "review the round").footer("review"),
        ANALYSIS,
        bind("u", &[Undo], "undo, or ask a guest to").footer("undo"),
        bind("r ctrl-r", &[Redo], "redo"),
        bind("i tab", &[Hint], "hint; again, its line").footer("hint"),
        THREATS, NUMBERS,
        bind("x", &[Resign], "resign").footer("resign"),
        bind("=", &[OfferDraw], "offer a draw").footer("draw"),
        bind("n", &[NewRound], "new round"),
        bind("a", &[Level(Difficulty::Easy)], "Easy: 3×3, casual"),
        bind("d", &[Level(Difficulty::Hard)], "Hard: 5×5, best"),
        bind("w", &[Links], "an invitation's links").footer("links"),
        bind("f", &[FreeSeat], "free a guest's seat"),
        EVENTS,
    ] };
    pub const REPLAY: Keymap = Keymap { title: "A replay", bindings: &[
        bind("← → h l", &[Left, Right], "a move back, forward").footer("step"),
        bind("↑ ↓ k j u r , .", &[Left, Right], "the same"),
        bind("enter", &[Right], "a move forward"),
        ENDS, PAGES,
        bind("space", &[Autoplay], "autoplay, or pause").footer("play"),
        bind(": 0-9", &[Prompt, Type(' ')], "jump to a move"),
        bind("] n", &[NextGame], "the next game").footer("next"),
        bind("[", &[PreviousGame], "the previous game"),
        bind("v", &[Review], "review the round").footer("review"),
        ANALYSIS, THREATS, NUMBERS, EVENTS,
    ] };
    pub const REVIEW: Keymap = Keymap { title: "A review", bindings: &[
        bind("↑ ↓ k j", &[Up, Down], "choose a move").footer("move"),
        bind("← → h l", &[Undo, Redo], "step through a line"),
        ENDS, PAGES,
        bind("m tab", &[NextMistake], "the next mistake").footer("mistake"),
        bind("!", &[TurningPoint], "the turning point"),
        bind("space i", &[NextLine], "the better line, and back").footer("better"),
        bind("x", &[Solution], "the refutation, and back").footer("why"),
        bind("enter", &[Enter], "try again from here").footer("retry"),
        ANALYSIS, THREATS, NUMBERS,
        bind("v", &[Review], "back to the round"),
    ] };
    pub const STUDY: Keymap = Keymap { title: "A study", bindings: &[
        Binding { footer: None, ..MOVE }, SIDEWAYS, UPRIGHT,
        bind("enter", &[Enter], "play, or take the row"),
        bind("space", &[Place], "play at the cursor"),
        DIGITS, CELL,
        bind(", . u r", &[Undo, Redo], "a move back, forward").footer("step"),
        bind("< >", &[ToStart, ToEnd], "the start, the end"),
        bind("[ ]", &[PreviousGame, NextGame], "another branch").footer("branch"),
        bind("\" c", &[Comment], "write a comment").footer("note"),
        bind("+", &[Add], "add the line, or files").footer("add"),
        bind("w", &[Explorer], "the explorer").footer("explore"),
        bind("tab", &[NextLine], "pick the next row"),
        bind("-", &[Pass], "pass"),
        bind("^", &[Promote], "make this the main line"),
        bind("delete x", &[Delete], "delete from this move"),
        bind("z", &[Restore], "bring that back"),
        bind("'", &[Label], "label the cursor's cell"),
        bind("*", &[Mark], "mark it"),
        bind("{ }", &[ScrollUp, ScrollDown], "scroll the comment"),
        bind("s", &[Analysis], "the engine, on or off"),
        bind("v", &[Review], "review the main line"),
        bind("y", &[NewRound], "start a game from here"),
        bind("ctrl-y", &[Copy], "copy the moves"),
        bind("ctrl-o ctrl-s", &[Open, Export], "open, export"),
        THREATS, NUMBERS,
    ] };
    pub const PUZZLE: Keymap = Keymap { title: "A puzzle", bindings: &[
        MOVE, SIDEWAYS, UPRIGHT,
        bind("enter", &[Enter], "place, or the next puzzle").footer("place"),
        bind("space", &[Place], "place a mark"),
        DIGITS, CELL,
        bind("i tab", &[Hint], "hint; again, its line").footer("hint"),
        bind("x", &[Solution], "give up, and see how").footer("solution"),
        bind("] n", &[NextGame], "the next puzzle").footer("next"),
        bind("- +", &[Shorter, Longer], "a shorter win, a longer").footer("level"),
        ANALYSIS, THREATS, NUMBERS,
    ] };
    pub const GAMES: Keymap = Keymap { title: "Games", bindings: &[
        Binding { footer: None, ..CHOOSE }, ENDS, PAGES,
        bind("enter", &[Enter], "go on with it").footer("resume"),
        bind("r", &[Replay], "replay it").footer("replay"),
        bind("v", &[Review], "review it").footer("review"),
        bind("d delete", &[Delete], "delete it").footer("delete"),
    ] };
    pub const PROGRESS: Keymap = Keymap { title: "Progress", bindings: &[
        bind("← → h l", &[Left, Right], "another kind of game").footer("game"),
        bind("enter", &[Enter], "the puzzles that are due, or new ones").footer("puzzles"),
        bind("n", &[NewRound], "an even game").footer("even game"),
    ] };
    pub const CONTENTS: Keymap = Keymap { title: "A file's games", bindings: &[
        CHOOSE, ENDS, PAGES, bind("enter", &[Enter], "open it").footer("open"),
    ] };

    pub const FIELD: Keymap = Keymap { title: "", bindings: &[
        bind("↑ ↓ shift-tab tab", &[Up, Down], "").footer("choose"), bind("enter", &[Enter], "").footer("play"), TEXT, ERASE,
    ] };
    pub const QUESTION: Keymap = Keymap { title: "", bindings: &[
        bind("enter", &[Enter], "").footer("go on"), bind("esc", &[Home], "").footer("home"), bind("ctrl-d", &[Exit], ""),
        TEXT, ERASE,
    ] };
    pub const PROMPT: Keymap = Keymap { title: "", bindings: &[
        bind("enter", &[Enter], "").footer("go"), bind("esc", &[Back], "").footer("cancel"), bind("/", &[Home], ""),
        bind("← ↑ ↓ →", MOVE.actions, ""), TEXT, ERASE,
    ] };
    pub const TEXT_PROMPT: Keymap = Keymap { title: "", bindings: &[
        bind("enter", &[Enter], "").footer("done"), bind("ctrl-n", &[NextLine], "").footer("new line"),
        bind("esc", &[Back], "").footer("cancel"), TEXT, ERASE,
    ] };
    pub const POPUP: Keymap = Keymap { title: "", bindings: &[bind("↑ ↓ k j", &[Up, Down], ""), EVENTS] };
    pub const CONFIRM: Keymap = Keymap { title: "", bindings: &[
        bind("enter y", &[Enter], "").footer("yes"), bind("esc", &[Back], "").footer("no"), DIGITS,
    ] };
    pub const LINKS: Keymap = Keymap { title: "An invitation", bindings: &[
        bind("enter", &[Enter], "close this"),
        bind("tab", &[NextLine], "the other link's code").footer("other code"),
        bind("n", &[Network], "open the links to your network").footer("network"),
    ] };
}

impl Keymap {
    /// The screen's own keys, and then those that work anywhere.
    pub fn all(&self) -> impl Iterator<Item = &'static Binding> + use<> {
        self.bindings.iter().chain(ANYWHERE.bindings)
    }

    /// What `key` does. Letters act the same in either case.
    pub fn action(&self, key: Key) -> Action {
        match (self.named(&name(key)), key) {
            (Action::Type(_), Key::Char(typed)) => Action::Type(typed),
            (action, _) => action,
        }
    }

    pub fn has(&self, wanted: &Binding) -> bool {
        self.bindings.iter().any(|binding| binding.keys == wanted.keys)
    }

    /// The keys that the footer names for `binding`: the first that no other has taken.
    pub fn hint(&self, binding: &Binding, columns: usize) -> Option<String> {
        let works = |name: &str| self.named(name.trim_end_matches("+enter")) == binding.actions[0];
        let names = binding.names(columns);
        names.chunks(binding.actions.len()).find(|names| works(&names[0])).map(<[String]>::concat)
    }

    fn named(&self, name: &str) -> Action {
        let is_text = name == "space" || name.chars().count() == 1 && !"←↑↓→".contains(name);
        let is_digit = is_text && name.starts_with(|c: char| c.is_ascii_digit());
        let is_it =
            |known| known == name || known == "text" && is_text || known == "0-9" && is_digit;
        let find = |&Binding { keys, actions, .. }: &Binding| {
            keys.split(' ').position(is_it).map(|index| actions[index % actions.len()])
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
    let manual =
        [include_str!("../../../docs/terminal.md"), include_str!("../../../docs/studies.md")];
    let (manual, mut seen) = (manual.concat(), Vec::new());
    for map in [ANYWHERE, PLAY, STUDY] {
        let row = |b: &Binding| format!("| `{}` | {} |\n", b.keys.replace(' ', "` `"), b.help);
        let rows: Vec<_> = map.bindings.iter().map(row).filter(|it| !seen.contains(it)).collect();
        let table = format!("| {} | |\n|---|---|\n{}\n", map.title, rows.concat());
        assert!(manual.contains(&table), "it lacks\n{table}");
        seen.extend(rows);
    }
}
