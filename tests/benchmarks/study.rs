//! Large libraries, the explorer and Progress, each at its full size and at a tenth of it:
//! `cargo bench --bench study`. Name a folder of games to explore it in place of made-up ones.

#[path = "../common/mod.rs"]
mod common;
mod measure;

use std::fs;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::Duration;

use common::Home;
use common::party::{Party, command};
use measure::{compare, seconds_each, time};
use serde_json::json;
use tictactoe::engine::Budget;
use tictactoe::record::{self, ReadOptions};
use tictactoe::study::{Database, Ply, Tree};
use tictactoe::{Board, Cell, Line, Mark, Notation, Rules};

fn main() {
    let folder = std::env::args().skip(1).find(|arg| !arg.starts_with('-'));
    for part in [10, 1] {
        let home = Home::new();
        library(&home, 1_000_000 / part);
        let all = folder.as_ref().map_or_else(|| made_up_games(&home), |it| files(it.as_ref()));
        explorer(&all[..all.len() / part]);
        progress(&home, 10_000 / part);
    }
}

fn gomoku() -> Line {
    Line::new(Board::new(Rules::new(15, 5).unwrap()))
}

/// Cells near the centre, with none twice.
fn random_moves(rng: &mut fastrand::Rng, count: usize) -> Vec<Cell> {
    let mut cells: Vec<_> = (4..11).flat_map(|i| (4..11).map(move |j| Cell::new(i, j))).collect();
    rng.shuffle(&mut cells);
    cells[..count].to_vec()
}

fn reading(files: &[PathBuf]) -> f64 {
    seconds_each(1, || files.iter().for_each(|file| _ = black_box(fs::read(file).unwrap())))
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let all = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    all.filter(|it| it.file_type().is_file()).map(|it| it.into_path()).collect()
}

/// One node in ten has a comment.
fn library(home: &Home, nodes: usize) {
    let (mut tree, mut rng) = (Tree::of(&gomoku(), Notation::Gomoku), fastrand::Rng::with_seed(1));
    while tree.size() < nodes {
        let mut node = Tree::ROOT;
        for (cell, colour) in random_moves(&mut rng, 8).into_iter().zip(Mark::ALL.iter().cycle()) {
            node = tree.follow(node, Ply { colour: *colour, cell: Some(cell) }).unwrap();
            if rng.u8(..10) == 0 {
                tree.set(node, "C", "Black keeps the initiative here.");
            }
        }
    }
    let file = [home.write("library.sgf", tree.to_sgf())];
    let open = || seconds_each(1, || _ = Party::program(home, "study library.sgf"));
    compare(&format!("open {nodes} nodes / read them"), 5, open, || reading(&file));

    let mut party = Party::program(home, "study library.sgf --record copy.sgf");
    let mut asks = |command: serde_json::Value| seconds_each(1, || _ = party.does(command));
    let mut edits: Vec<f64> = Vec::new();
    for number in 0..100 {
        edits.push(
            asks(command("redo"))
                .max(asks(json!({"command": "comment", "text": number.to_string()}))),
        );
        asks(command("undo"));
    }
    let slowest = time(edits.into_iter().fold(0.0, f64::max));
    let status =
        fs::read_to_string(format!("/proc/{}/status", party.process())).unwrap_or_default();
    let peak = status.lines().find(|line| line.starts_with("VmHWM")).unwrap_or_default();
    println!("  the slowest of 200 steps and edits, while it saves: {slowest}; {peak}");
}

fn made_up_games(home: &Home) -> Vec<PathBuf> {
    let mut rng = fastrand::Rng::with_seed(1);
    let game = |number| {
        let mut line = gomoku();
        let _ = random_moves(&mut rng, 49).into_iter().try_for_each(|cell| line.play(cell));
        home.write(&format!("{number}.sgf"), Tree::of(&line, Notation::Gomoku).to_sgf())
    };
    (0..33_120).map(game).collect()
}

fn explorer(files: &[PathBuf]) {
    let mut all = Database::default();
    let load = || {
        all = Database::default();
        let (options, budget) = (ReadOptions::default(), Budget::new(Duration::MAX));
        seconds_each(1, || record::explore(files, &options, &budget, |it| all.append(it.games)))
    };
    compare(&format!("explore {} files / read them", files.len()), 3, load, || reading(files));
    let (mut line, mut slowest) = (gomoku(), 0.0f64);
    for _ in 0..10 {
        let mut next = None;
        slowest =
            slowest.max(seconds_each(1, || next = all.explore(&line).0.moves.first().cloned()));
        let _ = next.map(|it| line.play(it.cell));
    }
    println!("  the slowest query along the most played line: {}", time(slowest));
}

fn progress(home: &Home, games: usize) {
    let moves = "h8 a1 i8 a3 j8 a5 k8 o1 a7 o3 resign";
    home.play("--preset gomoku --x computer:1 --seed 1 --record game", moves);
    fs::create_dir(home.path("tictactoe")).unwrap();
    let copy = |number| home.write(&format!("tictactoe/{number}.jsonl"), home.read("game"));
    let files: Vec<_> = (0..games).map(copy).collect();
    let open = || seconds_each(1, || _ = home.run("progress --json", "").says("\"rating\""));
    println!("progress over {games} games, before there is an index: {}", time(open()));
    compare("  after that / read them", 5, open, || reading(&files));
}
