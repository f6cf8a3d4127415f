//! Learning: self-play, the network's trainer, the loop of both, and the tuner of the hand-written evaluation.

mod adam;
mod backprop;
mod corpus;
mod error;
mod filling;
pub mod fit;
mod gate;
mod generations;
pub mod improve;
mod labelled;
mod lessons;
mod loss;
pub mod masters;
mod model;
mod observer;
mod plot;
mod samples;
pub mod selfplay;
pub mod shard;
mod starts;
mod target;
mod trainer;
pub mod tuner;

pub use corpus::Corpus;
pub use filling::{Filled, Filling};
pub use observer::Observer;
pub use starts::Starts;
pub use target::Target;
pub use trainer::{Schedule, Trainer};
