//! What the subcommands do, without their arguments and printing.

pub mod analyst;
pub mod arena;
#[cfg(feature = "board")]
pub mod board;
pub mod diagram;
pub mod learn;
pub mod library;
pub mod puzzles;
pub mod review;
pub mod tree;
pub mod web;
