//! Xiangqi under the Asian rules.

mod attack_map;
mod attack_tables;
mod attacks;
pub mod automata;
mod bitboard;
mod board;
pub(crate) mod book;
mod chase;
mod contacts;
pub(crate) mod eval;
mod features;
mod fen;
pub(crate) mod mate_prover;
mod movegen;
mod moves;
pub mod notation;
mod piece;
mod placement;
mod position;
mod repetition;
mod rules;
mod search_hooks;
mod see;
mod square;
pub(crate) mod starts;
pub(crate) mod tablebase;
mod wide;

use bitboard::Bitboard;
pub use eval::WeightsError;
pub use fen::{FenError, START_FEN};
pub use moves::Move;
pub use piece::{Kind, Piece};
pub use position::Position;
pub use repetition::{RepetitionRule, UnknownRepetitionRule};
pub use rules::MoveError;
pub use square::Square;
