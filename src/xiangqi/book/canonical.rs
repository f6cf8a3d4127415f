//! A position has up to four equal forms, by mirroring it and by swapping the colours. A book stores one of them,
//! the canonical form. It is the one that `.xqb` books store, packed as they pack it.

use crate::game::Side;
use crate::xiangqi::{Kind, Move, Piece, Position, Square};

/// A bit for each square and four more for each of 32 pieces.
pub const PACKED_BYTES: usize = (Square::COUNT + 4 * 32).div_ceil(8);

/// Red's pieces have the codes 1 to 7 in this order, and Black's 9 to 15.
const KINDS: [Kind; 7] =
    [Kind::Chariot, Kind::Horse, Kind::Elephant, Kind::Advisor, Kind::General, Kind::Cannon, Kind::Soldier];

/// A board with Red to move. Each square in FEN order is a 0 bit, or a 1 bit and the piece's code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PackedBoard(pub [u8; PACKED_BYTES]);

/// One of the four symmetries of the game. Each is its own inverse.
#[derive(Clone, Copy)]
pub struct Symmetry {
    /// For Black, the board is turned round and the colours are swapped.
    pub side: Side,
    pub is_mirrored: bool,
}

impl Symmetry {
    pub fn square(self, square: Square) -> Square {
        let turned = square.seen_by(self.side);
        if self.is_mirrored { turned.mirrored() } else { turned }
    }

    pub fn piece(self, piece: Piece) -> Piece {
        Piece::new(if self.side == Side::First { piece.side() } else { !piece.side() }, piece.kind())
    }

    pub fn mv(self, mv: Move) -> Move {
        Move::new(self.square(mv.from()), self.square(mv.to()))
    }
}

/// The canonical form of a position.
pub struct Canonical {
    pub board: PackedBoard,
    /// Leads from the position to `board`, and back.
    pub symmetry: Symmetry,
    /// Whether the position is its own mirror image.
    is_symmetric: bool,
}

impl Canonical {
    pub fn of(position: &Position) -> Self {
        let [plain, mirrored] =
            [false, true].map(|is_mirrored| Symmetry { side: position.side, is_mirrored });
        let [board, reflection] = [plain, mirrored].map(|symmetry| PackedBoard::of(position, symmetry));
        let symmetry = if reflection > board { mirrored } else { plain };
        Self { board: board.max(reflection), symmetry, is_symmetric: board == reflection }
    }

    /// The move that is the same as `mv` but for a reflection: `mv` itself, unless the position is symmetric.
    pub fn mirror_move(&self, mv: Move) -> Move {
        Symmetry { side: Side::First, is_mirrored: self.is_symmetric }.mv(mv)
    }

    /// The position's move `mv` on the canonical board. Of two mirrored moves, it is the one on the mover's right.
    pub fn canonical_move(&self, mv: Move) -> Move {
        let [one, other] = [mv, self.mirror_move(mv)].map(|mv| self.symmetry.mv(mv));
        std::cmp::max_by_key(one, other, |mv| (mv.from(), mv.to()))
    }
}

fn fen_order() -> impl Iterator<Item = Square> {
    Square::all().map(|square| square.seen_by(Side::Second).mirrored())
}

impl PackedBoard {
    fn of(position: &Position, symmetry: Symmetry) -> Self {
        let (mut bytes, mut length) = ([0; PACKED_BYTES], 0);
        for square in fen_order() {
            let Some(piece) = position.piece_at(symmetry.square(square)).map(|piece| symmetry.piece(piece))
            else {
                length += 1;
                continue;
            };
            let code = 8 * piece.side() as usize + 1 + kind_number(piece.kind());
            for bit in (0..5).rev() {
                bytes[length / 8] |= (((16 | code) >> bit & 1) as u8) << (7 - length % 8);
                length += 1;
            }
        }
        Self(bytes)
    }

    /// The pieces, or `None` if the bits are not a board's.
    pub fn placements(&self) -> Option<Vec<(Piece, Square)>> {
        let mut bits =
            self.0.iter().flat_map(|&byte| (0..8).rev().map(move |bit| usize::from(byte >> bit & 1)));
        let mut placements = Vec::new();
        for square in fen_order() {
            if bits.next()? == 1 {
                let side = Side::BOTH[bits.next()?];
                let code = 4 * bits.next()? + 2 * bits.next()? + bits.next()?;
                placements.push((Piece::new(side, *KINDS.get(code.checked_sub(1)?)?), square));
            }
        }
        bits.all(|bit| bit == 0).then_some(placements)
    }

    /// The board in `bytes`, which may lack the zeros at the end.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        (bytes.len() <= PACKED_BYTES)
            .then(|| Self(std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0))))
    }

    /// The position, if it is a legal one.
    pub fn position(&self) -> Option<Position> {
        Position::from_placements(&self.placements()?, Side::First).ok()
    }
}

/// The place of `kind` in [`KINDS`].
fn kind_number(kind: Kind) -> usize {
    KINDS.iter().take_while(|&&other| other != kind).count()
}
