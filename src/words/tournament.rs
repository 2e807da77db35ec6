//! The words for an opening's steps, for proposals and for the clock.

use std::time::{Duration, Instant};

use super::Names;
use crate::engine::Chance;
use crate::model::{Action, Ask, Choice, Event, Mark, Opening, Pending, Proposal};

/// Below this, a clock shows tenths and warns.
pub const SHORT_OF_TIME: Duration = Duration::from_secs(20);

/// What a player with no name is called where the stones are Black and White.
pub(crate) fn nameless(mark: Mark) -> &'static str {
    if mark == Mark::O { "Player 1" } else { "Player 2" }
}

impl<'a> Names<'a> {
    /// Whoever plays `mark`, by a name that a swap of colours does not change.
    pub fn who(self, mark: Mark) -> &'a str {
        let name = self.player(mark);
        if name == self.side(mark) && self.has_colours() { nameless(mark) } else { name }
    }

    /// Who acts at this step of the opening and what is asked, such as `Ada: choose a colour`.
    pub fn prompt(self) -> Option<String> {
        let Pending { mark, ask } = self.game.is_in_opening().then(|| self.game.turn())?;
        let number = self.game.moves().len() + 1;
        let stone = format!("stone {number} ({})", if number % 2 == 1 { "black" } else { "white" });
        let task = match ask {
            Ask::Place { within: None } => format!("place {stone} anywhere"),
            Ask::Place { within: Some(1) } => format!("place {stone} on the centre"),
            Ask::Place { within: Some(n) } => format!("place {stone} in the central {n}×{n}"),
            Ask::Choose { options } => {
                let options: Vec<_> = options.iter().map(|&option| choice(option)).collect();
                let fifths = self.game.fifths().map(|n| format!(" (Black offers {})", fifths(n)));
                options.join(", or ") + &fifths.unwrap_or_default()
            }
            Ask::Declare { most } => {
                format!("declare how many fifth moves Black must offer, 1 to {most}")
            }
            Ask::Offer { count } => {
                let done = self.game.offered().len();
                format!("offer fifth move {} of {}; White will keep one", done + 1, done + count)
            }
            Ask::Pick => "pick the offer that stays as Black's fifth move".to_owned(),
            Ask::Answer(_) => return None,
        };
        Some(format!("{}: {task}", self.who(mark)))
    }

    /// Such as `Ada is Black and Bo is White`.
    pub fn colours(self) -> String {
        let black = self.game.board().black();
        format!("{} is Black and {} is White", self.who(black), self.who(!black))
    }

    /// The round's opening rule and time control, such as `Swap2, 10+5`, if it has either.
    pub fn terms(self) -> Option<String> {
        let rule = Some(self.game.setup().opening()).filter(|&rule| rule != Opening::None);
        let clock = self.game.time_control().map(|control| control.to_string());
        let terms: Vec<String> = rule.map(opening).into_iter().chain(clock).collect();
        (!terms.is_empty()).then(|| terms.join(", "))
    }

    /// What there is to choose from at this step of the opening, each with a label.
    pub fn options(self) -> Vec<(String, Action)> {
        match self.game.waiting_for().map(|_| self.game.turn().ask) {
            Some(Ask::Choose { options }) => {
                options.iter().map(|&it| (choice(it).to_owned(), Action::Choose(it))).collect()
            }
            Some(Ask::Declare { most }) => {
                (1..=most).map(|count| (fifths(count), Action::Declare(count))).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The open proposal, such as `Ada offers a draw`.
    pub fn proposal(self) -> Option<String> {
        self.game.proposal().map(|(mark, what)| {
            let verb = if what == Proposal::Takeback { "asks for" } else { "offers" };
            format!("{} {verb} a {what}", self.who(mark))
        })
    }

    /// An action as something to do, such as `take Black` or `offer h8`.
    pub fn action(self, action: Action) -> String {
        match action {
            Action::Place(cell) => format!("play {}", self.cell(cell)),
            Action::Choose(option) => choice(option).to_owned(),
            Action::Declare(count) => format!("declare {}", fifths(count)),
            Action::Offer(cell) => format!("offer {}", self.cell(cell)),
            Action::Accept => "accept".to_owned(),
            Action::Decline => "decline".to_owned(),
        }
    }

    /// Such as `Ada takes Black`.
    pub fn deed(self, mark: Mark, action: Action) -> String {
        format!("{} {}", self.who(mark), self.action(action).replacen(' ', "s ", 1))
    }

    /// What happened, if `event` is about an opening's decision or a proposal.
    pub fn decision_news(self, event: &Event) -> Option<String> {
        Some(match *event {
            Event::Decided { mark, action, .. } => match action {
                Action::Choose(Choice::Black | Choice::White) => {
                    format!("{}: {}", self.deed(mark, action), self.colours())
                }
                _ => self.deed(mark, action),
            },
            Event::DecisionUndone { mark, .. } => {
                format!("Took back {}'s decision: {}", self.who(mark), self.colours())
            }
            Event::Proposed { .. } => self.proposal()?,
            Event::Declined { mark, what } => {
                format!("{} declines the {what}", self.who(mark))
            }
            _ => return None,
        })
    }

    /// Why a hint names its action in the opening, given what it leaves to Black.
    pub fn plan_reason(self, black: Option<Chance>) -> String {
        let Some(black) = black else { return "looks as good as any at this step".to_owned() };
        let aim = match self.game.turn().ask {
            Ask::Place { .. } | Ask::Declare { .. } => "keeps the colours closest to equal",
            Ask::Offer { .. } => "looks the best fifth move left",
            Ask::Pick => "looks the weakest offer",
            Ask::Choose { .. } | Ask::Answer(_) => "looks best",
        };
        format!("{aim}, with {black} for Black (estimated)")
    }

    /// The time that `mark` has left now, such as `4:57`, or `0:09.4` when it is short.
    pub fn clock(self, mark: Mark) -> Option<String> {
        let left = self.game.time_left(mark)?;
        let (minutes, seconds) = (left.as_secs() / 60, left.as_secs() % 60);
        Some(match minutes {
            _ if left < SHORT_OF_TIME => format!("0:{seconds:02}.{}", left.subsec_millis() / 100),
            0..60 => format!("{minutes}:{seconds:02}"),
            _ => format!("{}:{:02}:{seconds:02}", minutes / 60, minutes % 60),
        })
    }

    /// When [`Names::clock`] next reads otherwise, if a clock is running.
    pub fn next_tick(self) -> Option<Instant> {
        let left = self.game.time_left(self.game.running()?).filter(|left| !left.is_zero())?;
        let unit = if left < SHORT_OF_TIME { 100 } else { 1000 };
        Some(Instant::now() + Duration::from_millis((left.subsec_millis() % unit + 1).into()))
    }
}

/// An option as something to do, such as `take Black`.
pub fn choice(option: Choice) -> &'static str {
    match option {
        Choice::Black => "take Black",
        Choice::White => "take White",
        Choice::AddTwo => "add two stones before the other chooses",
        Choice::OfferTen => "offer ten fifth moves as Black",
    }
}

/// The name of an opening rule, such as `Soosyrv-8`.
pub fn opening(opening: Opening) -> String {
    let name = opening.to_string();
    name[..1].to_uppercase() + &name[1..]
}

fn fifths(count: usize) -> String {
    super::count(count, "fifth move")
}
