//! Which evaluation to use, built in or from a file.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use crate::connect::{self, Geometry};
use crate::nnue::{Features, Network, NetworkError};
use crate::xiangqi::{self, eval::Weights, eval::WeightsError};

/// Twice the widest network.
const MAX_FILE_BYTES: u64 = 32 << 20;

/// A kind of evaluation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "tools", derive(clap::ValueEnum))]
pub enum Evaluation {
    /// The hand-written terms with guessed weights.
    Static,
    /// The hand-written terms with weights learned from master games.
    Dynamic,
    /// The neural network, on the boards that have one.
    #[default]
    Nnue,
}

/// Why an evaluation file cannot be used.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message describes it")]
pub enum EvalFileError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("this is not a plain file of at most {} MB", MAX_FILE_BYTES >> 20)]
    Unfit,
    #[error(transparent)]
    Network(#[from] NetworkError),
    #[error(transparent)]
    Weights(#[from] WeightsError),
}

/// The contents of an evaluation file.
#[derive(Clone, Debug)]
pub(crate) enum Loaded {
    Weights(Arc<Weights>),
    Network(Arc<Network>),
}

/// The choice of evaluation. A loaded file takes precedence in the game it was made for.
///
/// ```
/// use wuxiang::eval::{EvalConfig, Evaluation};
/// use wuxiang::{game::Evaluator, variants::Playable, xiangqi::Position};
///
/// let chariots_up = Position::from_fen("3k5/9/9/9/9/9/9/9/RR7/4K4 w")?;
/// let mut evaluator = chariots_up.evaluator(&EvalConfig::built_in(Evaluation::Dynamic));
/// assert!(evaluator.evaluate(&[chariots_up]).get() > 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct EvalConfig {
    /// The built-in evaluation to use.
    pub evaluation: Evaluation,
    pub(crate) loaded: Option<Loaded>,
}

impl EvalConfig {
    /// The built-in `evaluation`.
    pub fn built_in(evaluation: Evaluation) -> Self {
        Self { evaluation, loaded: None }
    }

    /// `network` in its own game.
    pub(crate) fn with_network(network: Network) -> Self {
        Self { loaded: Some(Loaded::Network(Arc::new(network))), ..Self::default() }
    }

    /// Loads a network or a weights file. On an error nothing changes.
    pub fn load(&mut self, path: &Path) -> Result<(), EvalFileError> {
        // Opening a pipe or a device could block for ever.
        let metadata = path.metadata()?;
        if !metadata.is_file() || metadata.len() > MAX_FILE_BYTES {
            return Err(EvalFileError::Unfit);
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        self.loaded = Some(if Network::has_magic(&bytes) {
            let network = match Network::from_bytes(&bytes, &xiangqi::Position::start()) {
                Err(NetworkError::OtherGame { .. }) => {
                    Network::from_bytes(&bytes, &connect::Position::empty(Geometry::CONNECT5))
                }
                result => result,
            };
            Loaded::Network(Arc::new(network?))
        } else {
            Loaded::Weights(Arc::new(encoding_rs::UTF_8.decode(&bytes).0.parse()?))
        });
        Ok(())
    }

    /// Returns to the built-in evaluation.
    pub fn unload(&mut self) {
        self.loaded = None;
    }

    /// The network to use for `position`'s game and board, if any: the loaded one, or else `built_in`.
    pub(crate) fn network_for(
        &self,
        position: &impl Features,
        built_in: &LazyLock<Arc<Network>>,
    ) -> Option<Arc<Network>> {
        match &self.loaded {
            Some(Loaded::Network(network)) if network.game() == position.name() => Some(Arc::clone(network)),
            _ => {
                (self.evaluation == Evaluation::Nnue && position.has_features()).then(|| Arc::clone(built_in))
            }
        }
    }
}
