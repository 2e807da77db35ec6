//! The `tictactoe-train` command: self-play, fitting and matches.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::Parser;

use super::tools::progress_bar;
use crate::engine::train::{self, BUILT_IN, Fit, Mover, SelfPlay, Tally, Weights, read_weights};
use crate::engine::{Budget, Computer};
use crate::gomocup::Engine;
use crate::model::{Player, Rule, Rules};
use crate::options::values::one_of;
use crate::text;

const FIT_STEPS: f32 = 1000.0;
const BAR: &str = "{bar:30} {percent}%, {eta} left  {msg}";

/// Trains the computer's network on its games against itself, and plays matches.
#[derive(Parser)]
#[command(name = "tictactoe-train", version)]
enum Task {
    /// Add games of self-play to a file. Run it again to go on where it stopped
    Play(PlayTask),
    /// Fit weights to files of games
    Fit(FitTask),
    /// Play a match from even openings, each with both colours
    Match(MatchTask),
}

#[derive(clap::Args)]
struct PlayTask {
    /// The file of games
    file: PathBuf,
    /// How many games the file is to have
    #[arg(long, default_value_t = 20_000)]
    games: usize,
    /// The positions searched for each move
    #[arg(long, default_value_t = 2_000)]
    nodes: u64,
    /// The weights that play, in place of those built in
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Give each file a seed of its own
    #[arg(long)]
    seed: u64,
}

#[derive(clap::Args)]
struct FitTask {
    /// Files of games
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Where the new weights go
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The weights to start from, in place of those built in
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Passes over the games; with 0, only the chance is fitted
    #[arg(long, default_value_t = 3)]
    epochs: usize,
    /// The size of the largest steps, in millionths
    #[arg(long, default_value_t = 30_000)]
    rate: u16,
    /// Decides the order of the games
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

#[derive(clap::Args)]
struct MatchTask {
    /// The two sides: computer:LEVEL, engine:PATH, or the search alone as search or search:WEIGHTS
    #[arg(num_args = 2, required = true, value_name = "SIDE")]
    sides: Vec<String>,
    /// The positions searched for each move: N for both sides, or N,M
    #[arg(long, value_delimiter = ',', required_unless_present = "milliseconds")]
    nodes: Vec<u64>,
    /// The time for each move, in the same form
    #[arg(long, value_delimiter = ',')]
    milliseconds: Vec<u64>,
    /// The threads, in the same form
    #[arg(long, value_delimiter = ',')]
    threads: Vec<usize>,
    /// The most games
    #[arg(long, default_value_t = 200)]
    games: u32,
    /// Stop once a sequential test tells a gain of ELO from no gain; exit with 0 only for a gain
    #[arg(long, value_name = "ELO", value_parser = clap::value_parser!(u16).range(1..))]
    gain: Option<u16>,
    /// What a longer line counts for
    #[arg(long, default_value_t, ignore_case = true, value_parser = one_of(Rule::ALL))]
    rule: Rule,
    /// The side of the board
    #[arg(long, default_value_t = 15)]
    size: usize,
    /// The marks in a row that win
    #[arg(long, default_value_t = 5)]
    win: usize,
    /// Decides the openings
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

/// The whole `tictactoe-train` command.
pub fn run_trainer() -> ExitCode {
    let result = match super::messages::parse::<Task>() {
        Task::Play(task) => task.run().map(|()| ExitCode::SUCCESS),
        Task::Fit(task) => task.run().map(|()| ExitCode::SUCCESS),
        Task::Match(task) => task.run(),
    };
    result.unwrap_or_else(|error| {
        writeln!(io::stderr(), "tictactoe-train: {error:#}").ok();
        ExitCode::from(2)
    })
}

impl PlayTask {
    fn run(self) -> Result<()> {
        let weights = weights(self.weights.as_deref())?;
        let self_play = SelfPlay { weights, nodes: self.nodes, seed: self.seed };
        let bar = progress_bar(BAR, self.games as u64)?;
        let played = self_play.fill(&self.file, self.games, |games| bar.set_position(games as u64));
        played.with_context(|| text::path(&self.file))
    }
}

impl FitTask {
    fn run(self) -> Result<()> {
        let mut fit = Fit::new(weights(self.weights.as_deref())?);
        for file in &self.files {
            let games = fit.add_games(file).with_context(|| text::path(file))?;
            writeln!(io::stdout(), "{}: {games} games", text::path(file))?;
        }
        // Only weights are overwritten.
        if self.out.metadata().is_ok_and(|file| file.len() > 0) {
            read_weights(&self.out).with_context(|| text::path(&self.out))?;
        }
        // A path that cannot be written shows now, and not after the work.
        fit.write(&self.out).with_context(|| text::path(&self.out))?;
        let bar = progress_bar(BAR, FIT_STEPS as u64)?;
        let progress = |done| bar.set_position((done * FIT_STEPS) as u64);
        let report = |epoch, [value, policy]: [f64; 2]| {
            let line = format!("epoch {epoch}: held-out loss {value:.4} value, {policy:.4} policy");
            bar.suspend(|| writeln!(io::stdout(), "{line}").ok());
        };
        fit.train(self.epochs, f32::from(self.rate) / 1e6, self.seed, progress, report);
        bar.finish_and_clear();
        let odds: Vec<_> = Rule::ALL.iter().filter_map(|&rule| fit.calibrate(rule)).collect();
        fit.write(&self.out).with_context(|| text::path(&self.out))?;
        Ok(odds.iter().try_for_each(|odds| writeln!(io::stdout(), "{odds}"))?)
    }
}

impl MatchTask {
    fn run(self) -> Result<ExitCode> {
        let rules = Rules::new(self.size, self.win)?.with_rule(self.rule)?;
        let sides = [side(&self.sides[0], rules)?, side(&self.sides[1], rules)?];
        if self.nodes.len().max(self.milliseconds.len()).max(self.threads.len()) > 2 {
            bail!("a limit is one number for both sides, or one for each");
        }
        let mut tally = Tally::default();
        let bar = progress_bar(BAR, self.games.into())?;
        let verdict = loop {
            let seat = |side: usize, seed| sides[side](seed);
            train::play_pair(&mut tally, rules, self.seed, seat, |side| self.budget(side))?;
            bar.set_position(tally.games().into());
            bar.set_message(tally.to_string());
            let verdict = self.gain.and_then(|elo| tally.shows_gain(elo.into()));
            if verdict.is_some() || tally.games() >= self.games {
                break verdict;
            }
        };
        bar.finish_and_clear();
        let (words, code) = match (self.gain, verdict) {
            (None, _) => ("", ExitCode::SUCCESS),
            (_, Some(true)) => (": a gain", ExitCode::SUCCESS),
            (_, Some(false)) => (": no gain", ExitCode::FAILURE),
            (_, None) => (": undecided", ExitCode::FAILURE),
        };
        writeln!(io::stdout(), "{} against {}: {tally}{words}", self.sides[0], self.sides[1])?;
        Ok(code)
    }

    fn budget(&self, side: usize) -> Budget {
        let time = of_side(&self.milliseconds, side).map_or(Duration::MAX, Duration::from_millis);
        let budget = Budget::new(time).with_threads(of_side(&self.threads, side).unwrap_or(1));
        of_side(&self.nodes, side).into_iter().fold(budget, Budget::with_nodes)
    }
}

/// What makes one side's player afresh for each game, from a seed.
fn side(name: &str, rules: Rules) -> Result<Box<dyn Fn(u64) -> io::Result<Mover>>> {
    let seat = |mut computer: Computer| -> io::Result<Mover> {
        Ok(Box::new(move |line, budget| Ok(computer.choose(line.board(), budget))))
    };
    Ok(match (name.split_once(':').unwrap_or((name, "")), name.parse()) {
        (("search", path), _) => {
            let weights = weights((!path.is_empty()).then(|| Path::new(path)))?;
            Box::new(move |seed| Ok(train::search_alone(weights, rules, seed)))
        }
        (_, Ok(Player::Computer(level))) => Box::new(move |seed| seat(Computer::new(level, seed))),
        (_, Ok(Player::Numbered(rung))) => Box::new(move |seed| seat(Computer::ladder(rung, seed))),
        (_, Ok(Player::Engine(path))) => Box::new(move |_| {
            let mut engine = Engine::start(path.as_ref(), &[], rules).map_err(io::Error::other)?;
            Ok(Box::new(move |line, budget| {
                let cell = engine.choose(line.board(), line.moves(), budget);
                cell.map(Some).map_err(io::Error::other)
            }))
        }),
        _ => {
            let sides = "computer:LEVEL, engine:PATH, search or search:WEIGHTS";
            bail!("a side is {sides}, not \"{}\"", text::printable(name, 80));
        }
    })
}

fn of_side<T: Copy>(values: &[T], side: usize) -> Option<T> {
    values.get(side).or(values.first()).copied()
}

fn weights(path: Option<&Path>) -> Result<&'static Weights> {
    path.map_or(Ok(&BUILT_IN), |path| read_weights(path).with_context(|| text::path(path)))
}
