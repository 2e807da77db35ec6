//! How large the board is drawn, and which part of it shows.

use std::ops::Range;

use super::picture::Picture;
use crate::view::terminal::widgets::prelude::*;

/// The columns to the left of the board, for the row labels.
const MARGIN: u16 = 3;

/// Where each visible cell is on the screen.
#[derive(Clone, Debug)]
pub struct Geometry {
    /// The board with its labels.
    pub frame: Rect,
    /// The same with a margin to the left and right.
    pub card: Rect,
    pub rows: Range<i32>,
    pub columns: Range<i32>,
    scale: Scale,
}

/// The inside of a cell, and whether lines run between cells.
#[derive(Clone, Copy, Debug)]
struct Scale {
    width: u16,
    height: u16,
    ruled: bool,
}

impl Scale {
    /// The columns and rows that so many cells take, with their labels.
    fn extent(self, across: u16, down: u16) -> (u16, u16) {
        let rule = u16::from(self.ruled);
        (MARGIN + across * (self.width + rule) + 1, 1 + down * (self.height + rule) + rule)
    }
}

impl Geometry {
    /// The largest scale at which the board fits `area`. If none does, the smallest,
    /// scrolled from `corner` just far enough to show the cursor or the last move.
    pub fn new(area: Rect, picture: &Picture<'_>, corner: Option<Cell>) -> Geometry {
        let &Picture { legend, board, moves, cursor, .. } = picture;
        let focus = cursor.or(moves.last().copied()).unwrap_or(board.rules().middle());
        let (size, token_width) = (board.board_size() as u16, legend.token_width());
        let corner = corner.unwrap_or(Cell::new(0, 0));
        // Width and height are both odd or both even, so that a mark has a middle.
        let ruled = (1..=area.height / size).rev().map(|height| Scale {
            width: (2 * height + 2 - height % 2).max(token_width + 2),
            height,
            ruled: true,
        });
        let compact = |gap| Scale { width: token_width + gap, height: 1, ruled: false };
        // A character is half as wide as it is high, so these cells are square.
        let lined = (2..=area.height / size).rev();
        let lined = lined.map(|height| Scale { width: 2 * height, height, ruled: false });
        let fits = |scale: &Scale| {
            let (width, height) = scale.extent(size, size);
            width <= area.width && (height <= area.height || scale.height == 1 && !scale.ruled)
        };
        let mut scales: Vec<Scale> =
            if legend.has_colours() { lined.collect() } else { ruled.collect() };
        if !legend.has_colours() || picture.is_numbered() {
            scales.push(compact(2));
        }
        let scale = scales.into_iter().find(fits).unwrap_or(compact(1));

        let across = (area.width.saturating_sub(MARGIN + 1) / scale.width).clamp(1, size);
        let down = area.height.saturating_sub(1).clamp(1, size);
        let (width, height) = scale.extent(across, down);
        let frame = centred(area, width, height);
        let card = Rect { x: frame.x.saturating_sub(1), width: frame.width + 2, ..frame };
        Geometry {
            frame,
            card: card.intersection(area),
            rows: window(corner.i(), down.into(), focus.i(), size.into()),
            columns: window(corner.j(), across.into(), focus.j(), size.into()),
            scale,
        }
    }

    pub fn is_ruled(&self) -> bool {
        self.scale.ruled
    }

    /// The frame less its labels.
    pub fn playing_area(&self) -> Rect {
        beside(below(self.frame, 1), MARGIN)
    }

    pub fn corner(&self) -> Cell {
        Cell::new(self.rows.start, self.columns.start)
    }

    pub fn visible(&self) -> impl Iterator<Item = Cell> + '_ {
        self.rows.clone().flat_map(|i| self.columns.clone().map(move |j| Cell::new(i, j)))
    }

    /// The inside of a visible cell.
    pub fn cell(&self, cell: Cell) -> Rect {
        let Scale { width, height, ruled } = self.scale;
        let rule = u16::from(ruled);
        let (down, across) = (cell.i() - self.rows.start, cell.j() - self.columns.start);
        let x = self.frame.x + MARGIN + rule + across as u16 * (width + rule);
        Rect::new(x, self.frame.y + 1 + rule + down as u16 * (height + rule), width, height)
    }
}

/// `length` of the numbers below `size`, from as near to `start` as still includes `focus`.
fn window(start: i32, length: i32, focus: i32, size: i32) -> Range<i32> {
    // Keep a neighbour in sight, so that the player sees where the cursor is going.
    let lead = i32::from(length >= 5);
    let start = start.max(focus + lead + 1 - length).min(focus - lead).clamp(0, size - length);
    start..start + length
}
