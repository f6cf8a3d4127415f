//! What a search has found.

use std::time::Duration;

use crate::game::Score;

/// A move with the play expected to follow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line<M> {
    /// Never empty.
    pub moves: Vec<M>,
    /// From the view of the side that plays the first move.
    pub score: Score,
}

/// The state of a search after an iteration, or at its end.
#[derive(Clone, Debug)]
pub struct Report<M> {
    /// The best first. Empty only if there was no move to search.
    pub lines: Vec<Line<M>>,
    /// Whether the scores are those of perfect play.
    pub is_exact: bool,
    /// Whether the search ended before the first line's score was settled: the move is the best so far, and may
    /// score more.
    pub is_lower_bound: bool,
    /// Iterations finished.
    pub depth: u32,
    /// The deepest ply reached.
    pub seldepth: u32,
    /// Moves made, by all threads.
    pub nodes: u64,
    /// Time since the search was asked for.
    pub elapsed: Duration,
    /// Thousandths of the table that this search has written.
    pub hashfull: u32,
}

impl<M: Copy> Report<M> {
    /// The move to play.
    pub fn best_move(&self) -> Option<M> {
        self.lines.first().map(|line| line.moves[0])
    }

    /// The score of the best line; a loss if there is no move.
    pub fn score(&self) -> Score {
        self.lines.first().map_or(Score::mated_in(0), |line| line.score)
    }

    /// Nodes a second.
    pub fn nps(&self) -> u64 {
        (self.nodes as f64 / self.elapsed.as_secs_f64().max(1e-6)) as u64
    }
}

/// What the caller has made of an iteration's report.
pub struct IterationResult {
    /// Nodes that it has spent on proofs of its own, which count towards the limit.
    pub nodes: u64,
    /// The best score, by those proofs or by the report.
    pub score: Score,
}

impl IterationResult {
    /// Nothing was added to `report`.
    pub fn idle<M: Copy>(report: Report<M>) -> Self {
        Self { nodes: 0, score: report.score() }
    }
}
