//! Principal variation search: one node below the root, from top to bottom.

use arrayvec::ArrayVec;

use super::SearchHooks;
use super::histories::{MoveKey, NO_MOVE};
use super::move_picker::MovePicker;
use super::node::{MoveInfo, Node, NodeType, NonPv, Pv};
use super::tt::{Bound, Entry};
use super::worker::{Aborted, Worker};
use crate::game::{Evaluator, Move, Score};
use crate::platform::cpu::accelerated;

/// The most moves of a node that get a history malus.
const MAX_SEARCHED: usize = 24;

impl<G: SearchHooks, E: Evaluator<G>> Worker<'_, G, E> {
    /// The fail-soft score of the current position.
    pub fn negamax<NT: NodeType>(
        &mut self,
        alpha: Score,
        beta: Score,
        depth: i32,
        ply: usize,
        cut_node: bool,
    ) -> Result<Score, Aborted> {
        // Step 1. Quiescence search at the horizon.
        if depth <= 0 {
            return self.qsearch::<NT>(alpha, beta, ply, 0);
        }
        accelerated!(self.search_node::<NT>(alpha, beta, depth, ply, cut_node))
    }

    /// [`Worker::negamax`] above the horizon.
    #[inline(always)]
    fn search_node<NT: NodeType>(
        &mut self,
        mut alpha: Score,
        beta: Score,
        mut depth: i32,
        ply: usize,
        cut_node: bool,
    ) -> Result<Score, Aborted> {
        let (params, selective) = (self.params(), self.is_selective());
        let (excluded, continuations) = (self.stack[ply].excluded, self.stack[ply].continuations);

        // Step 2. Limits, and the end of the game.
        if let Some(score) = self.enter::<NT>(ply)? {
            return Ok(score);
        }

        // Step 3. Mate distance pruning, and the game's own proved bound.
        let proved = if selective { self.position().upper_bound() } else { Score::INFINITE };
        let upper_bound = proved.min(Score::mate_in(ply + 1));
        if upper_bound <= alpha {
            return Ok(upper_bound);
        }
        if Score::mated_in(ply) >= beta {
            return Ok(Score::mated_in(ply));
        }

        // Step 4. Static evaluation. It comes first, since the TT entry takes as long to arrive.
        let raw_eval = if self.position().in_check() { None } else { Some(self.evaluate(ply)) };

        // Step 5. Transposition table cut-off.
        let (tt_entry, tt_move) = self.probe(ply);
        let may_cut = !NT::PV && excluded.is_none();
        if let Some(entry) = tt_entry
            && may_cut
            && entry.depth >= depth
            && entry.cuts_off(beta)
            && !self.nears_move_limit()
        {
            if let Some(mv) = tt_move.filter(|_| entry.score >= beta) {
                self.reward_tt_move(mv, depth, ply);
            }
            return Ok(entry.score);
        }
        let tt_pv = NT::PV || tt_entry.is_some_and(|entry| entry.tt_pv);

        // Step 6. Correction history, and improving.
        let correction = raw_eval.map(|_| self.correction(ply));
        let static_eval = raw_eval.zip(correction).map(|(raw, correction)| self.corrected(raw, correction));
        let complexity = correction
            .map_or(0, |correction| correction.abs().min(params.complexity_max) - params.complexity_usual);
        self.stack[ply].static_eval = static_eval;
        let earlier = |plies| self.stack[ply.checked_sub(plies)?].static_eval;
        let improving = static_eval > earlier(2).or_else(|| earlier(4))
            || static_eval >= Some(beta + params.improving_margin);
        let tt_noisy = tt_move.is_some_and(|mv| self.position().is_noisy(mv));

        // Step 7. Hindsight: the last move is rated, and its reduction revised, by the evaluation after it.
        let loss = static_eval.zip(earlier(1)).map(|(now, before)| now - -before);
        if let (Some(loss), None) = (loss, excluded) {
            let reduction = self.stack[ply].reduction;
            self.rate_last_move(loss, ply);
            if reduction >= params.hindsight_reduction && loss < 0 {
                depth += 1;
            } else if reduction >= 1 && depth >= 2 && loss > params.hindsight_margin {
                depth -= 1;
            }
        }

        if let Some(static_eval) = static_eval.filter(|_| may_cut && selective && !beta.is_decisive()) {
            let eval = match tt_entry {
                Some(entry) if entry.cuts_off(static_eval) => Score::estimate(entry.score.get()),
                _ => static_eval,
            };
            let lead = eval - beta;

            // Step 8. Reverse futility pruning.
            let margin = params.rfp_margin * depth
                + params.rfp_growth * depth * depth / 4
                + params.rfp_complexity * complexity / 32
                - params.rfp_offset
                - params.rfp_improving * i32::from(improving)
                - params.rfp_worsening * i32::from(loss > Some(0));
            if depth <= params.rfp_depth && !tt_pv && lead >= margin.max(0) {
                return Ok(upper_bound.min(beta + (static_eval - beta).max(0).min(lead) / 2));
            }

            // Step 9. Null move pruning, never twice in a row.
            if depth >= params.nmp_depth
                && lead >= 0
                && static_eval >= beta - params.nmp_eval_base - params.nmp_eval_margin * depth
                && continuations[0] != NO_MOVE
                && let Some(next) = self.position().null_move()
            {
                let reduction = params.nmp_base
                    + depth / params.nmp_depth_divisor
                    + (lead / params.nmp_lead_divisor).min(params.nmp_lead_max);
                self.make_null_move(next, ply);
                let score = -self.negamax::<NonPv>(-beta, -alpha, depth - reduction, ply + 1, false)?;
                self.unmake_move();
                if score >= beta {
                    return Ok(upper_bound.min(if score.is_decisive() { beta } else { score }));
                }
            }

            // Step 10. ProbCut: a noisy move that beats beta by a margin in a much shallower search.
            let bar = beta + params.probcut_margin;
            if depth >= params.probcut_depth && tt_entry.is_none_or(|entry| entry.score >= bar) {
                let mut picker = MovePicker::new(tt_move.filter(|_| tt_noisy), None);
                picker.skip_quiets();
                while let Some(mv) = picker.next(self.position(), self.histories, continuations, params) {
                    if !self.position().is_legal(mv) || !self.position().see_ge(mv, bar - static_eval) {
                        continue;
                    }
                    let reduced = depth - params.probcut_reduction;
                    self.make_move(mv, ply);
                    let mut score = -self.qsearch::<NonPv>(-bar, -bar + 1, ply + 1, 0)?;
                    if score >= bar && reduced > 0 {
                        score = -self.negamax::<NonPv>(-bar, -bar + 1, reduced, ply + 1, !cut_node)?;
                    }
                    self.unmake_move();
                    if score >= bar {
                        let (move_code, bound, depth) = (mv.code(), Bound::Lower, reduced.max(0) + 1);
                        self.store(ply, Entry { move_code, score, bound, depth, tt_pv });
                        let margin = if score.is_decisive() { 0 } else { params.probcut_margin };
                        return Ok(upper_bound.min(score - margin));
                    }
                }
            }
        }

        // Step 11. Internal iterative reduction.
        if selective && tt_move.is_none() && depth >= params.iir_depth && (NT::PV || cut_node) {
            depth -= 1;
        }

        // Step 12. The move loop.
        let tt_fail_low = tt_entry.is_some_and(|entry| entry.score <= alpha && entry.bound.is_upper());
        let mut node =
            Node { depth, ply, cut_node, tt_pv, static_eval, complexity, improving, tt_noisy, tt_fail_low };
        let first_alpha = alpha;
        self.stack[ply + 1].killer = None;
        self.stack[ply + 2].cutoff_count = 0;
        let mut picker = MovePicker::new(tt_move, self.stack[ply].killer);
        let (mut best_score, mut best_move, mut move_count) = (-Score::INFINITE, None, 0);
        let mut searched = ArrayVec::<_, MAX_SEARCHED>::new();
        while let Some(mv) = picker.next(self.position(), self.histories, continuations, params) {
            if Some(mv) == excluded || !self.position().is_legal(mv) {
                continue;
            }
            move_count += 1;
            self.prefetch_child(mv);
            let key = MoveKey::of(self.position(), mv);
            let history = self.histories.score(key, continuations);
            let info = MoveInfo { mv, move_count, is_noisy: key.is_noisy(), history };

            // Step 13. Shallow pruning. Skipped until some move avoids mate, or we could report a false one.
            if selective
                && !best_score.is_loss()
                && let Some(futility_score) = self.prunes(&node, alpha, &info, &mut picker)
            {
                best_score = best_score.max(futility_score);
                continue;
            }

            // Step 14. Singular extension of the TT move, multi-cut, and negative extension.
            let mut extension = 0;
            if let Some(entry) = tt_entry
                && depth >= params.singular_depth
                && Some(mv) == tt_move
                && excluded.is_none()
                && ply < 2 * self.root_depth as usize
                && entry.bound.is_lower()
                && entry.depth >= depth - params.singular_tt_depth
                && !entry.score.is_decisive()
            {
                let bar = entry.score - depth * params.singular_margin / 16;
                self.stack[ply].excluded = Some(mv);
                let score = self.negamax::<NonPv>(bar - 1, bar, (depth - 1) / 2, ply, cut_node)?;
                self.stack[ply].excluded = None;
                let null_window = beta - alpha == 1;
                if score < bar {
                    let is_far = bar - score > params.singular_double_margin;
                    extension = 1 + i32::from(null_window && is_far && ply < self.root_depth as usize);
                } else if score >= beta && null_window && !score.is_decisive() {
                    return Ok(upper_bound.min(score));
                } else if entry.score >= beta || cut_node {
                    extension = -1;
                }
            }

            // Step 15. Late move reductions, and the search of the child.
            self.make_move(mv, ply);
            let is_late = selective && depth >= 2 && move_count >= 2 + i32::from(NT::PV);
            let reduction = if is_late { self.reduction::<NT>(&node, alpha, &info) } else { 0 };
            let new_depth = depth - 1 + extension;
            let score = self.pvs::<NT>([alpha, beta], new_depth, reduction, ply, cut_node, move_count)?;
            self.unmake_move();

            // Step 16. A new best move, or a beta cut-off.
            best_score = best_score.max(score);
            if score > alpha {
                (alpha, best_move) = (score, Some(mv));
                if NT::PV {
                    self.update_pv(ply, mv);
                }
                if score >= beta {
                    self.stack[ply].cutoff_count += 1;
                    break;
                }
                let depths = params.alpha_reduction_min_depth..=params.alpha_reduction_max_depth;
                if selective && depths.contains(&depth) && !score.is_decisive() {
                    depth -= 1;
                    node.depth = depth;
                }
            } else if !searched.is_full() {
                searched.push(key);
            }
        }

        // Step 17. Mate and stalemate, and the score to return.
        if move_count == 0 {
            best_score = if excluded.is_some() { alpha } else { self.position().score_without_moves(ply) };
        }
        let score = self.blend_fail_high(best_score, beta, depth).min(upper_bound);

        // Step 18. Update the histories. If every move failed low, the one that led here was good.
        match best_move {
            Some(mv) => self.reward_best_move(&node, mv, &searched),
            None if excluded.is_some() => {}
            None if NT::PV || cut_node => self.reward_last_move(depth, ply, params.history_fail_low),
            None => self.reward_last_move(depth, ply, params.history_all_node),
        }

        // Step 19. Store the result, and update the correction history.
        if excluded.is_none() {
            let bound = match best_move {
                _ if score >= beta => Bound::Lower,
                Some(_) if score > first_alpha => Bound::Exact,
                _ => Bound::Upper,
            };
            let move_code = best_move.map_or(0, Move::code);
            let entry = Entry { move_code, score, bound, depth, tt_pv };
            self.store(ply, entry);
            if let Some(static_eval) = static_eval
                && entry.cuts_off(static_eval)
                && !score.is_decisive()
                && !best_move.is_some_and(|mv| self.position().is_noisy(mv))
            {
                self.update_correction(ply, (score - static_eval) * depth * params.correction_bonus);
            }
        }
        Ok(score)
    }

    /// The score of the move just played from `ply`: a reduced null-window search first, and a full one only
    /// if it may be the best.
    #[inline(always)]
    pub fn pvs<NT: NodeType>(
        &mut self,
        [alpha, beta]: [Score; 2],
        mut depth: i32,
        reduction: i32,
        ply: usize,
        cut_node: bool,
        move_count: i32,
    ) -> Result<Score, Aborted> {
        if !NT::PV || move_count > 1 {
            let reduced = (depth - reduction).max(1).min(depth);
            self.stack[ply + 1].reduction = depth - reduced;
            let mut score =
                -self.negamax::<NonPv>(-alpha - 1, -alpha, reduced, ply + 1, reduced < depth || !cut_node)?;
            self.stack[ply + 1].reduction = 0;
            if score > alpha && reduced < depth {
                // The further a reduced move beats alpha, the more it is worth confirming.
                let (params, lead) = (self.params(), score - alpha);
                depth += i32::from(lead > params.lmr_deeper_margin && ply < self.root_depth as usize);
                depth -= i32::from(lead < params.lmr_shallower_margin && !NT::PV);
                if depth > reduced {
                    score = -self.negamax::<NonPv>(-alpha - 1, -alpha, depth, ply + 1, !cut_node)?;
                }
                let percent = if score > alpha { params.history_confirmed } else { -params.history_research };
                self.reward_last_move(depth, ply + 1, percent);
            }
            if !NT::PV || score <= alpha {
                return Ok(score);
            }
        }
        Ok(-self.negamax::<Pv>(-beta, -alpha, depth, ply + 1, false)?)
    }
}
