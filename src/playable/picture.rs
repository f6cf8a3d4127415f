//! What a drawing of either game needs to know.

use crate::game::{Game, Side};

/// A column and a row, both counted from 0 at the first player's left corner.
pub type Point = (usize, usize);

/// A board as a grid of glyphs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// Whether the pieces stand on the lines of a Xiangqi board, rather than drop into cells.
    pub is_xiangqi: bool,
    /// The columns' names.
    pub columns: Vec<String>,
    /// Each row's pieces with their owners, the lowest row first.
    pub rows: Vec<Vec<Option<(Side, char)>>>,
}

/// A game that can be drawn.
pub trait Drawable: Game {
    /// The board.
    fn picture(&self) -> Picture;

    /// Where `mv` starts, unless it is a drop, and where it ends.
    fn route(&self, mv: Self::Move) -> (Option<Point>, Point);
}
