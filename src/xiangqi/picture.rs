//! The Xiangqi board as a drawing.

use super::{Move, Piece, Position, Square};
use crate::playable::{Drawable, Picture, Point};

/// By side and kind. The traditional characters tell the sides apart even without colour.
pub const GLYPHS: [[char; 7]; 2] =
    [['兵', '仕', '相', '傌', '炮', '俥', '帥'], ['卒', '士', '象', '馬', '砲', '車', '將']];

impl Drawable for Position {
    fn picture(&self) -> Picture {
        let glyph = |piece: Piece| (piece.side(), GLYPHS[piece.side()][piece.kind() as usize]);
        let squares: Vec<_> = Square::all().map(|square| self.piece_at(square).map(glyph)).collect();
        let rows = squares.chunks(Square::FILES).map(Vec::from).collect();
        Picture { is_xiangqi: true, columns: ('a'..='i').map(String::from).collect(), rows }
    }

    fn route(&self, mv: Move) -> (Option<Point>, Point) {
        let [from, to] = [mv.from(), mv.to()].map(|square| (square.file(), square.rank()));
        (Some(from), to)
    }
}
