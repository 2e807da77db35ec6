//! What threats decide: results that need no search, the moves worth trying, wins by fours.

use super::position::Position;
use super::score::win_at;
use super::shape::{Role, Shape, Threat};
use super::square::{Bitboard, Square};
use crate::model::Mark;

/// The most fours that one leaf tries.
pub(crate) const VCF_NODES: u32 = 24;

impl Position {
    /// The score, if the threats on the board settle it.
    pub(crate) fn tactical_score(&self) -> Option<i32> {
        let (mover, ply) = (self.turn, self.ply());
        let has = |threat| self.can_make(mover, threat);
        if has(Threat::Five) {
            return Some(win_at(ply + 1));
        }
        // The open four that one of Black's threes would make may be forbidden.
        let has_two_threats = || {
            (has(Threat::FourThree) || has(Threat::DoubleThree)) && self.role(mover) != Role::Black
        };
        let cannot_block = || {
            has(Threat::Foul) && self.forced_block().is_some_and(|square| self.is_forbidden(square))
        };
        match self.count(!mover, Threat::Five) {
            0 if has(Threat::OpenFour) => Some(win_at(ply + 3)),
            0 if has_two_threats() && !self.has_four(!mover) => Some(win_at(ply + 5)),
            1 if cannot_block() => Some(-win_at(ply + 2)),
            0 | 1 => (self.free_count == 0).then_some(0),
            _ => Some(-win_at(ply + 2)),
        }
    }

    /// The cell on which the other side wins unless it is taken now.
    pub(crate) fn forced_block(&self) -> Option<Square> {
        let first = || self.making(!self.turn, Threat::Five).first().map(Square::new);
        self.can_make(!self.turn, Threat::Five).then(first)?
    }

    /// The moves that win at once, or have to be made, or leave the other side no answer.
    pub(super) fn urgent(&self) -> Option<Bitboard> {
        let mover = self.turn;
        let kinds = [(mover, Threat::Five), (!mover, Threat::Five), (mover, Threat::OpenFour)];
        let (mark, threat) =
            kinds.into_iter().find(|&(mark, threat)| self.can_make(mark, threat))?;
        Some(self.making(mark, threat))
    }

    /// The moves worth trying, some of which may be forbidden.
    pub(crate) fn candidates(&self) -> Bitboard {
        let (mover, other) = (self.turn, !self.turn);
        if let Some(urgent) = self.urgent() {
            urgent
        } else if self.can_make(other, Threat::OpenFour) {
            self.defences()
                | self.making(mover, Threat::Four)
                | self.making(mover, Threat::FourThree)
        } else {
            self.taken.surroundings() & self.free
        }
    }

    /// The cells that may stop every open four of the other side, or failing that, one of them.
    fn defences(&self) -> Bitboard {
        let other = !self.turn;
        let threats = self.making(other, Threat::OpenFour);
        let stop_all = |cells, square| cells & self.completions(other, square);
        let defences = threats.squares().fold(self.free, stop_all);
        if defences.is_empty() { threats } else { defences }
    }

    /// Victory by continuous fours: the score and the first move, if the side to move has one.
    /// It tries at most `max_fours`, and adds the moves that it plays to `nodes`.
    pub(crate) fn vcf(&mut self, max_fours: u32, nodes: &mut u64) -> Option<(i32, Square)> {
        let mut fours_left = max_fours;
        let win = self.try_fours(None, &mut fours_left);
        *nodes += 2 * u64::from(max_fours - fours_left);
        win
    }

    /// A four has to build on the one before it, `last`. Trying them all in every order would
    /// cost more than the few wins that it adds, which the main search finds anyway.
    fn try_fours(&mut self, last: Option<Square>, fours_left: &mut u32) -> Option<(i32, Square)> {
        let mover = self.turn;
        if !self.has_four(mover) {
            return None;
        }
        if let Some(block) = self.forced_block() {
            return (self.threat(mover, block) >= Threat::Four)
                .then(|| self.try_four(block, fours_left))?;
        }
        if self.can_make(mover, Threat::FourThree) {
            for square in self.making(mover, Threat::FourThree).squares() {
                if let Some(win) = self.try_four(square, fours_left) {
                    return Some(win);
                }
            }
        }
        // A four that leads nowhere still wins if its block is a foul.
        let may_trap = self.can_make(!mover, Threat::Foul);
        self.making(mover, Threat::Four).squares().find_map(|square| {
            let lines =
                self.shapes(mover, square).into_iter().filter(|&shape| shape >= Shape::OPEN_TWO);
            let builds = last.is_none_or(|last| last.sees(square, self.classifier.span()));
            (builds && (may_trap || lines.count() > 1))
                .then(|| self.try_four(square, fours_left))?
        })
    }

    fn try_four(&mut self, four: Square, fours_left: &mut u32) -> Option<(i32, Square)> {
        *fours_left = fours_left.checked_sub(1)?;
        self.play(four);
        let score = self.tactical_score().map(|score| -score).or_else(|| {
            self.play(self.forced_block()?);
            let score =
                self.tactical_score().or_else(|| Some(self.try_fours(Some(four), fours_left)?.0));
            self.undo();
            score
        });
        self.undo();
        score.filter(|&score| score > 0).map(|score| (score, four))
    }

    fn has_four(&self, mark: Mark) -> bool {
        let fours = [Threat::Four, Threat::FourThree, Threat::OpenFour];
        fours.into_iter().any(|threat| self.can_make(mark, threat))
    }
}
