//! What each key and click does on the game screen.

use termion::event::Key;

use super::device::Act;
use super::draw::Target;
use super::field;
use super::review::Review;
use super::ui::{Mode, Note, Overlay, Ui};
use crate::{Cell, Command, Context, Difficulty, Notation, Playback, Role};

/// How far Page Up and Page Down go.
const PAGE: usize = 10;
/// How far the help scrolls, for a window too small to show it whole.
const HELP_SCROLL: usize = 14;

/// Letters act the same in either case, and `hjkl` are the arrows.
pub(super) fn normal(key: Key) -> Key {
    let Key::Char(c) = key else { return key };
    match c.to_ascii_lowercase() {
        'h' => Key::Left,
        'j' => Key::Down,
        'k' => Key::Up,
        'l' => Key::Right,
        'q' => Key::Char('e'),
        c => Key::Char(c),
    }
}

impl Ui {
    pub(super) fn act(&mut self, act: Act, context: &Context<'_>) -> Option<Command> {
        let target = match (&act, &mut self.mode) {
            (Act::Interrupt, _) => return Some(Command::Quit),
            (Act::Hit(Target::Key(key)), _) if !self.is_visible => {
                return (normal(*key) == Key::Char('e')).then_some(Command::Quit);
            }
            (Act::Hit(Target::Key(Key::Char('\n'))), Mode::Typing(_)) => {
                return self.submit(context);
            }
            (
                Act::Hit(
                    Target::Key(Key::Esc | Key::Up | Key::Down | Key::Left | Key::Right)
                    | Target::Cell(_),
                ),
                Mode::Typing(_),
            ) => {
                self.mode = Mode::Board;
                return self.act(act, context);
            }
            (_, Mode::Typing(typed)) => {
                field::edit(typed, &act);
                return None;
            }
            (&Act::Hit(Target::Key(key)), _) => Target::Key(normal(key)),
            (&Act::Hit(target), _) => target,
            (Act::Paste(_) | Act::Nothing, _) => return None,
        };
        let (overlay, note) = (self.overlay.take(), self.note.take());
        match (target, overlay) {
            (Target::Key(Key::Char('e')), _) => return Some(Command::Quit),
            (Target::Key(Key::Char('p')), None | Some(Overlay::Help(_))) => {
                self.overlay = Some(Overlay::Stats)
            }
            (Target::Key(Key::Char('?')), None | Some(Overlay::Stats)) => {
                self.overlay = Some(Overlay::Help(0))
            }
            (Target::Key(key @ (Key::Up | Key::Down)), Some(Overlay::Help(first))) => {
                let step = if key == Key::Up { -1 } else { 1 };
                self.overlay =
                    Some(Overlay::Help(first.saturating_add_signed(step).min(HELP_SCROLL)));
            }
            (_, Some(_)) => {}
            (_, None) => return self.uncovered(target, note.as_ref(), context),
        }
        None
    }

    /// What a key does when no box is open. `note` is the remark that it has just dismissed.
    fn uncovered(
        &mut self,
        target: Target,
        note: Option<&Note>,
        context: &Context<'_>,
    ) -> Option<Command> {
        match target {
            Target::Difficulty(difficulty) => return Some(Command::Difficulty(difficulty)),
            _ if matches!(self.mode, Mode::Review(_)) => return self.in_review(target, context),
            Target::Key(Key::Char('b')) => self.shows_events ^= true,
            Target::Key(Key::Char('v')) => self.start_review(context),
            Target::Key(key) if context.role() == Role::Replay => {
                return self.in_replay(key, context);
            }
            Target::Key(key) => return self.on_board(key, note, context),
            Target::Cell(cell) if context.role() != Role::Replay => return Some(self.place(cell)),
            Target::Cell(_) | Target::Row(..) => {}
        }
        None
    }

    fn on_board(
        &mut self,
        key: Key,
        note: Option<&Note>,
        context: &Context<'_>,
    ) -> Option<Command> {
        let game = context.game();
        let (is_over, last) = (game.outcome().is_some(), game.board().board_size() as i32 - 1);
        let mut step = |di: i32, dj: i32| {
            let (i, j) = (self.cursor.i() + di, self.cursor.j() + dj);
            self.cursor = Cell::new(i.clamp(0, last), j.clamp(0, last));
        };
        match key {
            Key::Up => step(-1, 0),
            Key::Down => step(1, 0),
            Key::Left => step(0, -1),
            Key::Right => step(0, 1),
            Key::Home => step(0, -last),
            Key::End => step(0, last),
            Key::PageUp => step(-last, 0),
            Key::PageDown => step(last, 0),
            Key::Char('\n') if is_over => return Some(Command::NewRound),
            Key::Char('\n' | ' ') => return Some(self.place(self.cursor)),
            Key::Char(digit @ '1'..='9') if last == 2 => {
                return Some(self.place_typed(&digit.to_string(), context));
            }
            Key::Char(digit @ '1'..='9') => self.mode = Mode::Typing(digit.into()),
            Key::Char(':') => self.mode = Mode::Typing(String::new()),
            Key::Char('u') => return Some(Command::Undo),
            Key::Char('r') | Key::Ctrl('r') => return Some(Command::Redo),
            Key::Char('i') => return Some(Command::Hint),
            Key::Char(key @ ('a' | 'd' | 'n')) => return self.abandon(key, note, context),
            _ => {}
        }
        None
    }

    /// The keys that start another round. One that is under way takes a second press,
    /// since `a1` and `d4` are how people type cells.
    fn abandon(
        &mut self,
        key: char,
        note: Option<&Note>,
        context: &Context<'_>,
    ) -> Option<Command> {
        let game = context.game();
        let is_under_way = game.outcome().is_none() && !game.moves().is_empty();
        if is_under_way && context.role() == Role::Host && note != Some(&Note::Confirm(key)) {
            self.note = Some(Note::Confirm(key));
            return None;
        }
        Some(match key {
            'a' => Command::Difficulty(Difficulty::Easy),
            'd' => Command::Difficulty(Difficulty::Hard),
            _ => Command::NewRound,
        })
    }

    fn in_replay(&mut self, key: Key, context: &Context<'_>) -> Option<Command> {
        let shown = context.game().moves().len();
        Some(Command::Playback(match key {
            Key::Right | Key::Down | Key::Char('\n' | 'r') => Playback::Seek(shown + 1),
            Key::Left | Key::Up | Key::Char('u') => Playback::Seek(shown.saturating_sub(1)),
            Key::PageDown => Playback::Seek(shown + PAGE),
            Key::PageUp => Playback::Seek(shown.saturating_sub(PAGE)),
            Key::Home => Playback::Seek(0),
            Key::End => Playback::Seek(usize::MAX),
            Key::Char(' ') => Playback::Autoplay,
            Key::Char(']' | 'n') => Playback::NextRound,
            Key::Char('[') => Playback::PreviousRound,
            Key::Char(first @ (':' | '0'..='9')) => {
                self.mode = Mode::Typing(first.to_string().replace(':', ""));
                return None;
            }
            _ => return None,
        }))
    }

    fn in_review(&mut self, target: Target, context: &Context<'_>) -> Option<Command> {
        let Mode::Review(review) = &mut self.mode else { return None };
        match target {
            Target::Key(Key::Char('\n')) => {
                // A move of the computer's is kept, so that it is the person who gets to try again.
                let mover = context.game().mover(review.selected);
                let is_theirs = context.plays(!mover) && !context.plays(mover);
                return Some(Command::Retry(review.selected + usize::from(is_theirs)));
            }
            Target::Key(Key::Esc | Key::Char('v')) => self.mode = Mode::Board,
            Target::Key(Key::Char('m' | '\t')) => review.next_mistake(),
            Target::Key(Key::Down | Key::Right) => review.select(review.selected + 1),
            Target::Key(Key::Up | Key::Left) => review.select(review.selected.saturating_sub(1)),
            Target::Key(Key::PageDown) => review.select(review.selected + PAGE),
            Target::Key(Key::PageUp) => review.select(review.selected.saturating_sub(PAGE)),
            Target::Key(Key::Home) => review.select(0),
            Target::Key(Key::End) => review.select(usize::MAX),
            Target::Row(index, _) => review.select(index),
            _ => {}
        }
        None
    }

    fn start_review(&mut self, context: &Context<'_>) {
        let game = context.game();
        if game.outcome().is_none() && context.role() != Role::Replay {
            return self.remark("a round can be reviewed once it is over".into());
        }
        match self.handle.clone().map(|handle| Review::start(context, handle)) {
            Some(Ok(review)) => self.mode = Mode::Review(review),
            Some(Err(error)) => self.remark(format!("cannot review: {error}")),
            None => {}
        }
    }

    fn submit(&mut self, context: &Context<'_>) -> Option<Command> {
        let Mode::Typing(typed) = std::mem::replace(&mut self.mode, Mode::Board) else {
            return None;
        };
        match typed.trim() {
            "" => None,
            typed if context.role() != Role::Replay => Some(self.place_typed(typed, context)),
            typed => {
                let number =
                    typed.parse().inspect_err(|_| self.remark("type a move's number".into()));
                number.ok().map(|moves| Command::Playback(Playback::Seek(moves)))
            }
        }
    }

    fn place_typed(&mut self, typed: &str, context: &Context<'_>) -> Command {
        self.awaiting = true;
        match Notation::Any.parse(typed, context.game().rules()) {
            Ok(cell) => self.place(cell),
            Err(error) => Command::Reject(error.reason(), error.to_string()),
        }
    }

    fn place(&mut self, cell: Cell) -> Command {
        (self.cursor, self.awaiting) = (cell, true);
        Command::Place(cell)
    }
}
