//! The hand-written evaluation, after Zhang Enhai, Li Yanping and Zhu Junwei (2011).
//!
//! `terms` states it once, as calls to an [`EvalTrace`]. Playing, explaining and tuning each have their own.

mod drawn;
mod file;
mod sum;
mod terms;
mod weights;

pub use file::WeightsError;
pub use sum::TermEvaluator;
pub use terms::{Blend, EvalTrace, Term, trace};
pub use weights::{COEFFICIENT_ONE, Tapered, WeightId, Weights};
