//! The engine without a protocol: give it a position, get a move.

use std::time::Instant;

use super::{Advisor, Knowledge, Playable};
use crate::pages::OutOfMemory;
use crate::search::{Control, Handicap, Report, Request, Searcher};

/// A search, an evaluation and a manner of playing.
pub struct Thinker {
    /// The table and the threads.
    pub searcher: Searcher,
    /// The evaluation. Call [`Thinker::forget`] after changing it.
    pub knowledge: Knowledge,
    /// How much strength to hold back.
    pub handicap: Handicap,
    /// What brings proofs into play.
    pub advisor: Advisor,
    rng: fastrand::Rng,
}

impl Thinker {
    /// The table's size in megabytes unless another is asked for.
    pub const DEFAULT_HASH: usize = 16;

    /// A thinker at full strength, with one thread and the default table.
    pub fn new() -> Result<Self, OutOfMemory> {
        Ok(Self {
            searcher: Searcher::new(Self::DEFAULT_HASH)?,
            knowledge: Knowledge::default(),
            handicap: Handicap { skill: Handicap::FULL_SKILL, randomness: 0 },
            advisor: Advisor::default(),
            rng: fastrand::Rng::new(),
        })
    }

    /// Forgets what earlier searches found, as for a new game.
    pub fn forget(&mut self) {
        self.searcher.clear();
        self.advisor.clear();
    }

    /// Searches as `request` and `control` say, calling `on_iteration` after each depth. The first line of
    /// the result is the one to play.
    pub fn think<G: Playable>(
        &mut self,
        mut request: Request<G>,
        control: &Control,
        on_iteration: &mut dyn FnMut(&Report<G::Move>),
    ) -> Report<G::Move> {
        control.start_at(Instant::now());
        self.advisor.may_solve = self.handicap.skill == Handicap::FULL_SKILL;
        // An analyst who asks for several lines is shown the forfeits too.
        if request.lines <= 1 {
            request.avoid_forfeits();
        }
        let exact = G::consult(&mut self.advisor, &mut request, control);
        self.handicap.restrict(&mut request);
        let mut judge = request.history.current().judge(&self.knowledge);
        let correct = |report: &Report<G::Move>| exact.as_ref().map(|exact| exact.applied_to(report));
        let mut relay = |report: &Report<G::Move>| on_iteration(correct(report).as_ref().unwrap_or(report));
        let report = self.searcher.search(&request, &mut judge, control, &mut relay);
        let mut report = correct(&report).unwrap_or(report);
        let choice = self.handicap.choose(&report.lines, &mut self.rng);
        if choice > 0 {
            report.lines[..=choice].rotate_right(1);
        }
        report
    }
}
