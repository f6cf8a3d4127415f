//! What the results of a node teach the move ordering.

use super::SearchHooks;
use super::histories::MoveKey;
use super::node::Node;
use super::worker::Worker;
use crate::game::Evaluator;

impl<G: SearchHooks, E: Evaluator<G>> Worker<'_, G, E> {
    pub fn history_bonus(&self, depth: i32) -> i32 {
        let params = self.params();
        (params.history_bonus * depth - params.history_bonus_offset).min(params.history_bonus_max)
    }

    /// Rewards `best_move`, which raised alpha, and gives a malus to the other moves that were `searched`.
    pub fn reward_best_move(&mut self, node: &Node, best_move: G::Move, searched: &[MoveKey]) {
        let (best, bonus) = (MoveKey::of(self.position(), best_move), self.history_bonus(node.depth));
        let (params, entry) = (self.params(), &mut self.stack[node.ply]);
        if !best.is_noisy() {
            entry.killer = Some(best_move);
        }
        self.histories.update(best, entry.continuations, bonus);
        let mut malus = bonus * params.history_malus / 100;
        // A noisy best move says nothing against the quiet ones.
        for &key in searched.iter().filter(|key| key.is_noisy() || !best.is_noisy()) {
            self.histories.update(key, entry.continuations, -malus);
            malus -= malus * params.history_malus_decay / 128;
        }
    }

    /// Rewards a quiet TT move whose entry cut off.
    pub fn reward_tt_move(&mut self, tt_move: G::Move, depth: i32, ply: usize) {
        let (key, bonus) = (MoveKey::of(self.position(), tt_move), self.history_bonus(depth));
        if !key.is_noisy() {
            self.histories.update(
                key,
                self.stack[ply].continuations,
                bonus * self.params().history_tt_cutoff / 100,
            );
        }
    }

    /// Gives the quiet move that led to the node at `ply` this percentage of the bonus for `depth`.
    pub fn reward_last_move(&mut self, depth: i32, ply: usize, percent: i32) {
        if let Some(key) = self.stack[ply].last_move.filter(|key| !key.is_noisy()) {
            let bonus = self.history_bonus(depth) * percent / 100;
            self.histories.update(key, self.stack[ply - 1].continuations, bonus);
        }
    }

    /// Rates the quiet move that led to the node at `ply` by its `loss` in static evaluation.
    pub fn rate_last_move(&mut self, loss: i32, ply: usize) {
        if let Some(key) = self.stack[ply].last_move.filter(|key| !key.is_noisy()) {
            let params = self.params();
            let (gain, limit) = (params.history_eval_tempo - loss, params.history_eval_max);
            self.histories.update_butterfly(key, (gain * params.history_eval_factor).clamp(-limit, limit));
        }
    }
}
