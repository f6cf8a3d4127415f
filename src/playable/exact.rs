//! Scores that are known before the search begins.

use crate::game::Game;
use crate::search::{Line, Report, Request};

/// The search's depth once the scores are known. It only picks among equal moves and supplies a line.
pub const DEPTH_WHEN_SOLVED: u32 = 12;

/// The exact score of each move that a request has been narrowed to.
pub struct ExactScores<M> {
    /// A line of one move leaves the rest to the search.
    pub lines: Vec<Line<M>>,
    nodes: u64,
}

impl<M: Copy + Eq> ExactScores<M> {
    /// Narrows `request` to the best of `lines`, which took `nodes` and must come best first.
    pub fn narrow_request<G: Game<Move = M>>(
        request: &mut Request<G>,
        mut lines: Vec<Line<M>>,
        nodes: u64,
    ) -> Self {
        let cutoff = lines[request.lines.clamp(1, lines.len()) - 1].score;
        lines.retain(|line| line.score >= cutoff);
        // With several lines, a tie for the last must not push a better move out.
        lines.truncate(if request.lines > 1 { request.lines } else { usize::MAX });
        request.moves = lines.iter().map(|line| line.moves[0]).collect();
        Self { lines, nodes }
    }

    /// `report` with these scores in place of the search's.
    pub fn applied_to(&self, report: &Report<M>) -> Report<M> {
        let mut report = Report {
            is_exact: true,
            is_lower_bound: false,
            nodes: report.nodes + self.nodes,
            ..report.clone()
        };
        for line in &mut report.lines {
            match self.lines.iter().find(|exact| exact.moves[0] == line.moves[0]) {
                Some(exact) if exact.moves.len() > 1 => line.clone_from(exact),
                Some(exact) => line.score = exact.score,
                None => {}
            }
            line.moves.truncate(line.score.mate_plies().unwrap_or(usize::MAX));
        }
        report.lines.sort_by_key(|line| -line.score);
        report
    }
}
