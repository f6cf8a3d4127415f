//! A connect board as a drawing.

use super::{Cell, Geometry, Position};
use crate::playable::{Drawable, Picture, Point};

impl Drawable for Position {
    fn picture(&self) -> Picture {
        let (board, columns) = (self.geometry(), 0..self.geometry().columns());
        let stone = |column, row| self.stone_at(board.cell(column, row)).map(|side| (side, ['X', 'O'][side]));
        let rows =
            (0..board.rows()).map(|row| columns.clone().map(|column| stone(column, row)).collect()).collect();
        Picture { is_xiangqi: false, columns: columns.map(Geometry::column_name).collect(), rows }
    }

    fn route(&self, cell: Cell) -> (Option<Point>, Point) {
        (None, self.geometry().coordinates(cell))
    }
}
