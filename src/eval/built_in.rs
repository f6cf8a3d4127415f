//! The learned data inside the binary. `protocol-docs/training.md` has the recipe for each.

use std::sync::{Arc, LazyLock};

use crate::connect::{self, Geometry};
use crate::nnue::{Features, Network};
use crate::xiangqi::{self, eval::Weights};

/// Learned from the Chinese Chess Practical Dataset by Yu-Han Tseng (CC BY 4.0).
pub static WEIGHTS: LazyLock<Arc<Weights>> = LazyLock::new(|| {
    Arc::new(include_str!("../xiangqi/eval/dynamic.weights").parse().expect("the built-in weights are valid"))
});

/// Learned from self-play that started from positions of the same dataset.
pub static XIANGQI_NETWORK: LazyLock<Arc<Network>> =
    LazyLock::new(|| network(include_bytes!("../xiangqi/xiangqi.nnue"), &xiangqi::Position::start()));

pub static CONNECT5_NETWORK: LazyLock<Arc<Network>> = LazyLock::new(|| {
    network(include_bytes!("../connect/connect5.nnue"), &connect::Position::empty(Geometry::CONNECT5))
});

fn network(bytes: &[u8], position: &impl Features) -> Arc<Network> {
    Arc::new(Network::from_bytes(bytes, position).expect("the built-in network is valid"))
}
