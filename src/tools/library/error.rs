//! What can go wrong with the library.

use super::file::SCHEMA_VERSION;

#[derive(Debug, thiserror::Error)]
pub enum LibraryError {
    #[error("{0}")]
    Sqlite(rusqlite::Error),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("the disk is full")]
    DiskFull,
    #[error("another program keeps the library locked")]
    Locked,
    #[error("this file is not a wuxiang library")]
    NotALibrary,
    #[error("this library has version {0}, but this wuxiang reads only up to version {SCHEMA_VERSION}")]
    Newer(u32),
    #[error("you have no home folder: set WUXIANG_LIBRARY to the file to use")]
    NoHome,
    #[error("the library has no such game")]
    NoSuchGame,
    #[error("a game in the library is damaged: {0}")]
    Damaged(String),
}

impl LibraryError {
    pub(super) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }
}

impl From<rusqlite::Error> for LibraryError {
    fn from(error: rusqlite::Error) -> Self {
        use rusqlite::ErrorCode::{DatabaseBusy, DiskFull, NotADatabase};
        match error.sqlite_error_code() {
            Some(DiskFull) => Self::DiskFull,
            Some(DatabaseBusy) => Self::Locked,
            Some(NotADatabase) => Self::NotALibrary,
            _ => Self::Sqlite(error),
        }
    }
}

pub(super) type Result<T> = std::result::Result<T, LibraryError>;
