//! `tictactoe history`.

use std::collections::BTreeSet;
use std::io::{self, Write};

use anyhow::Result;
use jiff::ZonedDateTime;
use unicode_width::UnicodeWidthStr;

use super::{paths, tell};
use crate::model::{Game, Mark, Player};
use crate::record;

pub fn run() -> Result<()> {
    let mut rows = vec![["Last played", "O", "X", "Board", "O-X-draws", "File"].map(String::from)];
    let mut totals = [0u64; 3];
    for (played, path) in paths::store()?.records()?.collect::<BTreeSet<_>>() {
        let Ok(model) = record::load(&path).inspect_err(|error| tell(&format!("warning: {error}")))
        else {
            continue;
        };
        let (game, score) = (model.game(), model.game().score());
        let counts = [score.wins(Mark::O), score.wins(Mark::X), score.draws()];
        totals = std::array::from_fn(|n| totals[n].saturating_add(counts[n]));
        let date =
            ZonedDateTime::try_from(played).map(|time| time.strftime("%Y-%m-%d %H:%M").to_string());
        rows.push([
            date.unwrap_or_default(),
            player(game, Mark::O),
            player(game, Mark::X),
            game.rules().to_string(),
            counts.map(|count| count.to_string()).join("-"),
            path.to_string_lossy().replace(char::is_control, "?"),
        ]);
    }

    let mut out = io::stdout().lock();
    let games = rows.len() - 1;
    if games == 0 {
        return Ok(writeln!(
            out,
            "No saved games. A game played at a terminal is saved by itself."
        )?);
    }
    let widths: [usize; 6] =
        std::array::from_fn(|n| rows.iter().map(|row| row[n].width()).max().unwrap_or(0));
    for row in &rows {
        let padded = row
            .iter()
            .zip(widths)
            .map(|(text, width)| text.clone() + &" ".repeat(width + 2 - text.width()));
        writeln!(out, "{}", padded.collect::<String>().trim_end())?;
    }
    let [o, x, draws] = totals;
    let plural = if games == 1 { "" } else { "s" };
    Ok(writeln!(out, "\nTotal of {games} game{plural}: O wins: {o}, X wins: {x}, Draws: {draws}")?)
}

fn player(game: &Game, mark: Mark) -> String {
    match (game.setup().player(mark), game.setup().player_name(mark)) {
        (Player::Human, Some(name)) => name.to_owned(),
        (player, _) => player.to_string(),
    }
}
