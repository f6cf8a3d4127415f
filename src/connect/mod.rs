//! Connect-N with gravity, on any board of up to 128 bits.

mod bits;
pub mod cover;
pub(crate) mod eval;
mod features;
mod fen;
mod follow_up;
mod geometry;
mod grid;
mod oracle;
mod position;
mod rules;
pub mod solver;
mod tactics;

pub use fen::FenError;
pub use geometry::{Cell, Geometry, GeometryError};
pub(crate) use oracle::Oracle;
pub use position::Position;
pub use rules::MoveError;
