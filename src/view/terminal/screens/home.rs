//! Home: where every other game starts. It lies over the game at hand, which goes on.

use super::confirm;
use super::form::FormScreen;
use super::games::GamesScreen;
use super::invite::InviteScreen;
use super::launch::{opponent, options, play};
use super::prelude::*;
use crate::controller::{Preset, Reach};
use crate::model::Setup;
use crate::view::terminal::keymap::HomeRow;

const WIDTH: u16 = 70;
const LABEL_WIDTH: u16 = 21;
const PRESETS: [Preset; 5] =
    [Preset::Classic, Preset::RumVodka, Preset::Rounds, Preset::Parametric, Preset::Levels];

const ENTRIES: [(HomeRow, &str); 11] = [
    (HomeRow::Play, "Play"),
    (HomeRow::TicTacToe, "Tic-tac-toe"),
    (HomeRow::Gomoku, "Gomoku"),
    (HomeRow::Renju, "Renju"),
    (HomeRow::Preset, "Presets"),
    (HomeRow::Custom, "Custom game"),
    (HomeRow::Continue, "Continue"),
    (HomeRow::Games, "Games"),
    (HomeRow::Puzzles, "Puzzles"),
    (HomeRow::Analysis, "Analysis"),
    (HomeRow::Invite, "Invite a friend"),
];

#[derive(Debug)]
pub struct HomeScreen {
    selected: usize,
    preset: usize,
}

impl HomeRow {
    /// Its place in `launch::GAMES`.
    fn game(self) -> Option<usize> {
        [HomeRow::TicTacToe, HomeRow::Gomoku, HomeRow::Renju]
            .iter()
            .position(|&entry| entry == self)
    }

    fn is_open(self, scene: &Scene<'_>) -> bool {
        match self {
            HomeRow::Continue => !scene.ui.is_launcher || scene.ui.can_resume,
            HomeRow::Games => scene.allows(&Command::ListGames),
            HomeRow::Analysis => scene.can_analyze(),
            HomeRow::Invite => scene.allows(&Command::Invite(Reach::Network)),
            _ => scene.allows(&Command::NewGame(Box::default())),
        }
    }
}

impl Screen for HomeScreen {
    fn keymap(&self) -> &'static Keymap {
        &keymap::HOME
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene<'_>) {
        let body = page::draw(canvas, page::NAME, ENTRIES.len() as u16 + 2);
        let body = centred(body, WIDTH, body.height);
        // Blank rows set the groups apart, where there is room for them.
        let is_roomy = usize::from(body.height) >= ENTRIES.len() + 2;
        for (index, mut place) in list::rows(canvas, body, ENTRIES.len(), self.selected) {
            let gaps = [HomeRow::TicTacToe, HomeRow::Continue]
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
            (Action::Left | Action::Right, None) if entry == HomeRow::Preset => {
                self.preset = list::around(self.preset, PRESETS.len(), is_forward);
            }
            (Action::Type(digit @ '1'..='5'), _) => {
                self.preset = usize::from(digit as u8 - b'1');
                return self.choose(HomeRow::Preset, scene);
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
            Action::Left => entry.game().is_some() || entry == HomeRow::Preset,
            Action::Back => !scene.ui.is_launcher,
            _ => true,
        }
    }
}

impl HomeScreen {
    pub fn new(scene: &mut Scene<'_>) -> HomeScreen {
        if let Some(warning) = scene.ui.memory.load() {
            scene.ui.warn(&warning);
        }
        let last = scene.ui.memory.settings.last.preset;
        let preset = PRESETS.iter().position(|&preset| Some(preset) == last).unwrap_or(0);
        // Enter plays: the last choice or, if a game is at hand, that one.
        let is_at_hand = !scene.ui.is_launcher && !scene.game.has_ended();
        HomeScreen {
            selected: if is_at_hand { HomeRow::Continue } else { HomeRow::Play } as usize,
            preset,
        }
    }

    fn choose(&mut self, entry: HomeRow, scene: &mut Scene<'_>) -> Step {
        self.selected = entry as usize;
        let (settings, is_launcher) = (&scene.ui.memory.settings, scene.ui.is_launcher);
        match entry {
            HomeRow::Play => play(scene, settings.last.clone()),
            HomeRow::TicTacToe | HomeRow::Gomoku | HomeRow::Renju => {
                let game = entry.game().unwrap_or_default();
                play(scene, options(settings, game, settings.opponents[game].clone()))
            }
            HomeRow::Preset => {
                let preset = Some(PRESETS[self.preset]);
                play(scene, Options { fresh: true, preset, ..Options::default() })
            }
            HomeRow::Custom => Step::Open(Box::new(FormScreen::new(settings.custom.clone()))),
            HomeRow::Continue if is_launcher => {
                confirm::start(scene, Command::ResumeGame(None), None)
            }
            HomeRow::Continue => Step::Close,
            HomeRow::Games => GamesScreen::open(scene),
            HomeRow::Puzzles => confirm::start(scene, Command::Puzzle(Box::default()), None),
            HomeRow::Analysis if is_launcher => {
                let gomoku =
                    options(settings, HomeRow::Gomoku.game().unwrap_or_default(), Player::Human);
                confirm::start(scene, Command::NewGame(gomoku.into()), Some(Action::Analysis))
            }
            HomeRow::Analysis if entry.is_open(scene) => Step::Return(Action::Analysis),
            HomeRow::Analysis => Step::Send(Command::Threats),
            HomeRow::Invite => InviteScreen::offer(scene),
        }
    }

    fn draw_entry(&self, canvas: &mut Canvas, area: Rect, index: usize, scene: &Scene<'_>) {
        let ((entry, label), is_selected) = (ENTRIES[index], index == self.selected);
        let key = keymap::HOME
            .find(Action::Choose(entry))
            .map_or(if entry == HomeRow::Preset { "1-5" } else { "" }, |keys| keys.keys);
        let style = match (is_selected, entry.is_open(scene)) {
            (true, _) => CHOSEN,
            (false, true) => BOLD,
            (false, false) => FAINT,
        };
        let key = Span::styled(format!("{key:>3} "), style::ink(Mark::O));
        canvas.put(area, key + Span::styled(format!(" {label} "), style));
        canvas.target(area, &[Action::Choose(entry)]);
        let value = beside(area, LABEL_WIDTH + 2);
        let settings = &scene.ui.memory.settings;
        if let Some(game) = entry.game() {
            let stepper = Rect { width: value.width.min(26), ..value };
            let opponent = opponent(&settings.opponents[game]);
            list::stepper(canvas, stepper, index, &opponent, is_selected);
        } else if entry == HomeRow::Preset {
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
            let style = if is_selected { PLAIN } else { FAINT };
            canvas.put(value, Line::styled(describe(entry, scene), style));
        }
    }
}

fn describe(entry: HomeRow, scene: &Scene<'_>) -> String {
    let (game, last) = (scene.game, &scene.ui.memory.settings.last);
    match entry {
        HomeRow::Play => match (last.preset, last.apply(Setup::default())) {
            (Some(preset), _) if PRESETS.contains(&preset) => format!("the preset {preset}"),
            (_, Ok(setup)) => {
                format!("{} · {}", legend::board(setup.rules()), opponent(setup.player(Mark::X)))
            }
            (_, Err(error)) => error.to_string(),
        },
        HomeRow::Custom => "any size, rule, match and names".into(),
        HomeRow::Continue if !scene.ui.is_launcher && game.puzzle().is_some() => {
            "back to the puzzle".into()
        }
        HomeRow::Continue if !scene.ui.is_launcher => {
            format!("back to round {} · {}", game.round(), legend::board(game.rules()))
        }
        HomeRow::Continue if scene.ui.can_resume => "Resume the last saved game".into(),
        HomeRow::Continue => "no game is saved yet".into(),
        HomeRow::Games => "saved games, and your record".into(),
        HomeRow::Puzzles => "find the forced win".into(),
        HomeRow::Analysis => "try out any position".into(),
        _ => "in a browser, on your network".into(),
    }
}
