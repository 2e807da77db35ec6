//! What stands above a study's moves: the engine's lines, the review or the explorer.

use crate::engine::Candidate;
use crate::model::Value;
use crate::study::{ExplorerState, StudyState};
use crate::view::terminal::scene::Pane;
use crate::view::terminal::screens::prelude::*;

/// A pane, and what it has to show.
pub struct Panel<'a> {
    pub pane: Pane,
    pub picked: Option<usize>,
    pub study: &'a StudyState,
    pub legend: Legend<'a>,
}

impl Panel<'_> {
    pub fn title(&self) -> String {
        let StudyState { analysis, review, explorer, .. } = self.study;
        let (judged, all) = (review.verdicts.iter().flatten().count(), review.nodes.len());
        match (self.pane, analysis, explorer) {
            (Pane::Lines, Some(it), _) => format!("Best lines, {}k nodes", it.nodes / 1000),
            (Pane::Lines, ..) => "Best lines".into(),
            (Pane::Review, ..) if judged < all => format!("Review: {judged} of {all} judged"),
            (Pane::Review, ..) => "Review".into(),
            (Pane::Explorer, _, Some(explorer)) => match explorer.loading {
                Some((done, all)) => format!("Reading {done} of {all}; esc stops"),
                None => format!("Explorer: {}", words::count(explorer.explored.games, "game")),
            },
            (Pane::Explorer | Pane::Notes, ..) => "Moves".into(),
        }
    }

    /// How many rows can be picked.
    pub fn count(&self) -> usize {
        match (self.pane, &self.study.explorer) {
            (Pane::Lines, _) => self.lines().len(),
            (Pane::Explorer, Some(it)) => it.explored.moves.len() + it.examples.len(),
            _ => 0,
        }
    }

    /// Draws the pane at the top of `area`, and returns the room that is left.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let half = Rect { height: area.height.div_ceil(2), ..area };
        let height = match (self.pane, &self.study.explorer) {
            (Pane::Lines, _) => self.draw_lines(canvas, half),
            (Pane::Review, _) => self.draw_review(canvas, half),
            (Pane::Explorer, Some(explorer)) => self.draw_explorer(canvas, half, explorer),
            (Pane::Explorer | Pane::Notes, _) => return area,
        };
        below(area, height.min(half.height) + 1)
    }

    /// `picture` with the study's labels, and with what the pane points out.
    pub fn on<'a>(&self, picture: Picture<'a>) -> Picture<'a> {
        let Panel { study, picked, .. } = *self;
        let sign =
            |(rank, line): (usize, &Candidate)| (line.cell, Sign::Text(label(line), ink(rank)));
        let best = match (self.pane, picked.and_then(|rank| self.lines().get(rank))) {
            (Pane::Lines, Some(picked)) => return picture.ghosts(&picked.line),
            (Pane::Lines, None) => {
                return picture.signs(self.lines().iter().enumerate().map(sign)).labels(study);
            }
            (Pane::Review, _) if is_at_reviewed_move(study) => {
                study.review.verdict().and_then(|it| it.better)
            }
            (Pane::Explorer, _) => {
                study.explorer.as_ref().and_then(|it| Some(it.explored.moves.get(picked?)?.cell))
            }
            (Pane::Review | Pane::Notes, _) => None,
        };
        picture.labels(study).signs(best.map(|cell| (cell, Sign::Text("*".into(), style::BEST))))
    }

    fn lines(&self) -> &[Candidate] {
        self.study.analysis.as_ref().map_or(&[], |analysis| &analysis.lines)
    }

    fn draw_lines(&self, canvas: &mut Canvas, area: Rect) -> u16 {
        let Panel { study, picked, legend, .. } = *self;
        let lines = self.lines();
        if let Some(best) = lines.first() {
            graph::bar(canvas, area, legend, study.position.board().to_move(), best.chance);
        } else if study.outcome.is_none() {
            canvas.put(row(area, 0), Line::styled("Thinking…", FAINT));
        }
        for (rank, place) in list::rows(canvas, below(area, 2), lines.len(), picked.unwrap_or(0)) {
            let line = &lines[rank];
            let cell = Span::styled(format!(" {:4}", legend.cell(line.cell)), ink(rank));
            let style = if picked == Some(rank) { CHOSEN } else { BOLD };
            let worth = Span::styled(format!(" {} ", words::worth(line)), style);
            // A name that is cut short would read as another cell.
            let room = usize::from(place.width).saturating_sub(5 + worth.width());
            let rest = line.line.get(1..).unwrap_or_default();
            let mut parts = (0..=rest.len().min(room / 2)).rev().map(|n| legend.cells(&rest[..n]));
            let rest = parts.find(|it| it.len() <= room).unwrap_or_default();
            canvas.put(place, cell + worth + Span::styled(rest, FAINT));
        }
        2 + lines.len().max(3) as u16
    }

    fn draw_review(&self, canvas: &mut Canvas, area: Rect) -> u16 {
        const TEXT_ROWS: u16 = 5;
        let (review, legend) = (&self.study.review, self.legend);
        let (height, black) = (area.height.saturating_sub(TEXT_ROWS).min(9), legend.black());
        graph::advantage(canvas, Rect { height, ..area }, legend, review);
        let text = below(area, height);
        if let Some(number) = review.turning_point {
            let line =
                Span::styled("◆", style::BAD) + Span::raw(format!(" Turning point: move {number}"));
            canvas.button(row(text, 0), line, Action::TurningPoint);
        }
        for (n, mark) in (0..).zip([black, !black]).filter(|_| !review.verdicts.contains(&None)) {
            let line = format!("{}: {}", legend.side(mark), words::accuracy(review.accuracy[mark]));
            canvas.put(rows(text, 1 + 2 * n, 2), wrapped(line));
        }
        height + TEXT_ROWS
    }

    fn draw_explorer(&self, canvas: &mut Canvas, area: Rect, explorer: &ExplorerState) -> u16 {
        let Panel { picked, legend, .. } = *self;
        let (moves, count) = (&explorer.explored.moves, self.count());
        let [black, white] = [legend.black(), !legend.black()].map(|mark| legend.side(mark));
        let heading = match count {
            0 => "+ adds a file or a folder",
            _ => &format!("{black} won–{white} won–drawn"),
        };
        canvas.put(row(area, 0), Line::styled(heading, FAINT));
        for (index, place) in list::rows(canvas, below(area, 1), count, picked.unwrap_or(0)) {
            let (text, style) = match moves.get(index) {
                Some(next) => (&format!("{:4} {}", legend.cell(next.cell), next.tally()), PLAIN),
                None => (&explorer.examples[index - moves.len()].title, FAINT),
            };
            let style = if picked == Some(index) { CHOSEN } else { style };
            canvas.put(place, Line::styled(text, style));
        }
        1 + count.min(area.height.into()) as u16
    }
}

/// False before the first move, and in a mistake's better line or refutation.
pub fn is_at_reviewed_move(study: &StudyState) -> bool {
    study.review.number > 0 && study.review.nodes[study.review.number - 1] == study.node
}

fn ink(rank: usize) -> Style {
    if rank == 0 { style::BEST } else { style::OTHER }
}

/// A candidate's worth in the two or three columns of a cell.
fn label(line: &Candidate) -> String {
    let moves = line.wins_in.map(|moves| moves.to_string()).unwrap_or_default();
    match line.value {
        Value::Win => format!("+{moves}"),
        Value::Loss => format!("-{moves}"),
        Value::Draw => "=".into(),
        Value::Unknown => format!("{}%", line.chance.percent().min(99)),
    }
}
