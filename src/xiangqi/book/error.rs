//! What can be wrong with a book's file.

use crate::platform::frame::FrameError;

/// Why a book cannot be read or written. The caller names the file.
#[derive(Debug, thiserror::Error)]
pub enum BookError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("this is not an opening book: `wuxiang book build` makes one from game records")]
    NotABook,
    #[error("this is {0}, a format that wuxiang does not read: use an .obk or .xqb book")]
    Unsupported(&'static str),
    #[error(transparent)]
    Frame(#[from] FrameError),
    #[error("the opening book is damaged: its positions cannot be read")]
    Malformed,
    #[cfg(not(feature = "tools"))]
    #[error("this build does not read .obk and .xqb books: convert it with `wuxiang book export`")]
    NeedsTools,
    #[cfg(feature = "tools")]
    #[error("SQLite: {0}")]
    Sqlite(#[from] rusqlite::Error),
    #[cfg(feature = "tools")]
    #[error("this database is no .obk or .xqb book: it has no table `bhobk` or `book`")]
    NoTable,
    #[cfg(feature = "tools")]
    #[error("this book is for {0:?}, not for Xiangqi")]
    OtherGame(String),
    #[cfg(feature = "tools")]
    #[error("none of the book's {0} rows has a valid position and move")]
    NoUsableRow(usize),
}
