//! A stone that is several rows high, made of the block characters that best fit a circle.

use ratatui::symbols::pixel::QUADRANTS;

use crate::view::terminal::widgets::prelude::*;

/// Of a cell's width or height. The rest keeps neighbours apart.
const DIAMETER: f32 = 0.82;

/// Each character of a stone in reading order, and whether it is drawn reversed.
pub struct Stone(Vec<(char, bool)>);

impl Stone {
    pub fn new(cell: Rect) -> Stone {
        let blocks = blocks();
        let fit = |column: u16, row: u16| {
            let offset = |start: u16, eighth: u8, length: u16| {
                (f32::from(start) + (f32::from(eighth) + 0.5) / 8.0) / f32::from(length) * 2.0 - 1.0
            };
            let distance = |x, y| offset(column, x, cell.width).hypot(offset(row, y, cell.height));
            let wanted = mask(|x, y| distance(x, y) <= DIAMETER);
            let best = blocks.iter().min_by_key(|(inked, _)| (inked ^ wanted).count_ones());
            best.map_or((' ', false), |&(_, block)| block)
        };
        Stone(cell.positions().map(|at| fit(at.x - cell.x, at.y - cell.y)).collect())
    }

    pub fn draw(&self, canvas: &mut Canvas, cell: Rect, ink: Style) {
        for (at, &(glyph, is_reversed)) in cell.positions().zip(&self.0) {
            canvas.glyph(at.x, at.y, glyph, if is_reversed { ink.reversed() } else { ink });
        }
    }
}

/// A character as 8×8 points, a bit for each one that is inked.
fn mask(is_inked: impl Fn(u8, u8) -> bool) -> u64 {
    (0..64).filter(|bit| is_inked(bit % 8, bit / 8)).map(|bit| 1 << bit).sum()
}

/// Every block that a stone can be made of, after its mask.
fn blocks() -> Vec<(u64, (char, bool))> {
    let quarters = |(bits, glyph): (u8, char)| {
        (mask(|x, y| bits >> (x / 4 + y / 4 * 2) & 1 == 1), (glyph, false))
    };
    let mut blocks: Vec<_> = (0..).zip(QUADRANTS).map(quarters).collect();
    for (n, (lower, left)) in (1..).zip("▁▂▃▄▅▆▇".chars().zip("▏▎▍▌▋▊▉".chars()))
    {
        for (inked, glyph) in [(mask(|_, y| y >= 8 - n), lower), (mask(|x, _| x < n), left)] {
            blocks.extend([(inked, (glyph, false)), (!inked, (glyph, true))]);
        }
    }
    blocks
}
