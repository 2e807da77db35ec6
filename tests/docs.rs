//! The manual's transcripts, links and examples.

use std::fs;
use std::path::{Path, PathBuf};

use crate::common;
use crate::common::{Home, Run, play};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn pages() -> Vec<(PathBuf, String)> {
    let docs =
        fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs
        .chain([Path::new(ROOT).join("README.md")])
        .filter(|path| path.extension() == Some("md".as_ref()));
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// True if `printed` is `shown`, where `...` stands for any text.
fn matches(shown: &str, printed: &str) -> bool {
    let Some((head, tail)) = shown.split_once("...") else { return shown == printed };
    let Some(rest) = printed.strip_prefix(head) else { return false };
    (0..=rest.len()).any(|skipped| rest.get(skipped..).is_some_and(|rest| matches(tail, rest)))
}

#[test]
fn each_transcript_is_what_the_program_prints() {
    let mut commands = 0;
    for (path, page) in pages() {
        let home = Home::new();
        let blocks =
            page.split("```console").skip(1).map(|block| block.split("\n```").next().unwrap());
        for step in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
            let printed = home.shell(command).tail(usize::MAX).join("\n");
            assert!(matches(shown, &printed), "{}: {command}\n{printed}", path.display());
            commands += 1;
        }
    }
    assert!(commands >= 8);
}

#[test]
fn each_link_leads_to_a_file() {
    for (path, page) in pages() {
        let targets = page.split("](").skip(1).map(|link| link.split([')', '#']).next().unwrap());
        for target in targets.filter(|target| !target.starts_with("https://")) {
            assert!(path.parent().unwrap().join(target).exists(), "{}: {target}", path.display());
        }
    }
}

#[test]
fn each_option_is_in_the_manual() {
    let (help, manual) = (play("--help", "").out, include_str!("../docs/playing.md"));
    let options = help
        .lines()
        .filter_map(|line| line.split_whitespace().next())
        .filter(|word| word.starts_with("--"));
    assert_eq!(
        options.filter(|option| !manual.contains(&format!("`{option}"))).collect::<Vec<_>>(),
        [""; 0]
    );
}

/// Runs the example that `args` start with.
fn example(home: &Home, args: &str, input: &str) -> Run {
    let (name, args) = args.split_once(' ').unwrap_or((args, ""));
    Run::of(home.program(&common::example(name)).args(args.split_whitespace()), input.as_bytes())
}

#[test]
fn the_commentator_follows_a_game() {
    example(&Home::new(), "commentator", "").says("which leaves 0.\nHonours even.\n");
}

#[test]
fn the_own_view_gets_presets_saving_and_resume_in_forty_lines() {
    assert!(include_str!("../docs/examples/own_view.rs").lines().count() <= 40);
    let home = Home::new();
    example(&home, "own_view --preset rounds", "1\n1\n4\n2\n")
        .says("X........\n1:1 is taken by X\n");
    example(&home, "own_view --resume", "5\n3\n").says("XX.O.....\n").says("XXXOO....\nX wins\n");
    example(&home, "own_view --size 99", "").fails(2, "from 3 to 26");
}

#[test]
fn the_own_loop_plays_a_round() {
    let run = example(&Home::new(), "own_loop --x computer --no-save", "");
    assert_eq!(run.tail(usize::MAX).len(), 9);
}

#[test]
fn the_python_player_plays_a_round_in_thirty_lines() {
    assert!(include_str!("../docs/examples/player.py").lines().count() <= 30);
    let args = "--preset renju --think 20 --x computer:strong";
    let Some(run) = common::python_program("docs/examples/player.py", args) else { return };
    run.says("X won");
}
