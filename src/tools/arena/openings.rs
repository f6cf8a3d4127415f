//! Where games start.

use crate::eval::{EvalConfig, Evaluation};
use crate::game::{Game, History, Key, Rules};
use crate::search::{Limits, Request, Searcher};
use crate::variants::Playable;

const RANDOM_PLIES: usize = 4;
const ATTEMPTS: usize = 200;
const SEARCH_DEPTH: u32 = 6;
/// In evaluation units: under half a soldier.
const MAX_IMBALANCE: i32 = 45;

/// The source of an event's openings.
#[derive(Clone, Debug)]
pub enum Openings<G: Game> {
    /// Always this position.
    Start(G),
    /// These, in order and over again. There is at least one.
    Book(Vec<History<G>>),
    /// A few random moves from this position, which leave it balanced.
    Random {
        /// The start position.
        start: G,
        /// Decides the moves.
        seed: u64,
    },
}

impl<G: Playable> Openings<G> {
    pub(super) fn get(&self, number: u64) -> History<G> {
        match self {
            Self::Start(start) => History::new(*start),
            Self::Book(lines) => lines[(number % lines.len() as u64) as usize].clone(),
            Self::Random { start, seed } => balanced_opening(start, Key::of_game(*seed, number).0),
        }
    }

    /// A text that differs between any two sources that play differently.
    pub(super) fn signature(&self) -> String {
        match self {
            Self::Book(lines) => lines.iter().map(|line| line.position_command(G::RANKS)).collect(),
            Self::Start(_) => "startpos".to_owned(),
            Self::Random { seed, .. } => seed.to_string(),
        }
    }
}

/// On a board so small that no opening is balanced, the start position itself.
fn balanced_opening<G: Playable>(start: &G, seed: u64) -> History<G> {
    let (mut rng, mut evaluator) =
        (fastrand::Rng::with_seed(seed), start.evaluator(&EvalConfig::built_in(Evaluation::Dynamic)));
    let Ok(mut searcher) = Searcher::new(1) else { return History::new(*start) };
    let attempt = |_| {
        let mut history = History::new(*start);
        for _ in 0..RANDOM_PLIES {
            history.play(rng.choice(history.current().legal_moves())?);
        }
        let score =
            searcher.run(&Request::new(&history, Limits::depth(SEARCH_DEPTH)), &mut evaluator).score();
        (history.outcome(Rules::default()).is_none() && score.get().abs() <= MAX_IMBALANCE).then_some(history)
    };
    (0..ATTEMPTS).find_map(attempt).unwrap_or_else(|| History::new(*start))
}
