//! The library: the user's games in one SQLite file, with an index of their positions.
//!
//! Every change is one transaction, so a kill or a full disk leaves the file as it was before the change.
//! `protocol-docs/formats.md` describes the tables.

#![cfg_attr(not(feature = "board"), allow(unused, reason = "only the board edits and explores"))]

mod dates;
mod error;
mod explorer;
mod file;
mod find;
mod import;
mod names;
mod positions;
mod query;
mod rows;
mod store;
mod stored;
#[cfg(test)]
mod tests;

pub use dates::Period;
pub use error::LibraryError;
pub use explorer::Results;
pub use file::Library;
pub use find::{Filter, Shelf};
pub use import::{Import, ImportCounts};
pub use names::folded;
pub use positions::PositionKey;
pub use rows::{GameId, GameResult, Stamp};
