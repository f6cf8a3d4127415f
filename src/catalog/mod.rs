//! The games and evaluations on offer, and the one place that chooses between them.

mod advisor;
mod built_in;
mod knowledge;
mod picture;
mod playable;
mod thinker;
mod variant;

pub use advisor::{Advisor, Exact, Style};
pub use knowledge::{EvalFileError, Evaluation, Judge, Knowledge};
pub use picture::{Picture, Pictured, Point};
pub use playable::Playable;
pub use thinker::Thinker;
pub(crate) use variant::with_game;
pub use variant::{UnknownVariant, Variant};
