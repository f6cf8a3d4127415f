//! The binary formats: XQF and CCBridge.

pub mod ccbridge;
mod tree;
pub mod xqf;
