//! `tictactoe history`.

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use serde_json::json;
use unicode_width::UnicodeWidthStr;

use crate::app::{paths, warn};
use crate::model::{Mark, Player, Rule, Rules, SavedGame, Win};
use crate::view::words;

const COLUMNS: usize = 80;
const GAP: usize = 2;
const HEADER: [&str; 6] = ["Id", "Last played", "O", "X", "Board", "O-X-draws"];
/// The columns that give way, the widest first, when the table is too wide.
const ELASTIC: [usize; 3] = [2, 3, 4];

/// The latest game comes last, where the prompt is.
pub fn print(json: bool) -> Result<()> {
    let listed = paths::store()?.games()?.into_iter().rev();
    let games = listed.filter_map(|game| game.inspect_err(|fault| warn(&fault.to_string())).ok());
    let games: Vec<_> = games.collect();
    let mut out = BufWriter::new(io::stdout().lock());
    if json {
        for (game, path) in &games {
            let mut line = json!(game);
            line["path"] = path.to_string_lossy().into();
            writeln!(out, "{}", crate::text::escape_controls(line.to_string()))?;
        }
    } else if games.is_empty() {
        writeln!(out, "No saved games. A game played at a terminal is saved by itself.")?;
    } else {
        let rows = games.iter().map(|(game, _)| row(game));
        table(&[HEADER.map(String::from)].into_iter().chain(rows).collect::<Vec<_>>(), &mut out)?;
        let total =
            |n: usize| games.iter().map(|(game, _)| counts(game)[n]).fold(0, u64::saturating_add);
        let ([o, x, draws], count) = ([0, 1, 2].map(total), games.len());
        let plural = if count == 1 { "" } else { "s" };
        writeln!(
            out,
            "\nOpen one by its id: tictactoe --resume ID, or replay, review or export ID"
        )?;
        writeln!(out, "Total of {count} game{plural}: O wins: {o}, X wins: {x}, Draws: {draws}")?;
    }
    Ok(out.flush()?)
}

fn counts(game: &SavedGame) -> [u64; 3] {
    [game.score.wins(Mark::O), game.score.wins(Mark::X), game.score.draws()]
}

fn row(game: &SavedGame) -> [String; 6] {
    let player = |mark| match (game.player(mark), game.player_name(mark)) {
        (Player::Human | Player::Remote | Player::Engine(_), Some(name)) => name.to_owned(),
        (player, _) => player.to_string(),
    };
    [
        game.id.clone(),
        words::date(game),
        player(Mark::O),
        player(Mark::X),
        board(game.rules),
        counts(game).map(|count| count.to_string()).join("-"),
    ]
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

/// `text` cut or padded to `width`, and the gap.
fn fit(text: &str, width: usize) -> String {
    let mut text = text.to_owned();
    if text.width() > width {
        while text.width() + 2 > width && text.pop().is_some() {}
        text += "..";
    }
    let padding = (width + GAP).saturating_sub(text.width());
    text + &" ".repeat(padding)
}
