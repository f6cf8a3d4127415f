//! The game tree as a textbook draws it, for those who learn or teach minimax and alpha-beta.

mod draw;
mod sources;
mod stats;
mod walk;

pub use sources::{GameTree, LeavesError, TypedTree};
pub use stats::{DepthStats, stats};
pub use walk::{Algorithm, Source, TooLarge, Visit, explore};
