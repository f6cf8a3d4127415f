//! The one drawing of each board, and what is made of it: SVG, PNG and a sheet to print.
//!
//! The web pages get the same [`Drawing`] as data and the same [`STYLE`], and add only what moves.

mod drawing;
mod png;
mod shape;
pub mod sheet;
mod svg;

pub use drawing::Drawing;
#[cfg(feature = "board")]
pub use png::PngError;
pub use png::to_png;
pub use svg::{Look, svg};

/// The colours and fonts of the board. It has no variables, since few programs that open SVG know them.
pub const STYLE: &str = include_str!("board.css");
