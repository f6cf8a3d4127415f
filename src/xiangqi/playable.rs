//! Hands Xiangqi's parts to the engine.

use std::sync::{Arc, LazyLock};

use super::automata::CompoundAutomaton;
use super::eval::TermEvaluator;
use super::notation::NotationError;
use super::options::Options;
use super::prover::Prover;
use super::{Move, Position, starts};
use crate::game::{Game, Notation, Ranks};
use crate::nnue::Network;
use crate::playable::Playable;

/// Learned from self-play, and from the master games of the Chinese Chess Practical Dataset by Yu-Han Tseng
/// (CC BY 4.0) and of chinese-chess-fish-android by Zhengfa Dang (MIT). `protocol-docs/training.md` has the recipe.
static NETWORK: LazyLock<Arc<Network>> = LazyLock::new(|| {
    let network = Network::from_bytes(include_bytes!("xiangqi.nnue"), &Position::start());
    Arc::new(network.expect("the built-in network is valid"))
});

impl Playable for Position {
    type Hce = TermEvaluator;
    type Prover = Prover;
    type Options = Options;
    type NotationError = NotationError;

    const HAS_NOTATIONS: bool = true;
    const PLAYER_TAGS: [&'static str; 2] = Self::SIDE_NAMES;

    fn built_in_network(&self) -> Option<&'static Arc<Network>> {
        Some(&NETWORK)
    }

    fn read_move(&self, text: &str) -> Result<Move, NotationError> {
        Position::read_move(self, text)
    }

    fn write_move(&self, mv: Move, notation: Notation) -> String {
        Position::write_move(self, mv, notation)
    }

    fn constraints(&self, ranks: Ranks) -> Option<Vec<String>> {
        Some(CompoundAutomaton::new(self).table(ranks))
    }

    fn at_odds(&self, seed: u64) -> Option<Self> {
        starts::at_odds(self, &mut fastrand::Rng::with_seed(seed))
    }

    fn is_ending(&self) -> bool {
        self.board.majors().len() <= 6
    }

    fn random_ending(seed: u64) -> Option<Self> {
        starts::random_ending(&mut fastrand::Rng::with_seed(seed))
    }
}
