//! Reviews a game: each move's score, its errors, and where it turned. Of a lone position, the best lines.

mod analysis;
mod annotate;
mod best_lines;
mod book_exit;
mod json;
mod layer;
pub mod page;
mod verdict;

pub use analysis::{Review, repeatable_limits};
pub use book_exit::BookExit;
pub use layer::Layer;
#[cfg(feature = "board")]
pub use {
    analysis::{Grade, MoveReview, for_first_player},
    verdict::{ErrorDetails, Eval, Language, Verdict},
};
