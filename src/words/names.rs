//! What a game's cells, sides, players and rules are called.

use crate::model::{Cell, Game, Mark, Notation, Player, Rule, Rules};

/// How one view names things. The default is [`Style::PLAIN`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    notation: Option<Notation>,
    /// From this board size up, [`Notation::Any`] has letters for its columns.
    letters_from: Option<usize>,
    has_colours: bool,
}

/// A game, and the names that one [`Style`] gives to what is in it.
#[derive(Clone, Copy, Debug)]
pub struct Names<'a> {
    /// The game that is spoken of.
    pub game: &'a Game,
    style: Style,
}

impl Style {
    /// For lines of text and JSON, where the board shows each side's token.
    pub const PLAIN: Style = Style { notation: None, letters_from: None, has_colours: false };
    /// For the full screen, where a large board has stones and lettered columns.
    pub const SCREEN: Style = Style { notation: None, letters_from: Some(9), has_colours: true };
    /// For remarks on another program's file, whose stones are Black and White in any view.
    pub(crate) const FILE: Style = Style { has_colours: true, ..Style::PLAIN };
    /// For the page, where every board has lettered columns.
    pub const PAGE: Style = Style { letters_from: Some(0), ..Style::SCREEN };

    /// This style with `notation`, if one is given, in place of the game's own.
    #[must_use]
    pub fn with_notation(self, notation: Option<Notation>) -> Style {
        Style { notation, ..self }
    }

    /// This style for a board that shows tokens, however large it is.
    #[must_use]
    pub fn without_colours(self) -> Style {
        Style { has_colours: false, ..self }
    }

    /// The names of what is in `game`.
    pub fn names(self, game: &Game) -> Names<'_> {
        Names { game, style: self }
    }
}

impl<'a> Names<'a> {
    /// How cells are typed and labelled.
    pub fn notation(self) -> Notation {
        self.style.notation.unwrap_or(self.game.setup().notation())
    }

    /// True if a cell's name starts with its column's letter.
    pub fn is_lettered(self) -> bool {
        let is_large =
            self.style.letters_from.is_some_and(|it| self.game.rules().board_size() >= it);
        self.notation() == Notation::Gomoku || self.notation() == Notation::Any && is_large
    }

    /// What stands above column `j`, which is counted from 0.
    pub fn column(self, j: i32) -> String {
        if self.is_lettered() { Notation::Gomoku } else { Notation::Any }.column_label(j)
    }

    /// What stands beside row `i`, which is counted from 0 at the top.
    pub fn row(self, i: i32) -> String {
        self.notation().row_label(i, self.game.rules())
    }

    /// A cell in a sentence, such as `h8`, `2:3` or `square 6`.
    pub fn cell(self, cell: Cell) -> String {
        let name = self.cells(&[cell]);
        if self.notation() == Notation::Number { format!("square {name}") } else { name }
    }

    /// A list of cells, as it can be typed.
    pub fn cells(self, cells: &[Cell]) -> String {
        let rules = self.game.rules();
        let name = |&cell: &Cell| match rules.index(cell) {
            Some(_) if self.is_lettered() => self.column(cell.j()) + &self.row(cell.i()),
            _ => self.notation().name(cell, rules),
        };
        cells.iter().map(name).collect::<Vec<_>>().join(" ")
    }

    /// True if the sides are Black and White. Tokens that someone chose stay.
    pub fn has_colours(self) -> bool {
        let is_plain = |mark| ["O", "X"].contains(&self.game.setup().token(mark));
        self.style.has_colours
            && self.game.rules().is_large()
            && Mark::ALL.into_iter().all(is_plain)
    }

    /// A side: its colour, or else its token.
    pub fn side(self, mark: Mark) -> &'a str {
        match self.has_colours() {
            true if mark == self.game.board().black() => "Black",
            true => "White",
            false => self.game.setup().token(mark),
        }
    }

    /// Whoever plays `mark` now, or else the side. Two computers have one name, so they go by
    /// their sides.
    pub fn player(self, mark: Mark) -> &'a str {
        self.name_or_side(mark, |mark| self.game.setup().player_name(mark))
    }

    /// The same for whoever played `mark` at the round's result.
    pub fn played(self, mark: Mark) -> &'a str {
        self.name_or_side(mark, |mark| self.game.played_by().player_name(mark))
    }

    fn name_or_side(self, mark: Mark, name: impl Fn(Mark) -> Option<&'a str>) -> &'a str {
        name(mark).filter(|_| name(mark) != name(!mark)).unwrap_or(self.side(mark))
    }

    /// Such as `Round 2, best of 3`, or `Practice`.
    pub fn round(self) -> String {
        let (round, setup) = (self.game.round(), self.game.setup());
        match (setup.best_of, setup.rounds) {
            _ if self.game.is_practice() => "Practice".to_owned(),
            (Some(most), _) => format!("Round {round}, best of {most}"),
            (None, Some(rounds)) => format!("Round {round} of {rounds}"),
            (None, None) => format!("Round {round}"),
        }
    }
}

/// `casual` or `level 5`, for the computer.
pub fn level(player: &Player) -> Option<String> {
    match player {
        Player::Computer(level) => Some(level.to_string()),
        Player::Numbered(level) => Some(format!("level {}", level.get())),
        Player::Human | Player::Engine(_) | Player::Remote => None,
    }
}

/// A player's name with the computer's level, such as `Computer (level 5)`.
pub fn titled(name: &str, player: &Player) -> String {
    level(player).map_or(name.to_owned(), |level| format!("{name} ({level})"))
}

/// What wins, such as `5 in a row`.
pub fn goal(rules: Rules) -> String {
    match rules.rule() {
        Rule::Renju => "renju".to_owned(),
        Rule::Standard => format!("exactly {} in a row", rules.win_length()),
        Rule::Freestyle => format!("{} in a row", rules.win_length()),
    }
}

/// The size and what wins, such as `15×15, renju`.
pub fn board(rules: Rules) -> String {
    format!("{0}×{0}, {1}", rules.board_size(), goal(rules))
}

/// A time in `seconds` since 1970, as a local date and time.
#[cfg(feature = "io")]
pub fn date(seconds: u64) -> String {
    let time = std::time::UNIX_EPOCH.checked_add(std::time::Duration::from_secs(seconds));
    let time = time.and_then(|time| jiff::ZonedDateTime::try_from(time).ok());
    time.map(|time| time.strftime("%Y-%m-%d %H:%M").to_string()).unwrap_or_default()
}
