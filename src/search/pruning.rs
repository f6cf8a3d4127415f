//! Selectivity: the nodes and moves that are skipped, searched less deeply, or searched deeper.

use super::memory::{NO_MOVE, Recent};
use super::negamax::{NodeKind, Scout, Task};
use super::picker::Picker;
use super::table::Entry;
use super::worker::{Aborted, Worker};
use crate::game::{Evaluator, Score, Tactics};

/// Reductions are summed in these fractions of a ply.
const PLY: i32 = 256;

/// 16 x log2(n), by linear interpolation between powers of two.
static LOG2: [i32; 64] = {
    let (mut table, mut n) = ([0; 64], 1_usize);
    while n < table.len() {
        table[n] = (16 * n.ilog2() as usize + ((16 * n) >> n.ilog2()) - 16) as i32;
        n += 1;
    }
    table
};

/// The reduction, in 1/[`PLY`], that lateness alone earns the `count`th move at `depth`.
#[inline(always)]
fn lateness(depth: i32, count: i32) -> i32 {
    PLY * 3 / 4 + LOG2[depth.clamp(0, 63) as usize] * LOG2[count.clamp(0, 63) as usize] * 7 / 32
}

/// The plies by which the `count`th move at the root is reduced.
pub fn root_reduction(depth: i32, count: i32) -> i32 {
    if count > 2 { (lateness(depth, count) / PLY - 1).max(0) } else { 0 }
}

/// What is known of a node before its moves are searched.
pub struct Node<M> {
    pub entry: Option<Entry>,
    pub table_move: Option<M>,
    /// The corrected evaluation; `None` when threatened.
    pub evaluation: Option<Score>,
    /// Whether the mover stands better than at its last turn.
    pub improving: bool,
    pub was_principal: bool,
}

/// What is known of a move before it is played.
pub struct Candidate<M> {
    mv: M,
    /// Its place among the node's legal moves, from 1.
    count: i32,
    is_noisy: bool,
    history: i32,
}

pub enum Singularity {
    /// Search the move this much deeper, or shallower if negative.
    Extend(i32),
    /// Another move fails high as well, so the node will.
    ManyCutOff(Score),
}

impl<G: Tactics, E: Evaluator<G>> Worker<'_, G, E> {
    #[inline(always)]
    pub fn appraise<N: NodeKind>(
        &mut self,
        task: &Task<G::Move>,
        raw_evaluation: Option<Score>,
        entry: Option<Entry>,
        table_move: Option<G::Move>,
    ) -> Node<G::Move> {
        let evaluation = raw_evaluation.map(
            #[inline(always)]
            |raw| self.corrected(raw),
        );
        self.frames[task.ply].evaluation = evaluation;
        let earlier = |plies| self.frames[task.ply.checked_sub(plies)?].evaluation;
        let improving = evaluation > earlier(2).or_else(|| earlier(4));
        let was_principal = N::PRINCIPAL || entry.is_some_and(|entry| entry.was_principal);
        Node { entry, table_move, evaluation, improving, was_principal }
    }

    #[inline(always)]
    pub fn describe(&self, mv: G::Move, count: i32, recent: Recent) -> Candidate<G::Move> {
        let position = self.position();
        let is_noisy = position.is_noisy(mv);
        let history = if is_noisy {
            self.memory.noisy_history(position, mv)
        } else {
            self.memory.quiet_history(position, recent).of(mv, position.history_slot(mv))
        };
        Candidate { mv, count, is_noisy, history }
    }

    /// A score for a scout node that is not worth a full search.
    #[inline(always)]
    pub fn prune_node(
        &mut self,
        task: &Task<G::Move>,
        node: &Node<G::Move>,
    ) -> Result<Option<Score>, Aborted> {
        let Task { alpha, beta, depth, ply, .. } = *task;
        let Some(evaluation) = node.evaluation.filter(|_| !beta.is_decisive()) else { return Ok(None) };
        let estimate = match node.entry {
            Some(entry) if entry.settles(evaluation) && !entry.score.is_decisive() => entry.score,
            _ => evaluation,
        };

        // Reverse futility: so far ahead that the remaining plies will not bring the score back.
        let lead = estimate - beta;
        let needed = G::MARGINS.reverse_futility * (2 * depth - i32::from(node.improving)) / 2;
        if depth <= 8 && !node.was_principal && lead >= needed {
            return Ok(Some(beta + lead / 2));
        }

        // Razoring: so far behind that only a noisy move can help.
        if depth <= 3 && alpha - estimate > G::MARGINS.futility * (2 + 2 * depth) {
            let score = self.leaf::<Scout>(alpha, beta, ply)?;
            if score <= alpha {
                return Ok(Some(score));
            }
        }

        // Null move: still ahead after giving the opponent two moves in a row.
        let follows_pass = self.frames[ply].recent[0] == NO_MOVE;
        if depth >= 3
            && lead >= 0
            && evaluation >= beta - 15 * depth
            && !follows_pass
            && let Some(passed) = self.position().passed()
        {
            let reduction = 4 + depth / 3 + (lead / (2 * G::MARGINS.futility)).min(3);
            self.pass(passed, ply);
            let score = -self.negamax::<Scout>(Task::scout(-alpha, depth - reduction, ply + 1, false))?;
            self.undo();
            if score >= beta {
                return Ok(Some(if score.is_decisive() { beta } else { score }));
            }
        }
        Ok(None)
    }

    /// Whether to skip a move; may also tell `picker` to skip the quiet moves after it.
    #[inline(always)]
    pub fn prunes_move(
        &self,
        task: &Task<G::Move>,
        node: &Node<G::Move>,
        candidate: &Candidate<G::Move>,
        picker: &mut Picker<G::Move>,
    ) -> bool {
        let Some(evaluation) = node.evaluation else { return false };
        let (position, depth, margins) = (self.position(), task.depth, G::MARGINS);

        // Late move pruning: with good ordering, the last quiet moves rarely matter.
        if candidate.count >= (4 + depth * depth) / if node.improving { 1 } else { 2 } {
            picker.skip_quiet();
        }
        if candidate.is_noisy || position.is_forcing(candidate.mv) {
            // Xiangqi's mates start with sacrifices, so a side that is hunting one may make any.
            return depth <= 8
                && !task.alpha.is_decisive()
                && !picker.is_at_good_noisy()
                && !position.gains_at_least(candidate.mv, -2 * margins.exchange * depth);
        }

        let expected_depth =
            (depth - lateness(depth, candidate.count) / PLY + candidate.history / 8_000).max(0);
        // Futility: a quiet move will not lift the score to alpha.
        if expected_depth <= 7 && evaluation + margins.futility * (expected_depth + 1) <= task.alpha {
            picker.skip_quiet();
            return true;
        }
        (depth <= 4 && candidate.history < -4_000 * depth)
            || (depth <= 10 && !position.gains_at_least(candidate.mv, -margins.exchange * expected_depth))
    }

    /// Tests whether the table move is much better than all others, by a shallow search without it.
    #[inline(always)]
    pub fn singularity(
        &mut self,
        task: &Task<G::Move>,
        node: &Node<G::Move>,
        mv: G::Move,
    ) -> Result<Singularity, Aborted> {
        let Task { beta, depth, ply, expects_cutoff, .. } = *task;
        let is_due = depth >= 6 && Some(mv) == node.table_move && task.excluded.is_none();
        let trusted =
            |entry: &Entry| entry.bound.is_lower() && entry.depth >= depth - 3 && !entry.score.is_decisive();
        let Some(entry) =
            node.entry.filter(|entry| is_due && ply < 2 * self.root_depth as usize && trusted(entry))
        else {
            return Ok(Singularity::Extend(0));
        };
        let bar = entry.score - depth * 3 / 2;
        let others = Task { excluded: Some(mv), ..Task::scout(bar, (depth - 1) / 2, ply, expects_cutoff) };
        let score = self.negamax::<Scout>(others)?;
        let is_scout = beta - task.alpha == 1;
        Ok(if score < bar {
            Singularity::Extend(1 + i32::from(is_scout && bar - score > 25 && ply < self.root_depth as usize))
        } else if score >= beta && is_scout && !score.is_decisive() {
            Singularity::ManyCutOff(score)
        } else {
            Singularity::Extend(-i32::from(entry.score >= beta || expects_cutoff))
        })
    }

    /// Late move reductions: the plies by which to shorten the first look at the move just played.
    #[inline(always)]
    pub fn reduction<N: NodeKind>(
        &self,
        task: &Task<G::Move>,
        node: &Node<G::Move>,
        candidate: &Candidate<G::Move>,
    ) -> i32 {
        if !self.is_selective() || task.depth < 2 || candidate.count < 2 + i32::from(N::PRINCIPAL) {
            return 0;
        }
        let share = |applies: bool, amount: i32| i32::from(applies) * amount;
        let reduction = lateness(task.depth, candidate.count)
            + share(task.expects_cutoff, PLY * 3 / 2)
            + share(!node.improving, PLY / 2)
            + share(self.frames[task.ply + 1].cutoffs > 3, PLY * 3 / 4)
            - share(node.was_principal, PLY)
            - share(candidate.is_noisy, PLY)
            - share(self.position().threatened(), PLY)
            - share(node.evaluation.is_none(), PLY / 2)
            - candidate.history * PLY / 10_000;
        (reduction / PLY).max(0)
    }
}
