//! Late move reductions.

use super::node::{MoveInfo, Node, NodeType};
use super::worker::Worker;
use super::{SearchHooks, SearchParams};
use crate::game::{Evaluator, Score};

/// Reductions are summed in these fractions of a ply.
pub const PLY: i32 = 256;

/// 16 x log2(n), by linear interpolation between powers of two.
static LOG2: [i32; 64] = {
    let (mut table, mut n) = ([0; 64], 1_usize);
    while n < table.len() {
        table[n] = (16 * n.ilog2() as usize + ((16 * n) >> n.ilog2()) - 16) as i32;
        n += 1;
    }
    table
};

/// The reduction, in 1/[`PLY`], that depends on the depth and the move count alone.
pub fn base_reduction(params: &SearchParams, depth: i32, move_count: i32) -> i32 {
    let log2 = |n: i32| LOG2[n.clamp(0, 63) as usize];
    params.lmr_base + log2(depth) * log2(move_count) * params.lmr_log_factor / (16 * 16)
}

impl<G: SearchHooks, E: Evaluator<G>> Worker<'_, G, E> {
    /// The plies by which to reduce the move just played.
    #[inline(always)]
    pub fn reduction<NT: NodeType>(&mut self, node: &Node, alpha: Score, info: &MoveInfo<G::Move>) -> i32 {
        let params = self.params();
        let when = |applies: bool, amount: i32| i32::from(applies) * amount;
        let deficit = node.static_eval.map_or(0, |static_eval| alpha - static_eval);
        let deficit = deficit.max(-params.lmr_surplus_max).min(params.lmr_deficit_max);
        // The child needs its evaluation anyway, and will find it in the cache.
        let is_calm = !info.is_noisy && !self.position().in_check();
        let shortfall =
            if is_calm && params.lmr_shortfall != 0 { alpha - -self.evaluate(node.ply + 1) } else { 0 };
        let shortfall = shortfall.max(-params.lmr_shortfall_max).min(params.lmr_shortfall_max);
        let reduction = base_reduction(params, node.depth, info.move_count)
            + when(node.cut_node, params.lmr_cut_node)
            + when(!node.improving, params.lmr_not_improving)
            + when(self.stack[node.ply + 1].cutoff_count > params.lmr_cutoff_count, params.lmr_cutoffs)
            + when(node.tt_noisy && !info.is_noisy, params.lmr_tt_noisy)
            + when(node.tt_fail_low, params.lmr_tt_fail_low)
            + when(!info.is_noisy, deficit * params.lmr_deficit / 16)
            + shortfall * params.lmr_shortfall / 16
            - (info.move_count - params.lmr_usual_moves) * params.lmr_move_count
            - node.complexity * params.lmr_complexity / 16
            - when(NT::PV, params.lmr_pv)
            - when(node.tt_pv, params.lmr_tt_pv)
            - when(info.is_noisy, params.lmr_noisy)
            - when(self.position().in_check(), params.lmr_check)
            - when(node.static_eval.is_none(), params.lmr_evasion)
            - info.history * PLY / params.lmr_history_divisor;
        (reduction / PLY).max(0)
    }
}
