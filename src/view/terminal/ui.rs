//! What the game screen remembers besides the game, and what events do to it.

use std::collections::VecDeque;

use super::review::Review;
use crate::view::words;
use crate::{Cell, Event, Handle, Reason, Rules, Update};

/// More than the tallest window shows.
const EVENTS_KEPT: usize = 400;

#[derive(Debug)]
pub(super) struct Ui {
    pub(super) handle: Option<Handle>,
    pub(super) cursor: Cell,
    /// The top left cell in sight, on a board that scrolls.
    pub(super) corner: Cell,
    pub(super) mode: Mode,
    pub(super) overlay: Option<Overlay>,
    /// A remark beside the status, until the next key.
    pub(super) note: Option<Note>,
    pub(super) events: VecDeque<String>,
    pub(super) shows_events: bool,
    /// True while a move of ours awaits its answer. Others' mistakes are not shown.
    pub(super) awaiting: bool,
    /// False while the window is too small to see what a key would do.
    pub(super) is_visible: bool,
    rules: Option<Rules>,
}

/// What the keys go to.
#[derive(Debug)]
pub(super) enum Mode {
    Board,
    /// A cell, or in a replay a move's number, is being typed.
    Typing(String),
    Review(Review),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Overlay {
    Stats,
    /// The keys, from this one on.
    Help(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Note {
    /// About this position, so a move ends it too.
    Passing(String),
    Warning(String),
    /// The question whether this key really is to abandon the round.
    Confirm(char),
}

impl Default for Ui {
    fn default() -> Ui {
        Ui {
            handle: None,
            cursor: Cell::new(0, 0),
            corner: Cell::new(0, 0),
            mode: Mode::Board,
            overlay: None,
            note: None,
            events: VecDeque::new(),
            shows_events: false,
            awaiting: false,
            is_visible: true,
            rules: None,
        }
    }
}

impl Ui {
    pub(super) fn show(&mut self, update: &Update) {
        if self.events.len() == EVENTS_KEPT {
            self.events.pop_front();
        }
        self.events.push_back(brief(update));

        let (game, setup) = (update.game(), update.game().setup());
        if self.rules.replace(game.rules()) != Some(game.rules()) {
            let middle = game.board().board_size() as i32 / 2;
            self.cursor = game.moves().last().copied().unwrap_or(Cell::new(middle, middle));
        }
        match *update.event() {
            Event::Snapshot
            | Event::RoundStarted { .. }
            | Event::MarkPlaced { .. }
            | Event::MoveUndone { .. } => {
                self.awaiting = false;
                self.note.take_if(|note| !matches!(note, Note::Warning(_)));
                if let Mode::Review(_) = self.mode {
                    self.mode = Mode::Board;
                }
            }
            Event::MoveRejected { reason, ref message, .. }
                if std::mem::take(&mut self.awaiting) =>
            {
                // An unreadable message quotes what was typed, which is no mark.
                let quotes = reason == Reason::Unreadable;
                self.remark(if quotes {
                    message.clone()
                } else {
                    words::in_tokens(message, setup)
                });
            }
            Event::Hint { cell, value, ref reason, .. } if game.rules().index(cell).is_some() => {
                self.cursor = cell;
                self.remark(words::hint(&cell.to_string(), value, reason, setup));
            }
            Event::Notice { ref message, .. } => self.remark(message.clone()),
            Event::Warning { ref message, .. } => self.note = Some(Note::Warning(message.clone())),
            Event::GuestJoined { mark, .. } => self.remark(format!("{} joined", setup.token(mark))),
            Event::GuestLeft { mark, .. } => self.remark(format!("{} left", setup.token(mark))),
            _ => {}
        }
    }

    pub(super) fn remark(&mut self, remark: String) {
        self.note = Some(Note::Passing(remark));
    }
}

/// The log's line without the keys that go without saying, such as `4 mark_placed X 2:3`.
fn brief(update: &Update) -> String {
    let cuts = [("seq=", ""), (" event=", " "), (" mark=", " "), (" row=", " "), (" column=", ":")];
    cuts.into_iter().fold(update.to_string(), |line, (key, short)| line.replacen(key, short, 1))
}
