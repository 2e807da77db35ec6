//! The stack of screens, and the one loop that draws them and hands them input.

use std::fmt::Debug;
use std::io;

use termion::event::Key;

use super::device::{Device, Input};
use super::keymap::{Action, Keymap};
use super::scene::{Scene, Ui};
use super::screens::{self, Bottom};
use super::typing::Letter;
use super::widgets::{Canvas, Targets, footer, header};
use crate::controller::Command;
use crate::model::Update;

/// The most inputs taken between two frames, so that a flood cannot freeze the picture.
const INPUTS_PER_FRAME: usize = 256;

/// Something that the person sees, and that takes the keys while it is on top.
pub trait Screen: Debug + Send + Sync {
    fn keymap(&self) -> &'static Keymap;

    /// Draws everything but the footer.
    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene<'_>);

    fn act(&mut self, action: Action, scene: &mut Scene<'_>) -> Step;

    /// Takes note of an event, on top or not. False closes the screen.
    fn show(&mut self, _: &Update, _: &mut Ui) -> bool {
        true
    }

    /// Whether the footer shows the key for an action now.
    fn offers(&self, _: Action, _: &Scene<'_>) -> bool {
        true
    }

    /// True if a letter may be the start of a cell here.
    fn takes_cells(&self, _: &Scene<'_>) -> bool {
        false
    }

    /// The last call, however the screen is closed.
    fn close(&mut self, _: &mut Ui) {}

    /// True if the screen below shows around this one.
    fn is_overlay(&self) -> bool {
        false
    }
}

/// What comes of an action.
#[derive(Debug)]
pub enum Step {
    Stay,
    Send(Command),
    Open(Box<dyn Screen>),
    Close,
    /// Close, and hand this to the screen below.
    Return(Action),
    /// Close every screen but the bottom one, and open this.
    Unwind(Box<dyn Screen>),
    /// The action is none of this screen's business: see [`screens::act`].
    Pass,
}

#[derive(Debug, Default)]
pub struct Stack {
    /// From the bottom up.
    screens: Vec<Box<dyn Screen>>,
    bottom: Option<Bottom>,
    letter: Option<Letter>,
    /// A key that waits until what came before it has been obeyed.
    unread: Option<Input>,
    /// What can be clicked in the frame on the screen; `None` if the window is too small to play.
    targets: Option<Targets>,
    /// False once that frame is out of date.
    pub is_painted: bool,
}

impl Stack {
    /// A stack of one screen, with no game under it.
    pub fn of(screen: impl Screen + 'static) -> Stack {
        Stack { screens: vec![Box::new(screen)], ..Stack::default() }
    }

    pub fn show(&mut self, update: &Update, ui: &mut Ui) {
        for index in (0..self.screens.len()).rev() {
            if !self.screens[index].show(update, ui) {
                self.screens.remove(index).close(ui);
            }
        }
        self.is_painted = false;
    }

    /// Starts afresh when the game is another one, or has become another kind.
    pub fn follow(&mut self, scene: &mut Scene<'_>) {
        let (bottom, has_started) = (Bottom::of(scene), scene.ui.take_start());
        if self.bottom.replace(bottom) != Some(bottom) || has_started {
            self.unwind(0, scene.ui);
            self.screens.push(bottom.screen(scene));
            self.is_painted = false;
        }
    }

    /// Takes the input that is waiting, up to the first command that comes of it, and paints.
    pub fn run(&mut self, device: &mut Device, scene: &mut Scene<'_>) -> io::Result<()> {
        for _ in 0..INPUTS_PER_FRAME {
            while let Some(action) = scene.ui.actions.pop_front() {
                match action {
                    Action::Suspend => device.suspend(),
                    Action::Repaint => device.forget(),
                    _ => self.act(action, scene),
                }
            }
            if !scene.ui.commands.is_empty() {
                return Ok(());
            }
            let Some(input) = self.unread.take().or_else(|| device.try_next()) else { break };
            // A click is looked up in the frame, and no key counts before the first.
            if matches!(input, Input::Click(..)) || device.needs_frame() || self.targets.is_none() {
                self.paint(device, scene)?;
            }
            self.read(input, scene);
        }
        self.paint(device, scene)
    }

    fn paint(&mut self, device: &mut Device, scene: &Scene<'_>) -> io::Result<()> {
        if self.is_painted && !device.needs_frame() {
            return Ok(());
        }
        let mut canvas = Canvas::new(device.blank()?, device.look);
        let fits = canvas.has_room();
        if fits {
            self.draw(&mut canvas, scene);
        }
        (self.targets, self.is_painted) = (fits.then_some(canvas.targets), true);
        device.paint(canvas.buffer)
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene<'_>) {
        let lowest = self.screens.iter().rposition(|screen| !screen.is_overlay()).unwrap_or(0);
        self.screens[lowest..].iter_mut().for_each(|screen| screen.draw(canvas, scene));
        let (is_bottom, Some(top)) = (self.screens.len() == 1, self.screens.last()) else { return };
        self.letter.inspect(|letter| letter.draw(canvas, top.keymap()));
        header::unsaved(canvas, scene);
        // Back is the way home from the bottom screen, and the nearer way from any other.
        let spare = if is_bottom { Action::Back } else { Action::Home };
        footer::draw(canvas, top.keymap(), |action| action != spare && top.offers(action, scene));
    }

    /// Turns an input into the actions that it stands for.
    fn read(&mut self, input: Input, scene: &mut Scene<'_>) {
        let Some(top) = self.screens.last() else { return };
        let (keymap, letter) = (top.keymap(), self.letter.take());
        self.is_painted &= letter.is_none();
        if let Some(letter) = letter.filter(|_| input != Input::Refresh) {
            let (actions, is_spent) = letter.followed_by(&input);
            scene.ui.actions.extend(actions);
            self.unread = (!is_spent).then_some(input);
            return;
        }
        let actions = match input {
            Input::Key(key) => {
                let (action, size) = (keymap.action(key), scene.game.rules().board_size());
                scene.ui.key =
                    if let Key::Char(c) = key { Some(c.to_ascii_lowercase()) } else { None };
                self.letter = Letter::of(key, action, size).filter(|_| top.takes_cells(scene));
                self.letter.map_or(Some(action), Letter::at_once).into_iter().collect()
            }
            Input::Click(x, y) => {
                scene.ui.key = None;
                self.targets.as_ref().map(|targets| targets.at(x, y).to_vec()).unwrap_or_default()
            }
            Input::Paste(text) if keymap.takes_text() => text.chars().map(Action::Type).collect(),
            Input::Paste(_) | Input::Pause => return,
            Input::Refresh => return scene.ui.actions.push_back(Action::Repaint),
            Input::Closed => vec![Action::Exit],
        };
        // A key does nothing while its effect cannot be seen.
        let is_seen = self.targets.is_some();
        let counts = |action: &Action| {
            is_seen || matches!(action, Action::Exit | Action::Suspend | Action::Repaint)
        };
        self.letter.take_if(|letter| !is_seen && !counts(&letter.action));
        scene.ui.actions.extend(actions.into_iter().filter(counts));
        (scene.ui.note, self.is_painted) = (None, false);
    }

    fn act(&mut self, action: Action, scene: &mut Scene<'_>) {
        let is_bottom = self.screens.len() == 1;
        let Some(top) = self.screens.last_mut() else { return };
        let step = match top.act(action, scene) {
            Step::Pass if is_bottom && action == Action::Back => {
                screens::act(Action::Home, top.keymap(), scene)
            }
            Step::Pass => screens::act(action, top.keymap(), scene),
            step => step,
        };
        let below = self.screens.len().saturating_sub(1).max(1);
        match step {
            Step::Stay | Step::Pass => {}
            Step::Send(command) => scene.ui.commands.push_back(command),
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
        self.screens.drain(kept..).rev().for_each(|mut screen| screen.close(ui));
    }
}
