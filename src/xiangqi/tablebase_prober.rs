//! Brings the endgame tables into a search: when to wait for them, and what they settle at the root.

use std::cmp::Reverse;

use super::tablebase::{Dtm, Snapshot, Tablebases};
use super::{Move, Position};
use crate::game::{Game, Rules, Score};
use crate::playable::{DEPTH_WHEN_SOLVED, ExactScores};
use crate::search::SearchHooks;
use crate::search::{Control, Limits, Line, Probe, Request};

/// No table is built for a search without a clock that is smaller than this, since that would take far longer.
const MIN_DEPTH: u32 = 10;
const MIN_NODES: u64 = 100_000;

/// The tables, and their part in the current search.
#[derive(Default)]
pub struct TablebaseProber {
    pub tablebases: Tablebases,
    /// The user wants none.
    pub is_off: bool,
    /// The rules by which the search below the root probes, if it does.
    probing: Option<Rules>,
}

/// What a value in a table comes to under the move limit, the worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Wdl {
    Loss,
    /// The mate lies beyond the move limit, unless a capture comes first.
    BlessedLoss,
    Draw,
    CursedWin,
    Win,
}

impl Wdl {
    /// For the side that has moved to `next`, whose value is `dtm`.
    fn of(next: &Position, dtm: Dtm, rules: Rules) -> Self {
        match (dtm, score(next, dtm, rules).is_some()) {
            (Dtm::Win(_), true) => Self::Loss,
            (Dtm::Win(_), false) => Self::BlessedLoss,
            (Dtm::Draw, _) => Self::Draw,
            (Dtm::Loss(_), false) => Self::CursedWin,
            (Dtm::Loss(_), true) => Self::Win,
        }
    }
}

fn exact(dtm: Dtm) -> Score {
    match dtm {
        Dtm::Win(plies) => Score::mate_in(plies.into()),
        Dtm::Loss(plies) => Score::mated_in(plies.into()),
        Dtm::Draw => Score::DRAW,
    }
}

/// The score of `position` with the value `dtm`, unless the move limit may come before the mate.
fn score(position: &Position, dtm: Dtm, rules: Rules) -> Option<Score> {
    let plies_left = usize::from(rules.move_limit.saturating_sub(position.halfmove_clock()));
    Some(exact(dtm)).filter(|score| score.mate_plies().is_none_or(|plies| plies <= plies_left))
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
        let (root, rules) = (*request.history.current(), request.rules_in_force());
        self.build(&root, request.limits, control);
        self.probing = Some(rules);
        let tables = self.tablebases.snapshot();
        if tables.is_empty() {
            return None;
        }
        let mut rated = rated_moves(&tables, request, control)?;
        let (best, best_dtm, _) = rated[0];
        let is_slow = |wdl| matches!(wdl, Wdl::CursedWin | Wdl::BlessedLoss);
        if rated.iter().take(request.lines.max(1)).any(|&(wdl, ..)| is_slow(wdl)) {
            if request.lines <= 1 {
                rated.retain(|&(wdl, dtm, _)| (wdl, dtm) == (best, best_dtm));
                request.moves = rated.iter().map(|&(.., mv)| mv).collect();
            }
            return None;
        }
        // Among drawing moves the evaluation finds the one that sets the most problems.
        self.probing = self.probing.filter(|_| best != Wdl::Draw);
        if request.limits.time.is_some() {
            request.limits.depth.get_or_insert(DEPTH_WHEN_SOLVED);
        }
        rated.retain(|&(wdl, ..)| !is_slow(wdl));
        let line = |(_, dtm, mv)| Line { moves: vec![mv], score: exact(dtm) };
        let mut scores = ExactScores::narrow_request(request, rated.into_iter().map(line).collect(), 0);
        scores.lines.iter_mut().for_each(|line| line.moves = mating_line(&tables, &root, line.moves[0]));
        Some(scores)
    }

    /// What gives the tables that are ready, for the nodes below the root.
    pub fn probes(&self) -> impl Fn() -> Option<Probe<Position>> + Sync + use<> {
        let (probing, snapshot) = (self.probing, self.tablebases.snapshots());
        move || {
            let (rules, tables) = (probing?, Some(snapshot()).filter(|tables| !tables.is_empty())?);
            Some(Box::new(move |position| score(position, tables.probe(position)?, rules)))
        }
    }

    /// Ends the current search's use of the tables.
    pub fn end(&mut self) {
        self.probing = None;
    }

    fn build(&self, root: &Position, limits: Limits, control: &Control) {
        let is_small = limits.depth.is_some_and(|depth| depth < MIN_DEPTH)
            || limits.nodes.is_some_and(|nodes| nodes < MIN_NODES);
        if is_small {
            return;
        }
        self.tablebases.prepare(root);
        // A search of a fixed size waits for every table, so that it gives the same result each time.
        let is_repeatable = limits.time.is_none() && (limits.depth.is_some() || limits.nodes.is_some());
        let patience = limits.time.map(|budget| budget.soft.map_or(budget.hard / 4 * 3, |soft| soft / 2));
        self.tablebases.wait(|| {
            let has_time = !control.is_stopped() && !patience.is_some_and(|time| control.has_used(time));
            has_time && (is_repeatable || self.tablebases.covers_soon(root))
        });
    }
}

/// The moves of `request` that have a value, the best first, unless the tables leave the choice open.
fn rated_moves(
    tables: &Snapshot,
    request: &Request<Position>,
    control: &Control,
) -> Option<Vec<(Wdl, Dtm, Move)>> {
    let root = request.history.current();
    let value = tables.probe(root)?;
    let rate = |&mv: &Move| {
        let next = root.after(mv);
        let dtm = tables.probe(&next)?;
        Some((Wdl::of(&next, dtm, request.rules_in_force()), dtm.before_move(), mv))
    };
    let mut rated: Vec<_> = request.moves.iter().filter_map(rate).collect();
    control.count_tbhits(rated.len() as u64);
    rated.sort_by_key(|&(wdl, dtm, _)| Reverse((wdl, dtm)));
    // Moves without a value matter only if the others fall short of the root's, or if all are to be shown.
    let is_settled = rated.first()?.1 == value && request.lines <= 1;
    (is_settled || rated.len() == request.moves.len()).then_some(rated)
}

/// `first`, and if that wins or loses, the best play down to the mate.
fn mating_line(tables: &Snapshot, root: &Position, first: Move) -> Vec<Move> {
    let step = |&(position, mv): &(Position, Move)| {
        let next = position.after(mv);
        let value = tables.probe(&next).filter(|&dtm| dtm != Dtm::Draw)?;
        let keeps_value = |&mv: &Move| tables.probe(&next.after(mv)).map(Dtm::before_move) == Some(value);
        Some((next, next.legal_moves().into_iter().find(keeps_value)?))
    };
    std::iter::successors(Some((*root, first)), step).map(|(_, mv)| mv).collect()
}
