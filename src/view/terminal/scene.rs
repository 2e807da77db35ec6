//! What every screen is given: the game, and what the view remembers besides it.

use std::collections::VecDeque;

use super::screens::MenuChoice;
use super::stack::Step;
use crate::controller::{Command, Context, Role};
use crate::model::{Cell, Event, Game, Mark, Update};

/// More than the tallest window shows.
const EVENTS_KEPT: usize = 400;
const WARNING: &str = "Warning: ";

pub struct Scene<'a> {
    pub game: &'a Game,
    pub role: Role,
    pub ui: &'a mut Ui,
    /// `None` before the game, with no Controller to ask.
    context: Option<&'a Context<'a>>,
}

#[derive(Debug, Default)]
pub struct Ui {
    /// On their way to the Controller.
    pub commands: VecDeque<Command>,
    /// What was picked on a screen before the game.
    pub choice: Option<MenuChoice>,
    /// A remark, until the next key. A move ends it too, unless it is a warning.
    pub note: Option<String>,
    pub events: VecDeque<String>,
    pub shows_events: bool,
}

impl<'a> Scene<'a> {
    pub fn new(game: &'a Game, context: Option<&'a Context<'a>>, ui: &'a mut Ui) -> Scene<'a> {
        Scene { game, role: context.map_or(Role::Host, Context::role), ui, context }
    }

    pub fn allows(&self, command: &Command) -> bool {
        self.context.is_some_and(|context| context.allows(command))
    }

    pub fn is_busy(&self) -> bool {
        self.context.is_some_and(Context::is_busy)
    }

    pub fn plays(&self, mark: Mark) -> bool {
        self.context.is_some_and(|context| context.plays(mark))
    }

    /// False for someone who only looks on.
    pub fn is_player(&self) -> bool {
        Mark::ALL.into_iter().any(|mark| self.plays(mark))
    }

    /// The side of a person here who plays against a program, or another terminal.
    pub fn own_side(&self) -> Option<Mark> {
        Mark::ALL.into_iter().find(|&mark| self.plays(mark) && !self.plays(!mark))
    }

    /// Every move of the round, the undone ones of a replay included.
    pub fn all_moves(&self) -> Vec<Cell> {
        self.game.moves().iter().chain(self.game.undone().iter().rev()).copied().collect()
    }

    /// Ends a screen before the game.
    pub fn choose(&mut self, choice: MenuChoice) -> Step {
        self.ui.choice = Some(choice);
        Step::Send(Command::Quit)
    }
}

impl Ui {
    pub fn show(&mut self, update: &Update) {
        if self.events.len() == EVENTS_KEPT {
            self.events.pop_front();
        }
        self.events.push_back(brief(update));
        let setup = update.game().setup();
        if changes_position(update) {
            self.note.take_if(|note| !note.starts_with(WARNING));
        }
        match *update.event() {
            Event::Notice { ref message, .. } => self.remark(message.clone()),
            Event::Warning { ref message, .. } => self.remark(format!("{WARNING}{message}")),
            Event::GuestJoined { mark, .. } => self.remark(format!("{} joined", setup.token(mark))),
            Event::GuestLeft { mark, .. } => self.remark(format!("{} left", setup.token(mark))),
            _ => {}
        }
    }

    pub fn remark(&mut self, remark: String) {
        self.note = Some(remark);
    }

    pub fn note(&self) -> Option<&str> {
        self.note.as_deref()
    }
}

pub fn changes_position(update: &Update) -> bool {
    use Event::{MarkPlaced, MoveUndone, RoundStarted, Snapshot};
    matches!(update.event(), Snapshot | RoundStarted { .. } | MarkPlaced { .. } | MoveUndone { .. })
}

/// The log's line without the keys that go without saying, such as `4 mark_placed X 2:3`.
fn brief(update: &Update) -> String {
    let cuts = [("seq=", ""), (" event=", " "), (" mark=", " "), (" row=", " "), (" column=", ":")];
    cuts.into_iter().fold(update.to_string(), |line, (key, short)| line.replacen(key, short, 1))
}
