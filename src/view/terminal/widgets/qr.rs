//! A link as a QR code.

use qrcode::{Color, EcLevel, QrCode};

use super::prelude::*;
use super::style::{BLACK, WHITE};
use crate::view::terminal::device::Glyphs;

/// The light margin that a camera needs, in modules.
const MARGIN: usize = 2;

/// Draws the code at the left of `area` and returns its width, or `None` if it cannot be shown.
/// The light modules are the inked ones, so that it scans with no colour on a dark screen too.
pub fn draw(canvas: &mut Canvas, area: Rect, link: &str) -> Option<u16> {
    let code = QrCode::with_error_correction_level(link, EcLevel::L).ok()?;
    let side = code.width() + 2 * MARGIN;
    let (width, height) = (side as u16, side.div_ceil(2) as u16);
    if width > area.width || height > area.height || canvas.look.glyphs != Glyphs::All {
        return None;
    }
    let inside = |n: usize| n.checked_sub(MARGIN).filter(|&n| n < code.width());
    let is_light =
        |x, y| inside(x).zip(inside(y)).is_none_or(|module| code[module] == Color::Light);
    let place = centred(Rect { width, ..area }, width, height);
    for position in place.positions() {
        let (x, y) = (usize::from(position.x - place.x), 2 * usize::from(position.y - place.y));
        let glyph =
            [' ', '▀', '▄', '█'][usize::from(is_light(x, y)) + 2 * usize::from(is_light(x, y + 1))];
        canvas.glyph(position.x, position.y, glyph, PLAIN.fg(WHITE).bg(BLACK));
    }
    Some(width)
}
