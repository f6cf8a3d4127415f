//! An efficiently updatable neural network. It knows no game: each supplies its [`Features`].
//!
//! Each side's view of the position feeds one hidden layer. Both layers, the mover's first, pass through a
//! squared clipped ReLU to one of several outputs, and each input also adds directly to the score.

mod accumulator;
mod features;
mod file;
mod kernels;
mod network;

pub use accumulator::NetworkEvaluator;
pub(crate) use features::{Change, ContactPlanes, Features, Input};
pub use file::NetworkError;
pub use network::Network;
pub(crate) use network::{FloatNetwork, Shape};
