//! Learning: self-play, the network's trainer, and the tuner of the hand-written evaluation.

mod adam;
mod backprop;
mod corpus;
pub mod duel;
pub mod ledger;
mod model;
pub mod plot;
mod samples;
pub mod selfplay;
pub mod shard;
mod target;
mod trainer;
pub mod tuner;

pub use corpus::{Corpus, Split};
pub use target::Target;
pub use trainer::{EpochLoss, Schedule, Trainer};
