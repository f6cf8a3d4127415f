//! What is known of a node and of a move before they are searched, on which pruning and depth are decided.

use super::memory::Recent;
use super::negamax::{NodeKind, Task};
use super::table::Entry;
use super::worker::Worker;
use crate::game::{Evaluator, Score, Tactics};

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
    pub mv: M,
    /// Its place among the node's legal moves, from 1.
    pub count: i32,
    pub is_noisy: bool,
    pub history: i32,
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
}
