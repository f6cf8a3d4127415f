//! The root: iterative deepening, aspiration windows, several lines, and when to stop.

use std::cmp::Reverse;

use super::depth::root_reduction;
use super::negamax::{Principal, Task};
use super::worker::{Aborted, Worker};
use super::{Bound, Entry, Line, MAX_DEPTH, Report, Request};
use crate::game::{Evaluator, Move, Score, Tactics};

/// Iterations beyond a mate's length in which a selective search may still find a shorter one.
const MATE_CONFIRMATION_PLIES: i32 = 4;
/// Iterations beyond a wanted mate's length after which `go mate` gives up.
const MATE_SEARCH_PLIES: u32 = 20;

struct RootMove<M> {
    /// From the latest search that ranked the move among the best.
    line: Line<M>,
    /// The score in the current pass, if it raised alpha.
    fresh: Option<Score>,
    nodes: u64,
}

/// How settled the choice of move is.
#[derive(Default)]
struct Trend {
    /// Iterations in a row with the same best move.
    stability: u32,
    /// How much the score fell in the last iteration.
    fall: i32,
}

impl<G: Tactics, E: Evaluator<G>> Worker<'_, G, E> {
    /// Searches deeper and deeper, calling `on_iteration` each time, until a limit is reached.
    /// Only the `leader` decides that; the other threads go on until they are called off.
    pub fn deepen(
        &mut self,
        request: &Request<G>,
        leader: bool,
        on_iteration: &mut dyn FnMut(&Report<G::Move>),
    ) -> Report<G::Move> {
        let raw = self.evaluation();
        self.frames[0].evaluation = (!self.position().threatened()).then_some(raw);
        let unsearched = |&mv| RootMove { line: Line { moves: vec![mv], score: raw }, fresh: None, nodes: 0 };
        let mut moves: Vec<_> = request.moves.iter().map(unsearched).collect();
        moves.sort_by_key(|root| !self.position().is_noisy(root.line.moves[0]));
        let lines = request.lines.max(1).min(moves.len());

        let (mut finished, mut trend) = (0, Trend::default());
        while !moves.is_empty() && finished < self.last_iteration() {
            self.root_depth = finished as i32 + 1;
            let Line { moves: ref expected, score: expected_score } = moves[0].line;
            let expected_move = expected[0];
            if (0..lines).try_for_each(|line| self.aspire(&mut moves[line..])).is_err() {
                self.unwind();
                break;
            }
            moves[..lines].sort_by_key(|root| Reverse(root.line.score));
            finished += 1;
            let Line { moves: ref best, score } = moves[0].line;
            // The root is never probed by the search, but hosts do probe it.
            if moves.len() == self.position().count_moves() {
                let (move_code, depth) = (best[0].code(), self.root_depth);
                self.store(0, Entry { move_code, score, bound: Bound::Exact, depth, was_principal: true });
            }
            if leader {
                on_iteration(&self.report(&moves[..lines], finished));
                trend.stability =
                    if moves[0].line.moves[0] == expected_move { trend.stability + 1 } else { 0 };
                trend.fall = expected_score - moves[0].line.score;
                if self.has_searched_enough(&moves, &trend) {
                    break;
                }
            }
        }
        self.report(&moves[..lines], finished)
    }

    fn last_iteration(&self) -> u32 {
        let limits = self.shared.limits;
        let for_mate = limits.mate.map(|moves| moves.saturating_mul(2).saturating_add(MATE_SEARCH_PLIES));
        [limits.depth, for_mate].into_iter().flatten().fold(MAX_DEPTH, u32::min).max(1)
    }

    /// Brings the best of `moves` to the front, searching in a window round its last score that widens
    /// until the new one fits.
    fn aspire(&mut self, moves: &mut [RootMove<G::Move>]) -> Result<(), Aborted> {
        let guess = moves[0].line.score;
        let mut width = G::MARGINS.aspiration + guess.get().abs() / 32;
        let (mut alpha, mut beta) = (-Score::INFINITE, Score::INFINITE);
        if self.root_depth >= 4 && !guess.is_decisive() {
            (alpha, beta) = (guess - width, guess + width);
        }
        let mut depth = self.root_depth;
        loop {
            let task = Task { alpha, beta, depth, ply: 0, expects_cutoff: false, excluded: None };
            let result = self.search_root(moves, task);
            // Even a pass that was cut off has proved its raisers of alpha better than the moves before.
            moves.sort_by_key(|root| Reverse(root.fresh));
            let score = result?;
            width += width / 2;
            if score <= alpha {
                alpha = if score.is_decisive() {
                    -Score::INFINITE
                } else {
                    (score - width).max(-Score::INFINITE)
                };
                depth = self.root_depth;
            } else if score >= beta {
                beta =
                    if score.is_decisive() { Score::INFINITE } else { (score + width).min(Score::INFINITE) };
                // A move that keeps failing high is good enough to confirm more cheaply.
                if self.is_selective() && !score.is_decisive() {
                    depth = (depth - 1).max(self.root_depth - 3).max(1);
                }
            } else {
                return Ok(());
            }
        }
    }

    fn search_root(
        &mut self,
        moves: &mut [RootMove<G::Move>],
        mut task: Task<G::Move>,
    ) -> Result<Score, Aborted> {
        moves.iter_mut().for_each(|root| root.fresh = None);
        let mut best = -Score::INFINITE;
        for (root, count) in moves.iter_mut().zip(1..) {
            let (mv, nodes_before) = (root.line.moves[0], self.nodes);
            let is_noisy = self.position().is_noisy(mv);
            self.play(mv, 0);
            let is_reducible = self.is_selective() && !is_noisy && !self.position().threatened();
            let reduction = if is_reducible { root_reduction(task.depth, count) } else { 0 };
            let score = self.search_child::<Principal>(&task, task.depth - 1, reduction, count == 1)?;
            self.undo();

            root.nodes += self.nodes - nodes_before;
            best = best.max(score);
            if score > task.alpha {
                (task.alpha, root.fresh, root.line.score) = (score, Some(score), score);
                root.line.moves.truncate(1);
                root.line.moves.extend(self.variations[1].iter().rev());
                if score >= task.beta {
                    break;
                }
            }
        }
        Ok(best)
    }

    fn has_searched_enough(&mut self, moves: &[RootMove<G::Move>], trend: &Trend) -> bool {
        let (limits, control, score) = (self.shared.limits, self.shared.control, moves[0].line.score);
        let found_mate = |wanted| score.mate_moves().is_some_and(|moves| moves > 0 && moves as u32 <= wanted);
        if limits.mate.is_some_and(found_mate)
            || limits.soft_nodes.is_some_and(|limit| self.total_nodes() >= limit)
        {
            return true;
        }
        let Some(budget) = limits.time else { return false };
        let is_proved = |plies| self.root_depth >= plies as i32 + MATE_CONFIRMATION_PLIES;
        if limits.mate.is_none() && score.mate_plies().is_some_and(is_proved) {
            return true;
        }
        let Some(soft) = budget.soft.filter(|_| !control.is_pondering()) else { return false };
        if moves.len() == 1 {
            return self.root_depth >= 4;
        }
        // Think longer when other moves take effort to refute, the choice wavers or the score is falling.
        let share_of_best = moves[0].nodes as f64 / self.nodes.max(1) as f64;
        let effort = 1.9 - 1.35 * share_of_best;
        let doubt = 1.3 - 0.06 * f64::from(trend.stability.min(7));
        let worry = (1.0 + f64::from(trend.fall) / 150.0).clamp(0.9, 1.5);
        control.elapsed().as_secs_f64() >= soft.as_secs_f64() * effort * doubt * worry
    }

    fn report(&mut self, moves: &[RootMove<G::Move>], depth: u32) -> Report<G::Move> {
        Report {
            lines: moves.iter().map(|root| root.line.clone()).collect(),
            is_exact: false,
            depth,
            seldepth: self.seldepth as u32,
            nodes: self.total_nodes(),
            elapsed: self.shared.control.elapsed(),
            hashfull: self.shared.table.permille_full(),
        }
    }
}
