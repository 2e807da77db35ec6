//! Opening rules and the clock. Name one part, with the number of games:
//! `fair GAMES MS`, `flag GAMES`, `blitz GAMES` or `engine GAMES MS PATH`.

use std::collections::HashSet;
use std::num::NonZeroU64;
use std::time::{Duration, Instant};

use tictactoe::gomocup::Engine;
use tictactoe::{
    Command, Controller, Event, Game, Level, Mark, Model, Opening, Opponents, Outcome, Player,
    Rule, Rules, Setup, Termination,
};

fn main() {
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let number = |n: usize, usual| args.get(n).map_or(usual, |it| it.parse().expect("a number"));
    let think = Duration::from_millis(number(2, 100));
    match args.first().map(String::as_str) {
        Some("fair") => fair(number(1, 200), think),
        Some("blitz") => blitz(number(1, 500)),
        Some("engine") => engine(number(1, 100), think, args.get(3).expect("an engine's path")),
        _ => flag(number(1, 100)),
    }
}

fn setup(rule: Rule, opening: Opening) -> Setup {
    let rules = Rules::new(15, 5).and_then(|it| it.with_rule(rule)).expect("these rules exist");
    Setup::new(rules).with_opening(opening)
}

/// One round, with `best` in each seat that `opponents` leave.
fn play(setup: Setup, opponents: Opponents) -> Game {
    let best = Player::Computer(Level::Best);
    let setup = setup.with_player(Mark::O, best.clone()).with_player(Mark::X, best);
    let model = Model::new(setup.with_rounds(Some(NonZeroU64::MIN)));
    Controller::with_opponents(model, opponents).run().expect("the game runs to its end")
}

/// The wins, draws and losses of `mark`, and its score with a 95% interval.
fn score(games: &[Game], mark: Mark) -> String {
    let count = |outcome| games.iter().filter(|game| game.outcome() == Some(outcome)).count();
    let [won, drawn, lost] = [Outcome::Won(mark), Outcome::Drawn, Outcome::Won(!mark)].map(count);
    let n = games.len() as f64;
    let mean = (won as f64 + drawn as f64 / 2.0) / n;
    let variance = (won as f64 + drawn as f64 / 4.0) / n - mean * mean;
    format!("+{won} ={drawn} -{lost}, {:.0}% ± {:.0}", 100.0 * mean, 196.0 * (variance / n).sqrt())
}

fn fair(games: u64, think: Duration) {
    let rules = [Rule::Standard, Rule::Renju, Rule::Renju];
    for (rule, &opening) in rules.into_iter().zip(&Opening::ALL[1..]) {
        let one = |seed| play(setup(rule, opening), Opponents::default().think(think).seed(seed));
        let games: Vec<Game> = (0..games).map(one).collect();
        let starts: HashSet<_> = games.iter().map(|game| &game.moves()[..6]).collect();
        println!("{opening}: the starter {}; {} starts", score(&games, Mark::O), starts.len());
    }
}

fn blitz(games: u64) {
    let (mut on_time, mut least) = (0, Duration::MAX);
    for seed in 0..games {
        let opening = Opening::ALL[seed as usize % Opening::ALL.len()];
        let setup = setup(Rule::Renju, opening).with_time_control("0.05+0.05".parse().ok());
        let game = play(setup, Opponents::default().seed(seed));
        on_time += u64::from(game.termination() == Some(Termination::Time));
        least = Mark::ALL.iter().filter_map(|&mark| game.time_left(mark)).fold(least, Ord::min);
    }
    println!("{on_time} of {games} lost on time; the least time left at the end was {least:?}");
}

fn engine(games: u64, think: Duration, path: &str) {
    let one = |seed: u64| {
        let setup = setup(Rule::Standard, Opening::Swap2).with_first(Mark::ALL[seed as usize % 2]);
        let engine = Engine::start(path.as_ref(), &[], setup.rules()).expect("the engine starts");
        play(setup, Opponents::default().think(think).seed(seed).seat(Mark::X, engine))
    };
    println!("best {}", score(&(0..games).map(one).collect::<Vec<_>>(), Mark::O));
}

/// From the moment that a flag falls until a subscriber has the result.
fn flag(games: u64) {
    let delay = |_| {
        let setup = Setup::default().with_time_control("0.001".parse().ok());
        let controller = Controller::new(Model::new(setup));
        let (handle, _running) = (controller.handle(), controller.spawn().expect("it starts"));
        let mut updates = handle.on();
        assert!(handle.send(Command::Place(Rules::default().middle())));
        let due = updates.find_map(|update| update.game().flag_falls()).expect("a clock runs");
        updates.find(|update| matches!(update.event(), Event::RoundWon { .. }));
        Instant::now() - due
    };
    let mut delays: Vec<Duration> = (0..games).map(delay).collect();
    delays.sort();
    let (median, slowest) = (delays[delays.len() / 2], delays[delays.len() - 1]);
    println!("{games} flags: median {median:.2?}, slowest {slowest:.2?}");
}
