//! The stack of screens, and the one loop that draws them and hands them input.

use std::io;
use std::mem::replace;
use std::sync::Arc;

use termion::event::Key;

use super::device::{Device, TtyInput};
use super::keymap::{self, Action};
use super::scene::{Scene, Ui};
use super::screen::{Screen, Step};
use super::screens;
use super::widgets::canvas::{Canvas, Targets, wrapped};
use super::widgets::{footer, header};
use crate::model::{Help, Mark, Question};
use crate::protocol::{Command, Role, Update};
use crate::study::{StudyAction, StudyState};

/// The most inputs taken between two frames, so that a flood cannot freeze the picture.
const INPUTS_PER_FRAME: usize = 256;
/// The least window that a game can be played in.
const SMALLEST: (u16, u16) = (24, 8);

#[derive(Debug, Default)]
pub struct Stack {
    /// From the bottom up.
    screens: Vec<Box<dyn Screen>>,
    /// What decides the bottom screen: the role, whether a study is open, and the host's question.
    ground: Option<(Role, bool, Option<Question>)>,
    /// The last key, if it moved the cursor and also names a column, as `h` does.
    column: Option<char>,
    /// What can be clicked in the frame on the screen; `None` if the window is too small to play.
    targets: Option<Targets>,
    /// That frame's; `None` once it is out of date.
    status: Option<Status>,
}

/// What a frame shows that no event tells of.
#[derive(Debug, PartialEq)]
struct Status {
    is_busy: bool,
    is_unsaved: bool,
    clocks: [Option<String>; 2],
    rating: Option<String>,
    study: Option<Arc<StudyState>>,
}

impl Stack {
    pub fn show(&mut self, update: &Update, ui: &mut Ui) {
        self.screens.retain_mut(|screen| screen.show(update, ui));
        self.screens.extend(screens::opened_by(update));
        self.status = None;
    }

    /// Starts afresh when the game is another one, or has become another kind.
    fn follow(&mut self, scene: &mut Scene<'_>) {
        let question = scene.game.questions().first().copied().filter(|_| scene.role == Role::Host);
        let ground = (scene.role, scene.is_studying(), question);
        let has_started = scene.ui.take_start();
        if self.ground.replace(ground) != Some(ground) || has_started {
            self.screens = vec![screens::bottom(scene, question)];
            self.status = None;
        }
    }

    /// Takes the input that is waiting, up to the first command that comes of it, and paints.
    pub fn run(&mut self, device: &mut Device, scene: &mut Scene<'_>) -> io::Result<()> {
        self.follow(scene);
        // The view works the threats out itself, but they count as help.
        let (game, is_own) = (scene.game, scene.role == Role::Host || scene.role == Role::Puzzle);
        let is_uncounted = game.waiting_for().is_some() && !game.help().contains(&Help::Threats);
        if is_own && is_uncounted && scene.shows_threats() {
            scene.ui.send(Command::Threats);
        }
        for _ in 0..INPUTS_PER_FRAME {
            while let Some(action) = scene.ui.actions.pop_front() {
                match action {
                    Action::Suspend => device.suspend(),
                    Action::Repaint => device.invalidate(),
                    Action::Copy => copy_moves(device, scene)?,
                    _ => self.act(action, scene),
                }
            }
            scene.ui.aim = None;
            let lowest = self.lowest_in_sight();
            for (index, screen) in self.screens.iter_mut().enumerate() {
                screen.follow(scene, index >= lowest);
            }
            if !scene.ui.commands.is_empty() {
                return Ok(());
            }
            let Some(input) = device.try_next() else { break };
            // A click is looked up in the frame, and no key counts before the first.
            let is_click = matches!(input, TtyInput::Click(..));
            if is_click || device.needs_frame() || self.targets.is_none() {
                self.paint(device, scene)?;
            }
            self.read(input, scene);
        }
        self.paint(device, scene)
    }

    fn paint(&mut self, device: &mut Device, scene: &Scene<'_>) -> io::Result<()> {
        let status = Status {
            is_busy: scene.is_busy(),
            is_unsaved: scene.is_unsaved(),
            clocks: Mark::ALL.map(|mark| scene.legend().clock(mark)),
            rating: scene.rating().map(String::from),
            study: scene.study().cloned(),
        };
        if self.status.as_ref() == Some(&status) && !device.needs_frame() {
            return Ok(());
        }
        let look = scene.ui.look;
        let mut canvas = Canvas { buffer: device.blank(look)?, look, targets: Vec::new() };
        let (window, (width, height)) = (canvas.window(), SMALLEST);
        let fits = window.width >= width && window.height >= height;
        if fits {
            self.draw(&mut canvas, scene);
        } else {
            canvas.put(window, wrapped(format!("Window too small. It needs {width}×{height}.")));
        }
        self.targets = fits.then_some(canvas.targets);
        self.status = Some(status);
        device.paint(canvas.buffer, look)
    }

    fn lowest_in_sight(&self) -> usize {
        self.screens.iter().rposition(|screen| !screen.is_overlay()).unwrap_or(0)
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene<'_>) {
        let lowest = self.lowest_in_sight();
        for screen in &mut self.screens[lowest..] {
            screen.draw(canvas, scene);
        }
        let Some(top) = self.screens.last() else { return };
        header::unsaved(canvas, scene);
        // The footer shows one way out: Home on the bottom screen, and Back on the others.
        let is_over_game = scene.is_studying() && scene.role != Role::Study;
        let hidden =
            if self.screens.len() == 1 && !is_over_game { Action::Back } else { Action::Home };
        let offers =
            |action| action != hidden && top.supports(action, scene) && top.offers(action, scene);
        footer::draw(canvas, top.keymap(), top.columns(scene), offers);
    }

    /// Turns an input into the actions that it stands for.
    fn read(&mut self, input: TtyInput, scene: &mut Scene<'_>) {
        let Some(top) = self.screens.last() else { return };
        let keymap = top.keymap();
        scene.ui.key = None;
        let actions = match input {
            TtyInput::Key(key) => {
                if let Key::Char(typed) = key {
                    scene.ui.key = Some(typed.to_ascii_lowercase());
                }
                let (action, typed) = (keymap.action(key), scene.ui.key);
                let column = typed.filter(|&letter| keymap::is_column(letter, top.columns(scene)));
                let previous = replace(&mut self.column, column.filter(|_| action.is_step()));
                match (column, previous, typed) {
                    (Some(letter), ..) if !action.is_step() => vec![Action::Column(letter)],
                    (_, Some(letter), Some(digit @ '0'..='9')) => {
                        vec![Action::Column(letter), Action::Type(digit)]
                    }
                    _ => vec![action],
                }
            }
            TtyInput::Click(x, y) => {
                self.column = None;
                let hit = self.targets.iter().flatten().rfind(|it| it.0.contains((x, y).into()));
                hit.map(|(_, actions)| actions.clone()).unwrap_or_default()
            }
            TtyInput::Paste(text) if keymap.has(&keymap::TEXT) => {
                text.chars().map(Action::Type).collect()
            }
            TtyInput::Paste(text) if self.screens.len() == 1 && scene.study().is_some() => {
                return scene.ui.send(Command::Study(StudyAction::Paste { text }));
            }
            TtyInput::Paste(_) => return,
            TtyInput::Refresh => return scene.ui.actions.push_back(Action::Repaint),
            TtyInput::Closed => return scene.ui.send(Command::Quit),
        };
        // A key does nothing while its effect cannot be seen.
        let is_seen = self.targets.is_some();
        let counts = |action: &Action| {
            is_seen || matches!(action, Action::Exit | Action::Suspend | Action::Repaint)
        };
        scene.ui.actions.extend(actions.into_iter().filter(counts));
        scene.ui.note = None;
        self.status = None;
    }

    fn act(&mut self, action: Action, scene: &mut Scene<'_>) {
        let is_bottom = self.screens.len() == 1;
        let Some(top) = self.screens.last_mut() else { return };
        let mut step = top.act(action, scene);
        if matches!(step, Step::Pass) {
            let action = if is_bottom && action == Action::Back { Action::Home } else { action };
            step = screens::act(action, top.as_ref(), scene);
        }
        let below = self.screens.len().saturating_sub(1).max(1);
        match step {
            Step::Stay | Step::Pass => {}
            Step::Send(command) => {
                if matches!(command, Command::Place(_)) {
                    scene.ui.played_round = Some(scene.game.round());
                }
                scene.ui.send(command);
            }
            Step::Remark(text) => scene.ui.remark(text),
            Step::Open(screen) => self.screens.push(screen),
            Step::Close => self.screens.truncate(below),
            Step::Return(action) => {
                self.screens.truncate(below);
                scene.ui.actions.push_front(action);
            }
            Step::Unwind(screen) => {
                self.screens.truncate(1);
                self.screens.push(screen);
            }
        }
        self.status = None;
    }
}

/// Not every terminal has a clipboard, so the moves are shown too.
fn copy_moves(device: &Device, scene: &mut Scene<'_>) -> io::Result<()> {
    let Some(study) = scene.study() else { return Ok(()) };
    let moves = study.moves_text(*scene.legend());
    scene.ui.remark(format!("copied: {moves}"));
    device.copy(&moves, scene.ui.look)
}
