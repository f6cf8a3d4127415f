//! A game together with everything the engine has for it.

use std::sync::Arc;

use super::knowledge::Loaded;
use super::{Evaluation, Judge, Knowledge};
use crate::connect::{self, eval::LineEvaluator};
use crate::game::{Evaluator, Ranks, Tactics};
use crate::nnue::{Features, NetworkEvaluator};
use crate::xiangqi::{self, automata::CompoundAutomaton, eval::TermEvaluator, eval::Weights};

/// A game that the engine and its tools can play.
pub trait Playable: Tactics + Features {
    /// The game's hand-written evaluation.
    type Hand: Evaluator<Self>;

    /// The evaluator that `knowledge` selects for this game and board.
    fn judge(&self, knowledge: &Knowledge) -> Judge<Self::Hand>;

    /// The hand-written evaluation's view of the position, as lines of text.
    fn explain(&self, knowledge: &Knowledge, ranks: Ranks) -> Vec<String>;

    /// The constraint table, for games that have one.
    fn constraints(&self, _ranks: Ranks) -> Option<Vec<String>> {
        None
    }
}

fn weights(knowledge: &Knowledge) -> Arc<Weights> {
    match (&knowledge.loaded, knowledge.evaluation) {
        (Some(Loaded::Weights(weights)), _) => Arc::clone(weights),
        (_, Evaluation::Static) => Arc::new(Weights::guessed()),
        _ => Arc::new(Weights::guessed()),
    }
}

impl Playable for xiangqi::Position {
    type Hand = TermEvaluator;

    fn judge(&self, knowledge: &Knowledge) -> Judge<TermEvaluator> {
        match knowledge.network_for(self) {
            Some(network) => Judge::Network(NetworkEvaluator::new(network)),
            None => Judge::Hand(TermEvaluator(weights(knowledge))),
        }
    }

    fn explain(&self, knowledge: &Knowledge, _: Ranks) -> Vec<String> {
        weights(knowledge).breakdown(self).to_string().lines().map(String::from).collect()
    }

    fn constraints(&self, ranks: Ranks) -> Option<Vec<String>> {
        Some(CompoundAutomaton::new(self).table(ranks))
    }
}

impl Playable for connect::Position {
    type Hand = LineEvaluator;

    fn judge(&self, knowledge: &Knowledge) -> Judge<LineEvaluator> {
        knowledge
            .network_for(self)
            .map_or(Judge::Hand(LineEvaluator), |network| Judge::Network(NetworkEvaluator::new(network)))
    }

    fn explain(&self, _: &Knowledge, ranks: Ranks) -> Vec<String> {
        connect::eval::explain(self, ranks)
    }
}
