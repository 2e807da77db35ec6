//! The `tictactoe-train` command: self-play, fitting and matches.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use indicatif::{ProgressBar, ProgressStyle};

use crate::engine::train::{self, BUILT_IN, Fit, Mover, Networks, SelfPlay, Tally, read_weights};
use crate::engine::{Budget, Computer};
use crate::gomocup::Engine;
use crate::model::{Level, NumberedLevel, Player, Rule, Rules};
use crate::text;

/// The steps of the bar while weights are fitted.
const FIT_STEPS: f32 = 1000.0;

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
    /// freestyle, standard or renju
    #[arg(long, default_value_t)]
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
        writeln!(io::stderr(), "tictactoe-train: {error}").ok();
        ExitCode::from(2)
    })
}

impl PlayTask {
    fn run(self) -> io::Result<()> {
        let networks = weights(self.weights.as_deref())?;
        let self_play = SelfPlay { networks, nodes: self.nodes, seed: self.seed };
        let bar = bar(self.games as u64);
        let played = self_play.fill(&self.file, self.games, |games| bar.set_position(games as u64));
        played.map_err(about(&self.file))
    }
}

impl FitTask {
    fn run(self) -> io::Result<()> {
        let mut fit = Fit::new(weights(self.weights.as_deref())?);
        for file in &self.files {
            let games = fit.add_games(file).map_err(about(file))?;
            writeln!(io::stdout(), "{}: {games} games", text::path(file))?;
        }
        // Only weights are overwritten.
        if self.out.metadata().is_ok_and(|file| file.len() > 0) {
            read_weights(&self.out).map_err(about(&self.out))?;
        }
        // A path that cannot be written shows now, and not after the work.
        fit.write(&self.out).map_err(about(&self.out))?;
        let bar = bar(FIT_STEPS as u64);
        let progress = |done| bar.set_position((done * FIT_STEPS) as u64);
        let report = |epoch, [value, policy]: [f64; 2]| {
            let line = format!("epoch {epoch}: held-out loss {value:.4} value, {policy:.4} policy");
            bar.suspend(|| writeln!(io::stdout(), "{line}").ok());
        };
        fit.train(self.epochs, f32::from(self.rate) / 1e6, self.seed, progress, report);
        bar.finish_and_clear();
        let odds: Vec<_> = Rule::ALL.iter().filter_map(|&rule| fit.calibrate(rule)).collect();
        fit.write(&self.out).map_err(about(&self.out))?;
        odds.iter().try_for_each(|odds| writeln!(io::stdout(), "{odds}"))
    }
}

impl MatchTask {
    fn run(self) -> io::Result<ExitCode> {
        let rules = Rules::new(self.size, self.win).and_then(|rules| rules.with_rule(self.rule));
        let sides = [Side::parse(&self.sides[0])?, Side::parse(&self.sides[1])?];
        if self.nodes.len().max(self.milliseconds.len()).max(self.threads.len()) > 2 {
            return Err(io::Error::other("a limit is one number for both sides, or one for each"));
        }
        let (rules, mut tally) = (rules.map_err(io::Error::other)?, Tally::default());
        let bar = bar(self.games.into());
        let verdict = loop {
            let seat = |side: usize, seed| sides[side].seat(rules, seed);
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

    /// The limits of one move of `side`.
    fn budget(&self, side: usize) -> Budget {
        let time = of_side(&self.milliseconds, side).map_or(Duration::MAX, Duration::from_millis);
        let budget = Budget::new(time).with_threads(of_side(&self.threads, side).unwrap_or(1));
        of_side(&self.nodes, side).into_iter().fold(budget, Budget::with_nodes)
    }
}

/// Who plays one side of a match.
enum Side {
    Search(&'static Networks),
    Computer(Level),
    Numbered(NumberedLevel),
    Engine(PathBuf),
}

impl Side {
    fn parse(name: &str) -> io::Result<Side> {
        Ok(match (name.split_once(':').unwrap_or((name, "")), name.parse()) {
            (("search", ""), _) => Side::Search(&BUILT_IN),
            (("search", path), _) => Side::Search(weights(Some(Path::new(path)))?),
            (_, Ok(Player::Computer(level))) => Side::Computer(level),
            (_, Ok(Player::Numbered(rung))) => Side::Numbered(rung),
            (_, Ok(Player::Engine(path))) => Side::Engine(path.into()),
            _ => {
                let sides = "computer:LEVEL, engine:PATH, search or search:WEIGHTS";
                let name = text::printable(name, 80);
                return Err(io::Error::other(format!("a side is {sides}, not \"{name}\"")));
            }
        })
    }

    /// Its player, made afresh for one game.
    fn seat(&self, rules: Rules, seed: u64) -> io::Result<Mover> {
        let mut computer = match self {
            Side::Computer(level) => Computer::new(*level, seed),
            Side::Numbered(rung) => Computer::ladder(*rung, seed),
            Side::Search(networks) => return Ok(train::search_alone(networks, rules, seed)),
            Side::Engine(path) => {
                let mut engine = Engine::start(path, &[], rules).map_err(io::Error::other)?;
                return Ok(Box::new(move |line, budget| {
                    let cell = engine.choose(line.board(), line.moves(), budget);
                    cell.map(Some).map_err(io::Error::other)
                }));
            }
        };
        Ok(Box::new(move |line, budget| Ok(computer.choose(line.board(), budget))))
    }
}

/// The one of `values` that is for `side`.
fn of_side<T: Copy>(values: &[T], side: usize) -> Option<T> {
    values.get(side).or(values.first()).copied()
}

fn weights(path: Option<&Path>) -> io::Result<&'static Networks> {
    path.map_or(Ok(&BUILT_IN), |path| read_weights(path).map_err(about(path)))
}

fn about(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{}: {error}", text::path(path)))
}

/// A bar on standard error, if that is a terminal.
fn bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {percent}%, {eta} left  {msg}");
    ProgressBar::new(length).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
