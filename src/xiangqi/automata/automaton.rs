//! One piece's own rule of movement: the diagonal of the constraint table.

use crate::xiangqi::{Kind, Piece, Square};

/// The squares that `piece` passes over from `from` to `to`, if its own rule allows that event.
pub fn passage(piece: Piece, from: Square, to: Square) -> Option<Vec<Square>> {
    let across = to.file() as i32 - from.file() as i32;
    let up = to.rank() as i32 - from.rank() as i32;
    let stride = (across.abs(), up.abs());
    let at_home = |square: Square| square.bank() == piece.side();
    let allowed = match piece.kind() {
        Kind::General => matches!(stride, (0, 1) | (1, 0)) && to.in_palace(),
        Kind::Advisor => stride == (1, 1) && to.in_palace(),
        Kind::Elephant => stride == (2, 2) && at_home(to),
        Kind::Horse => matches!(stride, (1, 2) | (2, 1)),
        Kind::Chariot | Kind::Cannon => (across == 0) != (up == 0),
        Kind::Soldier => (across, up) == (0, piece.side().sign()) || (stride == (1, 0) && !at_home(from)),
    };
    // Rounding towards the start makes the one square inside a leap the horse's leg or the elephant's eye.
    let steps = stride.0.max(stride.1);
    allowed.then(|| {
        (1..steps).filter_map(|step| from.offset(across * step / steps, up * step / steps)).collect()
    })
}

/// The rule that [`passage`] applies, in words.
pub fn own_rule(kind: Kind) -> &'static str {
    match kind {
        Kind::General => "moves one point along a line, inside the palace",
        Kind::Advisor => "moves one point diagonally, inside the palace",
        Kind::Elephant => "moves two points diagonally, on its own side of the river",
        Kind::Horse => "moves one point along a line, then one diagonally outwards",
        Kind::Chariot => "moves along a rank or file",
        Kind::Cannon => "moves along a rank or file, and captures over exactly one screen",
        Kind::Soldier => "moves one point forward, or sideways once across the river",
    }
}
