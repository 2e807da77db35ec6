//! The words that the plain view takes besides cells.

use crate::model::{Choice, Proposal};
use crate::options::Difficulty;
use crate::protocol::{Command, Query, Role};
use crate::study::StudyAction;
use crate::text::Line;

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

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Word {
    Stats,
    Help,
    Board,
    /// With the label that was typed.
    Row(String),
    Column(String),
    Last,
    Moves,
    Clock,
    FreeSeat,
    Command(Command),
}

impl Word {
    /// A study's words count only in a study.
    pub(super) fn of(line: &Line, role: Role) -> Option<Word> {
        let is_for_study =
            |word: &Word| matches!(word, Word::Command(Command::Study(_) | Command::Comment(_)));
        Word::read(line).filter(|word| role == Role::Study || !is_for_study(word))
    }

    pub(super) fn read(line: &Line) -> Option<Word> {
        let (typed, line) = (line.as_ref().ok()?, line.as_ref().ok()?.to_ascii_lowercase());
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
        Some(Word::Command(match (word, rest.trim()) {
            ("p" | "stats", "") => return Some(Word::Stats),
            ("help" | "?", "") => return Some(Word::Help),
            ("board", "") => return Some(Word::Board),
            ("row", label) => return Some(Word::Row(label.to_owned())),
            ("column" | "col", label) => return Some(Word::Column(label.to_owned())),
            ("last", "") => return Some(Word::Last),
            ("moves", "") => return Some(Word::Moves),
            ("clock" | "time", "") => return Some(Word::Clock),
            ("free", "") => return Some(Word::FreeSeat),
            ("e" | "q" | "quit" | "exit", "") => Command::Quit,
            ("undo", "") => Command::Undo,
            ("redo", "") => Command::Redo,
            ("hint", "") => Command::Hint,
            ("threats", "") => Command::Threats,
            ("review", "") => Command::Review,
            ("resign", "") => Command::Resign,
            ("new", "") => Command::NewRound,
            ("comment", _) => Command::Comment(typed[word.len()..].trim().to_owned()),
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
            ("declare" | "analyze" | "analyse" | "practice" | "practise" | "add", number) => {
                let Ok(number) = number.parse::<usize>() else { return Some(Word::Help) };
                match word {
                    "declare" => Command::Declare(number),
                    "add" => {
                        Command::Study(StudyAction::AddLine { rank: number.saturating_sub(1) })
                    }
                    "practice" | "practise" => Command::Practice(number),
                    _ => Command::Analyze(Query::default().with_lines(number)),
                }
            }
            _ => return None,
        }))
    }
}
