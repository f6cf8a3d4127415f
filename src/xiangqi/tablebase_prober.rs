//! Brings the endgame tables into a search: when to wait for them, and what they settle at the root.

use std::cmp::Reverse;
use std::sync::Arc;

use super::ending_solver::EndingSolver;
use super::game_tables::GameTables;
use super::tablebase::{DrawTable, Dtm, Tablebases, few_attackers};
use super::{Kind, Move, Position, repetition};
use crate::game::{Game, Rules, Score};
use crate::playable::{DEPTH_WHEN_SOLVED, ExactScores};
use crate::search::{Control, Limits, Line, Probe, Request};

/// No table is built for a search without a clock that is smaller than this, since that would take far longer.
const MIN_DEPTH: u32 = 10;
const MIN_NODES: u64 = 100_000;
/// With this few plies to the move limit, the search finds the next capture better than the distance to mate does.
const NEAR_LIMIT_PLIES: u16 = 24;

/// The tables, and their part in the current search.
#[derive(Default)]
pub struct TablebaseProber {
    pub tablebases: Tablebases,
    /// By [`DrawTable::KINDS`], once begun.
    draw_tables: [Option<Arc<DrawTable>>; DrawTable::KINDS.len()],
    /// The user wants none.
    pub is_off: bool,
    /// What the search below the root probes by, if it does.
    probing: Option<Probing>,
}

/// All that [`GameTables`] takes besides the snapshot, which may grow during a search.
#[derive(Clone)]
struct Probing {
    draw_tables: Vec<Arc<DrawTable>>,
    game: Vec<Position>,
    rules: Rules,
}

/// A root move with what the tables say of it.
struct RatedMove {
    mv: Move,
    /// For the side that makes it, whatever the game's history. `None` if no table has it.
    dtm: Option<Dtm>,
    /// In this game, if that is known.
    score: Option<Score>,
}

impl TablebaseProber {
    /// Has the tables for the root built, and narrows `request` to the best moves by them.
    pub fn probe_root(
        &mut self,
        request: &mut Request<Position>,
        control: &Control,
    ) -> Option<ExactScores<Move>> {
        if self.is_off {
            return None;
        }
        let (root, game, rules) =
            (request.history.current(), request.history.positions(), request.rules_in_force());
        let game = &game[game.len().saturating_sub(usize::from(root.reversible_plies) + 1)..];
        let patience =
            request.limits.time.map(|budget| budget.soft.map_or(budget.hard / 4 * 3, |soft| soft / 2));
        let has_time = || !control.is_stopped() && !patience.is_some_and(|time| control.has_used(time));
        let draw_tables = self.build(root, request.limits, &has_time);
        let tables = GameTables::new(self.tablebases.snapshot(), draw_tables.clone(), game, rules);
        self.probing = Some(Probing { draw_tables, game: game.to_vec(), rules });
        tables.probe(root)?;

        let mut solver = EndingSolver::new(&tables, game, &has_time);
        let mut moves = rate_moves(&tables, &mut solver, game, request);
        control.count_tbhits(moves.len() as u64 + solver.nodes);
        // A move without a score matters only if it may win, or may draw, where the last wanted line does not.
        let last_wanted = moves.get(request.lines.clamp(1, moves.len().max(1)) - 1)?.score;
        let may_be_better = |rated: &RatedMove| {
            let best_case = if rated.dtm > Some(Dtm::Draw) { 1 } else { 0 };
            rated.score.is_none() && last_wanted.is_none_or(|score| score.get().signum() < best_case)
        };
        if moves.iter().any(may_be_better) {
            if request.lines <= 1 {
                moves.retain(may_be_better);
                let best_dtm = moves.iter().map(|rated| rated.dtm).max()?;
                let is_near_limit = tables.plies_left(root) <= NEAR_LIMIT_PLIES;
                moves.retain(|rated| rated.dtm == best_dtm || rated.dtm.is_none() || is_near_limit);
                request.moves = moves.iter().map(|rated| rated.mv).collect();
            }
            return None;
        }
        // Among drawing moves the evaluation finds the one that sets the most problems.
        self.probing.take_if(|_| moves[0].score == Some(Score::DRAW));
        if request.limits.time.is_some() {
            request.limits.depth.get_or_insert(DEPTH_WHEN_SOLVED);
        }
        let lines =
            moves.iter().filter_map(|rated| Some(Line { moves: vec![rated.mv], score: rated.score? }));
        let mut scores = ExactScores::narrow_request(request, lines.collect(), 0);
        scores.lines.iter_mut().for_each(|line| line.moves = solver.line(line.moves[0], line.score));
        Some(scores)
    }

    /// What gives the tables that are ready, for the nodes below the root.
    pub fn probes(&self) -> impl Fn() -> Option<Probe<Position>> + Sync + use<> {
        let (probing, snapshot) = (self.probing.clone(), self.tablebases.snapshots());
        move || {
            let Probing { draw_tables, game, rules } = probing.as_ref()?;
            let tables = GameTables::new(snapshot(), draw_tables.clone(), game, *rules);
            (!tables.is_empty()).then(|| Box::new(move |position: &Position| tables.score(position)) as _)
        }
    }

    /// Ends the current search's use of the tables, and its work on new ones.
    pub fn end(&mut self) {
        self.probing = None;
        self.tablebases.pause();
    }

    /// Works on the tables that `root` needs while there is time, and returns the draw tables that are ready.
    fn build(&mut self, root: &Position, limits: Limits, has_time: &dyn Fn() -> bool) -> Vec<Arc<DrawTable>> {
        if limits.depth.is_some_and(|depth| depth < MIN_DEPTH)
            || limits.nodes.is_some_and(|nodes| nodes < MIN_NODES)
        {
            return Vec::new();
        }
        self.tablebases.prepare(root);
        let (board, mut ready) = (&root.board, Vec::new());
        let attackers = few_attackers(board, 3).into_iter().flatten().filter_map(|square| board.at(square));
        let kinds: Vec<_> = attackers
            .filter(|piece| !board.pieces(piece.side(), Kind::Elephant).is_empty())
            .map(|piece| piece.kind())
            .collect();
        for (kind, table) in DrawTable::KINDS.into_iter().zip(&mut self.draw_tables) {
            if kinds.contains(&kind) {
                let table = table.get_or_insert_with(|| Arc::new(DrawTable::new(kind)));
                while !table.is_finished() && has_time() {
                    Arc::make_mut(table).advance();
                }
                ready.extend(table.is_finished().then(|| Arc::clone(table)));
            }
        }
        // A search of a fixed size waits for every table, so that it gives the same result each time.
        let is_repeatable = limits.time.is_none() && (limits.depth.is_some() || limits.nodes.is_some());
        self.tablebases.wait(|| has_time() && (is_repeatable || self.tablebases.covers_soon(root)));
        ready
    }
}

/// The moves of `request`: those with a score first, and the best of them first.
fn rate_moves(
    tables: &GameTables,
    solver: &mut EndingSolver,
    game: &[Position],
    request: &Request<Position>,
) -> Vec<RatedMove> {
    let root = request.history.current();
    let unscored =
        |&mv| RatedMove { mv, dtm: tables.probe(&root.after(mv)).map(Dtm::before_move), score: None };
    let mut moves: Vec<_> = request.moves.iter().map(unscored).collect();
    moves.sort_by_key(|rated| Reverse(rated.dtm));
    let mut scores = Vec::new();
    for rated in &mut moves {
        let next = root.after(rated.mv);
        let ruling =
            tables.is_repeated(&next).then(|| repetition::ruling(&[game, &[next]].concat(), 0)).flatten();
        // The game can only make a win slower, so one that is too slow already needs no search.
        let is_outranked = |dtm: Dtm| {
            dtm > Dtm::Draw
                && scores.iter().filter(|&&score| score > dtm.score()).count() >= request.lines.max(1)
        };
        rated.score = match ruling.map(|outcome| outcome.winner) {
            Some(None) => Some(Score::DRAW),
            Some(Some(winner)) => {
                Some(if winner == root.side { Score::rule_win_in(1) } else { -Score::rule_win_in(1) })
            }
            None => rated.dtm.filter(|&dtm| !is_outranked(dtm)).and_then(|dtm| solver.score(&next, dtm).ok()),
        };
        scores.extend(rated.score);
    }
    moves.sort_by_key(|rated| Reverse(rated.score));
    moves
}
