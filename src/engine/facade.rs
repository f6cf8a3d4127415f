//! The engine without a protocol: give it a position, get a move.

use std::time::Instant;

use crate::eval::EvalConfig;
use crate::platform::OutOfMemory;
use crate::prover::{RootProver, with_mates};
use crate::search::{Control, Handicap, IterationResult, Line, Report, Request, Searcher};
use crate::variants::Playable;

/// The search with its evaluation, skill level and prover.
///
/// ```
/// use wuxiang::connect::{Geometry, Position};
/// use wuxiang::search::{Control, Limits, Request};
/// use wuxiang::{engine::Engine, game::History};
///
/// let game = History::new(Position::empty(Geometry::CONNECT5));
/// let (request, mut depths) = (Request::new(&game, Limits::depth(3)), Vec::new());
/// let report = Engine::new()?.think(request, &Control::default(), &mut |done| depths.push(done.depth));
/// assert!(report.best_move().is_some() && depths == [1, 2, 3]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[non_exhaustive]
pub struct Engine {
    /// The transposition table and the threads.
    pub searcher: Searcher,
    /// The evaluation. Call [`Engine::clear`] after changing it.
    pub eval_config: EvalConfig,
    /// The skill level and randomness.
    pub handicap: Handicap,
    /// The proofs at the root.
    pub prover: RootProver,
}

impl Engine {
    /// The transposition table's size in megabytes unless another is asked for.
    pub const DEFAULT_HASH: usize = 16;

    /// An engine at full strength, with one thread and the default table.
    pub fn new() -> Result<Self, OutOfMemory> {
        Ok(Self {
            searcher: Searcher::new(Self::DEFAULT_HASH)?,
            eval_config: EvalConfig::default(),
            handicap: Handicap { skill: Handicap::FULL_SKILL, randomness: 0 },
            prover: RootProver::default(),
        })
    }

    /// Clears what earlier searches found, as for a new game.
    pub fn clear(&mut self) {
        self.searcher.clear();
        self.prover.clear();
    }

    /// Searches as `request` and `control` say, calling `on_iteration` after each depth. The first line of
    /// the result is the one to play.
    pub fn think<G: Playable>(
        &mut self,
        request: Request<G>,
        control: &Control,
        on_iteration: &mut dyn FnMut(&Report<G::Move>),
    ) -> Report<G::Move> {
        let parts = (&mut self.searcher, &self.eval_config, self.handicap, &mut self.prover);
        think(parts, request, control, on_iteration)
    }
}

/// [`Engine::think`] on borrowed fields, which the deprecated `Thinker` has under other names.
pub fn think<G: Playable>(
    (searcher, eval_config, handicap, prover): (&mut Searcher, &EvalConfig, Handicap, &mut RootProver),
    mut request: Request<G>,
    control: &Control,
    on_iteration: &mut dyn FnMut(&Report<G::Move>),
) -> Report<G::Move> {
    control.start_at(Instant::now());
    prover.may_solve = handicap.skill == Handicap::FULL_SKILL;
    // MultiPV shows the moves that forfeit by repetition too.
    if request.lines <= 1 {
        request.avoid_forfeits();
    }
    let has_all_moves = request.moves.len() == request.history.current().count_moves();
    let exact = G::consult(prover, &mut request, control);
    handicap.restrict(&mut request);
    let mut evaluator = request.history.current().evaluator(eval_config);
    let mut mates = Vec::new();
    let corrected = |report: Report<G::Move>, mates: &[Line<G::Move>]| match &exact {
        Some(exact) => exact.applied_to(&report),
        None if mates.is_empty() => report,
        None => with_mates(report, mates),
    };
    let mut interlude = |mut report: Report<G::Move>| {
        let nodes;
        (mates, nodes) = G::prove_mates(&mut prover.mates, &request, control, &report);
        (report.nodes, report.elapsed) = (report.nodes + nodes, control.elapsed());
        let report = corrected(report, &mates);
        on_iteration(&report);
        IterationResult { nodes, score: report.score() }
    };
    let tables = || G::tables(&prover.endings);
    let report = searcher.search_with(&request, &mut evaluator, control, &tables, &mut interlude);
    let mut report = corrected(report, &mates);
    prover.end();
    if has_all_moves && (report.is_exact || !mates.is_empty()) {
        searcher.store_root(request.history.current().key(), &report);
    }
    let choice = handicap.choose(&report.lines, &mut fastrand::Rng::new());
    if choice > 0 {
        report.lines[..=choice].rotate_right(1);
    }
    report
}
