//! What every screen is given: the game, and what the view remembers besides it.

use std::collections::VecDeque;

use super::device::Look;
use super::keymap::Action;
use super::legend::Legend;
use super::settings::Memory;
use crate::controller::{Command, Context, Options, Preset};
use crate::model::{Cell, Event, Game, Mark, Notation, Role, Update};

/// More than the tallest window shows.
const EVENTS_KEPT: usize = 400;
/// How many lines the analysis board shows, unless it is told.
const LINES: usize = 3;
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
    /// On their way to the screen on top.
    pub actions: VecDeque<Action>,
    /// The character whose action is being done; `None` for any other key, and for a click.
    pub key: Option<char>,
    /// A remark, until the next key. A move ends it too, unless it is a warning.
    pub note: Option<String>,
    /// The cell that is being typed.
    pub aim: Option<Cell>,
    pub events: VecDeque<String>,
    pub shows_events: bool,
    pub shows_numbers: bool,
    pub shows_threats: bool,
    pub memory: Memory,
    /// The guest's link and the watchers', once they are served.
    pub links: Option<[String; 2]>,
    /// True while the game under Home is only there so that Home has one.
    pub is_launcher: bool,
    /// True in a game of the preset `rounds`, where a digit starts `row:column` on 3×3 too.
    pub types_pairs: bool,
    pub can_resume: bool,
    pub look: Look,
    pub notation: Option<Notation>,
    pub lines: usize,
    pub socket: Option<String>,
    start: Option<Start>,
}

/// Another game, that has been asked for.
#[derive(Debug)]
struct Start {
    has_come: bool,
    types_pairs: bool,
    then: Option<Action>,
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

    pub fn line_of_play(&self) -> Vec<Cell> {
        self.role.line_of_play(self.game)
    }

    /// True if the round has a move that starting afresh would throw away.
    pub fn is_under_way(&self) -> bool {
        let game = self.game;
        self.role == Role::Host && game.waiting_for().is_some() && !game.moves().is_empty()
    }

    pub fn is_unsaved(&self) -> bool {
        self.context.is_some_and(Context::is_unsaved)
    }

    /// False for the screens that run before there is a game.
    pub fn has_controller(&self) -> bool {
        self.context.is_some()
    }

    /// Threats are coaching, so they are off wherever analysis is.
    pub fn shows_threats(&self) -> bool {
        self.ui.shows_threats && self.allows(&Command::Threats)
    }

    pub fn legend(&self) -> Legend<'a> {
        self.ui.legend(self.game)
    }
}

impl Ui {
    pub fn new(look: Look) -> Ui {
        Ui { look, lines: LINES, ..Ui::default() }
    }

    pub fn show(&mut self, update: &Update) {
        if !update.event().is_passing() {
            self.events.drain(..self.events.len().saturating_sub(EVENTS_KEPT));
            self.events.push_back(brief(update, self.legend(update.game())));
        }
        if changes_position(update) {
            self.note.take_if(|note| !note.starts_with(WARNING));
        }
        let who = |mark| self.legend(update.game()).who(mark);
        match *update.event() {
            Event::Snapshot => self.start.iter_mut().for_each(|start| start.has_come = true),
            Event::MarkPlaced { .. } => self.is_launcher = false,
            Event::Notice { ref message, .. } | Event::Refused { ref message, .. } => {
                self.remark(message.clone())
            }
            Event::Warning { ref message, .. } => self.warn(message),
            Event::GuestJoined { mark, .. } => self.remark(format!("{} joined", who(mark))),
            Event::GuestLeft { mark, .. } => self.remark(format!("{} left", who(mark))),
            Event::Invitation { ref links, .. } => {
                self.links = Some([links.guest.clone(), links.watch.clone()]);
                self.actions.push_back(Action::Links);
            }
            _ => {}
        }
    }

    /// Asks for another game. If it comes, every screen closes, and `then` is done on the new one.
    pub fn start(&mut self, command: Command, then: Option<Action>) {
        let types_pairs = match &command {
            Command::NewGame(rematch) if **rematch == Options::default() => self.types_pairs,
            Command::NewGame(options) => options.preset == Some(Preset::Rounds),
            _ => false,
        };
        self.commands.push_back(command);
        self.start = Some(Start { has_come: false, types_pairs, then });
    }

    /// True, once, if the game that was asked for has come.
    pub fn take_start(&mut self) -> bool {
        let Some(start) = self.start.take().filter(|start| start.has_come) else { return false };
        (self.is_launcher, self.types_pairs) = (false, start.types_pairs);
        self.actions.extend(start.then);
        true
    }

    pub fn legend<'a>(&self, game: &'a Game) -> Legend<'a> {
        Legend::new(game, self.notation, self.look)
    }

    pub fn warn(&mut self, message: &str) {
        self.remark(format!("{WARNING}{message}"));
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
fn brief(update: &Update, legend: Legend<'_>) -> String {
    let cuts = [("seq=", ""), (" event=", " "), (" mark=", " "), (" row=", " "), (" column=", ":")];
    let line = update.to_string();
    let line = line.split(" to_move=").next().unwrap_or_default().to_owned();
    let line = cuts.into_iter().fold(line, |line, (key, short)| line.replacen(key, short, 1));
    match *update.event() {
        Event::MarkPlaced { cell, .. } | Event::MoveUndone { cell, .. } => {
            line.replacen(&cell.to_string(), &legend.cell(cell), 1)
        }
        _ => line,
    }
}
