//! The exact solver. It is a search of its own: nothing is pruned without proof, and no two positions share
//! a key.

mod key;
mod node;
mod order;
mod search;
mod table;
mod value;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;

use self::node::Node;
use self::search::{Claims, Prover, Shared};
pub use self::search::{Interrupted, Monitor};
use self::table::Table;
pub use self::value::Value;
use super::bits::Bits;
use super::cover::{Cover, Rules};
use super::grid::Grid;
use super::{Geometry, Position};
use crate::game::Game;
use crate::platform::OutOfMemory;

/// A solver with its table, which it keeps from one position to the next.
///
/// ```
/// use wuxiang::connect::{Geometry, Position, solver::{Solver, Value}};
/// let empty = Position::empty(Geometry::new(4, 4, 4)?);
/// assert_eq!(Solver::new(8, 1)?.solve(&empty, &|_| true), Ok(Value::DRAW));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    table: Table,
    /// The board that the table's entries are for.
    board: Option<Geometry>,
    threads: usize,
    nodes: AtomicU64,
}

impl Solver {
    /// The smallest table in which keys stay exact.
    pub const MIN_MEGABYTES: usize = table::MIN_MEGABYTES;

    /// A solver with a table of `megabytes`, or of [`Solver::MIN_MEGABYTES`] if that is more.
    pub fn new(megabytes: usize, threads: usize) -> Result<Self, OutOfMemory> {
        Ok(Self { table: Table::new(megabytes)?, board: None, threads, nodes: AtomicU64::new(0) })
    }

    /// Nodes searched since the solver was made.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Empties the table.
    pub fn clear(&mut self) {
        if self.board.take().is_some() {
            self.table.clear();
        }
    }

    /// Has the system provide the table's memory now, and not during the first solve.
    pub(crate) fn warm_up(&mut self) {
        self.table.warm_up();
    }

    /// The exact value of `position`.
    pub fn solve(&mut self, position: &Position, monitor: Monitor) -> Result<Value, Interrupted> {
        let cells = position.geometry().cell_count();
        let (mut low, mut high) =
            (-Value::win_at(position.plies(), cells), Value::win_at(position.plies() + 1, cells));
        while low < high {
            // A quick win is cheap to look for, so the probes close in on zero from both ends.
            let middle = (low.0 + high.0).div_euclid(2);
            let bar = Value(if middle <= 0 { middle.min(low.0 / 2) } else { middle.max(high.0 / 2) });
            match self.probe(position, bar, monitor)? {
                bound if bound > bar => low = bound,
                bound => high = bound,
            }
        }
        Ok(low)
    }

    /// 1 if the side to move wins, 0 for a draw, and -1 if it loses.
    pub fn solve_weakly(&mut self, position: &Position, monitor: Monitor) -> Result<i32, Interrupted> {
        Ok(match self.probe(position, Value::DRAW, monitor)?.0.signum() {
            0 => -i32::from(!self.exceeds(position, Value(-1), monitor)?),
            sign => sign,
        })
    }

    /// Whether the value of `position` is above `bar`.
    pub fn exceeds(
        &mut self,
        position: &Position,
        bar: Value,
        monitor: Monitor,
    ) -> Result<bool, Interrupted> {
        Ok(self.probe(position, bar, monitor)? > bar)
    }

    /// A lower bound if the value is above `bar`, and otherwise an upper bound.
    fn probe(&mut self, position: &Position, bar: Value, monitor: Monitor) -> Result<Value, Interrupted> {
        let geometry = position.geometry();
        if self.board != Some(geometry) {
            self.clear();
            self.board = Some(geometry);
        }
        if position.is_won {
            return Ok(-Value::win_at(position.plies(), geometry.cell_count()));
        } else if position.winning_moves() != 0 {
            return Ok(Value::win_at(position.plies() + 1, geometry.cell_count()));
        } else if position.count_moves() == 0 {
            return Ok(Value::DRAW);
        }
        // With lines of five or more, the blocks of columns cover any empty board of even height.
        if bar >= Value::DRAW && position.plies() == 0 && Cover::find(position, Rules::Pairings, 0).is_some()
        {
            return Ok(Value::DRAW);
        }
        // Sizes known at compile time turn loops and shifts into constants; 0 leaves one open.
        match (geometry.columns() * geometry.stride() <= 64, geometry, geometry.run()) {
            (_, Geometry::CFOUR, _) => self.probe_as::<u64, 7, 6, 4>(position, bar, monitor),
            (_, Geometry::CONNECT5, _) => self.probe_as::<u128, 10, 10, 5>(position, bar, monitor),
            (true, _, 4) => self.probe_as::<u64, 0, 0, 4>(position, bar, monitor),
            (true, _, 5) => self.probe_as::<u64, 0, 0, 5>(position, bar, monitor),
            _ => self.probe_as::<u128, 0, 0, 0>(position, bar, monitor),
        }
    }

    fn probe_as<B: Bits, const COLUMNS: u8, const ROWS: u8, const RUN: u8>(
        &self,
        position: &Position,
        bar: Value,
        monitor: Monitor,
    ) -> Result<Value, Interrupted> {
        // Below this, a probe is over before a thread has started.
        const SHARED_FROM_EMPTY_CELLS: usize = 24;
        let threads = if position.empty_cells() >= SHARED_FROM_EMPTY_CELLS { self.threads } else { 1 };
        let claims = (threads > 1).then(Claims::default);
        let shared =
            Shared { table: &self.table, claims, nodes: &self.nodes, monitor, over: AtomicBool::new(false) };
        let (grid, root) = (Grid::<B>::new(position.geometry()), Node::of(position));
        let prove = || Prover::<B, COLUMNS, ROWS, RUN>::new(grid, &shared).run(root, bar.0);
        let bound = thread::scope(|scope| {
            let helpers: Vec<_> =
                (1..threads).map_while(|_| thread::Builder::new().spawn_scoped(scope, prove).ok()).collect();
            helpers
                .into_iter()
                .fold(prove(), |bound, helper| bound.or(helper.join().unwrap_or(Err(Interrupted))))
        });
        bound.map(Value)
    }
}
