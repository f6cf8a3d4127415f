//! The network file. `protocol-docs/formats.md` describes it.

use super::{Features, Network, Shape};
use crate::platform::frame::{self, Format, FrameError};

const PLAIN: Format = Format { magic: *b"WXNN", version: 1, name: "network" };
const WITH_CONTACTS: Format = Format { version: 2, ..PLAIN };

/// Why some bytes are not a usable network.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message describes it")]
pub enum NetworkError {
    #[error(transparent)]
    Frame(#[from] FrameError),
    #[error("the network's layers do not have the sizes that it declares")]
    Malformed,
    #[error("the network is for {found}, not {wanted}")]
    OtherGame { found: String, wanted: String },
}

impl Network {
    /// Whether `bytes` claim to be a network.
    pub fn has_magic(bytes: &[u8]) -> bool {
        bytes.starts_with(&PLAIN.magic)
    }

    /// The network as a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = Vec::new();
        frame::put_text(&mut body, &self.game);
        for size in [self.shape.inputs, self.shape.width, self.shape.buckets] {
            body.extend((size as u16).to_le_bytes());
        }
        body.extend(self.weights().flat_map(i16::to_le_bytes));
        if self.has_contacts { WITH_CONTACTS } else { PLAIN }.encode(&body)
    }

    /// Reads a file made by [`Network::to_bytes`], for positions like `position`.
    pub fn from_bytes<G: Features>(bytes: &[u8], position: &G) -> Result<Self, NetworkError> {
        let (mut body, inputs) = match WITH_CONTACTS.open(bytes) {
            Err(FrameError::Version { found, .. }) if found == PLAIN.version => {
                (PLAIN.open(bytes)?, G::INPUTS)
            }
            body => (body?, G::INPUTS + G::CONTACTS),
        };
        let game = frame::take_text(&mut body).ok_or(NetworkError::Malformed)?;
        if game != position.name() {
            return Err(NetworkError::OtherGame { found: game, wanted: position.name() });
        }
        let mut size =
            || frame::take(&mut body).map(u16::from_le_bytes).map(usize::from).ok_or(NetworkError::Malformed);
        let shape = Shape { inputs: size()?, width: size()?, buckets: size()? };
        let fits = shape.is_supported() && (shape.inputs, shape.buckets) == (inputs, G::BUCKETS);
        if !fits || body.len() != 2 * shape.weight_count() {
            return Err(NetworkError::Malformed);
        }
        let weights: Vec<_> = body.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect();
        Ok(Self::from_weights(position, shape, &weights))
    }
}
