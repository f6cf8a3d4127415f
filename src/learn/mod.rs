//! Learning: self-play, the network's trainer, and the tuner of the hand-written evaluation.

mod adam;
mod backprop;
mod dataset;
pub mod plot;
pub mod selfplay;
pub mod shard;
mod target;
mod trainer;
pub mod tuner;

pub use dataset::Dataset;
pub use target::Target;
pub use trainer::{EpochLoss, Schedule, Trainer};
