//! Renju's judge, and a game from deep in a database: `cargo bench --bench rules`.

use std::hint::black_box;
use std::io::{BufWriter, Write};
use std::time::Instant;

use tictactoe::record::{ReadOptions, Rounds};
use tictactoe::{Board, Notation, Rule, Rules};

const GAMES: u64 = 200_000;

fn main() {
    let renju = Rules::new(15, 5).and_then(|rules| rules.with_rule(Rule::Renju)).unwrap();
    let rows = include_str!("../data/renju-forbidden.tsv").lines().skip(1);
    let games = rows.map(|row| Notation::Any.parse_list(row.split('\t').next().unwrap(), renju));
    let games: Vec<_> = games.map(Result::unwrap).collect();

    let listing = |moves: &Vec<_>| {
        let mut board = Board::new(renju);
        moves.iter().for_each(|&cell| board.place(cell).unwrap());
        median(101, || drop(black_box(black_box(&board).forbidden()))) * 1e6
    };
    let mut times: Vec<f64> = games.iter().map(listing).collect();
    times.sort_by(f64::total_cmp);
    let (middle, slowest) = (times[times.len() / 2], times[times.len() - 1]);
    println!(
        "forbidden cells of a crowded position: median {middle:.1} us, slowest {slowest:.1} us"
    );

    let file = tempfile::NamedTempFile::new().unwrap();
    let mut xml = BufWriter::new(file.as_file());
    writeln!(xml, "<database><games>").unwrap();
    for (id, moves) in (1..=GAMES).zip(games.iter().cycle()) {
        let moves: Vec<_> = moves.iter().map(|&cell| Notation::Gomoku.name(cell, renju)).collect();
        let tag = r#"tournament="1" round="3" rule="1" black="1" white="2" bresult="0.5""#;
        writeln!(xml, "<game id=\"{id}\" {tag}>\n<move>{}</move>\n</game>", moves.join(" "))
            .unwrap();
    }
    writeln!(xml, "</games></database>").and_then(|()| xml.flush()).unwrap();
    let megabytes = file.as_file().metadata().unwrap().len() / 1_000_000;
    for game in [1, GAMES] {
        let read = || {
            drop(
                Rounds::open(file.path(), &ReadOptions { game: Some(game), ..Default::default() })
                    .unwrap()
                    .next()
                    .unwrap()
                    .unwrap(),
            )
        };
        println!(
            "game {game} of {GAMES} in a database of {megabytes} MB: {:.3} s",
            median(5, read)
        );
    }
}

fn median(runs: usize, work: impl Fn()) -> f64 {
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64()
    };
    let mut seconds: Vec<f64> = (0..runs).map(time).collect();
    seconds.sort_by(f64::total_cmp);
    seconds[runs / 2]
}
