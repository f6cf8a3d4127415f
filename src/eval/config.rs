//! Which evaluation to use, built in or from a file.

use std::any::Any;
use std::sync::Arc;

use super::AnyEvaluator;
use crate::game::{Evaluator, Game, Ranks};
use crate::nnue::{Network, NetworkEvaluator};

/// A kind of evaluation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "tools", derive(clap::ValueEnum))]
pub enum Evaluation {
    /// The hand-written terms with guessed weights.
    Static,
    /// The hand-written terms with weights learned from master games.
    Dynamic,
    /// The neural network, on the boards that have one.
    #[default]
    Nnue,
}

/// A game's hand-crafted evaluation (HCE).
pub trait Hce<G>: Evaluator<G> + Sync + 'static {
    /// The one with the built-in weights of `evaluation`.
    fn built_in(evaluation: Evaluation) -> Self;

    /// Its terms for `position`, as lines of text.
    fn explain(&self, position: &G, ranks: Ranks) -> Vec<String>;
}

/// The choice of evaluation. A loaded file takes precedence in the game it was made for.
///
/// ```
/// use wuxiang::eval::{EvalConfig, Evaluation};
/// use wuxiang::{game::Evaluator, variants::Playable, xiangqi::Position};
///
/// let chariots_up = Position::from_fen("3k5/9/9/9/9/9/9/9/RR7/4K4 w")?;
/// let mut evaluator = chariots_up.evaluator(&EvalConfig::built_in(Evaluation::Dynamic));
/// assert!(evaluator.evaluate(&[chariots_up]).get() > 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct EvalConfig {
    /// The built-in evaluation to use.
    pub evaluation: Evaluation,
    /// What a file held: a [`Network`], or some game's [`Hce`].
    pub(crate) loaded: Option<Arc<dyn Any + Send + Sync>>,
}

impl EvalConfig {
    /// The built-in `evaluation`.
    pub fn built_in(evaluation: Evaluation) -> Self {
        Self { evaluation, loaded: None }
    }

    /// `network` in its own game.
    pub(crate) fn with_network(network: Network) -> Self {
        Self { loaded: Some(Arc::new(network)), ..Self::default() }
    }

    /// Returns to the built-in evaluation.
    pub fn unload(&mut self) {
        self.loaded = None;
    }

    fn loaded<T: Any + Send + Sync>(&self) -> Option<Arc<T>> {
        self.loaded.clone()?.downcast().ok()
    }

    /// The hand-crafted evaluation, with the loaded weights if they are its own.
    pub(crate) fn hce<G, H: Hce<G>>(&self) -> H {
        self.loaded().map_or_else(|| H::built_in(self.evaluation), Arc::unwrap_or_clone)
    }

    /// The evaluator for `position`'s game and board.
    pub(crate) fn evaluator<G: Game, H: Hce<G>>(
        &self,
        position: &G,
        built_in: impl FnOnce() -> Option<&'static Arc<Network>>,
    ) -> AnyEvaluator<H> {
        let uses_built_in = self.evaluation == Evaluation::Nnue && self.loaded::<H>().is_none();
        let loaded = self.loaded::<Network>().filter(|network| network.game() == position.name());
        match loaded.or_else(|| uses_built_in.then(built_in)?.cloned()) {
            Some(network) => AnyEvaluator::Network(NetworkEvaluator::new(network)),
            None => AnyEvaluator::Hce(self.hce()),
        }
    }
}
