//! What the plain view says in place of drawing it.

use crate::engine::{Analysis, Verdict};
use crate::model::{Ask, Cell, Choice, Mark, Termination, Threat};
use crate::protocol::{PuzzleStage, PuzzleState, ThreatAt};
use crate::study::StudyState;
use crate::words::{Names, worth};

const NO_MOVE: &str = "No move has been made.";

/// "X won" or "draw", once the round is over. A file's own result has its remark.
pub(super) fn result(names: Names<'_>) -> Option<String> {
    let (result, side) = (names.result(|mark| names.side(mark))?, |mark| names.side(mark));
    Some(match names.termination(side) {
        Some(how) if names.game.termination() != Some(Termination::File) => {
            format!("{how}. {result}")
        }
        _ => result,
    })
}

/// Who plays, if both sides were given names.
pub(super) fn players(names: Names<'_>) -> Option<String> {
    let [o, x] = Mark::ALL.map(|mark| {
        Some(format!("{} plays {}", names.game.setup().given_name(mark)?, names.side(mark)))
    });
    Some(format!("{} and {}.", o?, x?))
}

/// The marks on the row, or else the column, that has this label.
pub(super) fn lane(names: Names<'_>, is_row: bool, label: &str) -> String {
    let (rules, kind) = (names.game.rules(), if is_row { "Row" } else { "Column" });
    let last = rules.board_size() as i32 - 1;
    let name = |n| if is_row { names.row(n) } else { names.column(n) };
    let is_meant = |&n: &i32| name(n) == label || (!is_row && (n + 1).to_string() == label);
    let Some(n) = (0..=last).find(is_meant) else {
        let ends = if is_row { ["1".into(), (last + 1).to_string()] } else { [0, last].map(name) };
        return format!("{kind}s go from {}.", ends.join(" to "));
    };
    let (start, step) = if is_row { (Cell::new(n, 0), (0, 1)) } else { (Cell::new(0, n), (1, 0)) };
    let mark = |cell| Some(mark_at(names, names.game.board().get(cell)?, cell));
    match list(rules.line(start, step).filter_map(mark)) {
        Some(marks) => format!("{kind} {}: {marks}.", name(n)),
        None => format!("{kind} {} is empty.", name(n)),
    }
}

pub(super) fn last(names: Names<'_>) -> String {
    names.game.moves().last().map_or(NO_MOVE.into(), |&cell| {
        format!("The last move was {}.", mark_at(names, !names.game.board().to_move(), cell))
    })
}

pub(super) fn moves(names: Names<'_>) -> String {
    let said =
        |(n, &cell)| format!("{}. {}", n + 1, mark_at(names, names.game.line().mover(n), cell));
    list(names.game.moves().iter().enumerate().map(said)).map_or(NO_MOVE.into(), |all| all + ".")
}

/// The cells that renju forbids to the side to move, if there are any.
pub(super) fn forbidden(names: Names<'_>) -> Option<String> {
    let (mark, fouls) = (names.game.to_move()?, names.game.board().forbidden());
    let fouls = fouls.into_iter().map(|(cell, foul)| format!("{} ({foul})", names.cell(cell)));
    Some(format!("Forbidden to {}: {}.", names.side(mark), list(fouls)?))
}

/// Such as `X plays h8`, or `O places X at h8` where an opening has one place the other's stone.
pub(super) fn move_made(names: Names<'_>, mark: Mark, cell: Cell) -> String {
    match names.game.history().get(names.game.steps() - 1) {
        Some(&(by, _)) if by != mark => {
            format!("{} places {}", names.side(by), mark_at(names, mark, cell))
        }
        _ => format!("{} plays {}", names.side(mark), names.cell(cell)),
    }
}

/// Which token on the grid has which colour.
pub(super) fn colours(names: Names<'_>) -> String {
    let black = names.game.board().black();
    format!("Black is {} and White is {}.", names.side(black), names.side(!black))
}

pub(super) fn clocks(names: Names<'_>) -> Option<String> {
    let [o, x] = Mark::ALL.map(|mark| Some(format!("{} {}", names.side(mark), names.clock(mark)?)));
    Some(format!("Time left: {}, {}.", o?, x?))
}

pub(super) fn offers(names: Names<'_>) -> Option<String> {
    let offers =
        (1..).zip(names.game.offered()).map(|(n, cell)| format!("{n}. {}", names.cell(cell)));
    Some(format!("On offer: {}.", list(offers)?))
}

/// What to type for `ask`.
pub(super) fn answers(ask: Ask) -> String {
    let word = |option: &Choice| match option {
        Choice::Black => "black",
        Choice::White => "white",
        Choice::AddTwo => "two",
        Choice::OfferTen => "ten",
    };
    match ask {
        Ask::Choose { options } => options.iter().map(word).collect::<Vec<_>>().join(" or "),
        Ask::Declare { .. } => "the number".to_owned(),
        Ask::Answer(_) => "accept or decline".to_owned(),
        Ask::Place { .. } | Ask::Offer { .. } | Ask::Pick => "a cell".to_owned(),
    }
}

pub(super) fn threats(names: Names<'_>, threats: &[ThreatAt]) -> String {
    let kinds =
        [(Threat::Win, "win"), (Threat::Fork, "make two threats"), (Threat::Four, "make a threat")];
    let sentence = |mark, (threat, verb)| {
        let found = threats.iter().filter(|it| (it.mark, it.threat) == (mark, threat));
        let cells = list(found.map(|it| names.cell(it.cell)))?;
        Some(format!("{} can {verb} at {cells}.", names.side(mark)))
    };
    let all =
        kinds.into_iter().flat_map(|kind| Mark::ALL.map(|mark| sentence(mark, kind))).flatten();
    all.reduce(|all, next| all + "\n" + &next).unwrap_or("Neither side has a threat.".into())
}

pub(super) fn analysis(names: Names<'_>, analysis: &Analysis) -> String {
    let lines = (1..).zip(&analysis.lines).map(|(rank, best)| {
        format!("{rank}. {}, {}: {}", names.cell(best.cell), worth(best), names.cells(&best.line))
    });
    lines.collect::<Vec<_>>().join("\n")
}

pub(super) fn review(names: Names<'_>, verdicts: &[Verdict]) -> String {
    let mut text = names.review(verdicts);
    if let Some(turning_point) = Verdict::turning_point(verdicts) {
        text += &format!(" To try it again, type: practice {}", turning_point.number - 1);
    }
    text
}

/// The comment on the move at hand, the branches from it, and the prompt.
pub(super) fn study(names: Names<'_>, study: &StudyState) -> String {
    let at = study.rows.iter().position(|row| row.node == study.node);
    let next = study.rows.get(at.map_or(0, |at| at + 1));
    let next = next.and_then(|row| list(row.branches.iter().map(|branch| branch.name(names))));
    let prompt = match study.to_move {
        Some(mark) => format!("{}: please enter a move to follow or add:", names.side(mark)),
        None => format!("{}. Type undo to step back:", result(names).unwrap_or_default()),
    };
    let comment = Some(study.comment.clone()).filter(|it| !it.is_empty());
    let lines =
        [study.heading(names), comment, next.map(|it| format!("Next: {it}.")), Some(prompt)];
    lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

pub(super) fn puzzle(names: Names<'_>, state: &PuzzleState) -> Option<String> {
    let PuzzleState { message, streak, line, .. } = state;
    match state.stage {
        PuzzleStage::Preparing => None,
        PuzzleStage::Wrong => Some(format!("{message}\nThe line: {}", names.cells(line))),
        PuzzleStage::Solved | PuzzleStage::Shown => Some(format!("{message} Streak: {streak}.")),
        PuzzleStage::Ready | PuzzleStage::Right | PuzzleStage::Failed => Some(message.clone()),
    }
}

pub(super) fn mark_at(names: Names<'_>, mark: Mark, cell: Cell) -> String {
    format!("{} at {}", names.side(mark), names.cell(cell))
}

/// `None` if there are no items.
fn list(items: impl Iterator<Item = String>) -> Option<String> {
    items.reduce(|all, next| all + ", " + &next)
}
