//! What a drawing of either game needs to know.

use crate::game::{Game, Side};
use crate::{connect, xiangqi};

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

impl Drawable for xiangqi::Position {
    fn picture(&self) -> Picture {
        // The traditional characters tell the sides apart even without colour.
        const GLYPHS: [[char; 7]; 2] =
            [['兵', '仕', '相', '傌', '炮', '俥', '帥'], ['卒', '士', '象', '馬', '砲', '車', '將']];
        let glyph = |piece: xiangqi::Piece| (piece.side(), GLYPHS[piece.side()][piece.kind() as usize]);
        let squares: Vec<_> = xiangqi::Square::all().map(|square| self.piece_at(square).map(glyph)).collect();
        let rows = squares.chunks(xiangqi::Square::FILES).map(Vec::from).collect();
        Picture { is_xiangqi: true, columns: ('a'..='i').map(String::from).collect(), rows }
    }

    fn route(&self, mv: xiangqi::Move) -> (Option<Point>, Point) {
        let [from, to] = [mv.from(), mv.to()].map(|square| (square.file(), square.rank()));
        (Some(from), to)
    }
}

impl Drawable for connect::Position {
    fn picture(&self) -> Picture {
        let (board, columns) = (self.geometry(), 0..self.geometry().columns());
        let stone = |column, row| self.stone_at(board.cell(column, row)).map(|side| (side, ['X', 'O'][side]));
        let rows =
            (0..board.rows()).map(|row| columns.clone().map(|column| stone(column, row)).collect()).collect();
        Picture { is_xiangqi: false, columns: columns.map(connect::Geometry::column_name).collect(), rows }
    }

    fn route(&self, cell: connect::Cell) -> (Option<Point>, Point) {
        (None, self.geometry().coordinates(cell))
    }
}
