//! One type for whichever evaluator was chosen.

use crate::game::{Evaluator, Score};
use crate::nnue::{Features, NetworkEvaluator};

/// A game's hand-written evaluation `H`, or a network.
#[derive(Clone)]
pub enum AnyEvaluator<H> {
    /// The hand-written evaluation.
    Hce(H),
    /// A network.
    Network(NetworkEvaluator),
}

impl<G: Features, H: Evaluator<G>> Evaluator<G> for AnyEvaluator<H> {
    fn evaluate(&mut self, line: &[G]) -> Score {
        match self {
            Self::Hce(evaluator) => evaluator.evaluate(line),
            Self::Network(evaluator) => evaluator.evaluate(line),
        }
    }
}
