//! Which move to try first. The weights were chosen by the nodes that they take on test positions.

use super::node::Node;
use crate::connect::bits::Bits;
use crate::connect::grid::Grid;

/// Every promise is less than this, and none is negative.
pub const PROMISE_LIMIT: i32 = 1 << 14;

/// How promising the move that led to `child` was for the side that made it, by its threats.
#[inline(always)]
pub fn promise<B: Bits>(child: &Node<B>, grid: &Grid<B>) -> i32 {
    let useful = child.other_threats & !child.own_threats.up(1);
    let playable = grid.playable(child.occupied());
    let count = |cells: B| cells.count() as i32;
    18 * count(useful) + 10 * count(useful & favoured(child, grid)) + 12 * count(useful & playable.up(1))
}

/// The like where lines are long and threats rare. The proof of a draw is then smallest if the defender answers on
/// top of each move and cuts the most lines.
#[inline(always)]
pub fn promise_by_lines<B: Bits>(parent: &Node<B>, child: &Node<B>, grid: &Grid<B>) -> i32 {
    let (open, [_, across, falling, rising]) = (grid.board & !child.other, grid.directions());
    let lines = |cells: B, step| grid.line_starts(cells, step).count() as i32;
    let uncut = lines(open, across) + lines(open, falling) + lines(open, rising);
    let within_reach = lines(child.own | open & !favoured(child, grid), across);
    let is_on_top = parent.last.up(1) == child.last;
    PROMISE_LIMIT / 2 + 2 * promise(child, grid) + 150 * i32::from(is_on_top) - 10 * uncut - 6 * within_reach
}

/// The cells that the side not to move gets when the columns fill up: the upper ones, if it moves last.
#[inline(always)]
fn favoured<B: Bits>(node: &Node<B>, grid: &Grid<B>) -> B {
    if node.empty_cells.is_multiple_of(2) { grid.upper } else { !grid.upper }
}
