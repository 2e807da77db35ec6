//! Home: where every other game starts. It lies over the game at hand, which goes on.

use super::confirm;
use super::form::Form;
use super::games::Games;
use super::invite::Invite;
use super::prelude::*;
use crate::controller::{Options, Preset, Reach};
use crate::model::{Mark, Player, Setup};
use crate::view::terminal::settings::{self, Settings};

const WIDTH: u16 = 70;
const LABEL_WIDTH: u16 = 21;
const PRESETS: [Preset; 5] =
    [Preset::Classic, Preset::RumVodka, Preset::Rounds, Preset::Parametric, Preset::Levels];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Play,
    TicTacToe,
    Gomoku,
    Renju,
    Preset,
    Custom,
    Continue,
    Games,
    Puzzles,
    Analysis,
    Invite,
}

const ENTRIES: [(Entry, &str); 11] = [
    (Entry::Play, "Play"),
    (Entry::TicTacToe, "Tic-tac-toe"),
    (Entry::Gomoku, "Gomoku"),
    (Entry::Renju, "Renju"),
    (Entry::Preset, "Presets"),
    (Entry::Custom, "Custom game"),
    (Entry::Continue, "Continue"),
    (Entry::Games, "Games"),
    (Entry::Puzzles, "Puzzles"),
    (Entry::Analysis, "Analysis"),
    (Entry::Invite, "Invite a friend"),
];

/// The three games that have a row of their own, in the order of [`Settings::opponents`].
pub const GAMES: [(&str, Option<Preset>); 3] =
    [("Tic-tac-toe", None), ("Gomoku", Some(Preset::Gomoku)), ("Renju", Some(Preset::Renju))];

#[derive(Debug)]
pub struct Home {
    selected: usize,
    preset: usize,
}

impl Entry {
    /// Its place in [`GAMES`].
    fn game(self) -> Option<usize> {
        [Entry::TicTacToe, Entry::Gomoku, Entry::Renju].iter().position(|&entry| entry == self)
    }

    fn is_open(self, scene: &Scene<'_>) -> bool {
        match self {
            Entry::Continue => !scene.ui.is_launcher || scene.ui.can_resume,
            Entry::Games => scene.allows(&Command::ListGames),
            Entry::Analysis => super::can_analyze(scene),
            Entry::Invite => scene.allows(&Command::Invite(Reach::Network)),
            _ => scene.allows(&Command::NewGame(Box::default())),
        }
    }
}

impl Screen for Home {
    fn keymap(&self) -> &'static Keymap {
        &keymap::HOME
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene<'_>) {
        let body = page::draw(canvas, page::NAME, ENTRIES.len() as u16 + 2);
        let body = centred(body, WIDTH, body.height);
        // Blank rows set the groups apart, where there is room for them.
        let is_roomy = usize::from(body.height) >= ENTRIES.len() + 2;
        for (index, mut place) in list::rows(canvas, body, ENTRIES.len(), self.selected, false) {
            let gaps = [Entry::TicTacToe, Entry::Continue]
                .iter()
                .filter(|&&first| index >= first as usize)
                .count();
            place.y += if is_roomy { gaps as u16 } else { 0 };
            self.draw_entry(canvas, place, index, scene);
        }
        status::remark(canvas, scene.ui.note());
    }

    fn act(&mut self, action: Action, scene: &mut Scene<'_>) -> Step {
        let (entry, is_forward) =
            (ENTRIES[self.selected].0, matches!(action, Action::Down | Action::Right));
        match (action, entry.game()) {
            (Action::Up | Action::Down, _) => {
                self.selected = list::around(self.selected, ENTRIES.len(), is_forward)
            }
            (Action::Row(index), _) => self.selected = index,
            (Action::Left | Action::Right, Some(game)) => {
                let opponent = &mut scene.ui.memory.settings.opponents[game];
                *opponent = list::next(&settings::opponents(), opponent, is_forward);
            }
            (Action::Left | Action::Right, None) if entry == Entry::Preset => {
                self.preset = list::around(self.preset, PRESETS.len(), is_forward);
            }
            (Action::Type(digit @ '1'..='5'), _) => {
                self.preset = usize::from(digit as u8 - b'1');
                return self.choose(Entry::Preset, scene);
            }
            (Action::Choose(entry), _) => return self.choose(entry, scene),
            (Action::Enter, _) => return self.choose(entry, scene),
            (Action::Back, _) if scene.ui.is_launcher => {}
            _ => return Step::Pass,
        }
        Step::Stay
    }

    fn offers(&self, action: Action, scene: &Scene<'_>) -> bool {
        let entry = ENTRIES[self.selected].0;
        match action {
            Action::Left => entry.game().is_some() || entry == Entry::Preset,
            Action::Back => !scene.ui.is_launcher,
            _ => true,
        }
    }
}

impl Home {
    pub fn new(scene: &mut Scene<'_>) -> Home {
        settings::load(scene.ui);
        let last = scene.ui.memory.settings.last.preset;
        let preset = PRESETS.iter().position(|&preset| Some(preset) == last).unwrap_or(0);
        // Enter plays: the last choice or, if a game is at hand, that one.
        let is_at_hand = !scene.ui.is_launcher && !scene.game.has_ended();
        Home { selected: if is_at_hand { Entry::Continue } else { Entry::Play } as usize, preset }
    }

    fn choose(&mut self, entry: Entry, scene: &mut Scene<'_>) -> Step {
        self.selected = entry as usize;
        let (settings, is_launcher) = (&scene.ui.memory.settings, scene.ui.is_launcher);
        match entry {
            Entry::Play => play(scene, settings.last.clone()),
            Entry::TicTacToe | Entry::Gomoku | Entry::Renju => {
                let game = entry.game().unwrap_or_default();
                play(scene, options(settings, game, settings.opponents[game].clone()))
            }
            Entry::Preset => {
                let mut options = Options::default();
                (options.fresh, options.preset) = (true, Some(PRESETS[self.preset]));
                play(scene, options)
            }
            Entry::Custom => Step::Open(Box::new(Form::new(settings.custom.clone()))),
            Entry::Continue if is_launcher => {
                confirm::start(scene, Command::ResumeGame(None), None)
            }
            Entry::Continue => Step::Close,
            Entry::Games => Games::open(scene),
            Entry::Puzzles => confirm::start(scene, Command::Puzzle(Box::default()), None),
            Entry::Analysis if is_launcher => {
                let gomoku =
                    options(settings, Entry::Gomoku.game().unwrap_or_default(), Player::Human);
                confirm::start(scene, Command::NewGame(gomoku.into()), Some(Action::Analysis))
            }
            Entry::Analysis if entry.is_open(scene) => Step::Return(Action::Analysis),
            Entry::Analysis => Step::Send(Command::Threats),
            Entry::Invite => Invite::offer(scene),
        }
    }

    fn draw_entry(&self, canvas: &mut Canvas, area: Rect, index: usize, scene: &Scene<'_>) {
        let ((entry, label), is_selected) = (ENTRIES[index], index == self.selected);
        let key = keymap::HOME
            .find(Action::Choose(entry))
            .map_or(if entry == Entry::Preset { "1-5" } else { "" }, |keys| keys.0);
        let style = match (is_selected, entry.is_open(scene)) {
            (true, _) => CHOSEN,
            (false, true) => BOLD,
            (false, false) => FAINT,
        };
        canvas.put(
            area,
            Line::from_iter([
                Span::styled(format!("{key:>3} "), style::ink(Mark::O)),
                Span::styled(format!(" {label} "), style),
            ]),
        );
        canvas.target(area, &[Action::Choose(entry)]);
        let value = Rect {
            x: area.x + LABEL_WIDTH + 2,
            width: area.width.saturating_sub(LABEL_WIDTH + 2),
            ..area
        };
        let settings = &scene.ui.memory.settings;
        if let Some(game) = entry.game() {
            let stepper = Rect { width: value.width.min(26), ..value };
            list::stepper(
                canvas,
                stepper,
                index,
                &opponent(&settings.opponents[game]),
                is_selected,
            );
        } else if entry == Entry::Preset {
            let mut x = value.x;
            for (digit, (n, preset)) in ('1'..).zip(PRESETS.iter().enumerate()) {
                let style = if is_selected && n == self.preset { BOLD.underlined() } else { PLAIN };
                let word = Line::styled(preset.to_string(), style);
                let place = Rect { x, width: word.width() as u16, ..value }.intersection(value);
                canvas.target(place, &[Action::Type(digit)]);
                x += word.width() as u16 + 2;
                canvas.put(place, word);
            }
        } else {
            canvas.put(
                value,
                Line::styled(describe(entry, scene), if is_selected { PLAIN } else { FAINT }),
            );
        }
    }
}

/// The options of one of [`GAMES`].
pub fn options(settings: &Settings, game: usize, opponent: Player) -> Options {
    let mut options = settings.against(opponent);
    options.preset = GAMES[game].1;
    options
}

/// Starts a game, and makes it the one that Enter plays next time.
pub fn play(scene: &mut Scene<'_>, mut options: Options) -> Step {
    options.fresh = true;
    settings::change(scene.ui, |settings| settings.last = options.clone());
    confirm::start(scene, Command::NewGame(options.into()), None)
}

pub fn opponent(player: &Player) -> String {
    match player {
        Player::Human => "Two players".into(),
        Player::Computer(_) | Player::Ladder(_) => legend::titled("Computer", player),
        _ => player.to_string(),
    }
}

fn describe(entry: Entry, scene: &Scene<'_>) -> String {
    let (game, last) = (scene.game, &scene.ui.memory.settings.last);
    match entry {
        Entry::Play => match (last.preset, last.apply(Setup::default())) {
            (Some(preset), _) if PRESETS.contains(&preset) => format!("the preset {preset}"),
            (_, Ok(setup)) => {
                format!("{} · {}", legend::board(setup.rules()), opponent(setup.player(Mark::X)))
            }
            (_, Err(error)) => error.to_string(),
        },
        Entry::Custom => "any size, rule, match and names".into(),
        Entry::Continue if !scene.ui.is_launcher && game.puzzle().is_some() => {
            "back to the puzzle".into()
        }
        Entry::Continue if !scene.ui.is_launcher => {
            format!("back to round {} · {}", game.round(), legend::board(game.rules()))
        }
        Entry::Continue if scene.ui.can_resume => "Resume the last saved game".into(),
        Entry::Continue => "no game is saved yet".into(),
        Entry::Games => "saved games, and your record".into(),
        Entry::Puzzles => "find the forced win".into(),
        Entry::Analysis => "try out any position".into(),
        _ => "in a browser, on your network".into(),
    }
}
