//! The words that the plain view takes besides cells.

use crate::model::{Choice, Proposal};
use crate::options::Difficulty;
use crate::protocol::{Command, Query, Role};
use crate::study::StudyAction;
use crate::words::EXIT;

pub(super) const HELP: &str = "\
Type a cell to place your mark, or one of these:
  undo, redo      take a move back, or make it again
  hint            suggest a move
  analyze [N]     the best three moves, or N, with their lines
  threats         where either side can win or force an answer
  review          judge each move of the round
  practice N      play on after move N, in a round that does not count
  resign, new     give the round up; start a new round
  draw, takeback  propose that; after a round, rematch
  accept, decline answer a proposal
  black, white    in an opening, take that colour; or two, ten, declare N
  clock           say the time that each side has left
  easy, hard      play the computer on 3x3 or on 5x5
  board           print the grid
  row N, column N say what is on that line
  last, moves     say the last move, or all of them
  free            empty the guest's seat
  comment TEXT    in a study, set the comment; also pass, promote, delete, restore, branch, add N
  p, stats        show the score
  e, q            exit";

/// The words that a number follows.
pub(super) const NUMBERED: &[&str] =
    &["declare", "analyze", "analyse", "practice", "practise", "add"];

/// The first word of `line`, and the rest.
pub(super) fn split(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()))
}

/// The command that `typed` names. A study's words count only in a study.
pub(super) fn command(typed: &str, role: Role) -> Option<Command> {
    let command = match split(&typed.to_ascii_lowercase()) {
        (word, "") if EXIT.contains(&word) => Command::Quit,
        ("undo", "") => Command::Undo,
        ("redo", "") => Command::Redo,
        ("hint", "") => Command::Hint,
        ("threats", "") => Command::Threats,
        ("review", "") => Command::Review,
        ("resign", "") => Command::Resign,
        ("new", "") => Command::NewRound,
        ("comment", _) => Command::Comment(split(typed).1.to_owned()),
        ("pass", "") => Command::Study(StudyAction::Pass),
        ("promote", "") => Command::Study(StudyAction::Promote),
        ("delete", "") => Command::Study(StudyAction::Delete),
        ("restore", "") => Command::Study(StudyAction::Restore),
        ("branch", "") => Command::Study(StudyAction::Branch { by: 1 }),
        ("draw", "") => Command::Propose(Proposal::Draw),
        ("takeback", "") => Command::Propose(Proposal::Takeback),
        ("rematch", "") => Command::Propose(Proposal::Rematch),
        ("accept", "") => Command::Accept,
        ("decline", "") => Command::Decline,
        ("black", "") => Command::Choose(Choice::Black),
        ("white", "") => Command::Choose(Choice::White),
        ("two" | "add_two", "") | ("add", "two") => Command::Choose(Choice::AddTwo),
        ("ten" | "offer_ten", "") | ("offer", "ten") => Command::Choose(Choice::OfferTen),
        ("easy", "") => Command::Difficulty(Difficulty::Easy),
        ("hard", "") => Command::Difficulty(Difficulty::Hard),
        ("analyze" | "analyse", "") => Command::Analyze(Query::default()),
        ("analyze" | "analyse", n) => {
            Command::Analyze(Query::default().with_lines(n.parse().ok()?))
        }
        ("declare", n) => Command::Declare(n.parse().ok()?),
        ("practice" | "practise", n) => Command::Practice(n.parse().ok()?),
        ("add", n) => Command::Study(StudyAction::AddLine {
            rank: n.parse::<usize>().ok()?.saturating_sub(1),
        }),
        _ => return None,
    };
    let is_for_study = matches!(command, Command::Study(_) | Command::Comment(_));
    (role == Role::Study || !is_for_study).then_some(command)
}
