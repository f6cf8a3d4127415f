//! Why self-play or training cannot go on.

use std::error::Error;
use std::path::{Path, PathBuf};

use super::plot::PlotError;
use crate::platform::{OutOfMemory, WriteError};

#[derive(Debug, thiserror::Error)]
pub enum LearnError {
    #[error("{}: {cause}", .path.display())]
    File { path: PathBuf, cause: Box<dyn Error + Send + Sync> },
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
    #[error("cannot start a thread: {0}")]
    Thread(std::io::Error),
    #[error("cannot draw the plot: {0}")]
    Plot(#[from] PlotError),
    #[error("only xiangqi and connect5 can have a network, not {0}")]
    NoNetwork(String),
    #[error("{} is wider than --width {}", .0.display(), .1)]
    TooWide(PathBuf, usize),
    #[error("{} has more inputs than --plain", .0.display())]
    HasContacts(PathBuf),
    #[error("{} was started from another network than --from", .0.display())]
    OtherStart(PathBuf),
    #[error("too few games: one in fifty is held out, so play a few hundred")]
    TooFewGames,
}

/// Names the file that an error is about.
pub trait InFile<T> {
    fn in_file(self, path: &Path) -> Result<T, LearnError>;
}

impl<T, E: Error + Send + Sync + 'static> InFile<T> for Result<T, E> {
    fn in_file(self, path: &Path) -> Result<T, LearnError> {
        self.map_err(|cause| LearnError::File { path: path.to_owned(), cause: cause.into() })
    }
}
