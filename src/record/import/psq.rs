//! Piskvork's `.psq`.
//!
//! ```text
//! Piskvorky 20x20, 11:11, 0     the size, two skill levels, and which name below opened
//! 10,12,456                     column, row and milliseconds, from 1; a line for each move
//! first.exe                     then, if at all, the two players' names and a trailer
//! second.exe
//! -1
//! ```

use super::transcript::{Transcript, label};
use super::{Games, content};
use crate::model::{Cell, Mark, Rules};
use crate::record::error::Fault;

pub(super) fn open(bytes: &[u8]) -> Option<Games> {
    let is_psq = content(bytes).get(..8)?.eq_ignore_ascii_case(b"piskvork");
    is_psq.then(|| Box::new(std::iter::once(parse(bytes))) as Games)
}

fn parse(bytes: &[u8]) -> Result<(Rules, Transcript), Fault> {
    // A file has one kind of line ending, but it can be any of the three.
    let ending = if bytes.contains(&b'\n') { b'\n' } else { b'\r' };
    let lines = bytes.split(|&byte| byte == ending).map(|line| content(line).trim_ascii());
    let mut lines = (1..).zip(lines).filter(|(_, line)| !line.is_empty());
    let (number, header) = lines.next().unwrap_or((1, b""));
    let (rules, opener) = parse_header(header).map_err(|fault| Fault::Line(number, fault))?;

    let mut transcript = Transcript::default();
    let mut trailer = Vec::new();
    for (number, line) in lines {
        match (parse_move(line), trailer.first()) {
            (Some(cell), None) => transcript.push(Mark::ALL[transcript.count() % 2], Some(cell)),
            (Some(_), Some(&(damaged, _))) => return Err(not_a_move(damaged)),
            (None, None) if is_broken_move(line) => return Err(not_a_move(number)),
            (None, _) if trailer.len() < 2 => trailer.push((number, line)),
            (None, _) => {}
        }
    }
    let is_name = |line: &[u8]| line.iter().any(u8::is_ascii_alphabetic) && !line.contains(&b',');
    if let [(_, first), (_, second)] = trailer[..]
        && is_name(first)
        && is_name(second)
    {
        transcript.names[opener] = label(first);
        transcript.names[!opener] = label(second);
    }
    Ok((rules, transcript))
}

/// The rules, and the mark of the player who is named first.
fn parse_header(header: &[u8]) -> Result<(Rules, Mark), String> {
    let header = label(header).unwrap_or_default().to_ascii_lowercase();
    let mut fields = header.trim_start_matches(char::is_alphabetic).split(',').map(str::trim);
    let size = fields.next().and_then(|size| size.split_once('x'));
    let size =
        size.and_then(|(w, h)| Some((w.trim().parse().ok()?, h.trim().parse::<usize>().ok()?)));
    let (width, height) = size.ok_or("expected a header such as \"Piskvorky 20x20, 11:11, 0\"")?;
    if width != height {
        return Err(format!("the board is {width}x{height}, and only square boards are supported"));
    }
    let rules = Rules::new(width, 5).map_err(|error| error.to_string())?;
    Ok((rules, if fields.nth(1) == Some("1") { Mark::X } else { Mark::O }))
}

fn parse_move(line: &[u8]) -> Option<Cell> {
    let fields = std::str::from_utf8(line).ok()?.splitn(4, ',');
    match fields.map(|field| field.trim().parse().ok()).collect::<Option<Vec<i64>>>()?[..] {
        [column, row] | [column, row, _] => Some(Cell::from_row_column(row, column)),
        _ => None,
    }
}

/// True for a line that is no move, but could not be a name or a trailer either.
fn is_broken_move(line: &[u8]) -> bool {
    let starts_as_number = line.iter().find(|&&byte| byte != b'"').is_some_and(u8::is_ascii_digit);
    starts_as_number && line.iter().any(|byte| b",;\t".contains(byte))
}

fn not_a_move(line: usize) -> Fault {
    Fault::Line(line, "expected a move such as \"10,12,456\"".into())
}
