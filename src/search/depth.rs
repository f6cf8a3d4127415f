//! The moves that are searched less deeply, and those that are searched deeper.

use super::negamax::{NodeKind, Scout, Task};
use super::node::{Candidate, Node};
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

/// Roughly the depth to which a quiet move would be searched.
#[inline(always)]
pub fn expected_depth<M>(depth: i32, candidate: &Candidate<M>) -> i32 {
    (depth - lateness(depth, candidate.count) / PLY + candidate.history / 8_000).max(0)
}

/// The plies by which the `count`th move at the root is reduced.
pub fn root_reduction(depth: i32, count: i32) -> i32 {
    if count > 2 { (lateness(depth, count) / PLY - 1).max(0) } else { 0 }
}

pub enum Singularity {
    /// Search the move this much deeper, or shallower if negative.
    Extend(i32),
    /// Another move fails high as well, so the node will.
    ManyCutOff(Score),
}

impl<G: Tactics, E: Evaluator<G>> Worker<'_, G, E> {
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
