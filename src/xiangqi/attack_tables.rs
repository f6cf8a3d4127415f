//! Builds, at compile time, the tables behind [`attacks`](super::attacks).

use super::{Bitboard, Kind, Piece, Square};
use crate::game::Side;

type Step = (i32, i32);

/// In order of square number, as are the bits of a leaper table's index.
const STRAIGHT: [Step; 4] = [(0, -1), (-1, 0), (1, 0), (0, 1)];
const DIAGONAL: [Step; 4] = [(-1, -1), (1, -1), (-1, 1), (1, 1)];

/// `for` is not allowed in constant functions.
macro_rules! each {
    ($index:ident < $end:expr => $body:expr) => {{
        let mut $index = 0;
        while $index < $end {
            $body;
            $index += 1;
        }
    }};
}

/// What a slider reaches along one line: up to the first piece, and from there up to the second.
#[derive(Clone, Copy)]
pub struct Reach<T> {
    pub direct: T,
    pub screened: T,
}

/// The reach from `origin` on a line of `length` points `stride` bits apart. `inner` is the line's
/// occupancy without its two ends, which hide nothing.
const fn reach(origin: usize, inner: usize, length: usize, stride: usize) -> Reach<u128> {
    let mut beyond = [0; 2];
    each!(direction < 2 => {
        let (mut point, mut passed) = (origin, 0);
        while passed < 2 && point != direction * (length - 1) {
            point = point + 2 * direction - 1;
            beyond[passed] |= 1 << (point * stride);
            passed += (inner << 1 >> point) & 1;
        }
    });
    Reach { direct: beyond[0], screened: beyond[1] }
}

/// By place on the line and occupancy. Each result is repeated on all `parallels`, since masking out the
/// wanted line is cheaper than a 128-bit shift.
const fn reaches<const POINTS: usize, const FILLINGS: usize>(
    stride: usize,
    parallels: Bitboard,
) -> [[Reach<Bitboard>; FILLINGS]; POINTS] {
    let mut table = [[Reach { direct: Bitboard::EMPTY, screened: Bitboard::EMPTY }; FILLINGS]; POINTS];
    each!(point < POINTS => each!(inner < FILLINGS => {
        let Reach { direct, screened } = reach(point, inner, POINTS, stride);
        table[point][inner] =
            Reach { direct: Bitboard::new(direct * parallels.bits()), screened: Bitboard::new(screened * parallels.bits()) };
    }));
    table
}

pub static ALONG_RANK: [[Reach<Bitboard>; 128]; Square::FILES] = reaches(1, Bitboard::FILE_A);
pub static ALONG_FILE: [[Reach<Bitboard>; 256]; Square::RANKS] = reaches(Square::FILES, Bitboard::RANK_0);

/// Each file without its two ends, as a low and a high word.
pub static INNER_FILES: [[u64; 2]; Square::FILES] = {
    let mut table = [[0; 2]; Square::FILES];
    each!(file < Square::FILES => {
        let inner = (Bitboard::FILE_A.bits() as u64 as u128) << (file + Square::FILES);
        table[file] = [inner as u64, (inner >> 64) as u64];
    });
    table
};

const fn step(from: Square, (files, ranks): Step) -> u128 {
    match from.offset(files, ranks) {
        Some(to) => 1 << to.index(),
        None => 0,
    }
}

enum Leaper {
    Horse,
    HorseReversed,
    Elephant,
}

/// By square and by which of the four neighbours that can block the leap are occupied.
const fn leaps(leaper: Leaper) -> [[Bitboard; 16]; Square::COUNT] {
    let mut table = [[Bitboard::EMPTY; 16]; Square::COUNT];
    each!(index < Square::COUNT => each!(neighbour < 4 => {
        let from = Square::at(index);
        let ((sx, sy), (dx, dy)) = (STRAIGHT[neighbour], DIAGONAL[neighbour]);
        let targets = match leaper {
            Leaper::Horse => step(from, (2 * sx + sy, 2 * sy + sx)) | step(from, (2 * sx - sy, 2 * sy - sx)),
            Leaper::HorseReversed => step(from, (2 * dx, dy)) | step(from, (dx, 2 * dy)),
            Leaper::Elephant => step(from, (2 * dx, 2 * dy)) & Bitboard::bank(from.bank()).bits(),
        };
        each!(blocked < 16 => if blocked >> neighbour & 1 == 0 {
            table[index][blocked] = Bitboard::new(table[index][blocked].bits() | targets);
        });
    }));
    table
}

pub static HORSE: [[Bitboard; 16]; Square::COUNT] = leaps(Leaper::Horse);
pub static HORSE_REVERSED: [[Bitboard; 16]; Square::COUNT] = leaps(Leaper::HorseReversed);
pub static ELEPHANT: [[Bitboard; 16]; Square::COUNT] = leaps(Leaper::Elephant);

const fn squares_of(kind: Kind) -> Bitboard {
    let mut squares = 0;
    each!(index < Square::COUNT => {
        let square = Square::at(index);
        squares |= (Piece::new(square.bank(), kind).can_reach(square) as u128) << index;
    });
    Bitboard::new(squares)
}

pub const ADVISOR_SQUARES: Bitboard = squares_of(Kind::Advisor);
pub const ELEPHANT_SQUARES: Bitboard = squares_of(Kind::Elephant);

/// The sets that depend on a square alone.
#[derive(Clone, Copy)]
pub struct Surroundings {
    pub general: Bitboard,
    pub advisor: Bitboard,
    pub soldier: [Bitboard; 2],
    pub soldier_reversed: [Bitboard; 2],
    pub rank: Bitboard,
    pub file: Bitboard,
    /// The rest of the rank and of the file.
    pub lines: Bitboard,
    /// Every square with a lower number.
    pub lower: Bitboard,
    pub straight_neighbours: Bitboard,
    pub diagonal_neighbours: Bitboard,
}

pub static SURROUNDINGS: [Surroundings; Square::COUNT] = {
    const NONE: Bitboard = Bitboard::EMPTY;
    let blank = Surroundings {
        general: NONE,
        advisor: NONE,
        soldier: [NONE; 2],
        soldier_reversed: [NONE; 2],
        rank: NONE,
        file: NONE,
        lines: NONE,
        lower: NONE,
        straight_neighbours: NONE,
        diagonal_neighbours: NONE,
    };
    let mut table = [blank; Square::COUNT];
    each!(index < Square::COUNT => {
        let (from, around) = (Square::at(index), &mut table[index]);
        let palace = if from.in_palace() { Bitboard::palace(from.bank()).bits() } else { 0 };
        let (mut straight, mut diagonal) = (0, 0);
        each!(neighbour < 4 => {
            straight |= step(from, STRAIGHT[neighbour]);
            diagonal |= step(from, DIAGONAL[neighbour]);
        });
        (around.straight_neighbours, around.general) = (Bitboard::new(straight), Bitboard::new(straight & palace));
        (around.diagonal_neighbours, around.advisor) = (Bitboard::new(diagonal), Bitboard::new(diagonal & palace));
        each!(side < 2 => {
            let forward = Side::BOTH[side].sign();
            let crossed = from.bank() as usize != side;
            let sideways = if crossed { step(from, (-1, 0)) | step(from, (1, 0)) } else { 0 };
            around.soldier[side] = Bitboard::new(step(from, (0, forward)) | sideways);
            around.soldier_reversed[side] = Bitboard::new(step(from, (0, -forward)) | sideways);
        });
        around.rank = Bitboard::new(Bitboard::RANK_0.bits() << (from.rank() * Square::FILES));
        around.file = Bitboard::new(Bitboard::FILE_A.bits() << from.file());
        around.lines = Bitboard::new(around.rank.bits() ^ around.file.bits());
        around.lower = Bitboard::new((1 << index) - 1);
    });
    table
};
