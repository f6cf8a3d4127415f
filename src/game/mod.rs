//! What any user of a game needs: its rules ([`Game`]), its history, scores and outcomes.

mod evaluator;
mod history;
mod outcome;
mod rules;
mod score;
mod side;
mod text;
mod win_model;

pub use evaluator::Evaluator;
pub use history::History;
pub(crate) use history::position_command;
pub use outcome::{Outcome, Reason};
pub use rules::{Game, Key, MAX_MOVES, Move, MoveList, Ranks, Rules, perft};
pub use score::{MAX_PLY, Score};
pub use side::Side;
pub use text::Notation;
pub(crate) use text::{diagram, fen_rank, narrow, narrowed};
pub use win_model::{Chances, WinModel};
