//! One alpha-beta search for every game.
//!
//! [`Searcher`] keeps what lasts between moves and starts the threads. Each thread is a `Worker`, whose
//! methods are spread over `deepening` (the root), `negamax` (the tree) and `quiescence` (the leaves).
//! `pruning` and `depth` make the tree selective.

mod clock;
mod control;
mod deepening;
mod depth;
mod forfeit;
mod handicap;
mod memory;
mod negamax;
mod node;
mod picker;
mod pruning;
mod queue;
mod quiescence;
pub mod reference;
mod report;
mod request;
mod searcher;
mod table;
mod worker;

pub use clock::{Budget, Clock};
pub use control::Control;
pub use handicap::Handicap;
pub use report::{Line, Report};
pub use request::{Limits, MAX_DEPTH, Request, Selectivity};
pub use searcher::Searcher;
pub use table::{Bound, Entry};
