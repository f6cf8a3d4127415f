//! Narrows the root moves by the solver and covers, before the search.

use super::proofs::Proofs;
use super::{Cell, Geometry, Position};
use crate::game::Score;
use crate::playable::{DEPTH_WHEN_SOLVED, ExactScores, Purpose, RootProver};
use crate::search::{Control, Limits, Line, Report, Request};

/// The solver's node limit when the search has none: a few seconds' worth.
const MAX_SOLVER_NODES: u64 = 20_000_000;

/// How to weigh safety against ambition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// Play whatever scores best.
    #[default]
    Normal,
    /// Never leave a position that is proved safe except for another.
    Solid,
}

/// The solver, the opening table and the covers.
#[derive(Default)]
pub struct Prover {
    pub(crate) style: Style,
    proofs: Proofs,
    /// In the current search: the root moves whose result is known, as [`Proofs::results`] gives them.
    results: Vec<(Cell, i32)>,
    /// The root moves that are left out because their mirror image is searched, and their board.
    mirrored: Option<(Geometry, Vec<Cell>)>,
    wanted_lines: usize,
}

impl Prover {
    /// In a symmetric position, searches one of each pair of mirrored moves, so that both get the same score.
    fn drop_mirrored_moves(&mut self, request: &mut Request<Position>) {
        let (position, all) = (request.history.current(), request.moves.clone());
        let board = position.geometry();
        if position.stones.iter().all(|&stones| position.grid.mirrored(stones) == stones) {
            let is_second = |&cell: &Cell| {
                mirrored(board, cell).index() < cell.index() && all.contains(&mirrored(board, cell))
            };
            request.moves.retain(|cell| !is_second(cell));
            self.mirrored = Some((board, all.iter().copied().filter(is_second).collect()));
        }
    }

    /// Keeps the moves whose known result is good enough for one of the wanted lines, and has all of them scored.
    fn narrow_by_results(&mut self, request: &mut Request<Position>) {
        self.results.sort_by_key(|&(_, result)| -result);
        let Some(&(_, worst)) = self.results.iter().take(self.wanted_lines).next_back() else { return };
        request.moves = self.results.iter().filter(|known| known.1 >= worst).map(|known| known.0).collect();
        if worst < self.results[0].1 {
            request.lines = request.moves.len();
        }
    }
}

fn mirrored(board: Geometry, cell: Cell) -> Cell {
    let (column, row) = board.coordinates(cell);
    board.cell(board.columns() - 1 - column, row)
}

impl RootProver<Position> for Prover {
    fn warm_up(&mut self) {
        self.proofs.warm_up();
    }

    fn correct(&self, report: &mut Report<Cell>) {
        if self.results.is_empty() && self.mirrored.is_none() {
            return;
        }
        for line in &mut report.lines {
            line.score = match self.results.iter().find(|known| known.0 == line.moves[0]) {
                Some((_, 1)) => line.score.max(Score::PROVED_WIN),
                Some((_, 0)) => Score::DRAW,
                Some(_) => line.score.min(-Score::PROVED_WIN),
                None => line.score,
            };
        }
        if let Some((board, left_out)) = &self.mirrored {
            let image = |line: &Line<Cell>| Line {
                moves: line.moves.iter().map(|&cell| mirrored(*board, cell)).collect(),
                ..*line
            };
            let images: Vec<_> =
                report.lines.iter().map(image).filter(|line| left_out.contains(&line.moves[0])).collect();
            report.lines.extend(images);
        }
        report.is_exact |= !self.results.is_empty();
        report.is_lower_bound &= self.results.is_empty();
        report.lines.sort_by_key(|line| -line.score);
        report.lines.truncate(self.wanted_lines);
    }

    fn end_search(&mut self) {
        (self.results, self.mirrored) = Default::default();
    }

    fn clear(&mut self) {
        self.proofs.clear();
    }

    fn probe_root(
        &mut self,
        request: &mut Request<Position>,
        control: &Control,
        purpose: Purpose,
    ) -> Option<ExactScores<Cell>> {
        let (limits, nodes_before) = (request.limits, self.proofs.nodes());
        let is_before = |tenths: u32| {
            let share = limits.time.map(|budget| budget.soft.unwrap_or(budget.hard) / 10 * tenths);
            !control.is_stopped() && !share.is_some_and(|share| control.has_used(share))
        };
        let has_time = || is_before(5);
        if self.style == Style::Solid {
            let safe = self.proofs.safe_moves(request.history, &request.moves, has_time);
            if !safe.is_empty() {
                request.moves = safe;
            }
        }
        if purpose == Purpose::Handicapped || request.moves.is_empty() {
            return None;
        }
        let last_node = nodes_before.saturating_add(solver_nodes(limits));
        let position = request.history.current();
        self.wanted_lines = request.lines.max(1);
        if request.lines > 1 {
            self.drop_mirrored_moves(request);
        }
        // In Connect Four, who wins is nearly always within reach, and matters more than how soon or any search.
        if position.geometry() == Geometry::CFOUR {
            let monitor = |nodes| nodes < last_node && is_before(9);
            self.results = self.proofs.results(position, &request.moves, request.lines <= 1, &monitor);
        }
        let monitor = |nodes| nodes < last_node && has_time();
        let Some(scores) = self.proofs.solve(position, &request.moves, request.lines > 1, &monitor) else {
            self.narrow_by_results(request);
            return None;
        };
        let lines = scores.into_iter().map(|(cell, score)| Line { moves: vec![cell], score }).collect();
        request.limits.depth.get_or_insert(DEPTH_WHEN_SOLVED);
        Some(ExactScores::narrow_request(request, lines, self.proofs.nodes() - nodes_before))
    }
}

/// About as much work as the search itself is allowed.
fn solver_nodes(limits: Limits) -> u64 {
    let for_depth = limits.depth.map(|depth| 64 << depth.min(24));
    let unlimited = limits.time.is_none().then_some(MAX_SOLVER_NODES);
    [for_depth, limits.nodes.map(|nodes| nodes / 2), unlimited]
        .into_iter()
        .flatten()
        .min()
        .unwrap_or(u64::MAX)
}
