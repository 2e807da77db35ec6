//! A link as a QR code.

use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};
use ratatui::widgets::Paragraph;

use super::prelude::*;
use super::style::{BLACK, WHITE};
use crate::view::terminal::device::Glyphs;

/// The light modules are the inked ones, so that it scans with no colour on a dark screen too.
pub fn qr_code(link: &str) -> Option<String> {
    let code = QrCode::with_error_correction_level(link, EcLevel::L).ok()?;
    Some(code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build())
}

/// Draws the code at the left of `area` and returns its width, or `None` if it cannot be shown.
pub fn draw(canvas: &mut Canvas, area: Rect, link: &str) -> Option<u16> {
    let text = qr_code(link)?;
    // It comes with a margin of four modules, and a camera needs only two.
    let width = text.lines().next()?.chars().count() as u16 - 4;
    let (text, height) = (Paragraph::new(text).scroll((1, 2)), width.div_ceil(2));
    if width > area.width || height > area.height || canvas.look.glyphs != Glyphs::All {
        return None;
    }
    let place = centred(Rect { width, ..area }, width, height);
    canvas.put(place, text.style(PLAIN.fg(WHITE).bg(BLACK)));
    Some(width)
}
