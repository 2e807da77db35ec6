//! What stands above a study's moves: the engine's lines, the review or the explorer.

use crate::engine::Candidate;
use crate::model::Value;
use crate::study::{ExplorerState, ReviewState, StudyState};
use crate::view::terminal::scene::Pane;
use crate::view::terminal::screens::prelude::*;

pub fn title(pane: Pane, study: &StudyState) -> String {
    let (judged, all) = (study.review.verdicts.iter().flatten().count(), study.review.nodes.len());
    match (pane, &study.analysis, &study.explorer) {
        (Pane::Lines, Some(analysis), _) => format!("Best lines, {}k nodes", analysis.nodes / 1000),
        (Pane::Lines, ..) => "Best lines".into(),
        (Pane::Review, ..) if judged < all => format!("Review: {judged} of {all} judged"),
        (Pane::Review, ..) => "Review".into(),
        (Pane::Explorer, _, Some(ExplorerState { loading: Some((done, all)), .. })) => {
            format!("Reading {done} of {all}; esc stops")
        }
        (Pane::Explorer, _, Some(explorer)) => {
            format!("Explorer: {}", words::count(explorer.explored.games, "game"))
        }
        (Pane::Explorer | Pane::Notes, ..) => "Moves".into(),
    }
}

/// How many rows can be picked.
pub fn count(pane: Pane, study: &StudyState) -> usize {
    match (pane, &study.explorer) {
        (Pane::Lines, _) => lines(study).len(),
        (Pane::Explorer, Some(explorer)) => explorer.explored.moves.len() + explorer.examples.len(),
        _ => 0,
    }
}

/// Draws the pane at the top of `area`, and returns the room that is left.
pub fn draw(
    pane: Pane,
    canvas: &mut Canvas,
    area: Rect,
    study: &StudyState,
    picked: Option<usize>,
    legend: Legend<'_>,
) -> Rect {
    let half = Rect { height: area.height.div_ceil(2), ..area };
    let height = match (pane, &study.explorer) {
        (Pane::Lines, _) => draw_lines(canvas, half, study, picked, legend),
        (Pane::Review, _) => draw_review(canvas, half, &study.review, legend),
        (Pane::Explorer, Some(explorer)) => draw_explorer(canvas, half, explorer, picked, legend),
        (Pane::Explorer | Pane::Notes, _) => return area,
    };
    below(area, height.min(half.height) + 1)
}

/// `picture` with the study's labels, and with what the pane points out.
pub fn on_board<'a>(
    pane: Pane,
    picture: Picture<'a>,
    study: &StudyState,
    picked: Option<usize>,
) -> Picture<'a> {
    let sign = |(rank, line): (usize, &Candidate)| match rank {
        0 => (line.cell, Sign::Best(label(line))),
        _ => (line.cell, Sign::Candidate(label(line))),
    };
    match (pane, picked.and_then(|rank| lines(study).get(rank))) {
        (Pane::Lines, Some(picked)) => picture.ghosts(&picked.line),
        (Pane::Lines, None) => {
            picture.signs(lines(study).iter().enumerate().map(sign)).labels(study)
        }
        (Pane::Review, _) => {
            let verdict =
                study.review.verdict().filter(|it| study.review.nodes[it.number - 1] == study.node);
            picture
                .labels(study)
                .signs(verdict.and_then(|it| Some((it.better?, Sign::Best("*".into())))))
        }
        (Pane::Explorer, _) => {
            let next = study.explorer.as_ref().and_then(|it| it.explored.moves.get(picked?));
            picture.labels(study).signs(next.map(|it| (it.cell, Sign::Best("*".into()))))
        }
        (Pane::Notes, _) => picture.labels(study),
    }
}

fn lines(study: &StudyState) -> &[Candidate] {
    study.analysis.as_ref().map_or(&[], |analysis| &analysis.lines)
}

fn draw_lines(
    canvas: &mut Canvas,
    area: Rect,
    study: &StudyState,
    picked: Option<usize>,
    legend: Legend<'_>,
) -> u16 {
    let (lines, mover) = (lines(study), study.position.board().to_move());
    match lines.first() {
        Some(best) => graph::bar(canvas, area, legend, graph::for_o(mover, best.chance)),
        None if study.outcome.is_none() => {
            canvas.put(row(area, 0), Line::styled("Thinking…", FAINT))
        }
        None => {}
    }
    for (rank, place) in list::rows(canvas, below(area, 2), lines.len(), picked.unwrap_or(0)) {
        let (line, colour) = (&lines[rank], if rank == 0 { style::BEST } else { style::OTHER });
        let worth = format!(" {} ", words::worth(line));
        // A name that is cut short would read as another cell.
        let room = usize::from(place.width).saturating_sub(5 + worth.len());
        let rest = line.line.get(1..).unwrap_or_default();
        let mut parts = (0..=rest.len().min(room / 2)).rev().map(|it| legend.cells(&rest[..it]));
        let rest = parts.find(|it| it.len() <= room).unwrap_or_default();
        canvas.put(
            place,
            Line::from_iter([
                Span::styled(format!(" {:4}", legend.cell(line.cell)), colour),
                Span::styled(worth, if picked == Some(rank) { CHOSEN } else { BOLD }),
                Span::styled(rest, FAINT),
            ]),
        );
    }
    2 + lines.len().max(3) as u16
}

fn draw_review(canvas: &mut Canvas, area: Rect, review: &ReviewState, legend: Legend<'_>) -> u16 {
    const TEXT_ROWS: u16 = 5;
    let (height, black) =
        (area.height.saturating_sub(TEXT_ROWS).min(9), legend.game.board().black());
    let chance =
        |it: &crate::engine::Verdict| if it.mark == black { it.chance } else { !it.chance };
    let chances: Vec<_> =
        review.verdicts.iter().map(|it| it.as_ref().map(|it| chance(it).fraction())).collect();
    let mistakes = review.verdicts.iter().flatten().filter(|it| it.better.is_some());
    let mut flags: Vec<_> = mistakes.map(|it| (it.number, '•', style::BAD)).collect();
    flags.extend(review.turning_point.map(|number| (number, '◆', style::BAD)));
    flags.extend((review.number > 0).then_some((review.number, '▲', BOLD)));
    graph::advantage(canvas, Rect { height, ..area }, legend, &chances, &flags);
    let text = below(area, height);
    if let Some(number) = review.turning_point {
        canvas.put(
            row(text, 0),
            Span::styled("◆", style::BAD) + Span::raw(format!(" Turning point: move {number}")),
        );
        canvas.target(row(text, 0), &[Action::TurningPoint]);
    }
    for (n, mark) in (0..).zip([black, !black]).filter(|_| !review.verdicts.contains(&None)) {
        let line = format!("{}: {}", legend.side(mark), words::accuracy(review.accuracy[mark]));
        canvas.put(rows(text, 1 + 2 * n, 2), wrapped(line));
    }
    height + TEXT_ROWS
}

fn draw_explorer(
    canvas: &mut Canvas,
    area: Rect,
    explorer: &ExplorerState,
    picked: Option<usize>,
    legend: Legend<'_>,
) -> u16 {
    let moves = explorer
        .explored
        .moves
        .iter()
        .map(|it| format!("{:4} {}", legend.cell(it.cell), it.tally()));
    let all: Vec<String> =
        moves.chain(explorer.examples.iter().map(|it| it.title.clone())).collect();
    let [black, white] = [true, false]
        .map(|it| legend.side(if legend.is_black(Mark::O) == it { Mark::O } else { Mark::X }));
    let heading = if all.is_empty() {
        "+ adds a file or a folder".into()
    } else {
        format!("{black} won–{white} won–drawn")
    };
    canvas.put(row(area, 0), Line::styled(heading, FAINT));
    for (index, place) in list::rows(canvas, below(area, 1), all.len(), picked.unwrap_or(0)) {
        let style = if index < explorer.explored.moves.len() { PLAIN } else { FAINT };
        canvas.put(
            place,
            Line::styled(all[index].as_str(), if picked == Some(index) { CHOSEN } else { style }),
        );
    }
    1 + all.len().min(area.height.into()) as u16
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
