//! How much of the tree each method visits.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::walk::Walk;
use super::{Algorithm, GameTree};
use crate::engine::Engine;
use crate::eval::EvalConfig;
use crate::game::{Evaluator, Game, History, Score};
use crate::platform::OutOfMemory;
use crate::search::{Limits, Request, Searcher};
use crate::variants::Playable;

/// A method is not run at a depth that would take it beyond a few seconds.
const MAX_MINIMAX_LEAVES: f64 = 4e8;
const MAX_ALPHABETA_NODES: u64 = 6_000_000;

/// The leaves of a search to one depth; `None` where there are too many to count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DepthStats {
    /// In plies.
    pub depth: u32,
    /// Minimax's leaves.
    pub minimax: Option<u64>,
    /// Alpha-beta's, with the moves in the generator's order.
    pub alphabeta: Option<u64>,
    /// The positions that the engine evaluates, in all its iterations and in quiescence.
    pub engine: u64,
    /// Alpha-beta's leaves at all smaller depths: what iterative deepening adds.
    shallower: u64,
}

impl DepthStats {
    /// Alpha-beta's effective branching factor b, for which b^depth is its leaves.
    pub fn branching_factor(&self) -> Option<f64> {
        self.alphabeta.map(|leaves| (leaves as f64).powf(1.0 / f64::from(self.depth)))
    }

    /// The extra cost of iterative deepening to alpha-beta, as a share of its last iteration.
    pub fn deepening_cost(&self) -> Option<f64> {
        self.alphabeta.map(|leaves| self.shallower as f64 / leaves as f64)
    }
}

#[derive(Clone)]
struct Counting<E>(E, Arc<AtomicU64>);

impl<G, E: Evaluator<G>> Evaluator<G> for Counting<E> {
    fn evaluate(&mut self, line: &[G]) -> Score {
        self.1.fetch_add(1, Relaxed);
        self.0.evaluate(line)
    }
}

/// Minimax visits every leaf, so they can be counted without being evaluated.
fn all_leaves<G: Game>(position: &G, depth: u32) -> u64 {
    match depth {
        1 => position.count_moves() as u64,
        _ => position.legal_moves().iter().map(|&mv| all_leaves(&position.after(mv), depth - 1)).sum(),
    }
    .max(1)
}

/// The figures for each depth from 1 up, computed as they are asked for.
pub fn stats<G: Playable>(history: &History<G>) -> Result<impl Iterator<Item = DepthStats>, OutOfMemory> {
    let (root, mut searcher) = (history.current(), Searcher::new(Engine::DEFAULT_HASH)?);
    let mut walk = Walk::new(GameTree::new(root), Algorithm::Alphabeta, MAX_ALPHABETA_NODES);
    walk.keeps_record = false;
    let mut last = DepthStats { depth: 0, minimax: Some(1), alphabeta: Some(0), engine: 0, shallower: 0 };
    Ok(std::iter::repeat_with(move || {
        let depth = last.depth + 1;
        let is_countable = |&leaves: &u64| {
            (leaves as f64).powf(f64::from(depth) / f64::from(last.depth.max(1))) <= MAX_MINIMAX_LEAVES
        };
        let mut counting = Counting(root.evaluator(&EvalConfig::default()), Arc::default());
        searcher.clear();
        searcher.run(&Request::new(history, Limits::depth(depth)), &mut counting);
        last = DepthStats {
            depth,
            minimax: last.minimax.filter(is_countable).map(|_| all_leaves(root, depth)),
            alphabeta: last.alphabeta.and_then(|_| walk.explore(root, depth).ok()).map(|visit| visit.leaves),
            engine: counting.1.load(Relaxed),
            shallower: last.shallower + last.alphabeta.unwrap_or(0),
        };
        last
    }))
}
