//! A whole game as JSON fields, and back.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::model::{
    Action, ByMark, Cell, Clock, Event, Game, Help, Mark, Opening, Outcome, Player, Proposal,
    Question, Score, Setup, Start, Termination,
};

/// The latest version of the format. It rises only for a change that an older reader could not
/// ignore, and a game is written in the lowest that holds it.
pub(super) const VERSION: u64 = 3;

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Snapshot {
    version: u64,
    board: Vec<Vec<i8>>,
    turn: i8,
    score: Score,
    #[serde(flatten)]
    setup: Setup,
    round: u64,
    opener: Mark,
    moves: Vec<Cell>,
    /// The last of these is the next redo.
    undone: Vec<Cell>,
    outcome: Option<Outcome>,
    line: Vec<Cell>,
    guests: ByMark<bool>,
    ended: bool,
    #[serde(flatten)]
    start: Start,
    #[serde(skip_serializing_if = "Option::is_none")]
    by: Option<Termination>,
    practice: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    next_opener: Option<Mark>,
    help: Option<Vec<Help>>,
    /// Who played a finished round, if the players have changed since.
    #[serde(skip_serializing_if = "Option::is_none")]
    played_by: Option<Players>,
    /// The opening's choices, number and offers in order, and those that redo would take again.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    decisions: Vec<Action>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    decisions_ahead: Vec<Action>,
    /// The clock after each step.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    clocks: Vec<ByMark<u64>>,
    /// It is written with the turn.
    #[serde(default, skip_serializing)]
    clock: Clock,
    #[serde(skip_serializing_if = "Option::is_none")]
    proposal: Option<OpenProposal>,
    /// Only the host can answer them, so nobody reads them back.
    #[serde(skip_deserializing, skip_serializing_if = "Vec::is_empty")]
    questions: Vec<OpenQuestion>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct OpenProposal {
    mark: Mark,
    what: Proposal,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Players {
    players: ByMark<Player>,
    name: Option<String>,
    names: ByMark<Option<String>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct OpenQuestion {
    question: Question,
    prompt: String,
}

impl Snapshot {
    pub(super) fn of(game: &Game) -> Snapshot {
        let (board, setup) = (game.board(), game.setup());
        let ask = |&question: &Question| OpenQuestion { question, prompt: question.prompt(setup) };
        let [played_by, playing] = [game.played_by(), setup].map(|setup| {
            let Setup { players, name, names, .. } = setup.clone();
            Players { players, name, names }
        });
        let mut start = Start::of(&game.line().start());
        start.black = Some(board.black());
        let is_new_kind = setup.opening() != Opening::None
            || setup.time_control().is_some()
            || matches!(game.termination(), Some(Termination::Time | Termination::Agreement))
            || matches!(game.proposal(), Some((_, Proposal::Draw)));
        let (decisions, ahead) = game.decisions.split_at(game.decided);
        Snapshot {
            version: if is_new_kind { VERSION } else { 2 },
            board: board.cells().to_vec(),
            turn: board.turn(),
            score: game.score(),
            setup: setup.clone(),
            round: game.round(),
            opener: game.opener(),
            moves: game.moves().to_vec(),
            undone: game.line().ahead().iter().rev().copied().collect(),
            outcome: game.outcome(),
            line: game.outcome().map(|_| game.line().winning_cells()).unwrap_or_default(),
            guests: game.guests,
            ended: game.has_ended(),
            start,
            by: game.termination(),
            practice: Some(game.is_practice()),
            next_opener: game.practice,
            help: Some(game.help().to_vec()),
            played_by: (played_by != playing).then_some(played_by),
            decisions: decisions.to_vec(),
            decisions_ahead: ahead.to_vec(),
            clocks: game.clocks.clone(),
            clock: game.clock,
            proposal: game.proposal().map(|(mark, what)| OpenProposal { mark, what }),
            questions: game.questions().iter().map(ask).collect(),
        }
    }

    /// `None` if the writer says what help a round had. Release 1.1, which has `practice`, gave
    /// analyses and threats with no trace of them. Release 1.0 had neither.
    pub(super) fn assumed_help(&self) -> Option<&'static [Help]> {
        self.help.is_none().then_some(if self.practice.is_some() { &[Help::Unknown] } else { &[] })
    }

    /// Plays the round again, so that no snapshot can hold a game that could not have happened.
    pub(super) fn into_game(self) -> Result<Game, String> {
        let checked = |setup: Setup| setup.checked().map_err(|error| error.0);
        let setup = checked(self.setup)?;
        let mut game = Game::new(match self.played_by {
            Some(Players { players, name, names }) => {
                checked(Setup { players, name, names, ..setup.clone() })?
            }
            None => setup.clone(),
        });
        let Snapshot { round, opener, start, score, guests, ended, clock, clocks, .. } = self;
        // After a swap, the first stone has the other mark.
        let mark = start.black.filter(|_| !self.decisions.is_empty()).unwrap_or(opener);
        let practice = self.practice == Some(true);
        let started = Event::RoundStarted { round, rules: game.rules(), mark, practice, start };
        game.follow(&started).map_err(|error| error.to_string())?;
        for &cell in self.moves.iter().chain(self.undone.iter().rev()) {
            game.line.play(cell).map_err(|error| format!("the move {cell} is illegal: {error}"))?;
        }
        game.line.seek(self.moves.len());
        game.opener = opener;
        game.decided = self.decisions.len();
        game.decisions = [self.decisions, self.decisions_ahead].concat();
        if !game.has_sound_opening() {
            return Err("the snapshot's decisions do not fit its opening rule".into());
        }
        let result = self.outcome.map(|end| game.result_event(end, self.by.unwrap_or_default()));
        if result.is_some_and(|result| game.follow(&result).is_err())
            || game.board().cells() != self.board
            || game.board().turn() != self.turn
        {
            return Err("the snapshot's board does not match its moves".into());
        }
        if let Some(OpenProposal { mark, what }) = self.proposal {
            game.follow(&Event::Proposed { mark, what }).map_err(|error| error.to_string())?;
        }
        game.setup = Arc::new(setup);
        game.practice = practice.then_some(self.next_opener.unwrap_or(mark));
        game.help = self.help.unwrap_or_default();
        Ok(Game { score, guests, ended, clock, clocks, ..game })
    }
}
