//! The integers that serve as sets of cells: `u64` where the board fits, `u128` otherwise.

use std::fmt::Debug;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not};

use super::Cell;

pub trait Bits:
    Copy
    + Debug
    + Ord
    + Send
    + Sync
    + Into<u128>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + BitAndAssign
    + BitOrAssign
{
    const NONE: Self;

    /// The low bits of `wide`.
    fn narrow(wide: u128) -> Self;
    /// Shifted towards the higher cells, any distance.
    fn up(self, distance: usize) -> Self;
    /// Shifted towards the lower cells, any distance.
    fn down(self, distance: usize) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn count(self) -> usize;
    fn lowest_index(self) -> usize;

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::NONE
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & self.minus(Self::narrow(1))
    }

    #[inline(always)]
    fn lowest(self) -> Self {
        self ^ self.without_lowest()
    }

    /// Each member as a set of its own, from the lowest.
    #[inline(always)]
    fn singles(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let lowest = self.lowest();
                self = self ^ lowest;
                lowest.any().then_some(lowest)
            },
        )
    }

    #[inline(always)]
    fn cells(self) -> impl Iterator<Item = Cell> {
        self.singles().map(|single| Cell::at(single.lowest_index()))
    }
}

macro_rules! impl_bits {
    ($($integer:ty),*) => {$(
        impl Bits for $integer {
            const NONE: Self = 0;

            #[inline(always)]
            fn narrow(wide: u128) -> Self {
                wide as Self
            }

            #[inline(always)]
            fn up(self, distance: usize) -> Self {
                self.unbounded_shl(distance as u32)
            }

            #[inline(always)]
            fn down(self, distance: usize) -> Self {
                self.unbounded_shr(distance as u32)
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }

            #[inline(always)]
            fn count(self) -> usize {
                self.count_ones() as usize
            }

            #[inline(always)]
            fn lowest_index(self) -> usize {
                self.trailing_zeros() as usize
            }
        }
    )*};
}

impl_bits!(u64, u128);
