//! Opening books: the moves that were played in each position, and how those games ended.
//! `protocol-docs/book.md` has the file formats, and the recipe of the built-in book.

mod canonical;
mod error;
mod file;
mod hash;
mod moves;
#[cfg(feature = "tools")]
mod sqlite;
mod table;

pub use error::BookError;
pub use moves::BookMove;
pub use table::Book;
