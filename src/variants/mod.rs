//! The list of games. It is the only module below the tools that names both.

mod choice;
mod eval_file;
mod variant;

pub(crate) use choice::{BoardSize, VariantChoice};
pub use eval_file::EvalFileError;
pub(crate) use variant::with_game;
pub use variant::{UnknownVariant, Variant};

pub use crate::playable::Playable;

#[cfg(test)]
mod tests;
