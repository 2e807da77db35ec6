//! The longer answers to commands.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::engine::{Accuracy, Analysis, Verdict};
use crate::model::{
    Action, ByMark, Cell, FinishedRound, Mark, Outcome, Player, Proposal, RowColumn, Rules, Score,
    Threat,
};
use crate::progress::Progress;
use crate::study::{GameLink, StudyState};
use crate::words::{self, Names};

/// An answer that goes to whoever asked, and to no one else. It takes no number of its own, and
/// is never recorded.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reply {
    /// The best few moves of a position.
    #[non_exhaustive]
    Analysis {
        /// What was found.
        #[serde(flatten)]
        analysis: Analysis,
        /// The moves, from the start of the round, that lead to the position.
        moves: Vec<Cell>,
        /// The cells that are forbidden there to the side to move.
        forbidden: Vec<Cell>,
        /// The result that stands on that board. Only a live analysis takes such a position.
        outcome: Option<Outcome>,
        /// The cells that have won there.
        line: Vec<Cell>,
        /// False if a better answer may follow.
        done: bool,
    },
    /// The hint at a step of an opening that takes no cell.
    #[non_exhaustive]
    Advice {
        /// What to do.
        action: Action,
        /// The same in words, with the reason.
        message: String,
    },
    /// The sender's analysis and review have stopped.
    AnalysisStopped,
    /// The verdict on one move.
    Review(Reviewed),
    /// Where either side would win, or force an answer.
    Threats {
        /// Both sides' threats.
        threats: Vec<ThreatAt>,
    },
    /// The saved games.
    Games {
        /// The latest first.
        games: Vec<SavedGame>,
    },
    /// The games of a file that holds several, to choose from.
    Contents {
        /// The first thousand.
        games: Vec<GameLink>,
    },
    /// A study as SGF.
    Sgf {
        /// The text.
        text: String,
    },
    /// The person's ratings, records and puzzles.
    Progress(Progress),
    /// The links for a guest and for watchers.
    Invitation(Invitation),
    /// What the sender is to the game, and may do.
    Status(StatusReport),
    /// A client has the seat that it asked for.
    Seated {
        /// The seat.
        mark: Mark,
    },
    /// A client gets no seat, or no connection.
    Refused {
        /// Why not.
        message: String,
    },
    /// A command that asked for `ack` was accepted.
    Done,
}

/// One move of a review.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Reviewed {
    /// The round's number.
    pub round: u64,
    /// What the move did.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// The same in words.
    pub message: String,
    /// The number of the move that decided the round, of those judged so far.
    pub turning_point: Option<usize>,
    /// How well each side played in them.
    #[serde(default)]
    pub accuracy: ByMark<Accuracy>,
}

impl Reviewed {
    /// `verdict`, which is one of `all` that are known of that round.
    pub(crate) fn new(
        round: u64,
        verdict: &Verdict,
        all: &[Verdict],
        names: Names<'_>,
    ) -> Reviewed {
        let turning_point = Verdict::turning_point(all).map(|verdict| verdict.number);
        let (message, accuracy) =
            (names.verdict(verdict), ByMark::from_fn(|it| Accuracy::of(it, all)));
        Reviewed { round, verdict: verdict.clone(), message, turning_point, accuracy }
    }
}

/// A cell on which one side would make a threat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ThreatAt {
    /// The side.
    pub mark: Mark,
    /// The cell.
    #[serde(flatten, with = "RowColumn")]
    pub cell: Cell,
    /// What its mark would make there.
    pub threat: Threat,
}

/// A line in the list of saved games.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SavedGame {
    /// What to give the commands that resume, replay and delete it.
    pub id: String,
    /// When it was last played, in seconds since 1970.
    pub played: u64,
    /// The rules of the last round in which anything was played.
    #[serde(flatten)]
    pub rules: Rules,
    /// The score.
    pub score: Score,
    /// How many moves its last round has.
    pub moves: usize,
    /// True if that round has begun, and has no result.
    pub unfinished: bool,
    /// Who played the last round in which anything was played.
    pub players: ByMark<Player>,
    /// What they were called.
    pub names: ByMark<Option<String>>,
    /// Its rounds that counted, in order.
    pub rounds: Vec<FinishedRound>,
    /// For a study, which has no rounds, its title.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub study: Option<String>,
}

impl SavedGame {
    /// Who played, such as `Ada vs casual`, or which study it is.
    pub fn title(&self) -> String {
        let players = || Mark::ALL.map(|mark| self.who(mark)).join(" vs ");
        self.study.as_ref().map_or_else(players, |title| format!("Study: {title}"))
    }

    /// Everyone who has played `mark`, such as `Bo` or `casual, best`.
    pub fn who(&self, mark: Mark) -> String {
        let rounds = self.rounds.iter().map(|round| (&round.players, &round.names));
        let mut all: Vec<String> = Vec::new();
        for (players, names) in rounds.chain([(&self.players, &self.names)]) {
            let name = words::level(&players[mark]).or(names[mark].clone());
            let name = name.unwrap_or_else(|| {
                if self.rules.is_large() { words::nameless(mark).into() } else { mark.to_string() }
            });
            if !all.contains(&name) {
                all.push(name);
            }
        }
        all.join(", ")
    }
}

/// What a view is to the game, and may do, for one that has no `Context` to ask.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct StatusReport {
    /// `host`, `guest`, `watcher`, `replay`, `puzzle` or `study`.
    pub role: String,
    /// The marks that this view plays.
    pub plays: Vec<Mark>,
    /// True while events are due that need no command.
    pub busy: bool,
    /// True while the latest moves should be saved, and are not.
    pub unsaved: bool,
    /// The JSON names of the commands that would go ahead now.
    pub allows: Vec<String>,
    /// What this view could propose now.
    #[serde(default)]
    pub proposals: Vec<Proposal>,
    /// The seat that it could free, if a guest has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seat_to_free: Option<Mark>,
    /// Whether the round is rated, or what it did to the rating, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<String>,
    /// This view's study, if it is open or is a replay's.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub study: Option<Arc<StudyState>>,
}

/// The links by which others reach a game in a browser. Each holds a key, so neither is
/// logged or recorded.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Invitation {
    /// The link that takes a remote seat.
    pub guest: String,
    /// The link that only follows the game.
    pub watch: String,
}

impl Invitation {
    /// True if only this machine can open the links.
    pub fn is_local(&self) -> bool {
        ["http://127.", "http://[::1]"].iter().any(|own| self.guest.starts_with(own))
    }
}
