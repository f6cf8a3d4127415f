//! What a game hands to the engine beyond its rules: evaluators, provers, options, notation and a drawing.

mod exact;
mod options;
mod picture;
mod prover;

use std::error::Error;
use std::sync::Arc;

pub use exact::{DEPTH_WHEN_SOLVED, ExactScores};
pub use options::{GameOption, GameOptions, OptionErrors, errors};
pub use picture::{Drawable, Picture, Point};
pub use prover::{Purpose, RootProver};

use crate::eval::{AnyEvaluator, EvalConfig, Hce};
use crate::game::{Notation, Ranks};
use crate::nnue::{Features, Network};
use crate::search::SearchHooks;

/// A game that the engine and its tools can play. Only this crate's games implement it.
pub trait Playable: SearchHooks + Features + Drawable {
    /// The hand-crafted evaluation.
    type Hce: Hce<Self>;
    /// What proves results at the root: solvers, mate provers and endgame tables.
    type Prover: RootProver<Self>;
    /// The state of the options that only this game has, such as its opening books.
    type Options: GameOptions<Self, Prover = Self::Prover>;
    /// Why a move as a person wrote it was rejected.
    type NotationError: Error;

    /// Whether the choice of [`Notation`] makes a difference.
    const HAS_NOTATIONS: bool;
    /// The PGN tags that name the two players.
    const PLAYER_TAGS: [&'static str; 2] = ["White", "Black"];

    /// The network inside the binary, if this board can have one.
    fn built_in_network(&self) -> Option<&'static Arc<Network>>;

    /// The evaluator that `config` selects for this game and board.
    fn evaluator(&self, config: &EvalConfig) -> AnyEvaluator<Self::Hce> {
        config.evaluator(self, || self.built_in_network())
    }

    /// The legal move that `text` names, in any notation of the game.
    fn read_move(&self, text: &str) -> Result<Self::Move, Self::NotationError>;

    /// A legal move as people write it.
    fn write_move(&self, mv: Self::Move, notation: Notation) -> String;

    /// The moves that one word stands for, each as the protocols take it: `4453` is four moves of connect-N.
    fn single_moves(&self, word: &str) -> Vec<String> {
        vec![word.to_owned()]
    }

    /// The table of what stops each piece from moving, for games that have one.
    fn constraints(&self, _ranks: Ranks) -> Option<Vec<String>> {
        None
    }

    /// For self-play: this position with unequal material, if the game has such and `seed` finds one.
    fn at_odds(&self, _seed: u64) -> Option<Self> {
        None
    }

    /// For self-play: whether most of the material is gone. Once true, it stays so.
    fn is_ending(&self) -> bool {
        false
    }

    /// For self-play: an ending, if the game has such and `seed` finds one.
    fn random_ending(_seed: u64) -> Option<Self> {
        None
    }
}
