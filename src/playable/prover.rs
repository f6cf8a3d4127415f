//! How a game brings proofs into a search.

use std::error::Error;

use super::ExactScores;
use crate::game::Game;
use crate::search::{Control, Line, Probe, Report, Request};

/// What a search is for, which decides how much is proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// The best move.
    FullStrength,
    /// A move at a lower skill level.
    Handicapped,
    /// A score to train on.
    Training,
}

/// A game's provers and endgame tables. An engine keeps one from search to search.
pub trait RootProver<G: Game>: Default + Send + Sync + 'static {
    /// Does now what the first search would otherwise do on the clock.
    fn warm_up(&mut self) {}

    /// Starts a search: narrows `request` by what can be proved of its position, and returns the exact scores if
    /// all can be.
    fn probe_root(
        &mut self,
        request: &mut Request<G>,
        control: &Control,
        purpose: Purpose,
    ) -> Option<ExactScores<G::Move>>;

    /// What gives the endgame tables that are ready for the nodes below the root, whenever it is called.
    fn tables(&self) -> impl Fn() -> Option<Probe<G>> + Sync + use<Self, G> {
        || None
    }

    /// After each iteration: the mates that are proved by now, and the nodes that it has just spent on them.
    fn prove_mates(
        &mut self,
        _request: &Request<G>,
        _control: &Control,
        _report: &Report<G::Move>,
    ) -> (Vec<Line<G::Move>>, u64) {
        (Vec::new(), 0)
    }

    /// Adds to `report` what is proved of single moves.
    fn correct(&self, _report: &mut Report<G::Move>) {}

    /// Ends the search that [`RootProver::probe_root`] started.
    fn end_search(&mut self) {}

    /// The damaged files that searches have met since the last call.
    fn take_errors(&mut self) -> Vec<Box<dyn Error>> {
        Vec::new()
    }

    /// Forgets every proof, as for a new game.
    fn clear(&mut self);
}
