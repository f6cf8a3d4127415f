//! Shallow pruning: the moves that are not searched.

use super::SearchHooks;
use super::move_picker::MovePicker;
use super::node::{MoveInfo, Node};
use super::reductions::{PLY, base_reduction};
use super::worker::Worker;
use crate::game::{Evaluator, Score};

impl<G: SearchHooks, E: Evaluator<G>> Worker<'_, G, E> {
    /// If a move is to be skipped, the most that it is thought to score. May also tell `picker` to skip the quiet
    /// moves after it.
    #[inline(always)]
    pub fn prunes(
        &self,
        node: &Node,
        alpha: Score,
        info: &MoveInfo<G::Move>,
        picker: &mut MovePicker<G::Move>,
    ) -> Option<Score> {
        let static_eval = node.static_eval?;
        let (position, depth, params) = (self.position(), node.depth, self.params());
        let reduction = base_reduction(params, depth, info.move_count) / PLY;

        // Late move pruning.
        let (base, factor) = if node.improving {
            (params.lmp_improving_base, params.lmp_improving_factor)
        } else {
            (params.lmp_base, params.lmp_factor)
        };
        if info.move_count >= base + depth * depth * factor / 16 + info.history / params.lmp_history_divisor {
            picker.skip_quiet_non_checks();
        }

        let gives_check = position.gives_check(info.mv);
        if info.is_noisy || gives_check {
            // SEE misses threats and checks, so a move that has done well may lose more by it.
            let credit = info.history / params.see_history_divisor;

            // Futility pruning of noisy moves.
            let lmr_depth = (depth - reduction).max(0);
            let needed = alpha
                - static_eval
                - params.noisy_futility_base
                - params.futility_margin * lmr_depth
                - credit / 2;
            if !gives_check
                && lmr_depth <= params.noisy_futility_depth
                && needed > 0
                && !position.see_ge(info.mv, needed)
            {
                return Some(-Score::INFINITE);
            }
            // SEE pruning. Mates start with sacrifices, so checks get more room, and all once a mate is in sight.
            let margin = if gives_check { params.see_check_margin } else { params.see_noisy_margin };
            let loses = depth <= params.see_noisy_depth
                && !alpha.is_decisive()
                && !picker.is_at_good_noisy()
                && !position.see_ge(info.mv, -(margin * depth + credit).max(0));
            return loses.then_some(-Score::INFINITE);
        }

        // Futility pruning.
        let lmr_depth = (depth - reduction + info.history / params.pruning_history_divisor).max(0);
        let futility_score = static_eval + params.futility_base + params.futility_margin * lmr_depth;
        if lmr_depth <= params.futility_depth && futility_score <= alpha {
            picker.skip_quiet_non_checks();
            return Some(Score::estimate(futility_score.get()));
        }

        // History pruning, and SEE pruning of quiet moves.
        let is_poor = (depth <= params.history_pruning_depth
            && info.history < -params.history_pruning_margin * depth)
            || (depth <= params.see_quiet_depth
                && !position.see_ge(info.mv, -params.see_quiet_base - params.see_quiet_margin * lmr_depth));
        is_poor.then_some(-Score::INFINITE)
    }
}
