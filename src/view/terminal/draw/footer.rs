//! The rows below the board: the status and the key hints.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Paragraph, Wrap};
use termion::event::Key;

use super::canvas::{Canvas, KeyHint, Target, row, rows_filled};
use super::look::{self, BOLD, CHOSEN, FAINT, PLAIN};
use super::{SEPARATOR, is_loss, tint};
use crate::view::terminal::ui::{Mode, Note, Ui};
use crate::view::words;
use crate::{Context, Mark, Outcome, Role};

const RETRY: &str = "retry from here";
const MOST_STATUS_ROWS: u16 = 6;

/// The key hints, and the status under `board`.
pub(super) fn draw(canvas: &mut Canvas, area: Rect, board: Rect, ui: &Ui, context: &Context<'_>) {
    canvas.key_hints(row(area, area.height - 1), &hints(ui, context));
    let (line, style) = match &ui.mode {
        Mode::Board => (status(ui, context, area.width), tint(context)),
        Mode::Typing(typed) => {
            let label = if context.role() == Role::Replay { "Go to move: " } else { "Cell: " };
            (
                Line::from(vec![
                    label.into(),
                    Span::styled(typed, BOLD),
                    Span::styled(" ", CHOSEN),
                ]),
                None,
            )
        }
        Mode::Review(review) => {
            let verdict =
                review.verdict().map(|v| words::in_tokens(&v.to_string(), context.game().setup()));
            (Line::raw(note(ui).or(verdict).unwrap_or_else(|| "Judging…".into())), None)
        }
    };
    let width = (line.width() as u16 + 2).max(board.width).min(area.width);
    let x = (board.x + board.width / 2).saturating_sub(width / 2).min(area.width - width);
    let text = Paragraph::new(line).centered().wrap(Wrap { trim: false });
    let rows = rows_filled(&text, width, MOST_STATUS_ROWS);
    // A long status grows over the board, but in a low window over the hints first.
    let above_hints = u16::from(rows == 1 || area.height >= 16);
    let place = Rect::new(x, area.bottom() - rows - above_hints, width, rows);
    canvas.put(place, Clear);
    canvas.put(place, text);
    if let Some(tint) = style {
        canvas.buffer.set_style(place, tint.patch(BOLD));
        canvas.target(place, Target::Key(Key::Char('\n')));
    }
}

fn note(ui: &Ui) -> Option<String> {
    ui.note.as_ref().map(|note| match note {
        Note::Passing(text) => text.clone(),
        Note::Warning(text) => format!("Warning: {text}"),
        Note::Confirm(key) => format!("press {key} again to abandon this round"),
    })
}

/// Whose turn it is or how the round ended, and then a remark or the last move.
fn status<'a>(ui: &Ui, context: &'a Context<'_>, width: u16) -> Line<'a> {
    let game = context.game();
    let (setup, mark) = (game.setup(), game.board().to_move());
    let turn = |text: &'static str| {
        vec![Span::styled(setup.token(mark), look::ink(mark)), Span::raw(text)]
    };
    let mut spans = match game.outcome() {
        Some(outcome) => vec![Span::raw(result(outcome, context))],
        None if context.role() == Role::Replay => turn(" to move"),
        None if game.has_ended() => vec![Span::raw("The game has ended")],
        None if game.is_seat_empty(mark) => turn("'s seat is empty"),
        None if !setup.player(mark).is_person() => turn(" is thinking…"),
        None => turn(" to move"),
    };
    let mut add = |text: String, style: Style| {
        spans.extend([Span::styled(SEPARATOR, FAINT), Span::styled(text, style)])
    };
    if context.role() == Role::Replay {
        let shown = game.moves().len();
        add(format!("move {shown} of {}", shown + game.undone().len()), PLAIN);
    }
    let empty_seat = Mark::ALL.into_iter().any(|mark| game.is_seat_empty(mark));
    if let Some(note) = note(ui) {
        add(note, BOLD);
    } else if empty_seat && context.role() == Role::Host && game.outcome().is_none() {
        add("waiting for a guest to run: tictactoe join".into(), PLAIN);
    } else if context.is_busy() && context.is_our_move() && context.role() == Role::Host {
        add("looking for a hint…".into(), PLAIN);
    } else if let Some(last) =
        game.moves().last().filter(|_| game.outcome().is_none() && width >= 40)
    {
        add(format!("{} played {last}", setup.token(!mark)), FAINT);
    }
    Line::from(spans)
}

fn result(outcome: Outcome, context: &Context<'_>) -> String {
    let game = context.game();
    let result = match outcome {
        Outcome::Won(mark) if is_loss(context) => {
            format!("{} won, you lost.", game.setup().token(mark))
        }
        Outcome::Won(mark) => format!("{} won!", game.setup().token(mark)),
        Outcome::Drawn => "It's a draw.".to_owned(),
    };
    match context.role() {
        Role::Replay => result,
        _ if game.has_ended() => result + " The game has ended",
        _ if Mark::ALL.into_iter().any(|mark| context.plays(mark)) => {
            result + " Press enter to play again"
        }
        _ => result,
    }
}

/// False where the Controller would only refuse an undo, a hint or a retry.
fn offers_help(context: &Context<'_>) -> bool {
    let game = context.game();
    context.role() == Role::Replay
        || context.role() == Role::Host && !game.setup().has_remote() && !game.has_ended()
}

fn hints(ui: &Ui, context: &Context<'_>) -> Vec<KeyHint> {
    let key = |name: &'static str, action| (name, action, name.chars().next().map(Key::Char));
    let (enter, esc) = (Some(Key::Char('\n')), Some(Key::Esc));
    let is_over = context.game().outcome().is_some();
    let mut hints = match (&ui.mode, context.role()) {
        (Mode::Typing(_), _) => return vec![("enter", "go", enter), ("esc", "cancel", esc)],
        (Mode::Review(_), _) => {
            vec![
                ("enter", RETRY, enter),
                ("↑↓", "move", None),
                key("m", "next mistake"),
                ("esc", "back", esc),
            ]
        }
        (_, Role::Replay) => vec![
            ("←", "back", Some(Key::Left)),
            ("→", "next", Some(Key::Right)),
            ("space", if context.is_busy() { "pause" } else { "play" }, Some(Key::Char(' '))),
            key(":", "jump"),
            key("]", "next game"),
            key("v", "review"),
        ],
        _ if is_over => vec![key("v", "review"), key("u", "undo"), key("p", "stats")],
        (_, Role::Watcher) => vec![key("p", "stats"), key("b", "events")],
        _ => vec![
            ("←↑↓→", "move", None),
            ("enter", "place", enter),
            key("u", "undo"),
            key("i", "hint"),
            key("p", "stats"),
            key("b", "events"),
        ],
    };
    if !offers_help(context) {
        hints.retain(|&(_, action, _)| !matches!(action, "undo" | "hint" | RETRY));
    }
    hints.extend([key("?", "help"), key("e", "exit")]);
    hints
}
