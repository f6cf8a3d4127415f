//! The seam between the games and everything that plays them.
//!
//! [`Game`] is the rules, [`SearchHooks`] is what the search needs beyond them, and [`Evaluator`] is a
//! static evaluation.

mod history;
mod outcome;
mod rules;
mod score;
mod search_hooks;
mod search_params;
mod side;
mod text;
mod win_model;

pub use history::History;
pub use outcome::{Outcome, Reason};
pub use rules::{Game, Key, MAX_MOVES, Move, MoveList, Ranks, Rules, perft};
pub use score::{MAX_PLY, Score};
pub use search_hooks::{Evaluator, HISTORY_SLOTS, SearchHooks};
pub(crate) use search_params::SearchParams;
pub use side::Side;
pub use text::Notation;
pub(crate) use text::{diagram, fen_rank, narrow, narrowed};
pub use win_model::{Chances, WinModel};
