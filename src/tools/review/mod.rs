//! Reviews a game: each move's score, its errors, and where it turned. Of a lone position, the best lines.

mod analysis;
mod annotate;
mod best_lines;
pub mod page;

pub use analysis::Review;
#[cfg(feature = "board")]
pub use {
    analysis::{for_first_player, repeatable_limits},
    annotate::score_text,
};
