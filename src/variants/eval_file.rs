//! Reads an evaluation file for whichever game it was made for.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use crate::connect::{self, Geometry};
use crate::eval::EvalConfig;
use crate::nnue::{Network, NetworkError};
use crate::xiangqi::{self, WeightsError, eval::TermEvaluator};

/// Twice the widest network.
const MAX_FILE_BYTES: u64 = 32 << 20;

/// Why an evaluation file cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message describes it")]
pub enum EvalFileError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("this is not a plain file of at most {} MB", MAX_FILE_BYTES >> 20)]
    NotAFile,
    #[error(transparent)]
    Network(#[from] NetworkError),
    #[error(transparent)]
    Weights(#[from] WeightsError),
}

impl EvalConfig {
    /// Loads a network or a weights file. On an error nothing changes.
    pub fn load(&mut self, path: &Path) -> Result<(), EvalFileError> {
        // Opening a pipe or a device could block for ever.
        let metadata = path.metadata()?;
        if !metadata.is_file() || metadata.len() > MAX_FILE_BYTES {
            return Err(EvalFileError::NotAFile);
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        self.loaded = Some(if Network::has_magic(&bytes) {
            Arc::new(match Network::from_bytes(&bytes, &xiangqi::Position::start()) {
                Err(NetworkError::OtherGame { .. }) => {
                    Network::from_bytes(&bytes, &connect::Position::empty(Geometry::CONNECT5))?
                }
                network => network?,
            })
        } else {
            Arc::new(TermEvaluator(Arc::new(encoding_rs::UTF_8.decode(&bytes).0.parse()?)))
        });
        Ok(())
    }
}
