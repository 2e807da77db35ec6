//! Principal variation search.

use super::correction::Corrections;
use super::evaluator::Evaluator;
use super::limits::{Limits, MAX_PLIES};
use super::network::Hidden;
use super::ordering::{Frame, MoveStack};
use super::position::Position;
use super::pruning::{self, razoring, reverse_futility};
use super::score::{INFINITE, WON, shifted_by, win_at};
use super::shape::Threat;
use super::square::{Bitboard, Square};
use super::table::{CachedEval, Entry, Table};
use super::tactics::VCF_NODES;

/// No longer line is reported, as its end is barely searched.
const MAX_LINE: usize = 24;

/// One thread's search of one position. Only the table is shared.
pub(super) struct Tree<'a> {
    pub(super) limits: Limits<'a>,
    evaluator: Evaluator,
    moves: MoveStack,
    corrections: Corrections,
    table: &'a Table,
}

impl<'a> Tree<'a> {
    /// A search that stands at `evaluator`'s position.
    pub(super) fn new(evaluator: Evaluator, table: &'a Table, limits: Limits<'a>) -> Tree<'a> {
        Tree { limits, evaluator, moves: MoveStack::new(), corrections: Corrections::new(), table }
    }

    /// The play that follows `first` at the root, as far as it is forced or in the table.
    pub(super) fn line(&mut self, first: Square) -> Vec<Square> {
        let (mut line, mut next) = (Vec::new(), Some(first));
        while let Some(square) = next.filter(|&square| !self.position().is_forbidden(square)) {
            line.push(square);
            let wins = self.position().threat(self.position().turn, square) == Threat::Five;
            if wins || line.len() == MAX_LINE {
                break;
            }
            self.evaluator.position.play(square);
            next = self.position().urgent().and_then(Bitboard::first).map(Square::new);
            next = next.or_else(|| Some(self.probe()?.best));
        }
        while self.position().ply() > 0 {
            self.evaluator.position.undo();
        }
        line
    }

    /// The score of playing `square`. With a `reduction`, the move first has to beat `alpha` in a
    /// search that much shallower.
    pub(super) fn try_move(
        &mut self,
        square: Square,
        alpha: i32,
        beta: i32,
        depth: f32,
        reduction: Option<f32>,
    ) -> i32 {
        if self.position().threat(self.position().turn, square) == Threat::Five {
            return win_at(self.position().ply() + 1);
        }
        self.limits.nodes += 1;
        if let Some(score) =
            self.transposition_cutoff(square, alpha, depth - reduction.unwrap_or(0.0))
        {
            return score;
        }
        self.evaluator.position.play(square);
        let score = self.position().tactical_score().map(|score| -score).unwrap_or_else(|| {
            self.evaluator.update();
            if let Some(reduction) = reduction {
                let mut score = -self.search(-alpha - 1, -alpha, depth - reduction);
                if score > alpha && reduction > 0.0 && depth > 0.0 {
                    score = -self.search(-alpha - 1, -alpha, depth);
                }
                if score <= alpha || score >= beta {
                    return score;
                }
            }
            -self.search(-beta, -alpha, depth)
        });
        self.evaluator.position.undo();
        score
    }

    /// Enhanced transposition cutoff: a score of `alpha` or less for `square`, if the table shows
    /// that a search of `depth` would give one. Playing the move is most of a node's cost.
    fn transposition_cutoff(&self, square: Square, alpha: i32, depth: f32) -> Option<i32> {
        let (hash, ply) = (self.position().hash_after(square), self.position().ply() as i32 + 1);
        let score = match self.table.get(hash) {
            Some(entry) if entry.depth >= depth || entry.is_proof() => {
                entry.is_lower.then(|| shifted_by(entry.score, -ply))?
            }
            _ => {
                let eval = self.table.get_eval(hash)?;
                (depth <= 0.0 || reverse_futility(eval, -alpha, depth)).then_some(eval.score)?
            }
        };
        (-score <= alpha).then_some(-score)
    }

    /// The score of a position that tactics do not settle: exact between `alpha` and `beta`, an
    /// upper bound at or below `alpha`, a lower bound at or above `beta`.
    fn search(&mut self, alpha: i32, beta: i32, mut depth: f32) -> i32 {
        let ply = self.position().ply();
        if self.limits.is_reached() || ply == MAX_PLIES {
            return 0;
        }
        if let Some(block) = self.position().forced_block() {
            return self.try_move(block, alpha, beta, depth, None);
        }
        // Mate distance pruning: tactics would have found a faster win.
        if alpha >= win_at(ply + 5) {
            return alpha;
        }
        // Quiescence: the static evaluation stands unless continuous fours (VCF) win.
        if depth <= 0.0 {
            let estimate = self.evaluate().0.score;
            return (estimate < beta).then(|| self.vcf()).flatten().unwrap_or(estimate);
        }

        let is_null_window = beta - alpha == 1;
        let known = self.probe();
        if let Some(entry) = known
            && (entry.is_lower && entry.score >= beta || entry.is_upper && entry.score <= alpha)
            && (is_null_window && entry.depth >= depth || entry.is_proof())
        {
            return entry.score;
        }
        if let Some(entry) = known {
            self.table.prefetch(self.position().hash_after(entry.best));
        }
        let (eval, hidden) = self.evaluate();
        if is_null_window && reverse_futility(eval, beta, depth) {
            return eval.score;
        }
        if known.is_none() {
            if let Some(score) = self.vcf() {
                return score;
            }
            depth = pruning::internal_iterative_reduction(depth);
        }
        if is_null_window && razoring(eval, alpha, depth) {
            return eval.score;
        }

        let first = known.map(|entry| entry.best);
        let (score, best) = self.try_moves(first, eval, &hidden, alpha, beta, depth);
        if let Some(best) = best.filter(|_| !self.limits.stopped) {
            let (is_lower, is_upper) = (score > alpha, score < beta);
            if is_lower && score > eval.score || is_upper && score < eval.score {
                self.corrections.record(&self.evaluator.position, score - eval.score, depth);
            }
            // Upper bounds do not tell which move is best.
            let best = first.filter(|_| !is_lower && score > -WON).unwrap_or(best);
            let entry =
                Entry { best, score: shifted_by(score, ply as i32), depth, is_lower, is_upper };
            self.table.put(self.position().hash(), entry);
        }
        score
    }

    /// The best score and its move, trying `first` before the others are even rated.
    fn try_moves(
        &mut self,
        first: Option<Square>,
        eval: CachedEval,
        hidden: &Hidden,
        alpha: i32,
        beta: i32,
        depth: f32,
    ) -> (i32, Option<Square>) {
        let (is_threatened, is_null_window) = (eval.is_threatened, beta - alpha == 1);
        let depth_after = |tree: &Self, square| {
            let threat = tree.position().threat(tree.position().turn, square);
            depth - pruning::cost(threat, is_threatened)
        };
        let mut best = (-INFINITE, None);
        if let Some(square) = first {
            best = (self.try_move(square, alpha, beta, depth_after(self, square), None), first);
            if best.0 >= beta {
                self.moves.record(&self.evaluator.position, square, depth, true);
                return best;
            }
        }
        let (max_tried, max_gap) = pruning::late_move_limits(eval, alpha, depth);
        let mut frame = self.moves.open(&self.evaluator, hidden);
        let mut tried = usize::from(first.is_some());
        let mut next = self.take_move(&mut frame);
        while best.0 < beta
            && !self.limits.stopped
            && let Some((square, gap)) = next
        {
            // Nothing is skipped while all is lost, so that a loss is never just a guess.
            if best.0 > -WON && (tried > max_tried || gap > max_gap) {
                break;
            }
            next = self.take_move(&mut frame);
            if first == Some(square) || self.position().is_forbidden(square) {
                continue;
            }
            let reduction =
                (tried > 0).then(|| pruning::reduction(tried, gap, depth, is_null_window));
            let depth_left = depth_after(self, square);
            let score = self.try_move(square, alpha.max(best.0), beta, depth_left, reduction);
            if score > best.0 {
                best = (score, Some(square));
            }
            self.moves.record(&self.evaluator.position, square, depth, score >= beta);
            tried += 1;
        }
        self.moves.close(frame);
        // Black may be forbidden every defence, which loses, or every cell, which draws.
        if best.1.is_none() {
            best.0 = if is_threatened { -win_at(self.position().ply() + 4) } else { 0 };
        }
        best
    }

    /// The next move of `frame`. It is taken one ahead, so that its entry is fetched in time.
    fn take_move(&self, frame: &mut Frame) -> Option<(Square, f32)> {
        let (square, gap) = self.moves.take(frame)?;
        self.table.prefetch(self.position().hash_after(square));
        Some((square, gap))
    }

    /// The corrected static evaluation, which it also stores in the table.
    fn evaluate(&self) -> (CachedEval, Hidden) {
        let (score, hidden) = self.evaluator.evaluate();
        let score = score + self.corrections.get(self.position());
        let eval = CachedEval { score, is_threatened: self.is_threatened() };
        self.table.put_eval(self.position().hash(), eval);
        (eval, hidden)
    }

    /// What the table knows of this position, with wins counted from the root.
    fn probe(&self) -> Option<Entry> {
        let entry = self.table.get(self.position().hash())?;
        let score = shifted_by(entry.score, -(self.position().ply() as i32));
        // Another position can have the same hash, and a move that is not allowed here.
        let is_legal = self.position().free.contains(entry.best.index())
            && !self.position().is_forbidden(entry.best);
        is_legal.then_some(Entry { score, ..entry })
    }

    fn vcf(&mut self) -> Option<i32> {
        Some(self.evaluator.position.vcf(VCF_NODES, &mut self.limits.nodes)?.0)
    }

    fn position(&self) -> &Position {
        &self.evaluator.position
    }

    fn is_threatened(&self) -> bool {
        self.position().can_make(!self.position().turn, Threat::OpenFour)
    }
}
