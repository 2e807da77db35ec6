//! `tictactoe history`.

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use serde_json::json;
use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

use crate::app::messages::warn;
use crate::app::paths;
use crate::model::{Mark, Rule, Rules, Win};
use crate::protocol::SavedGame;
use crate::words;

const COLUMNS: usize = 80;
const GAP: usize = 2;
const HEADER: [&str; 6] = ["Id", "Last played", "O", "X", "Board", "O-X-draws"];
/// The columns that give way, the widest first, when the table is too wide.
const ELASTIC: [usize; 3] = [2, 3, 4];

/// The latest game comes last, where the prompt is.
pub fn print(json: bool) -> Result<()> {
    let (mut games, faults) = paths::store()?.games()?;
    games.reverse();
    faults.iter().rev().for_each(|fault| warn(&fault.to_string()));
    let mut out = BufWriter::new(io::stdout().lock());
    if json {
        for (game, at) in &games {
            let mut line = json!(game);
            line["path"] = at.path.to_string_lossy().into();
            line["game"] = at.game.into();
            writeln!(out, "{}", crate::text::escape_controls(line.to_string()))?;
        }
    } else if games.is_empty() {
        writeln!(out, "No saved games. A game played at a terminal is saved by itself.")?;
    } else {
        let rows = games.iter().map(|(game, _)| row(game));
        table(&[HEADER.map(String::from)].into_iter().chain(rows).collect::<Vec<_>>(), &mut out)?;
        let uses = "tictactoe --resume ID, or replay, review or export ID";
        writeln!(out, "\nOpen one by its id: {uses}")?;
        if games.iter().any(|(game, _)| game.study.is_some()) {
            writeln!(out, "Go on with a study: tictactoe study ID")?;
        }
    }
    Ok(out.flush()?)
}

fn row(game: &SavedGame) -> [String; 6] {
    let (score, [o, x]) = (game.score, Mark::ALL);
    let tally = format!("{}-{}-{}", score.wins(o), score.wins(x), score.draws());
    let (o, x, tally) = match &game.study {
        Some(title) => ("study".into(), title.clone(), String::new()),
        None => (game.who(o), game.who(x), tally),
    };
    [game.id.clone(), words::date(game.played), o, x, board(game.rules), tally]
}

/// The size, and whatever else is not as usual.
fn board(rules: Rules) -> String {
    let (size, win) = (rules.board_size(), rules.win_length());
    let mut words = format!("{size}x{size}");
    if Win::Usual.on(size).is_ok_and(|usual| usual.win_length() != win) {
        words += &format!(" win {win}");
    }
    if rules.rule() != Rule::Freestyle {
        words += &format!(" {}", rules.rule());
    }
    words
}

fn table(rows: &[[String; 6]], out: &mut impl Write) -> io::Result<()> {
    let mut widths: [usize; 6] =
        std::array::from_fn(|n| rows.iter().map(|row| row[n].width()).max().unwrap_or(0));
    for _ in COLUMNS..widths.iter().sum::<usize>() + GAP * (widths.len() - 1) {
        let widest = ELASTIC.into_iter().max_by_key(|&n| widths[n]).unwrap_or_default();
        widths[widest] = widths[widest].saturating_sub(1).max(3);
    }
    rows.iter().try_for_each(|row| {
        let line: String = row.iter().zip(widths).map(|(text, width)| fit(text, width)).collect();
        writeln!(out, "{}", line.trim_end())
    })
}

fn fit(text: &str, width: usize) -> String {
    let is_cut = text.width() > width;
    let text =
        if is_cut { format!("{}..", text.unicode_truncate(width - 2).0) } else { text.to_owned() };
    let padding = (width + GAP).saturating_sub(text.width());
    text + &" ".repeat(padding)
}
