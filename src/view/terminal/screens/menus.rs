//! What Home offers: its menus, and the rows of each.

use super::form;
use super::launch::{self, Draft, GOMOKU, RENJU, VARIANTS, Variant};
use super::prelude::*;
use super::prompt::Wanted;
use super::row::{Choice, Menu, Row};
use crate::model::{Level, Setup};
use crate::options::Preset;
use crate::view::terminal::settings::Settings;

/// Each is a key, a label, a line about it, and what it chooses.
type Table<T> = &'static [(char, &'static str, &'static str, T)];

const MENUS: Table<Menu> = &[
    ('t', "Tic-tac-toe", "against the computer", Menu::TicTacToe),
    ('g', "Five in a row", "gomoku and renju", Menu::FiveInARow),
    ('w', "With a friend", "here, or by a link", Menu::Friend),
    ('z', "Puzzles", "find the forced win", Menu::Puzzles),
    ('o', "Your games", "saved games, studies and progress", Menu::Library),
    ('m', "More games", "other boards and rules", Menu::More),
];

const LEVELS: Table<Level> = &[
    ('1', "Easy", "the computer makes mistakes", Level::Novice),
    ('2', "Medium", "it blocks you, but can be tricked", Level::Casual),
    ('3', "Unbeatable", "a draw is the best you can do", Level::Best),
];

const PRESETS: Table<Preset> = &[
    ('1', "Classic", "for two; O opens every round", Preset::Classic),
    ('2', "Rum or vodka", "for two, with drinks in place of O and X", Preset::RumVodka),
    ('3', "Rounds", "for two; type row:column, and the loser opens", Preset::Rounds),
    ('4', "Parametric", "for two, on any size; a whole line wins", Preset::Parametric),
    ('5', "Levels", "the computer: Easy on 3×3, Hard on 5×5", Preset::Levels),
];

impl Menu {
    pub fn title(self) -> &'static str {
        let other = if self == Menu::Custom { "Custom game" } else { page::NAME };
        MENUS.iter().find(|(.., menu)| *menu == self).map_or(other, |(_, title, ..)| title)
    }

    /// The games that it has a row to choose from.
    pub fn variants(self) -> &'static [Variant] {
        match self {
            Menu::FiveInARow => &VARIANTS[1..],
            Menu::Friend => &VARIANTS,
            _ => &[],
        }
    }

    pub fn rows(self, draft: &Draft, scene: &Scene<'_>) -> Vec<Row> {
        match self {
            Menu::Top => top(scene),
            Menu::TicTacToe => table(LEVELS, Choice::Level),
            Menu::FiveInARow => five_in_a_row(draft, scene),
            Menu::Friend => vec![
                form::variant(draft),
                item('t', "Take turns", "at this keyboard", play(draft.against(Player::Human))),
                item('w', "Send a link", "they play in a browser, on your network", Choice::Invite),
                form::opening(draft),
                form::clock(draft),
            ],
            Menu::Puzzles => puzzles(),
            Menu::Library => library(draft, scene),
            Menu::More => more(&scene.ui.memory.settings),
            Menu::Custom => form::rows(draft),
        }
    }

    pub fn first_selected(self, draft: &Draft, scene: &Scene<'_>) -> usize {
        let is_usual = |row: &Row| match row.choice {
            Choice::Level(level) => level == nearest_level(&draft.opponents[0]),
            Choice::Change(_) | Choice::Type(_) => false,
            _ => true,
        };
        self.rows(draft, scene).iter().position(is_usual).unwrap_or(0)
    }
}

fn item(key: char, label: &'static str, detail: impl Into<String>, choice: Choice) -> Row {
    Row { key: Some(key), label, detail: detail.into(), choice }
}

fn table<T: Copy>(table: Table<T>, choice: impl Fn(T) -> Choice) -> Vec<Row> {
    table.iter().map(|&(key, label, about, value)| item(key, label, about, choice(value))).collect()
}

fn play(options: Options) -> Choice {
    Choice::Play(options.into())
}

fn top(scene: &Scene<'_>) -> Vec<Row> {
    let mut rows = table(MENUS, Choice::Open);
    if !scene.ui.is_launcher {
        let what = match scene.puzzle() {
            _ if scene.is_studying() => "the study".into(),
            Some(_) => "the puzzle".into(),
            None => format!("round {}", scene.game.round()),
        };
        let detail = format!("back to {what} · {}", words::board(scene.game.rules()));
        rows.insert(0, item('r', "Go on", detail, Choice::Return(Action::Other)));
    } else if scene.ui.can_resume {
        let resume = Choice::Start(Command::ResumeGame(None));
        rows.insert(0, item('r', "Go on", "with your last game or study", resume));
    }
    rows
}

fn five_in_a_row(draft: &Draft, scene: &Scene<'_>) -> Vec<Row> {
    let rules = draft.game.rules().unwrap_or_default();
    let (level, first) = scene.ui.progress.clone().unwrap_or_default().even_game(rules);
    let nearest = format!("{}, the nearest to yours", words::level(&level).unwrap_or_default());
    let opponent = &draft.opponents[draft.slot()];
    // The person is O, and whoever opens has Black.
    let game = |x: &Player, first| play(Options { first: Some(first), ..draft.against(x.clone()) });
    vec![
        form::variant(draft),
        form::opponent(draft),
        item('b', "Play Black", "you move first", game(opponent, Mark::O)),
        item('w', "Play White", "you move second", game(opponent, Mark::X)),
        item('n', "An even game", nearest, game(&level, first)),
        form::opening(draft),
        form::clock(draft),
    ]
}

fn puzzles() -> Vec<Row> {
    let start = |game: Variant| Choice::Start(Command::Puzzle(game.options().into()));
    let mistakes = Choice::Start(Command::Mistakes);
    vec![
        item('g', GOMOKU.name, GOMOKU.about, start(GOMOKU)),
        item('n', RENJU.name, RENJU.about, start(RENJU)),
        item('y', "From your games", "wins that you missed, losses to stop", mistakes),
        item('f', "From a file", "a collection of problems", Choice::File(Wanted::Problems)),
    ]
}

fn library(draft: &Draft, scene: &Scene<'_>) -> Vec<Row> {
    let options =
        |game: Variant| Options { preset: game.preset, ..draft.game.against(Player::Human) };
    let study = |game| Choice::Start(Command::NewStudy(options(game).into()));
    let mut rows = vec![
        item('o', "Saved games", "and studies: go on, replay or review", Choice::Games),
        item('y', "Progress", "your rating, and the puzzles due", Choice::Progress),
        item('g', "Study gomoku", "variations and notes, with the engine", study(GOMOKU)),
        item('n', "Study renju", "the same under renju's rules", study(RENJU)),
        item('f', "Open a file", "SGF, RenLib and others", Choice::File(Wanted::Open)),
    ];
    if !scene.ui.is_launcher && !scene.is_studying() {
        let here = Choice::Return(Action::Analysis);
        rows.push(item('s', "Study this game", "from where it stands", here));
    }
    rows
}

fn more(settings: &Settings) -> Vec<Row> {
    let options = |preset| Options { fresh: true, preset: Some(preset), ..Options::default() };
    let mut rows = table(PRESETS, |preset| play(options(preset)));
    let custom = Choice::Open(Menu::Custom);
    rows.push(item('c', "Custom game", "any size, rule, match and names", custom));
    if let Ok(setup) = settings.last.apply(Setup::default()) {
        let preset = PRESETS.iter().find(|(.., preset)| Some(*preset) == settings.last.preset);
        let game = preset.map_or(words::board(setup.rules()), |&(_, label, ..)| label.into());
        let detail = format!("{game} · {}", launch::opponent(setup.player(Mark::X)));
        rows.push(item('a', "The last one again", detail, play(settings.last.clone())));
    }
    rows
}

/// Which of [`LEVELS`] stands for `opponent`. Older settings can hold a numbered level.
fn nearest_level(opponent: &Player) -> Level {
    match opponent {
        Player::Computer(level) => *level,
        Player::Numbered(rung) if rung.get() == 10 => Level::Best,
        Player::Numbered(rung) if rung.get() > 3 => Level::Casual,
        _ => Level::Novice,
    }
}
