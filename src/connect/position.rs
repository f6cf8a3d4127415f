//! A position and the playing of a move.

use super::bits::Bits;
use super::grid::Grid;
use super::{Cell, Geometry};
use crate::game::{Key, Side};

/// A connect-N position. It can only be built legal: empty, from a checked FEN, or by legal moves.
///
/// ```
/// use wuxiang::connect::{Geometry, Position};
/// use wuxiang::game::{Game, Ranks};
///
/// let empty = Position::empty(Geometry::CFOUR);
/// let next = empty.after(empty.drop_in(3)?);
/// assert_eq!(next.move_text(next.drop_in(3)?, Ranks::FromOne), "P@d2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub(super) grid: Grid<u128>,
    pub(super) stones: [u128; 2],
    /// The empty cells that would complete a line of each side.
    pub(super) threats: [u128; 2],
    /// The empty cells on which a stone would give each side a threat across or on a diagonal. Only the
    /// network wants them, so on other boards there are none.
    pub(super) prospects: [u128; 2],
    pub(super) playable: u128,
    /// The playable cells after which the side to move threatens to win at once.
    pub(super) forcing: u128,
    pub(super) key: Key,
    plies: u8,
    /// Whether the last move completed a line.
    pub(super) is_won: bool,
    /// Whether the network sees the mirror image.
    pub(super) is_shown_mirrored: bool,
}

impl Position {
    /// The empty board.
    pub fn empty(geometry: Geometry) -> Self {
        Self::assemble(Grid::new(geometry), [0; 2])
    }

    /// A position from stones that have been checked to be legal.
    pub(super) fn assemble(grid: Grid<u128>, stones: [u128; 2]) -> Self {
        let occupied = stones[0] | stones[1];
        let keys = Side::BOTH
            .into_iter()
            .flat_map(|side| stones[side].cells().map(move |cell| stone_key(side, cell)));
        let threats = stones.map(|stones| grid.completions(stones) & !occupied);
        let (playable, mover) = (grid.playable(occupied), occupied.count() % 2);
        let position = Self {
            grid,
            stones,
            threats,
            prospects: prospects(&grid, stones),
            playable,
            forcing: grid.forcing_moves(playable, stones[mover], threats[mover]),
            key: Key(keys.fold(Key::mix(u64::MAX - 1).0, |key, stone| key ^ stone)),
            plies: occupied.count() as u8,
            is_won: stones.iter().any(|&stones| grid.has_line(stones)),
            is_shown_mirrored: false,
        };
        Self { is_shown_mirrored: position.prefers_mirror(), ..position }
    }

    /// The board's size.
    pub fn geometry(&self) -> Geometry {
        self.grid.geometry
    }

    /// Stones on the board.
    pub fn plies(&self) -> usize {
        usize::from(self.plies)
    }

    /// Cells still empty.
    pub fn empty_cells(&self) -> usize {
        self.geometry().cell_count() - self.plies()
    }

    /// Whose stone is on `cell`.
    pub fn stone_at(&self, cell: Cell) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.stones[side] & cell.bit() != 0)
    }

    /// Where a stone dropped in `column` would land, unless the column is full.
    pub fn landing(&self, column: usize) -> Option<Cell> {
        (self.playable & self.grid.column(column)).cells().next()
    }

    pub(super) fn mover(&self) -> Side {
        Side::BOTH[self.plies() % 2]
    }

    pub(super) fn occupied(&self) -> u128 {
        self.stones[0] | self.stones[1]
    }

    /// The cells on which the side to move wins at once.
    pub(super) fn winning_moves(&self) -> u128 {
        self.playable & self.threats[self.mover()]
    }

    /// The cells after which the opponent cannot win at once.
    pub(super) fn safe_moves(&self) -> u128 {
        self.grid.safe_moves(self.playable, self.threats[!self.mover()])
    }

    #[inline(always)]
    pub(super) fn drop_stone(&mut self, cell: Cell) {
        let mover = self.mover();
        self.is_won = self.threats[mover] & cell.bit() != 0;
        self.stones[mover] |= cell.bit();
        self.threats[!mover] &= !cell.bit();
        self.playable = self.grid.playable(self.occupied());
        (self.threats[mover], self.forcing, self.prospects) = self.grid.specialised(
            #[inline(always)]
            |grid| {
                let threats = grid.completions(self.stones[mover]) & !self.occupied();
                let forcing = grid.forcing_moves(self.playable, self.stones[!mover], self.threats[!mover]);
                (threats, forcing, prospects(grid, self.stones))
            },
        );
        self.key.0 ^= stone_key(mover, cell);
        self.plies += 1;
        self.is_shown_mirrored = self.prefers_mirror();
    }
}

#[inline(always)]
fn prospects(grid: &Grid<u128>, [first, second]: [u128; 2]) -> [u128; 2] {
    if grid.geometry != Geometry::CONNECT5 {
        return [0; 2];
    }
    let empty = grid.board & !(first | second);
    [grid.prospects(first, empty), grid.prospects(second, empty)]
}

pub(super) fn stone_key(side: Side, cell: Cell) -> u64 {
    Key::mix((2 * cell.index() + side as usize + 1) as u64).0
}
