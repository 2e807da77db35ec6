//! Both sides' clocks.

use super::prelude::*;
use super::style::ALARM;

/// Draws a row for each player, if there is a clock, and returns the room that is left.
pub fn draw(canvas: &mut Canvas, area: Rect, scene: &Scene<'_>) -> Rect {
    let legend = scene.legend();
    for (n, mark) in (0..).zip(Mark::ALL) {
        let Some(time) = time(scene, mark) else { return area };
        let stone = legend.badge(mark).into_iter().take(if legend.has_colours() { 2 } else { 0 });
        canvas.put(row(area, n), stone.chain([legend.who(mark).into()]).collect::<Line<'_>>());
        canvas.put(row(area, n), time.into_right_aligned_line());
    }
    below(area, 3)
}

/// Both on one line, for a window with no room beside the board.
pub fn line(scene: &Scene<'_>) -> Line<'static> {
    let side = |mark| Some([format!(" {}", scene.legend().side(mark)).into(), time(scene, mark)?]);
    Mark::ALL.into_iter().filter_map(side).flatten().collect()
}

fn time(scene: &Scene<'_>, mark: Mark) -> Option<Span<'static>> {
    let style = match scene.game.time_left(mark)? {
        left if left < words::SHORT_OF_TIME => ALARM,
        _ if scene.game.running() == Some(mark) => CHOSEN,
        _ => PLAIN,
    };
    Some(Span::styled(format!(" {} ", scene.legend().clock(mark)?), style))
}
