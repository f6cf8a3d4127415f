//! What the subcommands do, without their arguments and printing.

pub mod arena;
#[cfg(feature = "board")]
pub mod board;
pub mod learn;
pub mod library;
pub mod review;
pub mod tree;
pub mod web;
