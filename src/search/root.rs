//! The root: iterative deepening, aspiration windows, MultiPV, and when to stop.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;

use super::SearchHooks;
use super::node::Pv;
use super::reductions::{PLY, base_reduction};
use super::request::Tables;
use super::worker::{Aborted, Worker};
use super::{Entry, IterationResult, Line, MAX_DEPTH, Report, Request};
use crate::game::{Evaluator, Move, Score};

/// Iterations beyond a mate's length in which a selective search may still find a shorter one.
const MATE_CONFIRMATION_PLIES: i32 = 4;
/// Iterations beyond a wanted mate's length after which `go mate` gives up.
const MATE_SEARCH_PLIES: u32 = 20;

#[derive(Clone)]
struct RootMove<M> {
    /// From the latest search that ranked the move among the best.
    line: Line<M>,
    /// The score in the current pass, if it raised alpha.
    fresh: Option<Score>,
    /// Whether `line` is that of a fail high: one move, and a lower bound.
    is_fail_high: bool,
    nodes: u64,
}

/// How settled the choice of move is.
#[derive(Default)]
struct Trend {
    /// Iterations in a row with the same best move.
    stability: i32,
    /// How much the score fell in the last iteration.
    fall: i32,
}

impl<G: SearchHooks, E: Evaluator<G>> Worker<'_, G, E> {
    /// Searches deeper and deeper, calling `on_iteration` each time, until a limit is reached.
    /// Only the main thread decides that; the other threads go on until they are called off.
    pub fn iterative_deepening(
        &mut self,
        request: &Request<G>,
        tables: Tables<G>,
        is_main: bool,
        on_iteration: &mut dyn FnMut(Report<G::Move>) -> IterationResult,
    ) -> Report<G::Move> {
        self.histories.age(self.params().history_age);
        let raw = self.evaluate(0);
        self.stack[0].static_eval = (!self.position().in_check()).then_some(raw);
        let unsearched = |&mv| RootMove {
            line: Line { moves: vec![mv], score: raw },
            fresh: None,
            is_fail_high: false,
            nodes: 0,
        };
        let mut moves: Vec<_> = request.moves.iter().map(unsearched).collect();
        moves.sort_by_key(|root| !self.position().is_noisy(root.line.moves[0]));
        let lines = request.lines.max(1).min(moves.len());
        let has_all_moves = self.is_selective() && moves.len() == self.position().count_moves();

        let (mut finished, mut trend) = (0, Trend::default());
        while !moves.is_empty() && finished < self.last_iteration() {
            (self.root_depth, self.tables) = (finished as i32 + 1, tables());
            let last_best = moves[0].clone();
            let (expected_move, expected_score) = (last_best.line.moves[0], last_best.line.score);
            // Lines of two depths do not compare, so several stand or fall together.
            let earlier = (lines > 1 && finished > 0).then(|| moves[..lines].to_vec());
            if (0..lines).try_for_each(|line| self.aspiration_search(&mut moves[line..])).is_err() {
                self.unwind();
                moves = earlier.unwrap_or(moves);
                moves[..lines].sort_by_key(|root| Reverse(root.line.score));
                if moves[0].is_fail_high && moves[0].line.moves[0] == expected_move {
                    moves[0] = last_best;
                } else if moves[0].is_fail_high {
                    self.extend_from_tt(&mut moves[0].line.moves, finished as usize);
                }
                break;
            }
            moves[..lines].sort_by_key(|root| Reverse(root.line.score));
            // A move that took effort to refute is the likeliest to become the best.
            moves[lines..].sort_by_key(|root| Reverse(root.nodes));
            finished += 1;
            let Line { moves: ref best, score } = moves[0].line;
            if has_all_moves {
                let key = self.tt_key(self.position());
                self.shared.tt.store(key, 0, Entry::of_root(best[0], score, finished));
            }
            if is_main {
                let IterationResult { nodes, score } = on_iteration(self.report(&moves[..lines], finished));
                self.shared.nodes.fetch_add(nodes, Relaxed);
                trend.stability =
                    if moves[0].line.moves[0] == expected_move { trend.stability + 1 } else { 0 };
                trend.fall = expected_score - moves[0].line.score;
                if self.should_stop(&moves, score, &trend) {
                    break;
                }
            }
        }
        self.report(&moves[..lines], finished)
    }

    /// Continues `line` by the moves in the TT, to at most `plies`.
    fn extend_from_tt(&self, line: &mut Vec<G::Move>, plies: usize) {
        let mut position = line.iter().fold(*self.position(), |position, &mv| position.after(mv));
        let mut seen = vec![self.position().key()];
        while line.len() < plies && !seen.contains(&position.key()) {
            seen.push(position.key());
            let entry = self.shared.tt.probe(self.tt_key(&position), 0);
            let mv = entry.and_then(|entry| G::Move::from_code(entry.move_code));
            let Some(mv) = mv.filter(|mv| position.legal_moves().contains(mv)) else { return };
            line.push(mv);
            position.play(mv);
        }
    }

    fn last_iteration(&self) -> u32 {
        let limits = self.shared.limits;
        let for_mate = limits.mate.map(|moves| moves.saturating_mul(2).saturating_add(MATE_SEARCH_PLIES));
        [limits.depth, for_mate].into_iter().flatten().fold(MAX_DEPTH, u32::min).max(1)
    }

    /// Brings the best of `moves` to the front, searching in a window round its last score that widens
    /// until the new one fits.
    fn aspiration_search(&mut self, moves: &mut [RootMove<G::Move>]) -> Result<(), Aborted> {
        let (guess, params) = (moves[0].line.score, self.params());
        let mut width = params.aspiration_window + guess.get().abs() / params.aspiration_score_divisor;
        let (mut alpha, mut beta) = (-Score::INFINITE, Score::INFINITE);
        if self.root_depth >= params.aspiration_depth && !guess.is_decisive() {
            (alpha, beta) = (guess - width, guess + width);
        }
        let mut depth = self.root_depth;
        loop {
            let result = self.search_root(moves, alpha, beta, depth);
            // Even in an aborted pass, a move that raised alpha is better than those before it.
            moves.sort_by_key(|root| Reverse(root.fresh));
            let score = result?;
            width += (width + 1) / 2;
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
                    depth = (depth - 1).max(self.root_depth - params.aspiration_max_reduction).max(1);
                }
            } else {
                return Ok(());
            }
        }
    }

    fn search_root(
        &mut self,
        moves: &mut [RootMove<G::Move>],
        mut alpha: Score,
        beta: Score,
        depth: i32,
    ) -> Result<Score, Aborted> {
        moves.iter_mut().for_each(|root| root.fresh = None);
        let mut best = -Score::INFINITE;
        for (root, count) in moves.iter_mut().zip(1..) {
            let (mv, nodes_before) = (root.line.moves[0], self.nodes);
            let is_noisy = self.position().is_noisy(mv);
            self.make_move(mv, 0);
            let is_late = count > 2 && self.is_selective() && !is_noisy && !self.position().in_check();
            let reduction =
                if is_late { (base_reduction(self.params(), depth, count) / PLY - 1).max(0) } else { 0 };
            let score = self.pvs::<Pv>([alpha, beta], depth - 1, reduction, 0, false, count)?;
            self.unmake_move();

            root.nodes += self.nodes - nodes_before;
            best = best.max(score);
            if score > alpha {
                (alpha, root.fresh, root.line.score) = (score, Some(score), score);
                root.is_fail_high = score >= beta;
                root.line.moves.truncate(1);
                root.line.moves.extend(self.pv[1].iter().rev());
                if score >= beta {
                    break;
                }
            }
        }
        Ok(best)
    }

    fn should_stop(&mut self, moves: &[RootMove<G::Move>], score: Score, trend: &Trend) -> bool {
        let (limits, control) = (self.shared.limits, self.shared.control);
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
        let (params, percent) = (self.params(), |value: i32| f64::from(value) / 100.0);
        let by_nodes = percent(params.time_nodes_base) - percent(params.time_nodes_factor) * share_of_best;
        let stability = trend.stability.min(params.time_stability_max);
        let by_stability = percent(params.time_stability_base - params.time_stability_factor * stability);
        let by_score = (1.0 + f64::from(trend.fall) / f64::from(params.time_fall_divisor))
            .max(percent(params.time_fall_min))
            .min(percent(params.time_fall_max));
        control.elapsed().as_secs_f64() >= soft.as_secs_f64() * by_nodes * by_stability * by_score
    }

    fn report(&mut self, moves: &[RootMove<G::Move>], depth: u32) -> Report<G::Move> {
        let nodes = self.total_nodes();
        Report {
            lines: moves.iter().map(|root| root.line.clone()).collect(),
            is_exact: false,
            is_lower_bound: moves.first().is_some_and(|root| root.is_fail_high),
            depth,
            seldepth: self.seldepth as u32,
            nodes,
            elapsed: self.shared.control.elapsed(),
            hashfull: self.shared.tt.hashfull(nodes),
        }
    }
}
