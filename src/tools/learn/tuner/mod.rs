//! Learns the weights of Xiangqi's hand-written evaluation from game records.

pub mod gradient;
pub mod inequalities;
mod master_game;
mod ranking;
mod slopes;

pub use master_game::MasterGame;
pub use ranking::{Agreement, Horizon, rank};
