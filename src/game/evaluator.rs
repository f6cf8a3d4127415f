//! What the search asks of an evaluation.

use super::Score;

/// A static evaluation.
pub trait Evaluator<G>: Clone + Send {
    /// The score of the last position of `line`, in which each position follows from the one before.
    /// An evaluator may reuse its work on the earlier ones.
    fn evaluate(&mut self, line: &[G]) -> Score;
}
