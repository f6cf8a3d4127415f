//! What the formats without notation share: a start position as 32 squares, and moves as pairs of squares.

use std::cmp::Reverse;
use std::sync::LazyLock;

use super::Fault;
use crate::game::{Ranks, Side};
use crate::xiangqi::{Move, Piece, Position, Square};

/// The usual start, made once for all games.
pub static START: LazyLock<Position> = LazyLock::new(Position::start);

pub const PIECES: usize = 32;
const ORDER: [u8; PIECES] = *b"RNBAKABNRCCPPPPPrnbakabnrccppppp";

/// The position with each piece on its square, if it has one. The formats leave whose turn it is to the
/// first move; without one it is `side`'s, unless the other is in check.
pub fn position(
    squares: &[Option<Square>; PIECES],
    first_move: Option<Move>,
    side: Side,
) -> Result<Position, Fault> {
    let placements: Vec<_> = ORDER
        .into_iter()
        .zip(squares)
        .filter_map(|(letter, &square)| Piece::from_letter(letter.into()).zip(square))
        .collect();
    let mover = placements.iter().find(|placed| first_move.is_some_and(|mv| mv.from() == placed.1));
    let with = |side| Position::from_placements(&placements, side);
    match mover {
        Some((piece, _)) => with(piece.side()),
        None => with(side).or_else(|error| with(!side).map_err(|_| error)),
    }
    .map_err(Fault::in_start)
}

/// The square of each piece, if it is on the board. Each side's pieces of a kind are taken from its right.
pub fn squares(position: &Position) -> [Option<Square>; PIECES] {
    let mut placements: Vec<_> =
        Square::all().filter_map(|square| Some((position.piece_at(square)?, square))).collect();
    placements.sort_by_key(|(piece, square)| Reverse(square.seen_by(piece.side()).file()));
    ORDER.map(|letter| {
        let index = placements.iter().position(|(piece, _)| piece.letter() == char::from(letter))?;
        Some(placements.remove(index).1)
    })
}

/// `mv` if it is legal in `position`.
pub fn checked_move(position: &Position, mv: Option<Move>) -> Result<Move, Fault> {
    let mv = mv.ok_or_else(|| Fault::in_move(position, "?", "a square is off the board"))?;
    let fault = |cause| Fault::in_move(position, &mv.coordinates(Ranks::FromZero), cause);
    position.check_move(mv, Ranks::FromZero).map_err(fault)
}
