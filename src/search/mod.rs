//! One alpha-beta search for every game.
//!
//! [`Searcher`] keeps what lasts between moves and starts the threads. Each thread is a `Worker`, which goes from
//! `root` to `negamax` to `qsearch`. The constants are in `params.rs`, and
//! `protocol-docs/search.md` lists the techniques.

mod control;
mod eval_cache;
mod forfeit;
mod handicap;
mod histories;
mod history_updates;
mod hooks;
mod move_picker;
mod negamax;
mod node;
mod params;
mod pruning;
mod qsearch;
mod reductions;
mod report;
mod request;
mod root;
mod scored_moves;
mod searcher;
mod time;
mod tt;
mod vote;
mod worker;

pub use control::Control;
pub use handicap::Handicap;
pub(crate) use hooks::{HISTORY_SLOTS, SearchHooks};
pub(crate) use params::SearchParams;
pub(crate) use report::IterationResult;
pub use report::{Line, Report};
pub(crate) use request::Probe;
pub use request::{Limits, MAX_DEPTH, Request, Selectivity};
pub use searcher::Searcher;
pub use time::{Budget, Clock};
pub(crate) use tt::Entry;
