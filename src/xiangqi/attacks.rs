//! The squares each kind of piece attacks.

use super::attack_tables::{
    ADVISOR_SQUARES, ALONG_FILE, ALONG_RANK, ELEPHANT, ELEPHANT_SQUARES, HORSE, HORSE_REVERSED, INNER_FILES,
    Reach, SURROUNDINGS,
};
use super::{Bitboard, Kind, Piece, Square};
use crate::game::Side;

/// The squares on one side of the river.
const BANK: usize = Square::COUNT / 2;

/// What a chariot (`direct`) and a cannon (`screened`) on `from` can capture on.
#[inline(always)]
pub fn sliders(from: Square, occupied: Bitboard) -> Reach<Bitboard> {
    let (file, around) = (from.file(), &SURROUNDINGS[from.index()]);
    let on_rank = &ALONG_RANK[file][neighbourhood(from, occupied) >> (11 - file) & 127];
    // A file's eight inner squares span 64 bits, so they fold into a word without a slow 128-bit shift. One
    // multiplication then gathers them in the top byte.
    let [low, high] = INNER_FILES[file];
    let inner = (occupied.bits() as u64 & low | (occupied.bits() >> 64) as u64 & high)
        .rotate_right((file + Square::FILES) as u32);
    let on_file = &ALONG_FILE[from.rank()][(inner.wrapping_mul(u64::MAX / 255) >> 56) as usize];
    Reach {
        direct: (on_rank.direct & around.rank) | (on_file.direct & around.file),
        screened: (on_rank.screened & around.rank) | (on_file.screened & around.file),
    }
}

/// The occupancy around `centre`, which becomes bit 10. Bits that wrap round an edge block no leap.
fn neighbourhood(centre: Square, occupied: Bitboard) -> usize {
    // Each bank with its margin fits in one word, which spares a 128-bit shift by a variable amount.
    let (red, black) = ((occupied.bits() as u64) << 10, (occupied.bits() >> (BANK - 10)) as u64);
    let (word, first) = std::hint::select_unpredictable(centre.index() < BANK, (red, 0), (black, BANK));
    (word >> (centre.index() - first)) as usize
}

#[inline(always)]
fn diagonal_blockers(centre: Square, occupied: Bitboard) -> usize {
    let near = neighbourhood(centre, occupied);
    (near & 1) | (near >> 1 & 2) | (near >> 16 & 4) | (near >> 17 & 8)
}

#[inline(always)]
pub fn horse(from: Square, occupied: Bitboard) -> Bitboard {
    let near = neighbourhood(from, occupied);
    HORSE[from.index()][(near >> 1 & 1) | (near >> 8 & 2) | (near >> 9 & 4) | (near >> 16 & 8)]
}

/// The squares from which a horse attacks `target`. Its leg lies diagonally next to the target.
#[inline(always)]
pub fn horse_reversed(target: Square, occupied: Bitboard) -> Bitboard {
    HORSE_REVERSED[target.index()][diagonal_blockers(target, occupied)]
}

/// The leg of a horse on `from` for its leap to `target`.
pub fn horse_leg(from: Square, target: Square) -> Bitboard {
    diagonal_neighbours(target) & SURROUNDINGS[from.index()].straight_neighbours
}

pub fn diagonal_neighbours(centre: Square) -> Bitboard {
    SURROUNDINGS[centre.index()].diagonal_neighbours
}

pub fn soldier_reversed(side: Side, target: Square) -> Bitboard {
    SURROUNDINGS[target.index()].soldier_reversed[side]
}

/// The squares that `side`'s `soldiers` attack.
pub fn of_soldiers(side: Side, soldiers: Bitboard) -> Bitboard {
    const FILE_A: u128 = Bitboard::FILE_A.bits();
    let (all, crossed) = (soldiers.bits(), (soldiers & Bitboard::bank(!side)).bits());
    let ahead = if side == Side::First { all << Square::FILES } else { all >> Square::FILES };
    Bitboard::new(ahead | (crossed & !FILE_A) >> 1 | (crossed << 1 & !FILE_A)) & Bitboard::ALL
}

/// The squares that `side`'s `advisors` and `elephants` attack.
#[inline(always)]
pub fn of_guards(side: Side, advisors: Bitboard, elephants: Bitboard, occupied: Bitboard) -> Bitboard {
    // A bank fits in one word, and a step that wraps round an edge ends on no square of a guard.
    let first = if side == Side::First { 0 } else { BANK };
    let [advisors, elephants, empty] =
        [advisors, elephants, !occupied].map(|set| (set.bits() >> first) as u64);
    let (mut steps, mut leaps) = (0, 0);
    for step in [Square::FILES - 1, Square::FILES + 1] {
        steps |= advisors << step | advisors >> step;
        leaps |= (elephants << step & empty) << step | (elephants >> step & empty) >> step;
    }
    let on_bank = |word: u64| Bitboard::new(u128::from(word) << first) & Bitboard::bank(side);
    (on_bank(steps) & ADVISOR_SQUARES) | (on_bank(leaps) & ELEPHANT_SQUARES)
}

/// The other squares of the rank and the file through `square`.
pub fn lines(square: Square) -> Bitboard {
    SURROUNDINGS[square.index()].lines
}

/// The squares strictly between two on one rank or file.
pub fn between(a: Square, b: Square) -> Bitboard {
    (SURROUNDINGS[a.index()].lower ^ SURROUNDINGS[b.index()].lower) & lines(a) & lines(b)
}

/// The squares that `piece` on `from` can capture on.
#[inline(always)]
pub fn of(piece: Piece, from: Square, occupied: Bitboard) -> Bitboard {
    let around = &SURROUNDINGS[from.index()];
    match piece.kind() {
        Kind::Soldier => around.soldier[piece.side()],
        Kind::Advisor => around.advisor,
        Kind::Elephant => ELEPHANT[from.index()][diagonal_blockers(from, occupied)],
        Kind::Horse => horse(from, occupied),
        Kind::Cannon => sliders(from, occupied).screened,
        Kind::Chariot => sliders(from, occupied).direct,
        Kind::General => around.general,
    }
}

/// The squares that `piece` on `from` can move to or capture on, whoever stands there.
#[inline(always)]
pub fn destinations(piece: Piece, from: Square, occupied: Bitboard) -> Bitboard {
    if piece.kind() == Kind::Cannon {
        let Reach { direct, screened } = sliders(from, occupied);
        (direct & !occupied) | (screened & occupied)
    } else {
        of(piece, from, occupied)
    }
}

/// The squares from which `piece` attacks `target`.
#[inline(always)]
pub fn reversed(piece: Piece, target: Square, occupied: Bitboard) -> Bitboard {
    match piece.kind() {
        Kind::Soldier => soldier_reversed(piece.side(), target),
        Kind::Horse => horse_reversed(target, occupied),
        _ => of(piece, target, occupied),
    }
}

/// Squares that include all those from which `side`'s pieces of `kind` can reach `targets`. It spares the
/// capture generator most of the short-range pieces.
pub fn near(kind: Kind, side: Side, targets: Bitboard) -> Bitboard {
    let around = |step: usize| targets.bits() << step | targets.bits() >> step;
    let behind =
        if side == Side::First { targets.bits() >> Square::FILES } else { targets.bits() << Square::FILES };
    match kind {
        Kind::Soldier => Bitboard::new(behind | (around(1) & Bitboard::bank(!side).bits())),
        Kind::Advisor => Bitboard::new(around(Square::FILES - 1) | around(Square::FILES + 1)),
        Kind::Elephant => Bitboard::new(around(2 * Square::FILES - 2) | around(2 * Square::FILES + 2)),
        Kind::General => Bitboard::new(around(1) | around(Square::FILES)),
        Kind::Horse | Kind::Cannon | Kind::Chariot => Bitboard::ALL,
    }
}

/// Expands to `$body` once for each kind, so that each copy knows its `$kind` at compile time.
macro_rules! for_each_kind {
    ($kind:ident => $body:expr) => {
        for_each_kind!($kind in [Soldier Advisor Elephant Horse Cannon Chariot General] => $body)
    };
    ($kind:ident in [$($name:ident)*] => $body:expr) => {
        $({
            let $kind = $crate::xiangqi::Kind::$name;
            $body;
        })*
    };
}
pub(super) use for_each_kind;
