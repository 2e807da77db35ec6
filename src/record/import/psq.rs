//! Piskvork's `.psq`.
//!
//! ```text
//! Piskvorky 20x20, 11:11, 0     the size, two skill levels, and which name below opened
//! 10,12,456                     column, row and milliseconds, from 1; a line for each move
//! first.exe                     then, if at all, the two players' names and a trailer
//! second.exe
//! -1
//! 2,Standard1                   in Gomocup's files: 0 for a draw or else 1 or 2, and the league
//! ```

use std::time::Duration;

use super::transcript::{Action, Transcript, Turn, label, rule_named};
use super::{Content, Format, Games};
use crate::model::{Cell, Mark, Rule};
use crate::record::ReadOptions;
use crate::record::error::Fault;

pub(super) const FORMAT: Format = Format {
    claims: |_, start| start.get(..8).is_some_and(|word| word.eq_ignore_ascii_case("piskvork")),
    open: |input| Ok(Content::Games(Box::new(Psq { text: input.text()?, is_met: false }))),
};

/// The move `0,0`.
const NOWHERE: Cell = Cell::new(-1, -1);

struct Psq {
    text: String,
    is_met: bool,
}

impl Games for Psq {
    fn advance(&mut self) -> Result<bool, Fault> {
        Ok(!std::mem::replace(&mut self.is_met, true))
    }

    fn read(&mut self, options: &ReadOptions) -> Result<Transcript, Fault> {
        let lines = (1..).zip(self.text.lines().map(str::trim));
        let mut lines = lines.filter(|(_, line)| !line.is_empty());
        let (number, header) = lines.next().unwrap_or((1, ""));
        let (size, first_named) = parse_header(header).map_err(|f| Fault::Line(number, f))?;
        let league = self.text.trim_end().lines().next_back().and_then(parse_league);
        let rule = league.and_then(|(_, league)| rule_of(league));
        let rules = options.rules(Some(size), Some(5), rule);
        let mut game = Transcript::new(rules.map_err(|e| Fault::Line(number, e.to_string()))?);

        let mut trailer = Vec::new();
        for (number, line) in lines {
            match (parse_move(line), trailer.first()) {
                (Some((cell, took)), None) => {
                    game.push(game.next_mark(), Action::Place(cell), took)
                }
                (Some(_), Some(&(damaged, _))) => return Err(not_a_move(damaged)),
                (None, None) if is_broken_move(line) => return Err(not_a_move(number)),
                (None, _) if trailer.len() < 2 => trailer.push((number, line)),
                (None, _) => {}
            }
        }
        let is_name = |line: &str| line.contains(char::is_alphabetic) && !line.contains(',');
        if let [(_, first), (_, second)] = trailer[..]
            && is_name(first)
            && is_name(second)
        {
            game.notes.names[first_named] = label(first);
            game.notes.names[!first_named] = label(second);
        }
        if let Some((result, league)) = league {
            game.fact("EV", league);
            // Whether 1 or 2 is black differs from game to game, so it says only that one won.
            // The side that stops has lost, unless it stops with `0,0`, which winners have done.
            let is_void = |turn: &Turn| matches!(turn.action, Action::Place(NOWHERE));
            game.is_decisive = rule.is_some() && result != "0" && !game.turns.iter().any(is_void);
            game.notes.result = (rule.is_some() && result == "0").then(|| "0".to_owned());
            game.notes.rule = label(league).filter(|name| name.to_lowercase().starts_with("caro"));
        }
        Ok(Transcript { rule, ..game })
    }
}

/// The size, and the mark of the player who is named first.
fn parse_header(header: &str) -> Result<(usize, Mark), String> {
    let mut fields = header.trim_start_matches(char::is_alphabetic).split(',').map(str::trim);
    let size = fields.next().and_then(|size| size.split_once(['x', 'X']));
    let size =
        size.and_then(|(w, h)| Some((w.trim().parse().ok()?, h.trim().parse::<usize>().ok()?)));
    let (width, height) = size.ok_or("expected a header such as \"Piskvorky 20x20, 11:11, 0\"")?;
    if width != height {
        return Err(format!("the board is {width}x{height}, and only square boards are supported"));
    }
    Ok((width, if fields.nth(1) == Some("1") { Mark::X } else { Mark::O }))
}

fn parse_move(line: &str) -> Option<(Cell, Option<Duration>)> {
    let fields = line.splitn(4, ',').map(|field| field.trim().parse().ok());
    let (column, row, took) = match fields.collect::<Option<Vec<i64>>>()?[..] {
        [column, row] => (column, row, None),
        [column, row, took] => (column, row, u64::try_from(took).ok().map(Duration::from_millis)),
        _ => return None,
    };
    Some((Cell::from_row_column(row, column), took))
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

/// True for a line that is no move, but could not be a name or a trailer either.
fn is_broken_move(line: &str) -> bool {
    let is_league = parse_league(line).and_then(|(_, league)| rule_of(league)).is_some();
    let starts_as_number = line.trim_start_matches('"').starts_with(|c: char| c.is_ascii_digit());
    starts_as_number && line.contains([',', ';', '\t']) && !is_league
}

fn not_a_move(line: usize) -> Fault {
    Fault::Line(line, "expected a move such as \"10,12,456\"".into())
}
