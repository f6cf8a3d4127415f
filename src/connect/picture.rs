//! A connect board as a drawing.

use super::{Cell, Geometry, Position};
use crate::game::Side;
use crate::playable::{Drawable, Picture, Point};

#[cfg_attr(not(feature = "board"), allow(unused, reason = "only the board marks cells"))]
impl Position {
    /// Whether `side` has a completed line through `cell`.
    pub(crate) fn has_line_through(&self, side: Side, cell: Cell) -> bool {
        self.grid.in_lines(self.stones[side]) & cell.bit() != 0
    }

    /// Whether `cell` is empty, and would complete a line of `side`.
    pub(crate) fn is_threat(&self, side: Side, cell: Cell) -> bool {
        self.threats[side] & cell.bit() != 0
    }
}

impl Drawable for Position {
    fn picture(&self) -> Picture {
        let columns = (0..self.geometry().columns()).map(Geometry::column_name).collect();
        Picture { is_xiangqi: false, columns, rows: self.rows([(Side::First, 'X'), (Side::Second, 'O')]) }
    }

    fn route(&self, cell: Cell) -> (Option<Point>, Point) {
        (None, self.geometry().coordinates(cell))
    }
}
