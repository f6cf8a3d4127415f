//! The Zobrist hash under which an `.obk` book stores a position.

use std::sync::LazyLock;

use super::canonical::Symmetry;
use crate::game::Side;
use crate::xiangqi::{Kind, Move, Piece, Position, Square};

/// The number of a9 in an `.obk` book.
pub const CORNER: u16 = 0x33;
/// The order of the keys: Red's pieces, and then Black's.
const KINDS: [Kind; 7] =
    [Kind::General, Kind::Advisor, Kind::Elephant, Kind::Horse, Kind::Chariot, Kind::Cannon, Kind::Soldier];
const RED_TO_MOVE: usize = 2 * KINDS.len() * 256;

/// Those that keep the colours come first.
pub const SYMMETRIES: [Symmetry; 4] = [
    Symmetry { side: Side::First, is_mirrored: false },
    Symmetry { side: Side::First, is_mirrored: true },
    Symmetry { side: Side::Second, is_mirrored: false },
    Symmetry { side: Side::Second, is_mirrored: true },
];

/// A key for each piece on each square, and one for Red's turn. Each is five values of Microsoft C's `rand()`
/// after `srand(0)`, the lowest bits first.
static KEYS: LazyLock<Vec<u64>> = LazyLock::new(|| {
    let mut state = 0_u32;
    let mut rand = || {
        state = state.wrapping_mul(214_013).wrapping_add(2_531_011);
        u64::from(state >> 16 & 0x7fff)
    };
    (0..=RED_TO_MOVE).map(|_| (0..5).fold(0, |key, part| key | rand() << (15 * part))).collect()
});

/// The hashes of a position under the [`SYMMETRIES`].
#[derive(Clone, Copy)]
pub struct Hashes(pub [u64; 4]);

impl Hashes {
    pub fn of(placements: impl IntoIterator<Item = (Piece, Square)>, mover: Side) -> Self {
        let turn = SYMMETRIES.map(|symmetry| if mover == symmetry.side { KEYS[RED_TO_MOVE] } else { 0 });
        placements.into_iter().fold(Self(turn), Self::toggled)
    }

    fn toggled(mut self, (piece, square): (Piece, Square)) -> Self {
        let kind = KINDS.iter().take_while(|&&kind| kind != piece.kind()).count();
        for (key, symmetry) in self.0.iter_mut().zip(SYMMETRIES) {
            let number = KINDS.len() * symmetry.piece(piece).side() as usize + kind;
            *key ^= KEYS[256 * number + usize::from(square_code(symmetry.square(square), CORNER))];
        }
        self
    }

    /// The hashes after `mv`, if these are `position`'s.
    pub fn after(self, position: &Position, mv: Move) -> Self {
        let [mover, victim] = [mv.from(), mv.to()].map(|square| position.piece_at(square));
        let changes = [(mover, mv.from()), (mover, mv.to()), (victim, mv.to())];
        let passed = Self(self.0.map(|key| key ^ KEYS[RED_TO_MOVE]));
        changes.into_iter().filter_map(|(piece, square)| Some((piece?, square))).fold(passed, Self::toggled)
    }
}

/// A square as a nibble for its row from Black's back rank and one for its file, added to the number of a9.
pub fn square_code(square: Square, corner: u16) -> u16 {
    corner + (16 * (Square::RANKS - 1 - square.rank()) + square.file()) as u16
}

/// A hash as SQLite holds it. GUIs store one whose top bit is set as the REAL with the same bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct StoredHash {
    pub bits: u64,
    pub is_real: bool,
}

impl StoredHash {
    /// SQLite has no NaN, so such a hash is an INTEGER.
    pub fn of(hash: u64) -> Self {
        let real = f64::from_bits(hash);
        Self { bits: hash, is_real: real.is_sign_negative() && !real.is_nan() }
    }

    /// The bits under which `hash` may be found. SQLite turns a REAL that is a whole number into an INTEGER.
    pub fn possible_bits(hash: u64) -> impl Iterator<Item = u64> {
        let real = f64::from_bits(hash);
        let whole = (real < 0.0 && real as i64 as f64 == real).then_some((real as i64).cast_unsigned());
        std::iter::once(hash).chain(whole)
    }
}
