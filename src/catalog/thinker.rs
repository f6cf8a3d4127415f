//! The engine without a protocol: give it a position, get a move.

use super::{Knowledge, Playable};
use crate::pages::OutOfMemory;
use crate::search::{Control, Handicap, Report, Request, Searcher};

/// How to weigh safety against ambition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// Play whatever scores best.
    #[default]
    Normal,
    /// In connect-N, never leave a position that is proved safe except for another.
    Solid,
}

/// A search, an evaluation and a manner of playing.
pub struct Thinker {
    /// The table and the threads.
    pub searcher: Searcher,
    /// The evaluation. Call [`Thinker::forget`] after changing it.
    pub knowledge: Knowledge,
    /// How much strength to hold back.
    pub handicap: Handicap,
    /// How to weigh safety against ambition.
    pub style: Style,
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
            style: Style::default(),
            rng: fastrand::Rng::new(),
        })
    }

    /// Forgets what earlier searches found, as for a new game.
    pub fn forget(&mut self) {
        self.searcher.clear();
    }

    /// Searches as `request` and `control` say, calling `on_iteration` after each depth. The first line of
    /// the result is the one to play.
    pub fn think<G: Playable>(
        &mut self,
        mut request: Request<G>,
        control: &Control,
        on_iteration: &mut dyn FnMut(&Report<G::Move>),
    ) -> Report<G::Move> {
        self.handicap.restrict(&mut request);
        let mut judge = request.history.current().judge(&self.knowledge);
        let mut report = self.searcher.search(&request, &mut judge, control, on_iteration);
        let choice = self.handicap.choose(&report.lines, &mut self.rng);
        if choice > 0 {
            report.lines[..=choice].rotate_right(1);
        }
        report
    }
}
