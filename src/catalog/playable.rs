//! A game together with everything the engine has for it.

use std::sync::Arc;

use super::built_in;
use super::knowledge::Loaded;
use super::{Advisor, Evaluation, Exact, Judge, Knowledge, Pictured};
use crate::connect::{self, eval::LineEvaluator};
use crate::game::{Evaluator, Game, Notation, Ranks, Tactics, narrowed};
use crate::nnue::{Features, NetworkEvaluator};
use crate::search::{Control, Request};
use crate::xiangqi::{self, automata::CompoundAutomaton, eval::TermEvaluator, eval::Weights};

/// A game that the engine and its tools can play.
pub trait Playable: Tactics + Features + Pictured {
    /// The game's hand-written evaluation.
    type Hand: Evaluator<Self>;

    /// Why a move as a person wrote it was rejected.
    type NotationError: std::error::Error;

    /// Whether the choice of [`Notation`] makes a difference.
    const HAS_NOTATIONS: bool;

    /// The PGN tags that name the two players.
    const PLAYER_TAGS: [&'static str; 2] = ["White", "Black"];

    /// The legal move that `text` names, in any notation of the game.
    fn read_notated(&self, text: &str) -> Result<Self::Move, Self::NotationError>;

    /// A legal move as people write it.
    fn notate(&self, mv: Self::Move, notation: Notation) -> String;

    /// The evaluator that `knowledge` selects for this game and board.
    fn judge(&self, knowledge: &Knowledge) -> Judge<Self::Hand>;

    /// The hand-written evaluation's view of the position, as lines of text.
    fn explain(&self, knowledge: &Knowledge, ranks: Ranks) -> Vec<String>;

    /// Narrows `request` by what can be proved of its position, and returns the exact scores if all can be.
    fn consult(
        _advisor: &mut Advisor,
        _request: &mut Request<Self>,
        _control: &Control,
    ) -> Option<Exact<Self::Move>> {
        None
    }

    /// The constraint table, for games that have one.
    fn constraints(&self, _ranks: Ranks) -> Option<Vec<String>> {
        None
    }
}

fn weights(knowledge: &Knowledge) -> Arc<Weights> {
    match (&knowledge.loaded, knowledge.evaluation) {
        (Some(Loaded::Weights(weights)), _) => Arc::clone(weights),
        (_, Evaluation::Static) => Arc::new(Weights::guessed()),
        _ => Arc::clone(&built_in::WEIGHTS),
    }
}

impl Playable for xiangqi::Position {
    type Hand = TermEvaluator;
    type NotationError = xiangqi::notation::NotationError;

    const HAS_NOTATIONS: bool = true;
    const PLAYER_TAGS: [&'static str; 2] = Self::SIDE_NAMES;

    fn read_notated(&self, text: &str) -> Result<xiangqi::Move, Self::NotationError> {
        self.read_move(text)
    }

    fn notate(&self, mv: xiangqi::Move, notation: Notation) -> String {
        self.write_move(mv, notation)
    }

    fn judge(&self, knowledge: &Knowledge) -> Judge<TermEvaluator> {
        let has_own_weights = matches!(knowledge.loaded, Some(Loaded::Weights(_)));
        match knowledge.network_for(self, &built_in::XIANGQI_NETWORK).filter(|_| !has_own_weights) {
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
    type NotationError = connect::MoveError;

    const HAS_NOTATIONS: bool = false;

    fn read_notated(&self, text: &str) -> Result<connect::Cell, connect::MoveError> {
        self.parse_move(narrowed(text).trim_end_matches(['+', '#']), Self::RANKS)
    }

    fn notate(&self, cell: connect::Cell, _: Notation) -> String {
        self.move_text(cell, Self::RANKS)
    }

    fn judge(&self, knowledge: &Knowledge) -> Judge<LineEvaluator> {
        knowledge
            .network_for(self, &built_in::CONNECT5_NETWORK)
            .map_or(Judge::Hand(LineEvaluator), |network| Judge::Network(NetworkEvaluator::new(network)))
    }

    fn consult(
        advisor: &mut Advisor,
        request: &mut Request<Self>,
        control: &Control,
    ) -> Option<Exact<connect::Cell>> {
        advisor.consult(request, control)
    }

    fn explain(&self, _: &Knowledge, ranks: Ranks) -> Vec<String> {
        connect::eval::explain(self, ranks)
    }
}
