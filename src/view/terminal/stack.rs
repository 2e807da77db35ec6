//! The stack of screens, and the one loop that draws them and hands them input.

use std::io;
use std::sync::Arc;

use termion::event::Key;

use super::device::{Device, TtyInput};
use super::keymap::{self, Action};
use super::scene::{Scene, Ui};
use super::screen::{Screen, Step};
use super::screens::{self, Bottom};
use super::widgets::{Canvas, Targets, footer, header};
use crate::model::{Help, Mark};
use crate::protocol::{Command, Role, Update};
use crate::study::{StudyAction, StudyState};

/// The most inputs taken between two frames, so that a flood cannot freeze the picture.
const INPUTS_PER_FRAME: usize = 256;

#[derive(Debug, Default)]
pub struct Stack {
    /// From the bottom up.
    screens: Vec<Box<dyn Screen>>,
    bottom: Option<Bottom>,
    /// The last key, if it moved the cursor and also names a column, as `h` does.
    column: Option<char>,
    /// What can be clicked in the frame on the screen; `None` if the window is too small to play.
    targets: Option<Targets>,
    /// False once that frame is out of date.
    is_painted: bool,
    status: Status,
}

/// What a frame shows that no event tells of.
#[derive(Debug, Default, PartialEq)]
struct Status {
    is_busy: bool,
    is_unsaved: bool,
    clocks: [Option<String>; 2],
    rating: Option<String>,
    study: Option<Arc<StudyState>>,
}

impl Stack {
    pub fn show(&mut self, update: &Update, ui: &mut Ui) {
        for index in (0..self.screens.len()).rev() {
            if !self.screens[index].show(update, ui) {
                self.screens.remove(index).close(ui);
            }
        }
        self.is_painted = false;
    }

    /// Starts afresh when the game is another one, or has become another kind.
    fn follow(&mut self, scene: &mut Scene<'_>) {
        let bottom = Bottom::of(scene);
        let has_started = scene.ui.take_start();
        if self.bottom.replace(bottom) != Some(bottom) || has_started {
            self.unwind(0, scene.ui);
            self.screens.push(bottom.screen(scene));
            self.is_painted = false;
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
                    _ => self.act(action, scene),
                }
            }
            if let Some(text) = scene.ui.copied.take() {
                device.copy(&text)?;
            }
            let lowest = self.lowest();
            for (index, screen) in self.screens.iter_mut().enumerate() {
                screen.follow(scene, index >= lowest);
            }
            if !scene.ui.commands.is_empty() {
                return Ok(());
            }
            let Some(input) = device.try_next() else { break };
            // A click is looked up in the frame, and no key counts before the first.
            if matches!(input, TtyInput::Click(..))
                || device.needs_frame()
                || self.targets.is_none()
            {
                self.paint(device, scene)?;
            }
            self.read(input, scene);
        }
        self.paint(device, scene)
    }

    fn paint(&mut self, device: &mut Device, scene: &Scene<'_>) -> io::Result<()> {
        let status = Status {
            is_busy: scene.context.is_busy(),
            is_unsaved: scene.context.is_unsaved(),
            clocks: Mark::ALL.map(|mark| scene.legend().clock(mark)),
            rating: scene.context.rating().map(String::from),
            study: scene.context.study().cloned(),
        };
        if self.is_painted && self.status == status && !device.needs_frame() {
            return Ok(());
        }
        let mut canvas = Canvas::new(device.blank()?, device.look);
        let fits = canvas.has_room();
        if fits {
            self.draw(&mut canvas, scene);
        }
        self.targets = fits.then_some(canvas.targets);
        self.is_painted = true;
        self.status = status;
        device.paint(canvas.buffer)
    }

    /// The lowest screen that is in sight.
    fn lowest(&self) -> usize {
        self.screens.iter().rposition(|screen| !screen.is_overlay()).unwrap_or(0)
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene<'_>) {
        let lowest = self.lowest();
        for screen in &mut self.screens[lowest..] {
            screen.draw(canvas, scene);
        }
        let Some(top) = self.screens.last() else { return };
        header::unsaved(canvas, scene);
        // The footer shows one way out: Home on the bottom screen, and Back on the others.
        let hidden = if self.screens.len() == 1 && !top.can_go_back(scene) {
            Action::Back
        } else {
            Action::Home
        };
        let offers =
            |action| action != hidden && top.supports(action, scene) && top.offers(action, scene);
        footer::draw(canvas, top.keymap().hints(top.columns(scene)), offers);
    }

    /// Turns an input into the actions that it stands for.
    fn read(&mut self, input: TtyInput, scene: &mut Scene<'_>) {
        let Some(top) = self.screens.last() else { return };
        let keymap = top.keymap();
        scene.ui.key = None;
        let actions = match input {
            TtyInput::Key(key) => {
                let action = keymap.action(key);
                let typed =
                    if let Key::Char(c) = key { Some(c.to_ascii_lowercase()) } else { None };
                let column = typed.filter(|&letter| keymap::is_column(letter, top.columns(scene)));
                let previous =
                    std::mem::replace(&mut self.column, column.filter(|_| action.is_step()));
                scene.ui.key = typed;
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
                self.targets.as_ref().map(|targets| targets.at(x, y).to_vec()).unwrap_or_default()
            }
            TtyInput::Paste(text) if keymap.takes_text() => {
                text.chars().map(Action::Type).collect()
            }
            TtyInput::Paste(text) if self.screens.len() == 1 && scene.context.study().is_some() => {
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
        self.is_painted = false;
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
            Step::Open(screen) => self.screens.push(screen),
            Step::Close => self.unwind(below, scene.ui),
            Step::Return(action) => {
                self.unwind(below, scene.ui);
                scene.ui.actions.push_front(action);
            }
            Step::Unwind(screen) => {
                self.unwind(1, scene.ui);
                self.screens.push(screen);
            }
        }
        self.is_painted = false;
    }

    /// Closes screens until `kept` are left.
    fn unwind(&mut self, kept: usize, ui: &mut Ui) {
        for mut screen in self.screens.drain(kept..).rev() {
            screen.close(ui);
        }
    }
}
