//! The game tree as a textbook draws it, for those who learn or teach minimax and alpha-beta.

mod deepening;
mod draw;
mod sources;
mod stats;
mod walk;

pub use deepening::{Iteration, deepen};
pub use sources::{GameTree, TypedTree};
pub use stats::stats;
pub use walk::{Algorithm, Source, Visit, Walk};
