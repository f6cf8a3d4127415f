//! Sets of squares.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::Square;
use crate::game::Side;

/// A set of squares: bit n is the square numbered n. Iterating yields them from the lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bitboard(pub(super) u128);

/// A load is cheaper than a 128-bit shift.
static SINGLES: [Bitboard; Square::COUNT] = {
    let mut singles = [Bitboard::EMPTY; Square::COUNT];
    let mut index = 0;
    while index < Square::COUNT {
        singles[index] = Bitboard(1 << index);
        index += 1;
    }
    singles
};

impl Bitboard {
    pub const EMPTY: Self = Self(0);
    pub const ALL: Self = Self((1 << Square::COUNT) - 1);
    pub const RANK_0: Self = Self((1 << Square::FILES) - 1);
    pub const FILE_A: Self = Self(Self::ALL.0 / Self::RANK_0.0);

    #[inline(always)]
    pub const fn of(square: Square) -> Self {
        SINGLES[square.index()]
    }

    /// `side`'s half of the board.
    #[inline(always)]
    pub const fn bank(side: Side) -> Self {
        const RED: u128 = (1 << (Square::COUNT / 2)) - 1;
        static BANKS: [Bitboard; 2] = [Bitboard(RED), Bitboard(Bitboard::ALL.0 ^ RED)];
        BANKS[side as usize]
    }

    /// `side`'s palace.
    #[inline(always)]
    pub const fn palace(side: Side) -> Self {
        const RED: u128 = 0b000111000_000111000_000111000;
        [Self(RED), Self(RED << (7 * Square::FILES))][side as usize]
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline(always)]
    pub const fn contains(self, square: Square) -> bool {
        self.meets(Self::of(square))
    }

    #[inline(always)]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline(always)]
    pub const fn lowest(self) -> Option<Square> {
        if self.is_empty() { None } else { Some(Square::at(self.0.trailing_zeros() as usize)) }
    }
}

impl Iterator for Bitboard {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let square = self.lowest()?;
        self.0 &= self.0 - 1;
        Some(square)
    }
}

impl Not for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0 & Self::ALL.0)
    }
}

macro_rules! set_operator {
    ($operator:ident $method:ident, $assigning:ident $assign:ident) => {
        impl $operator for Bitboard {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl $assigning for Bitboard {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                self.0.$assign(other.0);
            }
        }
    };
}

set_operator!(BitAnd bitand, BitAndAssign bitand_assign);
set_operator!(BitOr bitor, BitOrAssign bitor_assign);
set_operator!(BitXor bitxor, BitXorAssign bitxor_assign);
