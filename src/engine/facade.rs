//! The engine without a protocol: give it a position, get a move.

use crate::eval::EvalConfig;
use crate::game::Score;
use crate::platform::runtime::Instant;
use crate::platform::{OutOfMemory, TypeMap};
use crate::playable::{Playable, Purpose, RootProver};
use crate::search::{Control, Handicap, IterationResult, Line, Report, Request, Searcher};
use crate::variants::{Variant, with_game};

/// The search with its evaluation, skill level and provers.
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
    /// Whether its scores are to be trained on.
    pub(crate) is_training: bool,
    /// Each game's [`Playable::Prover`].
    provers: TypeMap,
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
            is_training: false,
            provers: TypeMap::default(),
        })
    }

    /// Clears what earlier searches found, as for a new game.
    pub fn clear(&mut self) {
        self.searcher.clear();
        for variant in Variant::GAMES {
            with_game!(variant, start => self.prover(&start).clear());
        }
    }

    /// Does now what the first search of `position`'s game would otherwise do on the clock.
    pub fn warm_up<G: Playable>(&mut self, position: &G) {
        self.searcher.warm_up();
        self.prover(position).warm_up();
        position.evaluator(&self.eval_config);
    }

    /// The prover of `position`'s game.
    pub(crate) fn prover<G: Playable>(&mut self, _position: &G) -> &mut G::Prover {
        self.provers.get()
    }

    /// Searches as `request` and `control` say, calling `on_iteration` after each depth. The first line of
    /// the result is the one to play.
    pub fn think<G: Playable>(
        &mut self,
        mut request: Request<G>,
        control: &Control,
        on_iteration: &mut dyn FnMut(&Report<G::Move>),
    ) -> Report<G::Move> {
        let (searcher, handicap, prover) =
            (&mut self.searcher, self.handicap, self.provers.get::<G::Prover>());
        control.start_at(Instant::now());
        let purpose = match handicap.skill {
            _ if self.is_training => Purpose::Training,
            Handicap::FULL_SKILL => Purpose::FullStrength,
            _ => Purpose::Handicapped,
        };
        // MultiPV shows the moves that forfeit by repetition too.
        if request.lines <= 1 {
            request.avoid_forfeits();
        }
        let has_all_moves = request.moves.len() == request.history.current().count_moves();
        let exact = prover.probe_root(&mut request, control, purpose);
        handicap.restrict(&mut request);
        let mut evaluator = request.history.current().evaluator(&self.eval_config);
        let (tables, mut mates) = (prover.tables(), Vec::new());
        let corrected = |prover: &G::Prover, report: Report<G::Move>, mates: &[Line<G::Move>]| {
            let mut report = match &exact {
                Some(exact) => exact.applied_to(&report),
                None if mates.is_empty() => report,
                None => with_mates(report, mates),
            };
            prover.correct(&mut report);
            report
        };
        let mut after_iteration = |mut report: Report<G::Move>| {
            let nodes;
            (mates, nodes) = prover.prove_mates(&request, control, &report);
            (report.nodes, report.elapsed) = (report.nodes + nodes, control.elapsed());
            let report = corrected(prover, report, &mates);
            on_iteration(&report);
            IterationResult { nodes, score: report.score() }
        };
        let report = searcher.search_with(&request, &mut evaluator, control, &tables, &mut after_iteration);
        let mut report = corrected(prover, report, &mates);
        prover.end_search();
        if has_all_moves && (report.is_exact || !mates.is_empty()) {
            searcher.store_root(request.history.current().key(), &report);
        }
        let choice = handicap.choose(&report.lines, &mut fastrand::Rng::new());
        if choice > 0 {
            report.lines[..=choice].rotate_right(1);
        }
        report
    }
}

/// `report` with each of `mates` in its place, unless the search knows a shorter one after the same move.
fn with_mates<M: Copy + Eq>(mut report: Report<M>, mates: &[Line<M>]) -> Report<M> {
    let (count, first) = (report.lines.len(), report.lines.first().cloned());
    for mate in mates {
        let wins = !mate.score.is_loss();
        let is_shorter = |known: Score| if wins { mate.score > known } else { mate.score < known };
        match report.lines.iter_mut().find(|line| line.moves[0] == mate.moves[0]) {
            Some(line) if is_shorter(line.score) => line.clone_from(mate),
            None if wins => report.lines.push(mate.clone()),
            _ => {}
        }
    }
    report.lines.sort_by_key(|line| -line.score);
    report.lines.truncate(count);
    report.is_lower_bound &= report.lines.first() == first.as_ref();
    report
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::connect::{Geometry, Position, Style};
    use crate::game::{Game, History, Ranks, Rules, Side};
    use crate::search::{Budget, Limits};

    #[test]
    fn solid_as_second_player_never_loses_even_without_time() {
        let (mut rng, mut solid, mut opponent) =
            (fastrand::Rng::with_seed(10), Engine::new().unwrap(), Engine::new().unwrap());
        // At the lowest skill only the proofs can be what saves it.
        solid.prover(&Position::empty(Geometry::CONNECT5)).style = Style::Solid;
        solid.handicap.skill = 0;
        for game in 0..12 {
            let mut history = History::new(Position::empty(Geometry::CONNECT5));
            while history.outcome(Rules::default()).is_none() {
                let is_solid = history.current().side_to_move() == Side::Second;
                let no_time = Limits {
                    time: Some(Budget { soft: None, hard: Default::default() }),
                    ..Limits::default()
                };
                let (engine, limits) = if is_solid {
                    (&mut solid, if game % 2 == 0 { no_time } else { Limits::depth(1) })
                } else {
                    (&mut opponent, Limits::depth(5))
                };
                let chosen = engine
                    .think(Request::new(&history, limits), &Control::default(), &mut |_| {})
                    .best_move();
                history.play(
                    if !is_solid && rng.u32(..5) == 0 {
                        rng.choice(history.current().legal_moves())
                    } else {
                        chosen
                    }
                    .unwrap(),
                );
            }
            assert_ne!(
                history.outcome(Rules::default()).unwrap().winner,
                Some(Side::First),
                "{}",
                history.position_command(Ranks::FromOne)
            );
        }
    }
}
