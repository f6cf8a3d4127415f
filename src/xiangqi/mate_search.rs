//! Runs the mate prover between the search's iterations.

use super::mate_prover::{MateProver, Problem, Proof};
use super::{Move, Position};
use crate::game::{Game, Score};
use crate::search::{Control, Line, Report, Request};

/// The prover's nodes for every 16 of the search's: on a clock, in analysis, and for the mate of `go mate`.
const SHARE_ON_A_CLOCK: u64 = 1;
const SHARE_IN_ANALYSIS: u64 = 4;
const SHARE_FOR_WANTED_MATE: u64 = 64;

/// The provers of the current search, and the proofs of this game: a mate that has been begun must not get lost.
#[derive(Default)]
pub struct MateSearch {
    /// For the side to move, and for its opponent if that has just checked.
    provers: Vec<MateProver>,
    proofs: Proof,
}

impl MateSearch {
    /// Sets the provers up for `request`.
    pub fn begin(&mut self, request: &Request<Position>) {
        let (root, moves) = (request.history.current(), request.limits.mate);
        let wanted =
            moves.map(|moves| u16::try_from(moves).unwrap_or(u16::MAX).saturating_mul(2).saturating_sub(1));
        let prover = |attacker, wanted| {
            let problem = Problem::new(request.history, request.rules_in_force(), &request.moves, attacker);
            MateProver::new(problem, wanted, &self.proofs)
        };
        self.provers = vec![prover(root.side_to_move(), wanted)];
        if root.in_check() && !request.moves.is_empty() {
            self.provers.push(prover(!root.side_to_move(), None));
        }
    }

    /// Gives the provers their share of the work so far, in which the search has reached `report`. Returns the mates
    /// that they know and the nodes that they have just spent.
    pub fn advance(
        &mut self,
        request: &Request<Position>,
        control: &Control,
        report: &Report<Move>,
    ) -> (Vec<Line<Move>>, u64) {
        let (limits, spent_before) = (request.limits, self.nodes());
        let searched = report.nodes.saturating_sub(spent_before);
        let mut nodes_left = limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(report.nodes));
        let is_on_a_clock = limits.time.is_some_and(|budget| budget.soft.is_some());
        let usual_share = if is_on_a_clock { SHARE_ON_A_CLOCK } else { SHARE_IN_ANALYSIS };
        let has_time =
            || !control.is_stopped() && !limits.time.is_some_and(|time| control.has_used(time.hard));
        for prover in &mut self.provers {
            let share = if prover.seeks_wanted_mate() { SHARE_FOR_WANTED_MATE } else { usual_share };
            let before = prover.nodes();
            let last_node = (searched.saturating_mul(share) / 16).min(before.saturating_add(nodes_left));
            prover.advance(&|nodes| nodes < last_node && has_time());
            nodes_left = nodes_left.saturating_sub(prover.nodes() - before);
        }
        let lines = self.provers.iter().flat_map(MateProver::lines).map(|moves| {
            let plies = moves.len();
            Line { moves, score: if plies % 2 == 1 { Score::mate_in(plies) } else { Score::mated_in(plies) } }
        });
        (lines.collect(), self.nodes() - spent_before)
    }

    /// Keeps the proofs, and frees the rest.
    pub fn end(&mut self) {
        for prover in self.provers.drain(..) {
            prover.proof().into_iter().for_each(|proof| self.proofs.absorb(proof));
        }
    }

    fn nodes(&self) -> u64 {
        self.provers.iter().map(MateProver::nodes).sum()
    }
}
