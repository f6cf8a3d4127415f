//! Proofs during play: exact endings, and the moves that keep a position safe.

use super::cover::{Cover, Rules};
use super::solver::{Interrupted, Monitor, Solver, Value};
use super::{Cell, OpeningTable, Position};
use crate::game::{Game, History, Key, MoveList, Score};

/// With more empty cells than this, trying to solve only wastes the time.
const MAX_EMPTY_CELLS: usize = 46;
const TABLE_MEGABYTES: usize = 16;
/// Steps in which a new cover must be found.
const COVER_EFFORT: usize = 200;
/// Nodes in which the solver must show a move safe for it to be played without a cover; and, far more, in
/// which it may then show the next one so.
const QUICK_NODES: u64 = 2_000;
const RESCUE_NODES: u64 = 2_000_000;

/// What is kept from move to move.
#[derive(Default)]
pub struct Proofs {
    /// Made when first needed.
    solver: Option<Solver>,
    /// Covers of the positions that the last call to `safe_moves` offered.
    covers: Vec<(Key, Cover)>,
    /// The positions that it offered on the solver's word alone.
    solved: Vec<Key>,
}

impl Proofs {
    /// Forgets every proof.
    pub fn clear(&mut self) {
        self.solver.iter_mut().for_each(Solver::clear);
        (self.covers, self.solved) = Default::default();
    }

    /// Gets the solver's table and the opening table ready.
    pub fn warm_up(&mut self) {
        self.solver().into_iter().for_each(Solver::warm_up);
        OpeningTable::built_in();
    }

    /// Nodes that the solver has searched so far.
    pub fn nodes(&self) -> u64 {
        self.solver.as_ref().map_or(0, Solver::nodes)
    }

    fn solver(&mut self) -> Result<&mut Solver, Interrupted> {
        if self.solver.is_none() {
            self.solver = Solver::new(TABLE_MEGABYTES, 1).ok();
        }
        self.solver.as_mut().ok_or(Interrupted)
    }

    /// The best of `moves`, or all of them if `wants_all`, each with its exact score and the best first.
    /// `None` if the ending is out of reach or `monitor` calls the attempt off.
    pub fn solve(
        &mut self,
        position: &Position,
        moves: &[Cell],
        wants_all: bool,
        monitor: Monitor,
    ) -> Option<Vec<(Cell, Score)>> {
        if position.empty_cells() > MAX_EMPTY_CELLS {
            return None;
        }
        let solver = self.solver().ok()?;
        let mut values = Vec::new();
        if !wants_all {
            let best = solver.solve(position, monitor).ok()?;
            for &cell in moves {
                // One fastest win is enough; among draws and losses the search has a choice to make.
                if (best <= Value::DRAW || values.is_empty())
                    && !solver.exceeds(&position.after(cell), -best, monitor).ok()?
                {
                    values.push((cell, best));
                }
            }
        }
        if values.is_empty() {
            let value = |&cell: &Cell| Some((cell, -solver.solve(&position.after(cell), monitor).ok()?));
            values = moves.iter().map(value).collect::<Option<_>>()?;
            values.sort_by_key(|&(_, value)| -value);
        }
        Some(values.into_iter().map(|(cell, value)| (cell, value.score(position))).collect())
    }

    /// Those of `moves` whose result for the mover is known: 1 for a win, 0 for a draw and -1 for a loss. The opening
    /// table may know them all. Otherwise, if `may_solve`, the solver looks for one that keeps the win or the draw.
    pub fn results(
        &mut self,
        position: &Position,
        moves: &[Cell],
        may_solve: bool,
        monitor: Monitor,
    ) -> Vec<(Cell, i32)> {
        let table = OpeningTable::built_in();
        let is_lost = table.get(position) == Some(-1);
        let known =
            |&cell: &Cell| Some((cell, if is_lost { -1 } else { -table.get(&position.after(cell))? }));
        let all: Option<_> = moves.iter().map(known).collect();
        all.unwrap_or_else(|| {
            Vec::from_iter(may_solve.then(|| self.value_keeping_move(position, moves, monitor)).flatten())
        })
    }

    fn value_keeping_move(
        &mut self,
        position: &Position,
        moves: &[Cell],
        monitor: Monitor,
    ) -> Option<(Cell, i32)> {
        let solver = self.solver().ok()?;
        let known = OpeningTable::built_in().get(position);
        let value =
            known.or_else(|| solver.solve_weakly(position, monitor).ok()).filter(|&value| value >= 0)?;
        // A move keeps the value if the opponent's is no more than this.
        let limit = Value(-value);
        solver.exceeds(position, Value(value - 1), monitor).ok()?;
        // The move that proved it is in the solver's table, while any other may take long: so each gets a little
        // work in turn.
        let (mut moves, mut nodes) = (moves.to_vec(), QUICK_NODES);
        while !moves.is_empty() && monitor(solver.nodes()) {
            for cell in std::mem::take(&mut moves) {
                let last_node = solver.nodes() + nodes;
                match solver
                    .exceeds(&position.after(cell), limit, &|nodes| nodes < last_node && monitor(nodes))
                {
                    Ok(false) => return Some((cell, value)),
                    Ok(true) => {}
                    Err(Interrupted) => moves.push(cell),
                }
            }
            nodes *= 2;
        }
        None
    }

    /// Those of `moves` after which the opponent provably cannot win. If the previous move of `history` was
    /// one such, there is one again however short the time; `has_time` only decides how many more are found.
    pub fn safe_moves(
        &mut self,
        history: &History<Position>,
        moves: &[Cell],
        has_time: impl Fn() -> bool,
    ) -> MoveList<Cell> {
        let position = history.current();
        let previous = history.positions().iter().rev().nth(1);
        let was_solved = previous.is_some_and(|previous| self.solved.contains(&previous.key));
        let last_cover = previous.filter(|_| !was_solved).and_then(|_| self.cover_before_last(history));
        (self.covers, self.solved) = Default::default();

        let mut safe = MoveList::new();
        for &cell in moves {
            let next = position.after(cell);
            self.covers.extend(
                last_cover.as_ref().and_then(|cover| cover.inherited(&next)).map(|cover| (next.key, cover)),
            );
            if next.is_won || self.covers.last().is_some_and(|(key, _)| *key == next.key) {
                safe.push(cell);
            }
        }
        for &cell in moves {
            if !safe.contains(&cell)
                && (safe.is_empty() || has_time())
                && self.proves_safe(&position.after(cell), QUICK_NODES)
            {
                safe.push(cell);
            }
        }
        if safe.is_empty() && was_solved {
            safe.extend(
                moves.iter().copied().find(|&cell| self.proves_safe(&position.after(cell), RESCUE_NODES)),
            );
        }
        safe
    }

    /// A cover of the position before the opponent's last move: remembered, or else traced from the start of
    /// the game, or else found afresh.
    fn cover_before_last(&self, history: &History<Position>) -> Option<Cover> {
        let ours: Vec<_> = history.positions().iter().rev().skip(1).step_by(2).collect();
        let (&latest, earliest) = ours.first().zip(ours.last())?;
        let remembered =
            self.covers.iter().find(|(key, _)| *key == latest.key).map(|(_, cover)| cover.clone());
        let traced = || {
            let first = Cover::find(earliest, Rules::Pairings, COVER_EFFORT)?;
            ours.iter().rev().skip(1).try_fold(first, |cover, position| cover.inherited(position))
        };
        remembered.or_else(traced).or_else(|| Cover::find(latest, Rules::Pairings, COVER_EFFORT))
    }

    /// Whether the side to move in `next` provably cannot win. The proof is noted for the next move.
    fn proves_safe(&mut self, next: &Position, nodes: u64) -> bool {
        if let Some(cover) = Cover::find(next, Rules::Pairings, COVER_EFFORT).filter(|cover| !cover.wins()) {
            self.covers.push((next.key, cover));
            return true;
        }
        let limit = self.nodes() + nodes;
        let can_win =
            self.solver().and_then(|solver| solver.exceeds(next, Value::DRAW, &|searched| searched < limit));
        self.solved.extend((can_win == Ok(false)).then_some(next.key));
        can_win == Ok(false)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::connect::Geometry;
    use crate::connect::bits::Bits;

    #[test]
    fn a_value_keeping_move_keeps_the_value_and_a_lost_position_has_none() {
        let (mut rng, mut proofs) = (fastrand::Rng::with_seed(3), Proofs::default());
        let (mut solver, mut counts) = (Solver::new(8, 1).unwrap(), [0; 3]);
        let mut value = |position: &Position| solver.solve_weakly(position, &|_| true).unwrap();
        while counts.iter().any(|&count| count < 5) {
            let Some(position) = (0..18).try_fold(Position::empty(Geometry::CFOUR), |position, _| {
                rng.choice(position.safe_moves().cells().collect::<Vec<_>>()).map(|cell| position.after(cell))
            }) else {
                continue;
            };
            let (before, moves) = (value(&position), position.legal_moves());
            let keeping = proofs.results(&position, &moves, true, &|_| true);
            let after: Vec<_> =
                keeping.iter().map(|&(cell, result)| [result, -value(&position.after(cell))]).collect();
            assert_eq!(after, if before < 0 { vec![] } else { vec![[before; 2]] }, "{}", position.fen());
            counts[(before + 1) as usize] += 1;
        }
    }
}
