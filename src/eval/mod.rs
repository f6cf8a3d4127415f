//! The choice of evaluator: hand-crafted or NNUE, built in or from a file.

mod any;
mod config;

pub use any::AnyEvaluator;
pub(crate) use config::Hce;
pub use config::{EvalConfig, Evaluation};
