//! The solver's position, and what can be proved of it without a search.

use super::Value;
use crate::connect::Position;
use crate::connect::bits::Bits;
use crate::connect::follow_up::Prospect;
use crate::connect::grid::Grid;

/// A position in which the side to move cannot win at once.
#[derive(Clone, Copy)]
pub struct Node<B> {
    pub own: B,
    pub other: B,
    /// The empty cells that would complete a line of the side to move's and of the opponent's.
    pub own_threats: B,
    pub other_threats: B,
    pub empty_cells: usize,
    /// The cell just played, or none at the root.
    pub last: B,
}

/// What a look at a node shows.
pub enum Glance<B> {
    /// A bound that answers the question.
    Settled(i32),
    /// The moves that do not lose at once.
    Open(B),
}

impl<B: Bits> Node<B> {
    pub fn of(position: &Position) -> Self {
        let (own, other) = (position.mover(), !position.mover());
        Self {
            own: B::narrow(position.stones[own]),
            other: B::narrow(position.stones[other]),
            own_threats: B::narrow(position.threats[own]),
            other_threats: B::narrow(position.threats[other]),
            empty_cells: position.empty_cells(),
            last: B::NONE,
        }
    }

    pub fn occupied(&self) -> B {
        self.own | self.other
    }

    #[inline(always)]
    pub fn after(&self, grid: &Grid<B>, cell: B) -> Self {
        let stones = self.own | cell;
        Self {
            own: self.other,
            other: stones,
            own_threats: self.other_threats & !cell,
            other_threats: grid.completions(stones) & !(stones | self.other),
            empty_cells: self.empty_cells - 1,
            last: cell,
        }
    }

    /// The value of winning `plies` from now.
    pub fn win_in(&self, plies: usize) -> i32 {
        Value::win_at(plies, self.empty_cells).0
    }

    /// Whether the value is plainly above `bar`, or plainly not. Counting lines (`by_lines`) pays only if they are long.
    #[inline(always)]
    pub fn glance(&self, grid: &Grid<B>, bar: i32, by_lines: bool) -> Glance<B> {
        let playable = grid.playable(self.occupied());
        let moves = grid.safe_moves(playable, self.other_threats);
        if !moves.any() {
            return Glance::Settled(-self.win_in(2));
        }
        let (floor, ceiling) = (-self.win_in(4), self.win_in(3));
        if floor > bar {
            return Glance::Settled(floor);
        }
        if ceiling <= bar {
            return Glance::Settled(ceiling);
        }
        let ceiling = match grid.follow_up(self.own, self.other, self.other_threats) {
            Prospect::Open if by_lines && self.is_hopeless(grid) => 0,
            Prospect::Open => return Glance::Open(moves),
            Prospect::DrawAtBest => 0,
            Prospect::Lost { spare_cells } => -1 - (spare_cells / 2) as i32,
        };
        if ceiling <= bar { Glance::Settled(ceiling) } else { Glance::Open(moves) }
    }

    /// Whether the side to move has only upright lines left, which an answer on top always cuts.
    #[inline(always)]
    fn is_hopeless(&self, grid: &Grid<B>) -> bool {
        let (open, [_, others @ ..]) = (grid.board & !self.other, grid.directions());
        others.into_iter().all(|step| !grid.line_starts(open, step).any())
    }
}
