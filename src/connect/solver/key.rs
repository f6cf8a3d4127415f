//! One exact key for all positions that must play out alike.

use super::node::Node;
use crate::connect::bits::Bits;
use crate::connect::grid::Grid;

/// Mirror images meet in the tree only while few stones are on the board.
const MIRRORED_PLIES: usize = 16;

/// The key of `node`, and whether it is that of its mirror image.
#[inline(always)]
pub fn key<B: Bits>(node: &Node<B>, grid: &Grid<B>) -> (B, bool) {
    // The carry marks each column's height, under which a set bit is the side to move's stone.
    let key = node.occupied().plus(grid.bottom) | node.own | dead_stones(node, grid);
    if grid.geometry.cell_count() - node.empty_cells > MIRRORED_PLIES {
        return (key, false);
    }
    let mirror = grid.mirrored(key);
    (key.min(mirror), mirror < key)
}

/// A key of twice the width that tells apart only the heights and the lines that each side can still complete.
/// It pays where lines are long, and most stones soon lie in none. `B` must have 64 bits.
#[inline(always)]
pub fn key_by_lines<B: Bits>(node: &Node<B>, grid: &Grid<B>) -> (u128, bool) {
    let empty = grid.board & !node.occupied();
    let in_lines = |stones: B| stones & grid.in_lines(stones | empty);
    let (own, other) = (node.occupied().plus(grid.bottom) | in_lines(node.own), in_lines(node.other));
    let joined = |own: B, other: B| own.into() << 64 | other.into();
    let (key, mirror) = (joined(own, other), joined(grid.mirrored(own), grid.mirrored(other)));
    (key.min(mirror), mirror < key)
}

/// The opponent's stones that could as well be the side to move's: each is in no line that the opponent can still
/// complete, and giving them all to the side to move opens it no new one.
#[inline(always)]
fn dead_stones<B: Bits>(node: &Node<B>, grid: &Grid<B>) -> B {
    let empty = grid.board & !node.occupied();
    let idle = node.other & !grid.in_lines(node.other | empty);
    let (filled, mut dead) = (node.own | idle, idle);
    for step in grid.directions() {
        dead &=
            !grid.line_cells(grid.line_starts(filled | empty, step) & !grid.line_starts(filled, step), step);
    }
    dead
}
