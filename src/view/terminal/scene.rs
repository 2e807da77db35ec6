//! What every screen is given: the game, and what the view remembers besides it.

use std::collections::VecDeque;
use std::ops::Deref;
use std::time::Instant;

use ratatui::text::{Line, Span};

use super::device::{Glyphs, Look};
use super::keymap::Action;
use super::legend::Legend;
use super::settings::SettingsFile;
use super::widgets::style::{BOLD, FAINT};
use crate::controller::Context;
use crate::model::{self, Cell, Event, Game, Notation};
use crate::options::{Difficulty, Options, Preset};
use crate::progress::Progress;
use crate::protocol::{Command, Invitation, Query, Reply, Request, Role, Update};
use crate::text;
use crate::words::Style;

/// More than the tallest window shows.
const EVENTS_KEPT: usize = 400;
/// A note that starts so stays when a move is played.
const WARNING: &str = "Warning: ";

pub struct Scene<'a> {
    pub game: &'a Game,
    pub role: Role,
    pub ui: &'a mut Ui,
    pub context: &'a Context<'a>,
}

#[derive(Debug, Default)]
pub struct Ui {
    /// On their way to the Controller.
    pub commands: VecDeque<Request>,
    /// On their way to the screen on top.
    pub actions: VecDeque<Action>,
    /// The character whose action is being done; `None` for any other key, and for a click.
    pub key: Option<char>,
    /// A message in the status line, until the next key.
    pub note: Option<String>,
    /// The cell that is being typed.
    pub aim: Option<Cell>,
    pub events: VecDeque<Line<'static>>,
    pub shows_events: bool,
    pub shows_numbers: bool,
    pub shows_threats: bool,
    pub memory: SettingsFile,
    /// The guest's link and the watchers', once they are served.
    pub links: Option<Invitation>,
    /// True at the start, while the game under Home is an empty placeholder.
    pub is_launcher: bool,
    /// The preset that the game was started from, as far as this view knows.
    pub preset: Option<Preset>,
    /// The last round of this game in which a move was played at this keyboard.
    pub played_round: Option<u64>,
    pub can_resume: bool,
    pub look: Look,
    pub notation: Option<Notation>,
    pub lines: usize,
    pub pane: Pane,
    /// True once the explorer has been shown.
    pub has_explorer: bool,
    pub progress: Option<Progress>,
    /// What a guest runs to join, if the game is shared on a socket.
    pub join: Option<String>,
    /// When a running clock next reads otherwise.
    pub next_tick: Option<Instant>,
    pending: Option<PendingGame>,
}

/// What a study shows beside its moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pane {
    #[default]
    Lines,
    Review,
    Explorer,
    Notes,
}

/// A game that has been asked for.
#[derive(Debug)]
struct PendingGame {
    has_come: bool,
    preset: Option<Preset>,
    then: Option<Action>,
}

impl<'a> Deref for Scene<'a> {
    type Target = Context<'a>;

    fn deref(&self) -> &Context<'a> {
        self.context
    }
}

impl<'a> Scene<'a> {
    /// What the opening lets a person here choose now: a label and a command for each.
    pub fn options(&self) -> Vec<(String, Command)> {
        let offer = |(label, action)| match action {
            model::Action::Choose(option) => Some((label, Command::Choose(option))),
            model::Action::Declare(count) => Some((label, Command::Declare(count))),
            _ => None,
        };
        let options = self.legend().options().into_iter().filter_map(offer);
        options.filter(|(_, command)| self.allows(command)).collect()
    }

    /// True if the round has a move that starting afresh would throw away.
    pub fn is_under_way(&self) -> bool {
        let game = self.game;
        self.role == Role::Host && game.waiting_for().is_some() && !game.moves().is_empty()
    }

    /// True where Easy and Hard belong: in a game of the preset `levels`.
    pub fn has_levels(&self) -> bool {
        self.ui.preset == Some(Preset::Levels)
            && self.allows(&Command::Difficulty(Difficulty::Easy))
    }

    /// True on 3×3, except under the preset `rounds`, where a digit starts `row:column`.
    pub fn digits_are_cells(&self) -> bool {
        self.game.rules().board_size() == 3 && self.ui.preset != Some(Preset::Rounds)
    }

    /// True if the game has a remote seat, for which links can be served.
    pub fn can_invite_here(&self) -> bool {
        self.game.setup().has_remote() && self.allows(&Command::Invite { network: true })
    }

    /// Analysis and threats are both coaching, so they are allowed together.
    pub fn can_analyze(&self) -> bool {
        self.allows(&Command::Threats)
    }

    pub fn shows_threats(&self) -> bool {
        self.ui.shows_threats && self.can_analyze()
    }

    pub fn legend(&self) -> Legend<'a> {
        self.ui.legend(self.game)
    }
}

impl Ui {
    pub fn new(look: Look) -> Ui {
        Ui { look, lines: Query::default().lines, ..Ui::default() }
    }

    pub fn show(&mut self, update: &Update) {
        if update.reply().is_none() {
            self.events.drain(..self.events.len().saturating_sub(EVENTS_KEPT));
            self.events.push_back(brief(update, self.legend(update.game())));
        }
        // The snapshot that follows a swap is no reason to drop the news of it.
        let is_swap = *update.event() == Event::Snapshot
            && update.game().steps() > update.game().moves().len();
        // A study's own step is what a remark is about.
        if update.event().changes_turn() && !is_swap && update.role() != Some(Role::Study) {
            self.note.take_if(|note| !note.starts_with(WARNING));
        }
        let legend = self.legend(update.game());
        if let Some(news) = legend.guest_news(update.event()) {
            self.remark(news);
        }
        match *update.event() {
            Event::Decided { action, .. } if action.cell().is_some() => {}
            Event::Decided { .. } | Event::DecisionUndone { .. } | Event::Declined { .. } => {
                self.remark(legend.decision_news(update.event()).unwrap_or_default());
            }
            Event::RoundStarted { round: 2.., .. } if legend.has_colours() => {
                self.remark(legend.colours());
            }
            Event::Snapshot => {
                if let Some(pending) = &mut self.pending {
                    pending.has_come = true;
                }
            }
            Event::MarkPlaced { .. } => self.is_launcher = false,
            // After the end of the game, a rejection would only repeat the status.
            Event::MoveRejected { .. } if update.game().has_ended() => {}
            Event::Notice { ref message } | Event::MoveRejected { ref message, .. } => {
                self.remark(message);
            }
            Event::Warning { ref message } => self.warn(message),
            _ => {}
        }
        match update.reply() {
            Some(Reply::Refused { message } | Reply::Advice { message, .. }) => {
                self.remark(message)
            }
            Some(Reply::Progress(progress)) => self.progress = Some(progress.clone()),
            Some(Reply::Invitation(links)) => {
                self.links = Some(links.clone());
                self.actions.push_back(Action::Links);
            }
            _ => {}
        }
    }

    /// Asks for another game. If it comes, every screen closes, and `then` is done on the new one.
    pub fn start(&mut self, command: Command, then: Option<Action>) {
        let preset = match &command {
            Command::NewGame(rematch) if **rematch == Options::default() => self.preset,
            Command::NewGame(options) => options.preset,
            _ => None,
        };
        self.send(command);
        self.pending = Some(PendingGame { has_come: false, preset, then });
    }

    /// True, once, if the game that was asked for has come.
    pub fn take_start(&mut self) -> bool {
        let Some(start) = self.pending.take().filter(|start| start.has_come) else { return false };
        self.is_launcher = false;
        self.preset = start.preset;
        self.played_round = None;
        self.pane = Pane::Lines;
        self.actions.extend(start.then);
        true
    }

    pub fn legend<'a>(&self, game: &'a Game) -> Legend<'a> {
        Legend { names: self.style().names(game), look: self.look }
    }

    pub fn style(&self) -> Style {
        // The board shows no numbers of squares.
        let shown = |given| if given == Notation::Number { Notation::RowColumn } else { given };
        let style = Style::SCREEN.with_notation(self.notation.map(shown));
        if self.look.glyphs == Glyphs::All { style } else { style.without_colours() }
    }

    pub fn send(&mut self, request: impl Into<Request>) {
        self.commands.push_back(request.into());
    }

    pub fn warn(&mut self, message: &str) {
        self.remark(format!("{WARNING}{message}"));
    }

    pub fn remark(&mut self, text: impl Into<String>) {
        self.note = Some(text.into());
    }
}

/// An event as the pane lists it, such as `4 mark_placed X 2:3`.
fn brief(update: &Update, legend: Legend<'_>) -> Line<'static> {
    let json = serde_json::to_value(update).unwrap_or_default();
    let detail = |(key, value): (&String, _)| match key.as_str() {
        "seq" | "event" | "to_move" | "waiting_for" | "forbidden" => None,
        _ => Some(format!("{key}={}", text::field(value))),
    };
    let details = match *update.event() {
        Event::MarkPlaced { mark, cell, .. } | Event::MoveUndone { mark, cell, .. } => {
            vec![mark.to_string(), legend.cell(cell)]
        }
        _ => json.as_object().into_iter().flatten().filter_map(detail).collect(),
    };
    Span::styled(format!("{} ", update.seq()), FAINT)
        + Span::styled(text::field(&json["event"]), BOLD)
        + Span::raw(format!(" {}", details.join(" ")))
}
