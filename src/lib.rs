//! An engine for Xiangqi and connect-five.

pub mod arena;
pub mod catalog;
pub mod cli;
pub mod connect;
mod cpu;
pub mod engine;
pub mod game;
pub mod learn;
pub mod nnue;
mod pages;
pub mod protocol;
pub mod records;
mod sealed;
pub mod search;
pub mod xiangqi;

pub use pages::OutOfMemory;
pub use sealed::SealError;
