//! The screens before the game: the menu and the questions.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};
use termion::event::Key;

use super::canvas::{Canvas, KeyHint, Target, centred, row};
use super::look::{self, BOLD, CHOSEN, FAINT, PLAIN};
use super::marks;
use crate::Mark;
use crate::view::terminal::menu::{Item, Menu};

const LABEL_WIDTH: u16 = 12;
const VALUE_WIDTH: u16 = 22;
const ENTER: Key = Key::Char('\n');

pub(in crate::view::terminal) fn menu(canvas: &mut Canvas, menu: &Menu) {
    let mut hints: Vec<KeyHint> = vec![("↑↓", "choose", None), ("←→", "change", None)];
    hints.extend(menu.can_resume.then_some(("r", "resume", Some(Key::Char('r')))));
    hints.extend([("enter", "play", Some(ENTER)), ("e", "exit", Some(Key::Char('e')))]);
    if menu.item().is_text() {
        hints =
            vec![("↑↓", "choose", None), ("enter", "play", Some(ENTER)), ("ctrl-c", "exit", None)];
    }
    let items = menu.items();
    let Some(body) = page(canvas, items.len() as u16 + 1, menu.fault.as_deref(), &hints) else {
        return;
    };
    let body = centred(body, LABEL_WIDTH + VALUE_WIDTH, body.height);
    let first = (menu.selected + 1).saturating_sub(body.height.into());
    let mut y = 0;
    for (index, &item) in items.iter().enumerate().skip(first) {
        // A blank row sets the buttons apart, where there is room for one.
        y += u16::from(item == Item::Play && usize::from(body.height) > items.len());
        menu_row(canvas, row(body, y), menu, index, item);
        y += 1;
    }
}

fn menu_row(canvas: &mut Canvas, area: Rect, menu: &Menu, index: usize, item: Item) {
    let is_selected = index == menu.selected;
    let (label, value) = menu.describe(item);
    if matches!(item, Item::Play | Item::Resume) {
        let button = Span::styled(format!("[ {label} ]"), if is_selected { CHOSEN } else { BOLD });
        canvas.put(area, Line::from(button).centered());
        return canvas.target(area, Target::Row(index, Some(ENTER)));
    }
    canvas.put(area, Line::styled(label, if is_selected { BOLD } else { PLAIN }));
    canvas.target(area, Target::Row(index, None));
    let field = Rect { x: area.x + LABEL_WIDTH, width: area.width - LABEL_WIDTH, ..area };
    let inside = Rect { x: field.x + 2, width: field.width - 4, ..field };
    if item.is_text() {
        return text_field(canvas, inside, &value, is_selected);
    }
    canvas.put(inside, Line::styled(value, if is_selected { CHOSEN } else { PLAIN }));
    canvas.glyph(field.x, field.y, '‹', FAINT);
    canvas.glyph(field.right() - 1, field.y, '›', FAINT);
    canvas.target(field, Target::Row(index, Some(Key::Right)));
    canvas.target(Rect { width: 2, ..field }, Target::Row(index, Some(Key::Left)));
}

/// A prompt, what has been typed, and a button for each of `choices`.
pub(in crate::view::terminal) fn question(
    canvas: &mut Canvas,
    prompt: &str,
    typed: &str,
    choices: &[&str],
    fault: Option<&str>,
) {
    let hints = [("enter", "go on", Some(ENTER)), ("ctrl-c", "exit", Some(Key::Ctrl('d')))];
    let Some(body) = page(canvas, 5, fault, &hints) else { return };
    canvas.put(
        Rect { height: 2, ..body },
        Paragraph::new(prompt).style(BOLD).centered().wrap(Wrap { trim: true }),
    );
    text_field(canvas, centred(row(body, 2), VALUE_WIDTH, 1), typed, true);
    let buttons: Vec<Line<'_>> =
        choices.iter().map(|choice| Line::styled(format!(" [ {choice} ] "), BOLD)).collect();
    let width = buttons.iter().map(|button| button.width() as u16).sum();
    let mut area = centred(row(body, body.height - 1), width, 1);
    for (index, button) in buttons.iter().enumerate() {
        area.width = button.width() as u16;
        canvas.put(area, button);
        canvas.target(area, Target::Row(index, None));
        area.x += area.width;
    }
}

fn text_field(canvas: &mut Canvas, area: Rect, text: &str, has_caret: bool) {
    canvas.put(area, Line::styled("·".repeat(area.width.into()), FAINT));
    let caret = Span::styled(if has_caret { " " } else { "" }, CHOSEN);
    let line = Line::from(vec![Span::raw(text), caret]).style(PLAIN.fg(Default::default()));
    let width = area.width.min(line.width() as u16);
    // Right-aligned, a line that is too long loses its start and not the caret.
    canvas.put(Rect { width, ..area }, line.right_aligned());
}

/// Draws the title, the fault and the hints, and returns the room for `rows` rows between.
fn page(canvas: &mut Canvas, rows: u16, fault: Option<&str>, hints: &[KeyHint]) -> Option<Rect> {
    const LOGO_ROWS: u16 = 5;
    let window = canvas.room()?;
    canvas.key_hints(row(window, window.height - 1), hints);
    canvas.put(
        row(window, window.height - 2),
        Line::styled(fault.unwrap_or_default(), BOLD).centered(),
    );
    let room = Rect { height: window.height - 2, ..window };
    let logo_rows =
        if room.height >= rows + LOGO_ROWS + 3 && room.width >= 36 { LOGO_ROWS + 1 } else { 0 };
    let block = centred(room, room.width, logo_rows + 2 + rows);
    if logo_rows > 0 {
        let logo = centred(Rect { height: LOGO_ROWS, ..block }, 33, LOGO_ROWS);
        for (n, mark) in (0..).zip([Mark::O, Mark::X, Mark::O]) {
            marks::draw(
                canvas,
                Rect { x: logo.x + n * 11, width: 11, ..logo },
                mark,
                look::ink(mark),
            );
        }
    }
    canvas.put(row(block, logo_rows), Line::styled("t i c t a c t o e", BOLD).centered());
    Some(Rect { y: block.y + logo_rows + 2, height: block.height - logo_rows - 2, ..block })
}
