//! Connect-five's inputs to the network: each side's stones, threats and prospects, and the playable cells.
//!
//! Parity treats the two players differently, so the two views share no weights.

use super::bits::Bits;
use super::{Cell, Geometry, Position};
use crate::nnue::{Change, Features, Input};

const BOARD: Geometry = Geometry::CONNECT5;
const PLANES: usize = 7;
const VIEW: usize = PLANES * BOARD.cell_count();

fn input(plane: usize, cell: Cell) -> Input {
    let (column, row) = BOARD.coordinates(cell);
    (plane * BOARD.cell_count() + column * BOARD.rows() + row) as Input
}

impl Position {
    fn planes(&self) -> [u128; PLANES] {
        let Self { stones, threats, prospects, playable, .. } = *self;
        [stones[0], stones[1], threats[0], threats[1], prospects[0], prospects[1], playable]
    }
}

impl Features for Position {
    const INPUTS: usize = 2 * VIEW;
    const BUCKETS: usize = 8;
    const LEARNS_FROM_PROOFS: bool = true;
    const LOGISTIC_SPAN: f32 = 300.0;

    fn inputs(&self, mut offer: impl FnMut(Input)) {
        for (plane, cells) in self.planes().into_iter().enumerate() {
            for cell in cells.cells() {
                offer(input(plane, cell));
            }
        }
    }

    #[inline(always)]
    fn changes(&self, parent: &Self, mut offer: impl FnMut(Change, Input)) {
        for (plane, (now, before)) in self.planes().into_iter().zip(parent.planes()).enumerate() {
            for cell in (now ^ before).cells() {
                offer(
                    if now & cell.bit() != 0 { Change::Added } else { Change::Removed },
                    input(plane, cell),
                );
            }
        }
    }

    fn flipped(input: Input) -> Input {
        input + VIEW as Input
    }

    fn mirrored(input: Input) -> Input {
        let column = usize::from(input) / BOARD.rows() % BOARD.columns();
        (usize::from(input) + (BOARD.columns() - 1 - column) * BOARD.rows() - column * BOARD.rows()) as Input
    }

    /// By the side to move and the quarter of the game.
    fn bucket(&self) -> usize {
        self.plies() % 2 + 2 * (self.plies() / 25).min(3)
    }
}
