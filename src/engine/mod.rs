//! The whole engine: [`Engine`] to call from a program, and [`serve`] to run it under a UCI or UCCI host.

mod facade;
mod host;

pub use facade::Engine;
pub use host::serve;
