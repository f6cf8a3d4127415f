//! Quiescence search: noisy moves only, until the position is quiet enough to evaluate.

use super::SearchHooks;
use super::Selectivity;
use super::move_picker::MovePicker;
use super::node::NodeType;
use super::tt::{Bound, Entry};
use super::worker::{Aborted, Worker};
use crate::game::{Evaluator, Move, Score};
use crate::platform::cpu::accelerated;

impl<G: SearchHooks, E: Evaluator<G>> Worker<'_, G, E> {
    /// The fail-soft score of a node `qply` plies beyond the horizon.
    pub fn qsearch<NT: NodeType>(
        &mut self,
        alpha: Score,
        beta: Score,
        ply: usize,
        qply: i32,
    ) -> Result<Score, Aborted> {
        accelerated!(self.qsearch_node::<NT>(alpha, beta, ply, qply))
    }

    #[inline(always)]
    fn qsearch_node<NT: NodeType>(
        &mut self,
        mut alpha: Score,
        beta: Score,
        ply: usize,
        qply: i32,
    ) -> Result<Score, Aborted> {
        let params = self.params();
        let plies_left = match self.selectivity {
            Selectivity::Full => params.qsearch_plies - qply,
            Selectivity::Exact { quiescence_plies } => quiescence_plies - qply,
        };

        // Step 1. Limits, and the end of the game.
        if let Some(score) = self.enter::<NT>(ply)? {
            return Ok(score);
        }

        // Step 2. Static evaluation, unless in check. The selective search evades even when the plies are spent.
        let (in_check, selective) = (self.position().in_check(), self.is_selective());
        let raw_eval = (!in_check || (plies_left <= 0 && !selective)).then(|| self.evaluate(ply));

        // Step 3. Transposition table cut-off.
        let (entry, tt_move) = self.probe(ply);
        if let Some(entry) = entry.filter(|entry| !NT::PV && entry.cuts_off(beta)) {
            return Ok(entry.score);
        }

        // Step 4. Stand pat.
        let mut best_score = raw_eval.unwrap_or(-Score::INFINITE);
        if let Some(raw) = raw_eval {
            if selective {
                best_score = self.corrected(raw, self.correction(ply)).min(self.position().upper_bound());
            }
            if let Some(entry) =
                entry.filter(|entry| entry.cuts_off(best_score) && !entry.score.is_decisive())
            {
                best_score = entry.score;
            }
            if best_score >= beta || plies_left <= 0 {
                return Ok(self.blend_fail_high(best_score, beta, 1));
            }
            alpha = alpha.max(best_score);
        }
        let stand_pat = best_score;

        // Step 5. The noisy moves, or the evasions.
        let mut picker =
            MovePicker::new(tt_move.filter(|&mv| in_check || self.position().is_noisy(mv)), None);
        if !in_check {
            picker.skip_quiets();
        }
        let (mut move_count, mut move_code) = (0, 0);
        while let Some(mv) =
            picker.next(self.position(), self.histories, self.stack[ply].continuations, params)
        {
            let position = self.position();
            if !position.is_legal(mv) {
                continue;
            }
            if selective && !best_score.is_loss() {
                if picker.is_at_bad_noisy() || (move_count >= params.qsearch_moves && !NT::PV) {
                    break;
                }
                let needed = alpha - stand_pat - params.qsearch_futility_margin;
                let may_be_futile = !in_check && needed > 0 && !position.is_recapture(mv);
                if may_be_futile && !position.see_ge(mv, needed) && !position.gives_check(mv) {
                    continue;
                }
            }
            move_count += 1;
            self.prefetch_child(mv);
            self.make_move(mv, ply);
            let score = -self.qsearch::<NT>(-beta, -alpha, ply + 1, qply + 1)?;
            self.unmake_move();

            best_score = best_score.max(score);
            if score > alpha {
                (alpha, move_code) = (score, mv.code());
                if NT::PV {
                    self.update_pv(ply, mv);
                }
                if score >= beta {
                    break;
                }
            }
            // One evasion that does not lose is enough to go on with.
            if selective && !best_score.is_loss() {
                picker.skip_quiets();
            }
        }
        if in_check && move_count == 0 {
            return Ok(self.position().score_without_moves(ply));
        }
        let score = self.blend_fail_high(best_score, beta, 1);
        let bound = if score >= beta { Bound::Lower } else { Bound::Upper };
        let tt_pv = entry.is_some_and(|entry| entry.tt_pv);
        self.store(ply, Entry { move_code, score, bound, depth: 0, tt_pv });
        Ok(score)
    }
}
