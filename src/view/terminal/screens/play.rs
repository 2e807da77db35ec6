//! A round being played or watched.

use ratatui::text::Line;

use super::prelude::*;
use super::prompt::Prompt;
use crate::controller::{Difficulty, Role};
use crate::model::{Cell, Event, Game, Mark, Notation, Rules, Update};
use crate::view::words;

#[derive(Debug)]
pub struct Play {
    rules: Rules,
    cursor: Cell,
    /// The top left cell in sight, on a board that scrolls.
    corner: Option<Cell>,
    /// True while a move of ours awaits its answer. Others' mistakes are not shown.
    awaiting: bool,
    /// What a second press of the last key would do, though it abandons the round.
    armed: Option<Command>,
}

impl Screen for Play {
    fn keymap(&self) -> &'static Keymap {
        &keymap::PLAY
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene<'_>) {
        let (game, area) = (scene.game, pane::events(canvas, scene.ui));
        let (result, tint) = status::result(scene).unzip();
        let mut picture = Picture { tint, ..Picture::of(game) };
        if scene.is_player() {
            (picture.focus, picture.has_cursor) =
                (self.cursor, tint.is_none() && !game.has_ended());
        }
        let card = picture.draw(canvas, area, &mut self.corner);
        header::draw(canvas, scene);
        status::draw(canvas, card, describe(result, canvas, scene), tint);
    }

    fn act(&mut self, action: Action, scene: &mut Scene<'_>) -> Step {
        let (armed, last) = (self.armed.take(), self.rules.board_size() as i32 - 1);
        let (di, dj) = match action {
            Action::Up => (-1, 0),
            Action::Down => (1, 0),
            Action::Left => (0, -1),
            Action::Right => (0, 1),
            Action::First => (0, -last),
            Action::Last => (0, last),
            Action::PageUp => (-last, 0),
            Action::PageDown => (last, 0),
            _ => return self.command(action, armed, scene),
        };
        let (i, j) = (self.cursor.i() + di, self.cursor.j() + dj);
        self.cursor = Cell::new(i.clamp(0, last), j.clamp(0, last));
        Step::Stay
    }

    fn show(&mut self, update: &Update, ui: &mut Ui) -> bool {
        let (game, setup) = (update.game(), update.game().setup());
        if self.rules != game.rules() {
            *self = Play::new(game);
        }
        if changes_position(update) {
            (self.awaiting, self.armed) = (false, None);
        }
        match *update.event() {
            Event::MoveRejected { ref message, .. } if std::mem::take(&mut self.awaiting) => {
                ui.remark(words::in_tokens(message, setup));
            }
            Event::Hint { cell, value, ref reason, .. } if self.rules.index(cell).is_some() => {
                self.cursor = cell;
                ui.remark(words::hint(&cell.to_string(), value, reason, setup));
            }
            _ => {}
        }
        true
    }

    fn offers(&self, action: Action, scene: &Scene<'_>) -> bool {
        let is_over = scene.game.outcome().is_some();
        match action {
            Action::Left | Action::Enter => !is_over && scene.role != Role::Watcher,
            Action::Review => is_over,
            Action::Events => !is_over,
            Action::Undo => scene.allows(&Command::Undo),
            Action::Hint => scene.allows(&Command::Hint),
            _ => true,
        }
    }
}

impl Play {
    pub fn new(game: &Game) -> Play {
        let cursor = Picture::of(game).focus;
        Play { rules: game.rules(), cursor, corner: None, awaiting: false, armed: None }
    }

    fn command(&mut self, action: Action, armed: Option<Command>, scene: &mut Scene<'_>) -> Step {
        let game = scene.game;
        // A round that is under way takes a second press, since `a1` and `d4` are how people type cells.
        let mut abandon = |key: char, command: Command| {
            let is_under_way = game.outcome().is_none() && !game.moves().is_empty();
            if !is_under_way || scene.role != Role::Host || armed.as_ref() == Some(&command) {
                return Step::Send(command);
            }
            scene.ui.remark(format!("press {key} again to abandon this round"));
            self.armed = Some(command);
            Step::Stay
        };
        match action {
            Action::NewRound => abandon('n', Command::NewRound),
            Action::Level(level @ Difficulty::Easy) => abandon('a', Command::Difficulty(level)),
            Action::Level(level) => abandon('d', Command::Difficulty(level)),
            Action::Enter if game.outcome().is_some() => Step::Send(Command::NewRound),
            Action::Enter | Action::Place => self.place(self.cursor),
            Action::At(cell) => self.place(cell),
            Action::Type('0') => Step::Stay,
            Action::Type(digit) if self.rules.board_size() == 3 => {
                let cell = Notation::Number.parse(&digit.to_string(), self.rules);
                cell.map_or(Step::Stay, |cell| self.place(cell))
            }
            Action::Type(_) | Action::Prompt => Prompt::open("Cell: ", action, read),
            Action::Undo => Step::Send(Command::Undo),
            Action::Redo => Step::Send(Command::Redo),
            Action::Hint => Step::Send(Command::Hint),
            _ => Step::Pass,
        }
    }

    fn place(&mut self, cell: Cell) -> Step {
        (self.cursor, self.awaiting) = (cell, true);
        Step::Send(Command::Place(cell))
    }
}

fn read(typed: &str, scene: &mut Scene<'_>) -> Step {
    match Notation::Any.parse(typed, scene.game.rules()) {
        Ok(cell) => Step::Return(Action::At(cell)),
        Err(error) => {
            scene.ui.remark(error.to_string());
            scene.ui.commands.push_back(Command::Reject(error.reason(), error.to_string()));
            Step::Close
        }
    }
}

/// Whose turn it is or how the round ended, and then a remark or the last move.
fn describe<'a>(result: Option<String>, canvas: &Canvas, scene: &'a Scene<'_>) -> Line<'a> {
    let (game, mark) = (scene.game, scene.game.board().to_move());
    let mut line = match result {
        Some(result) if game.has_ended() => Line::raw(result + " The game has ended"),
        Some(result) if scene.is_player() => Line::raw(result + " Press enter to play again"),
        Some(result) => Line::raw(result),
        None if game.has_ended() => Line::raw("The game has ended"),
        None if game.is_seat_empty(mark) => status::turn(game, "'s seat is empty"),
        None if !game.setup().player(mark).is_person() => status::turn(game, " is thinking…"),
        None => status::turn(game, " to move"),
    };
    let is_hosting = scene.role == Role::Host && game.outcome().is_none();
    if let Some(note) = scene.ui.note() {
        status::add(&mut line, note, BOLD);
    } else if is_hosting && Mark::ALL.into_iter().any(|mark| game.is_seat_empty(mark)) {
        status::add(&mut line, "waiting for a guest to run: tictactoe join", PLAIN);
    } else if is_hosting && scene.is_busy() && scene.plays(mark) {
        status::add(&mut line, "looking for a hint…", PLAIN);
    } else {
        status::add_last_move(&mut line, canvas, game);
    }
    line
}
