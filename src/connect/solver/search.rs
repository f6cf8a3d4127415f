//! The null-window search: is a position's value above a bar or not?

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use arrayvec::ArrayVec;

use super::key::{key, key_by_lines};
use super::node::{Glance, Node};
use super::order::{PROMISE_LIMIT, promise, promise_by_lines};
use super::table::{Proof, Slot, Table};
use crate::connect::bits::Bits;
use crate::connect::grid::Grid;
use crate::platform::cpu::accelerated;

const POLL_INTERVAL: u64 = 1024;
/// Smaller subtrees are searched faster than their table entries arrive from memory.
const RECALLED_FROM_EMPTY_CELLS: usize = 13;
/// Smaller subtrees are not worth dividing between threads.
const CLAIMED_FROM_EMPTY_CELLS: usize = 18;

/// Told the nodes searched so far, every few thousand; returns whether to go on.
pub type Monitor<'a> = &'a (dyn Fn(u64) -> bool + Sync);

/// The monitor called the search off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interrupted;

/// The positions that threads are searching now. A thread that finds a move claimed tries the others first,
/// as in Jean-Christophe Weill's ABDADA.
pub struct Claims(Vec<AtomicU64>);

impl Default for Claims {
    fn default() -> Self {
        Self((0..1 << 12).map(|_| AtomicU64::new(0)).collect())
    }
}

impl Claims {
    fn of(&self, slot: Slot) -> &AtomicU64 {
        &self.0[(slot.fingerprint() >> 52) as usize]
    }
}

/// What the threads of one probe share.
pub struct Shared<'a> {
    pub table: &'a Table,
    /// `None` with one thread.
    pub claims: Option<Claims>,
    pub nodes: &'a AtomicU64,
    pub monitor: Monitor<'a>,
    /// Set when one thread has the answer, or the monitor has had enough.
    pub over: AtomicBool,
}

/// A node with a choice of moves, reached by one move and any forced ones after it.
#[derive(Clone, Copy)]
struct Branch<B> {
    node: Node<B>,
    moves: B,
    slot: Slot,
    is_mirrored: bool,
    /// Whether its mover is the one who made the move.
    keeps_turn: bool,
}

enum Arrival<B> {
    /// A bound, for the side that made the move, that answers its question.
    Settled(i32),
    At(Branch<B>),
}

/// One thread's search. Sizes that are not 0 are those of the board, known at compile time.
pub struct Prover<'a, B, const COLUMNS: u8, const ROWS: u8, const RUN: u8> {
    grid: Grid<B>,
    shared: &'a Shared<'a>,
    nodes: u64,
}

impl<'a, B: Bits, const COLUMNS: u8, const ROWS: u8, const RUN: u8> Prover<'a, B, COLUMNS, ROWS, RUN> {
    /// Whether keys and the order of moves go by the lines that are still open.
    const BY_LINES: bool = RUN == 5 && size_of::<B>() == size_of::<u64>();
    /// Words in a key.
    const WORDS: usize = if Self::BY_LINES { 2 } else { size_of::<B>() / size_of::<u64>() };

    pub fn new(grid: Grid<B>, shared: &'a Shared<'a>) -> Self {
        Self { grid, shared, nodes: 0 }
    }

    fn grid(&self) -> Grid<B> {
        Grid { geometry: self.grid.geometry.assuming(COLUMNS, ROWS, RUN), ..self.grid }
    }

    /// A lower bound if the value of `root` is above `bar`, and otherwise an upper bound.
    pub fn run(mut self, root: Node<B>, bar: i32) -> Result<i32, Interrupted> {
        // The root is seen as the result of a move of the opponent's.
        let bound = match self.arrive(root, -bar - 1) {
            Arrival::Settled(bound) => Ok(bound),
            Arrival::At(branch) => self.descend(&branch, -bar - 1),
        };
        self.shared.nodes.fetch_add(self.nodes % POLL_INTERVAL, Relaxed);
        self.shared.over.store(true, Relaxed);
        bound.map(|bound| -bound)
    }

    /// Plays out the forced moves from `node`, which the side asking about `bar` has just moved to.
    #[inline(always)]
    fn arrive(&self, mut node: Node<B>, bar: i32) -> Arrival<B> {
        let (grid, mut keeps_turn) = (self.grid(), false);
        loop {
            match node.glance(&grid, if keeps_turn { bar } else { -bar - 1 }, Self::BY_LINES) {
                Glance::Settled(bound) => return Arrival::Settled(if keeps_turn { bound } else { -bound }),
                Glance::Open(moves) if moves.without_lowest().any() => {
                    let (key, is_mirrored) = if Self::BY_LINES {
                        key_by_lines(&node, &grid)
                    } else {
                        let (key, is_mirrored) = key(&node, &grid);
                        (key.into(), is_mirrored)
                    };
                    let slot = self.shared.table.locate(key, Self::WORDS);
                    return Arrival::At(Branch { node, moves, slot, is_mirrored, keeps_turn });
                }
                Glance::Open(only) => (node, keeps_turn) = (node.after(&grid, only), !keeps_turn),
            }
        }
    }

    /// Searches `branch`, with `bar` and the result from the view of the side that moved to it.
    #[inline(always)]
    fn descend(&mut self, branch: &Branch<B>, bar: i32) -> Result<i32, Interrupted> {
        Ok(if branch.keeps_turn { self.search(branch, bar)? } else { -self.search(branch, -bar - 1)? })
    }

    /// What the table says of `branch`, from the view of the side that moved to it, if that settles `bar`.
    #[inline(always)]
    fn recall(&self, branch: &Branch<B>, bar: i32) -> Option<i32> {
        let proof = self.shared.table.get(branch.slot, Self::WORDS)?;
        let (bar, sign) = if branch.keeps_turn { (bar, 1) } else { (-bar - 1, -1) };
        proof.settles(bar).then_some(sign * proof.bound)
    }

    fn search(&mut self, branch: &Branch<B>, bar: i32) -> Result<i32, Interrupted> {
        accelerated!(self.search_inline(branch, bar))
    }

    #[inline(always)]
    fn search_inline(&mut self, branch: &Branch<B>, bar: i32) -> Result<i32, Interrupted> {
        let (grid, node, nodes_before) = (self.grid(), &branch.node, self.nodes);
        self.count_node()?;

        // 1. The table may have the answer, or at least a move to start with.
        let known = self.shared.table.get(branch.slot, Self::WORDS);
        if let Some(proof) = known.filter(|proof| proof.settles(bar)) {
            return Ok(proof.bound);
        }
        let in_key =
            |column: usize| if branch.is_mirrored { grid.geometry.columns() - 1 - column } else { column };
        let hint = known.filter(|proof| proof.is_lower).map(|proof| proof.column);

        // 2. Look at every move before searching any: one may win outright, and others need no search.
        let mut children = ArrayVec::<Branch<B>, 64>::new();
        let mut order = ArrayVec::<i32, 64>::new();
        let mut best = -node.win_in(4);
        for cell in branch.moves.singles() {
            let child = node.after(&grid, cell);
            match self.arrive(child, bar) {
                Arrival::Settled(bound) if bound > bar => return Ok(bound),
                Arrival::Settled(bound) => best = best.max(bound),
                Arrival::At(reached) => {
                    let column = in_key(cell.lowest_index() / grid.geometry.stride());
                    let centrality = column.min(grid.geometry.columns() - 1 - column) as i32;
                    let promise = if hint == Some(column % 16) {
                        PROMISE_LIMIT
                    } else if Self::BY_LINES {
                        promise_by_lines(node, &child, &grid) + 3 * centrality
                    } else {
                        promise(&child, &grid) + 3 * centrality
                    };
                    order.push(promise << 12 | (column << 6 | children.len()) as i32);
                    children.push(reached);
                }
            }
        }

        // 3. So may a move whose position is in the table.
        let mut best_column = 0;
        if node.empty_cells >= RECALLED_FROM_EMPTY_CELLS {
            for &entry in &order {
                if let Some(bound) =
                    self.recall(&children[entry as usize % 64], bar).filter(|&bound| bound > bar)
                {
                    (best, best_column) = (bound, (entry >> 6) as usize % 64);
                    break;
                }
            }
        }

        // 4. Search the rest, the most promising first.
        let claims = self.shared.claims.as_ref().filter(|_| node.empty_cells >= CLAIMED_FROM_EMPTY_CELLS);
        let mut is_first = true;
        while best <= bar && !order.is_empty() {
            let place =
                (1..order.len()).fold(0, |top, place| if order[place] > order[top] { place } else { top });
            let entry = order[place];
            let child = &children[entry as usize % 64];
            let claim = claims.map(|claims| claims.of(child.slot));
            if let Some(claim) = claim {
                if !is_first && entry >= 0 && claim.load(Relaxed) == child.slot.fingerprint() {
                    order[place] = entry | i32::MIN;
                    continue;
                }
                claim.store(child.slot.fingerprint(), Relaxed);
            }
            order.swap_remove(place);
            let bound = self.descend(child, bar)?;
            if let Some(claim) = claim {
                claim.store(0, Relaxed);
                // Another thread may have finished this node meanwhile.
                if let Some(proof) =
                    self.shared.table.get(branch.slot, Self::WORDS).filter(|proof| proof.settles(bar))
                {
                    return Ok(proof.bound);
                }
            }
            if bound > best {
                (best, best_column) = (bound, (entry >> 6) as usize % 64);
            }
            is_first = false;
        }
        let work = (self.nodes - nodes_before).ilog2();
        self.shared.table.put(
            branch.slot,
            Self::WORDS,
            Proof { bound: best, is_lower: best > bar, column: best_column, work },
        );
        Ok(best)
    }

    fn count_node(&mut self) -> Result<(), Interrupted> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(POLL_INTERVAL) {
            let Shared { nodes, monitor, over, .. } = self.shared;
            if over.load(Relaxed) || !monitor(nodes.fetch_add(POLL_INTERVAL, Relaxed) + POLL_INTERVAL) {
                return Err(Interrupted);
            }
        }
        Ok(())
    }
}
