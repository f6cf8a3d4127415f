//! The clock, waiting and raw memory, from an operating system or from a WebAssembly host.

#[cfg_attr(target_family = "wasm", path = "wasm.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "native.rs")]
mod system;

pub use system::*;
