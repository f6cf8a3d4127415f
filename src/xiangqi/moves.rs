//! A move and its coordinate notation.

use std::fmt;
use std::num::NonZeroU16;

use super::square::{split_file, split_rank};
use super::{Bitboard, Square};
use crate::game::{self, Ranks};

/// A move from one square to another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU16);

impl Move {
    /// The move from `from` to `to`.
    pub const fn new(from: Square, to: Square) -> Self {
        Self(NonZeroU16::MIN.saturating_add((from.index() << 7 | to.index()) as u16))
    }

    /// Where the piece starts.
    pub const fn from(self) -> Square {
        Square::at((self.0.get() as usize - 1) >> 7)
    }

    /// Where the piece lands.
    pub const fn to(self) -> Square {
        Square::at((self.0.get() as usize - 1) & 127)
    }

    pub(super) fn squares(self) -> Bitboard {
        Bitboard::of(self.from()) | Bitboard::of(self.to())
    }

    /// Reads coordinates such as `h2e2` or `H2-E2`, without asking whether the move is legal.
    pub fn from_coordinates(text: &str, ranks: Ranks) -> Option<Self> {
        let split_square = |text| {
            let (rest, rank) = split_rank(text)?;
            let (rest, file) = split_file(rest)?;
            Some((rest, Square::new(file, rank - ranks as i32)?))
        };
        let (rest, to) = split_square(text.as_bytes())?;
        let (rest, from) = split_square(rest.strip_suffix(b"-").unwrap_or(rest))?;
        rest.is_empty().then(|| Self::new(from, to))
    }

    /// The move's coordinates, such as `h2e2`.
    pub fn coordinates(self, ranks: Ranks) -> String {
        let mut text = String::with_capacity(6);
        self.from().write_name(ranks, &mut text);
        self.to().write_name(ranks, &mut text);
        text
    }
}

impl game::Move for Move {
    fn code(self) -> u16 {
        self.0.get()
    }

    fn from_code(code: u16) -> Option<Self> {
        let code = NonZeroU16::new(code)?;
        let squares = usize::from(code.get() - 1);
        (squares >> 7 < Square::COUNT && squares & 127 < Square::COUNT).then_some(Self(code))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.coordinates(Ranks::FromZero))
    }
}
