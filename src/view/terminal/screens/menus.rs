//! What Home offers: its menus, and the rows of each.

use super::launch::{
    self, GOMOKU, RENJU, TIC_TAC_TOE, TOURNAMENT_GOMOKU, TOURNAMENT_RENJU, Variant,
};
use super::prelude::*;
use super::text::Wanted;
use crate::model::{Level, Setup, TimeControl};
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Menu {
    Top,
    TicTacToe,
    FiveInARow,
    Friend,
    Puzzles,
    Library,
    More,
}

pub struct MenuRow {
    /// Chooses the row at once. It must have no other meaning on Home.
    pub key: Option<char>,
    pub label: &'static str,
    /// What the row leads to, or a setting's value.
    pub detail: String,
    pub choice: Choice,
}

/// What choosing a row does.
#[derive(PartialEq)]
pub enum Choice {
    Open(Menu),
    Change(Setting),
    /// Starts this game, and remembers it.
    Play(Box<Options>),
    /// Plays tic-tac-toe against this level, and remembers that too.
    Level(Level),
    /// Starts what the command asks for, and then does the action there.
    Start(Command, Option<Action>),
    /// Closes Home, and hands the action to the game under it.
    Return(Option<Action>),
    Custom,
    Games,
    Progress,
    /// Asks for the name of a file.
    File(Wanted),
    Invite,
}

/// What Left and Right change.
#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    Variant,
    Opponent,
    Opening,
    Clock,
}

impl Menu {
    pub fn title(self) -> &'static str {
        MENUS.iter().find(|(.., menu)| *menu == self).map_or(page::NAME, |(_, title, ..)| title)
    }

    /// The games that the menu's [`Setting::Variant`] goes through.
    pub fn variants(self) -> &'static [Variant] {
        match self {
            Menu::FiveInARow => &[GOMOKU, RENJU, TOURNAMENT_GOMOKU, TOURNAMENT_RENJU],
            Menu::Friend => &[TIC_TAC_TOE, GOMOKU, RENJU, TOURNAMENT_GOMOKU, TOURNAMENT_RENJU],
            _ => &[],
        }
    }

    /// The rows, with `variant` as the game that is chosen.
    pub fn rows(self, variant: &Variant, scene: &Scene<'_>) -> Vec<MenuRow> {
        let settings = &scene.ui.memory.settings;
        let for_two = |variant: &Variant| Box::new(variant.against(Player::Human, settings));
        match self {
            Menu::Top => top(scene),
            Menu::TicTacToe => table(LEVELS, Choice::Level),
            Menu::FiveInARow => five_in_a_row(variant, scene),
            Menu::Friend => vec![
                setting("Game", variant.name, Setting::Variant),
                item('t', "Take turns", "at this keyboard", Choice::Play(for_two(variant))),
                item('w', "Send a link", "they play in a browser, on your network", Choice::Invite),
                opening(variant),
                clock(variant),
            ],
            Menu::Puzzles => {
                let puzzles = |key, variant: &Variant| {
                    let options = Options { preset: variant.preset, ..Options::default() };
                    let start = Choice::Start(Command::Puzzle(options.into()), None);
                    item(key, variant.name, variant.about, start)
                };
                vec![
                    puzzles('g', &GOMOKU),
                    puzzles('n', &RENJU),
                    item(
                        'y',
                        "From your games",
                        "wins that you missed, losses to stop",
                        Choice::Start(Command::Mistakes, None),
                    ),
                    item(
                        'f',
                        "From a file",
                        "a collection of problems",
                        Choice::File(Wanted::Problems),
                    ),
                ]
            }
            Menu::Library => {
                let study = |game| Choice::Start(Command::NewStudy(for_two(game)), None);
                let mut rows = vec![
                    item('o', "Saved games", "and studies: go on, replay or review", Choice::Games),
                    item('y', "Progress", "your rating, and the puzzles due", Choice::Progress),
                    item(
                        'g',
                        "Study gomoku",
                        "variations and notes, with the engine",
                        study(&GOMOKU),
                    ),
                    item('n', "Study renju", "the same under renju's rules", study(&RENJU)),
                    item('f', "Open a file", "SGF, RenLib and others", Choice::File(Wanted::Open)),
                ];
                if !scene.ui.is_launcher && !scene.context.is_studying() {
                    let here = Choice::Return(Some(Action::Analysis));
                    rows.push(item('s', "Study this game", "from where it stands", here));
                }
                rows
            }
            Menu::More => more(settings),
        }
    }

    /// The row that is selected when the menu opens.
    pub fn first_selected(self, variant: &Variant, scene: &Scene<'_>) -> usize {
        let settings = &scene.ui.memory.settings;
        let is_usual = |row: &MenuRow| match row.choice {
            Choice::Level(level) => level == nearest_level(&settings.opponents[TIC_TAC_TOE.slot]),
            Choice::Change(_) => false,
            _ => true,
        };
        self.rows(variant, scene).iter().position(is_usual).unwrap_or(0)
    }
}

fn item(key: char, label: &'static str, detail: impl Into<String>, choice: Choice) -> MenuRow {
    MenuRow { key: Some(key), label, detail: detail.into(), choice }
}

fn table<T: Copy>(table: Table<T>, choice: impl Fn(T) -> Choice) -> Vec<MenuRow> {
    table.iter().map(|&(key, label, about, value)| item(key, label, about, choice(value))).collect()
}

fn setting(label: &'static str, value: &str, setting: Setting) -> MenuRow {
    MenuRow { key: None, label, detail: value.into(), choice: Choice::Change(setting) }
}

fn opening(variant: &Variant) -> MenuRow {
    setting("Opening rule", &words::opening(variant.setup().opening()), Setting::Opening)
}

fn clock(variant: &Variant) -> MenuRow {
    let describe = |it: TimeControl| {
        format!("{} min + {} s a move", it.base().as_secs() / 60, it.increment().as_secs())
    };
    let value = variant.setup().time_control().map_or("None".into(), describe);
    setting("Clock", &value, Setting::Clock)
}

fn top(scene: &Scene<'_>) -> Vec<MenuRow> {
    let game = scene.game;
    let mut rows = Vec::new();
    if !scene.ui.is_launcher {
        let what = match scene.context.puzzle() {
            _ if scene.context.is_studying() => "the study".into(),
            Some(_) => "the puzzle".into(),
            None => format!("round {}", game.round()),
        };
        let detail = format!("back to {what} · {}", words::board(game.rules()));
        rows.push(item('r', "Go on", detail, Choice::Return(None)));
    } else if scene.ui.can_resume {
        let resume = Choice::Start(Command::ResumeGame(None), None);
        rows.push(item('r', "Go on", "with your last game", resume));
    }
    rows.extend(table(MENUS, Choice::Open));
    rows
}

fn five_in_a_row(variant: &Variant, scene: &Scene<'_>) -> Vec<MenuRow> {
    let (settings, rules) = (&scene.ui.memory.settings, variant.setup().rules());
    let (level, first) = scene.ui.progress.clone().unwrap_or_default().even_game(rules);
    let nearest = format!("{}, the nearest to yours", words::level(&level).unwrap_or_default());
    let even = Options { first: Some(first), ..variant.against(level, settings) };
    let opponent = &settings.opponents[variant.slot];
    let options = variant.against(opponent.clone(), settings);
    // The person is O, and whoever opens has Black.
    let opened_by = |mark| Choice::Play(Options { first: Some(mark), ..options.clone() }.into());
    vec![
        setting("Game", variant.name, Setting::Variant),
        setting("Opponent", &launch::opponent(opponent), Setting::Opponent),
        item('b', "Play Black", "you move first", opened_by(Mark::O)),
        item('w', "Play White", "you move second", opened_by(Mark::X)),
        item('n', "An even game", nearest, Choice::Play(even.into())),
        opening(variant),
        clock(variant),
    ]
}

fn more(settings: &Settings) -> Vec<MenuRow> {
    let options = |preset| Options { fresh: true, preset: Some(preset), ..Options::default() };
    let mut rows = table(PRESETS, |preset| Choice::Play(options(preset).into()));
    rows.push(item('c', "Custom game", "any size, rule, match and names", Choice::Custom));
    if let Ok(setup) = settings.last.apply(Setup::default()) {
        let preset = PRESETS.iter().find(|(.., preset)| Some(*preset) == settings.last.preset);
        let game = preset.map_or(words::board(setup.rules()), |&(_, label, ..)| label.into());
        let detail = format!("{game} · {}", launch::opponent(setup.player(Mark::X)));
        let again = Choice::Play(settings.last.clone().into());
        rows.push(item('a', "The last one again", detail, again));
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
