//! The stack of screens, and the one loop that draws them and hands them input.

use std::collections::VecDeque;
use std::fmt::Debug;
use std::io;

use super::device::{Device, Input};
use super::keymap::{Action, Keymap};
use super::scene::{Scene, Ui};
use super::screens;
use super::widgets::{Canvas, Targets, footer};
use crate::controller::Command;
use crate::model::Update;

/// The most inputs taken between two frames, so that a flood cannot freeze the picture.
const INPUTS_PER_FRAME: usize = 256;

/// Something that the person sees, and that takes the keys while it is on top.
pub trait Screen: Debug + Send {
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
    /// The action is none of this screen's business: see [`screens::act`].
    Pass,
}

#[derive(Debug, Default)]
pub struct Stack {
    /// From the bottom up.
    pub screens: Vec<Box<dyn Screen>>,
    /// What is left of a click or a paste.
    actions: VecDeque<Action>,
    /// What can be clicked in the frame on the screen; `None` if the window is too small to play.
    targets: Option<Targets>,
    /// False once that frame is out of date.
    pub is_painted: bool,
}

impl Stack {
    pub fn show(&mut self, update: &Update, ui: &mut Ui) {
        self.screens.retain_mut(|screen| screen.show(update, ui));
        self.is_painted = false;
    }

    /// Paints, and takes the input that is waiting, up to the first command that comes of it.
    pub fn run(&mut self, device: &mut Device, scene: &mut Scene<'_>) -> io::Result<()> {
        // The frame comes first, because a click is looked up in it.
        if !self.is_painted || device.needs_frame() {
            let mut canvas = Canvas::new(device.blank()?, device.look);
            let fits = canvas.has_room();
            if fits {
                self.draw(&mut canvas, scene);
            }
            device.paint(canvas.buffer)?;
            (self.targets, self.is_painted) = (fits.then_some(canvas.targets), true);
        }
        for _ in 0..INPUTS_PER_FRAME {
            if !scene.ui.commands.is_empty() || device.needs_frame() {
                break;
            }
            let Some(input) = device.try_next() else { break };
            self.read(input);
            while let Some(action) = self.actions.pop_front() {
                match action {
                    Action::Suspend => device.suspend(),
                    Action::Repaint => device.forget(),
                    _ => self.act(action, scene),
                }
            }
        }
        Ok(())
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene<'_>) {
        let lowest = self.screens.iter().rposition(|screen| !screen.is_overlay()).unwrap_or(0);
        self.screens[lowest..].iter_mut().for_each(|screen| screen.draw(canvas, scene));
        if let Some(top) = self.screens.last() {
            footer::draw(canvas, top.keymap(), |action| top.offers(action, scene));
        }
    }

    fn read(&mut self, input: Input) {
        let Some(keymap) = self.screens.last().map(|top| top.keymap()) else { return };
        match input {
            Input::Key(key) => self.actions.push_back(keymap.action(key)),
            Input::Click(x, y) => self.actions.extend(self.targets.iter().flat_map(|t| t.at(x, y))),
            Input::Paste(text) if keymap.takes_text() => {
                self.actions.extend(text.chars().map(Action::Type));
            }
            Input::Paste(_) => {}
            Input::Refresh => self.actions.push_back(Action::Repaint),
            Input::Closed => self.actions.push_back(Action::Exit),
        }
    }

    fn act(&mut self, action: Action, scene: &mut Scene<'_>) {
        // A key does nothing while its effect cannot be seen.
        let is_seen = self.targets.is_some() || action == Action::Exit;
        let Some(top) = self.screens.last_mut().filter(|_| is_seen) else { return };
        (scene.ui.note, self.is_painted) = (None, false);
        let step = match top.act(action, scene) {
            Step::Pass => screens::act(action, top.keymap(), scene),
            step => step,
        };
        match step {
            Step::Stay | Step::Pass => {}
            Step::Send(command) => scene.ui.commands.push_back(command),
            Step::Open(screen) => self.screens.push(screen),
            Step::Close => drop(self.screens.pop()),
            Step::Return(action) => {
                self.screens.pop();
                self.actions.push_front(action);
            }
        }
    }
}
