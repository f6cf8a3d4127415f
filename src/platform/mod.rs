//! Plumbing that knows no game: the clock, instruction sets, table memory, lines of text, frames and output files.

pub mod cpu;
pub mod frame;
mod lines;
#[cfg(feature = "tools")]
mod output;
mod pages;
mod read_fn;
pub mod runtime;
mod type_map;

pub use lines::{Line, lines};
#[cfg(feature = "tools")]
pub use output::{Appender, Lock, Output, WriteError};
pub use pages::{OutOfMemory, Pages};
pub use read_fn::read_fn;
pub use type_map::TypeMap;
