//! Narrows the root moves by the solver and covers, before the search.

use super::proofs::Proofs;
use super::{Cell, Geometry, Position};
use crate::playable::{DEPTH_WHEN_SOLVED, ExactScores, Purpose, RootProver};
use crate::search::{Control, Limits, Line, Request};

/// The solver's node limit when the search has none: a few seconds' worth.
const MAX_SOLVER_NODES: u64 = 20_000_000;

/// How to weigh safety against ambition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// Play whatever scores best.
    #[default]
    Normal,
    /// Never leave a position that is proved safe except for another.
    Solid,
}

/// The solver, the opening table and the covers.
#[derive(Default)]
pub struct Prover {
    pub(crate) style: Style,
    proofs: Proofs,
}

impl RootProver<Position> for Prover {
    fn warm_up(&mut self) {
        self.proofs.warm_up();
    }

    fn clear(&mut self) {
        self.proofs.clear();
    }

    fn probe_root(
        &mut self,
        request: &mut Request<Position>,
        control: &Control,
        purpose: Purpose,
    ) -> Option<ExactScores<Cell>> {
        let (limits, nodes_before) = (request.limits, self.proofs.nodes());
        let is_before = |tenths: u32| {
            let share = limits.time.map(|budget| budget.soft.unwrap_or(budget.hard) / 10 * tenths);
            !control.is_stopped() && !share.is_some_and(|share| control.has_used(share))
        };
        let has_time = || is_before(5);
        if self.style == Style::Solid {
            let safe = self.proofs.safe_moves(request.history, &request.moves, has_time);
            if !safe.is_empty() {
                request.moves = safe;
            }
        }
        if purpose == Purpose::Handicapped || request.moves.is_empty() {
            return None;
        }
        let last_node = nodes_before.saturating_add(solver_nodes(limits));
        let position = request.history.current();
        // In Connect Four, who wins is nearly always within reach, and matters more than how soon or any search.
        let keeping = (position.geometry() == Geometry::CFOUR && request.lines <= 1).then(|| {
            self.proofs
                .value_keeping_moves(position, &request.moves, &|nodes| nodes < last_node && is_before(9))
        });
        let monitor = |nodes| nodes < last_node && has_time();
        let Some(scores) = self.proofs.solve(position, &request.moves, request.lines > 1, &monitor) else {
            if let Some(moves) = keeping.filter(|moves| !moves.is_empty()) {
                request.moves = moves;
            }
            return None;
        };
        let lines = scores.into_iter().map(|(cell, score)| Line { moves: vec![cell], score }).collect();
        request.limits.depth.get_or_insert(DEPTH_WHEN_SOLVED);
        Some(ExactScores::narrow_request(request, lines, self.proofs.nodes() - nodes_before))
    }
}

/// About as much work as the search itself is allowed.
fn solver_nodes(limits: Limits) -> u64 {
    let for_depth = limits.depth.map(|depth| 64 << depth.min(24));
    let unlimited = limits.time.is_none().then_some(MAX_SOLVER_NODES);
    [for_depth, limits.nodes.map(|nodes| nodes / 2), unlimited]
        .into_iter()
        .flatten()
        .min()
        .unwrap_or(u64::MAX)
}
