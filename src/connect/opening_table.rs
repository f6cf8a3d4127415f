//! Who wins each position of Connect Four's first plies, where the solver is too slow for play.

use std::sync::LazyLock;

use super::solver::{Interrupted, Monitor, Solver};
use super::{Geometry, Position};
use crate::game::{Game, Side};
use crate::platform::frame::{Format, FrameError};

const FORMAT: Format = Format { magic: *b"WXC4", version: 1, name: "Connect Four opening table" };
const BOARD: Geometry = Geometry::CFOUR;
/// The most stones in a position of the table.
const PLIES: usize = 8;

/// Two bits a position, in the order of [`index`]: 0 if it is unknown, and otherwise 2 + its weak value.
#[derive(Clone)]
pub struct OpeningTable(Vec<u8>);

impl Default for OpeningTable {
    fn default() -> Self {
        Self(vec![0; first_index(PLIES + 1).div_ceil(4)])
    }
}

impl OpeningTable {
    pub fn built_in() -> &'static Self {
        static TABLE: LazyLock<OpeningTable> = LazyLock::new(|| {
            OpeningTable::from_bytes(include_bytes!("cfour.table")).expect("a test opens the built-in table")
        });
        &TABLE
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FrameError> {
        let body = FORMAT.open(bytes)?;
        let is_whole = body.len() == Self::default().0.len();
        is_whole.then(|| Self(body.to_vec())).ok_or(FrameError::Truncated(FORMAT.name))
    }

    /// 1 if the side to move wins, 0 for a draw, and -1 if it loses.
    pub fn get(&self, position: &Position) -> Option<i32> {
        let index = index(position)?;
        let code = self.0[index / 4] >> (index % 4 * 2) & 3;
        (code != 0).then(|| i32::from(code) - 2)
    }
}

#[cfg(feature = "tools")]
impl OpeningTable {
    /// The positions that a game can reach within the table's plies, mirror images counted once.
    pub const POSITIONS: u64 = 130_811;

    pub fn to_bytes(&self) -> Vec<u8> {
        FORMAT.encode(&self.0)
    }

    /// How many positions are known.
    pub fn known(&self) -> u64 {
        self.0.iter().map(|byte| u64::from(((byte | byte >> 1) & 0x55).count_ones())).sum()
    }

    /// Fills in `position` and all that follows it, and returns its weak value. A position is entered only after its
    /// successors, so another call goes on where an interrupted one stopped.
    pub fn fill(
        &mut self,
        position: &Position,
        solver: &mut Solver,
        monitor: Monitor,
    ) -> Result<i32, Interrupted> {
        if let Some(value) = self.get(position) {
            return Ok(value);
        }
        let mut value = -1;
        if position.plies() >= PLIES {
            value = solver.solve_weakly(position, monitor)?;
        } else {
            for cell in position.legal_moves() {
                value = value.max(-self.fill(&position.after(cell), solver, monitor)?);
            }
        }
        if let Some(index) = index(position) {
            self.0[index / 4] |= ((value + 2) as u8) << (index % 4 * 2);
        }
        Ok(value)
    }
}

/// Positions are numbered by their plies, then by the columns' heights, then by which stones are the first player's.
/// A position and its mirror image share the lower of their numbers.
fn index(position: &Position) -> Option<usize> {
    let plies = position.plies();
    let read = |column_at: fn(usize) -> usize| {
        // Written out column by column, with a bar between columns, the stones are a subset of the places.
        let (mut places, mut firsts) = (Vec::new(), Vec::new());
        for bars in 0..BOARD.columns() {
            for side in (0..BOARD.rows()).map_while(|row| position.stone_at(BOARD.cell(column_at(bars), row)))
            {
                firsts.extend((side == Side::First).then_some(places.len()));
                places.push(places.len() + bars);
            }
        }
        first_index(plies) + subset_rank(&places) * binomial(plies, plies / 2) + subset_rank(&firsts)
    };
    (position.geometry() == BOARD && plies <= PLIES)
        .then(|| read(|column| column).min(read(|column| BOARD.columns() - 1 - column)))
}

fn first_index(plies: usize) -> usize {
    (0..plies).map(|ply| binomial(ply + BOARD.columns() - 1, ply) * binomial(ply, ply / 2)).sum()
}

/// The number of the ascending `members` among the sets of their size, in the combinatorial number system.
fn subset_rank(members: &[usize]) -> usize {
    members.iter().zip(1..).map(|(&member, size)| binomial(member, size)).sum()
}

fn binomial(n: usize, k: usize) -> usize {
    (0..k).fold(1, |product, taken| product * n.saturating_sub(taken) / (taken + 1))
}

#[cfg(all(test, feature = "tools"))]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_built_in_table_is_whole_and_consistent() {
        let (table, mut level) = (OpeningTable::built_in(), vec![Position::empty(BOARD)]);
        assert_eq!((table.get(&level[0]), table.known()), (Some(1), OpeningTable::POSITIONS));
        let mut distinct = 1;
        for _ in 0..PLIES {
            let (mut next, mut seen) = (Vec::new(), HashSet::new());
            for position in &level {
                let children: Vec<_> =
                    position.legal_moves().iter().map(|&cell| position.after(cell)).collect();
                let best = children.iter().map(|child| -table.get(child).unwrap()).max();
                assert_eq!(table.get(position), best.or(Some(-1)), "{}", position.fen());
                next.extend(children.into_iter().filter(|child| seen.insert(unmirrored(child))));
            }
            distinct += next.len() as u64;
            level = next;
        }
        assert_eq!(distinct, OpeningTable::POSITIONS, "no two positions share a number");
    }

    fn unmirrored(position: &Position) -> [u128; 2] {
        position.stones.min(position.stones.map(|stones| position.grid.mirrored(stones)))
    }

    #[test]
    fn filling_goes_on_after_an_interruption_and_agrees_with_the_built_in_table() {
        let root = [3, 3, 3, 3, 3, 2, 2].iter().fold(Position::empty(BOARD), |position, &column| {
            position.after(position.drop_in(column).unwrap())
        });
        let (mut table, mut solver) = (OpeningTable::default(), Solver::new(16, 1).unwrap());
        assert_eq!(table.fill(&root, &mut solver, &|_| false), Err(Interrupted));
        assert_eq!(table.get(&root), None);
        let mut table = OpeningTable::from_bytes(&table.to_bytes()).unwrap();
        assert_eq!(table.fill(&root, &mut solver, &|_| true).ok(), OpeningTable::built_in().get(&root));
        for child in root.legal_moves().iter().map(|&cell| root.after(cell)) {
            assert_eq!(table.get(&child), OpeningTable::built_in().get(&child));
        }
    }
}
