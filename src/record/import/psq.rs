//! Piskvork's `.psq`, and the `.rec` of Gomocup's early years.
//!
//! ```text
//! Piskvorky 20x20, 11:11, 0     the size, two skill levels, and which name below opened
//! 10,12,456                     column, row and milliseconds, from 1; a line for each move
//! first.exe                     then, if at all, the two players' names
//! second.exe
//! -1                            how it ended: 15 for a loss on time, -2 for an engine's error
//! 2,Standard1                   in Gomocup's files: 0 for a draw or else 1 or 2, and the league
//! ```
//!
//! A `.rec` has the two names in place of the header, and counts from 0.

use std::path::Path;
use std::time::Duration;

use super::transcript::{Transcript, is_caro, label, rule_named};
use super::{Content, OpenFile};
use crate::model::{Cell, Mark, Rule};
use crate::record::error::Fault;

const NOWHERE: Cell = Cell::new(-1, -1);
const REC_SIZE: usize = 20;

pub(super) fn psq(input: OpenFile) -> Result<Content, Fault> {
    let text = input.text()?;
    let mut lines = lines(&text);
    let (number, header) = lines.next().unwrap_or((1, ""));
    let (size, first_named) = parse_header(number, header)?;
    let league = text.trim_end().lines().next_back().and_then(parse_league);
    let rule = league.and_then(|(_, league)| rule_of(league));
    let game = Transcript::of_five(size, rule, &input.options);
    let mut game = game.map_err(|error| Fault::Line(number, error.to_string()))?;
    read_moves(&mut game, lines, 0, first_named)?;

    if let Some((result, league)) = league {
        game.fact("EV", league);
        game.notes.rule = label(league).filter(|league| is_caro(league));
        // Whether 1 or 2 is black differs from game to game, so it says only that one won.
        // The side that stops has lost, unless it stops with `0,0`, which winners have done.
        let is_void = game.turns.iter().any(|turn| turn.cell == Some(NOWHERE));
        let is_gomocup = rule.is_some() || is_caro(league);
        game.is_decisive = is_gomocup && result != "0" && !is_void;
        if is_gomocup && result == "0" {
            game.notes.result = label(result);
        }
    }
    Content::one(game)
}

pub(super) fn is_rec(start: &str) -> bool {
    let mut lines = lines(start).map(|(_, line)| line);
    let has_names = lines.by_ref().take(2).all(is_name);
    has_names && matches!(lines.next().and_then(parse_move), Some((.., Some(_))))
}

pub(super) fn rec(input: OpenFile) -> Result<Content, Fault> {
    let text = input.text()?;
    let mut game =
        Transcript::of_five(input.options.size.unwrap_or(REC_SIZE), None, &input.options)?;
    let first_named = if is_return_game(&input.path) { Mark::X } else { Mark::O };
    read_moves(&mut game, lines(&text), 1, first_named)?;
    Content::one(game)
}

/// Reads the moves, with `shift` added to count from 1, and the names and code around them.
fn read_moves<'a>(
    game: &mut Transcript,
    lines: impl Iterator<Item = (usize, &'a str)>,
    shift: i64,
    first_named: Mark,
) -> Result<(), Fault> {
    let not_a_move = |line| Fault::Line(line, "expected a move such as \"10,12,456\"".into());
    let mut unnamed = [first_named, !first_named].into_iter();
    let mut trailer = None;
    for (number, line) in lines {
        if let Some((column, row, took)) = parse_move(line) {
            if let Some(damaged) = trailer {
                return Err(not_a_move(damaged));
            }
            let cell =
                Cell::from_row_column(row.saturating_add(shift), column.saturating_add(shift));
            game.push(game.next_mark(), Some(cell), took);
            continue;
        } else if trailer.is_none() && is_broken_move(line) {
            return Err(not_a_move(number));
        } else if game.count > 0 || shift == 0 {
            trailer.get_or_insert(number);
        }
        match line {
            "0" | "-1" => {}
            "15" | "-2" => {
                let winner = if game.forfeiter() == Mark::O { 'W' } else { 'B' };
                let how = if line == "15" { 'T' } else { 'F' };
                game.notes.result = Some(format!("{winner}+{how}"));
            }
            _ if parse_league(line).is_some() => {}
            _ => match unnamed.next().filter(|_| is_name(line)) {
                Some(mark) => game.notes.names[mark] = label(line),
                None => game.leave_out(format!("line {number}")),
            },
        }
    }
    Ok(())
}

/// The lines that are not blank, with their numbers.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// The size, and the mark of the player who is named first.
fn parse_header(line: usize, header: &str) -> Result<(usize, Mark), Fault> {
    let mut fields = header.trim_start_matches(char::is_alphabetic).split(',').map(str::trim);
    let size = fields.next().and_then(|size| size.split_once(['x', 'X']));
    let Some((Ok(width), Ok(height))) = size.map(|(w, h)| (w.trim().parse(), h.trim().parse()))
    else {
        let fault = "expected a header such as \"Piskvorky 20x20, 11:11, 0\"";
        return Err(Fault::Line(line, fault.into()));
    };
    if width != height {
        return Err(Fault::Line(line, Fault::not_square(width, height).to_string()));
    }
    Ok((width.into(), if fields.nth(1) == Some("1") { Mark::X } else { Mark::O }))
}

fn parse_move(line: &str) -> Option<(i64, i64, Option<Duration>)> {
    let mut numbers = line.splitn(3, ',').map(|field| field.trim().parse::<i64>().ok());
    let (column, row, took) =
        (numbers.next()??, numbers.next()??, numbers.next().unwrap_or(Some(-1))?);
    Some((column, row, took.try_into().ok().map(Duration::from_millis)))
}

/// The result's digit and the league.
fn parse_league(line: &str) -> Option<(&str, &str)> {
    let (result, league) = line.split_once(',')?;
    let (result, league) = (result.trim(), league.trim());
    let is_name = league.starts_with(char::is_alphabetic) && !league.contains(',');
    (matches!(result, "0" | "1" | "2") && is_name).then_some((result, league))
}

fn rule_of(league: &str) -> Option<Rule> {
    let is_fast = league.to_lowercase().starts_with("fastgame");
    rule_named(league).or(is_fast.then_some(Rule::Freestyle))
}

fn is_name(line: &str) -> bool {
    line.contains(char::is_alphabetic) && !line.contains(',')
}

/// True for a line that is no move, but could not be a name or a trailer either.
fn is_broken_move(line: &str) -> bool {
    let is_known = |(_, league)| rule_of(league).is_some() || is_caro(league);
    let starts_as_number = line.trim_start_matches('"').starts_with(|c: char| c.is_ascii_digit());
    starts_as_number && line.contains([',', ';', '\t']) && !parse_league(line).is_some_and(is_known)
}

/// In Gomocup's `0102AIBe04.rec`, the even number at the end says that the second name opened.
fn is_return_game(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().as_encoded_bytes();
    let &[a, b, c, d, _, _, _, _, tens, ones] = stem else { return false };
    [a, b, c, d, tens, ones].iter().all(u8::is_ascii_digit) && ones % 2 == 0
}
