//! What is best in a position that has no moves to review.

use super::analysis::{Review, for_first_player};
use super::annotate::{line_text, score_text};
use super::layer::replace_best_lines;
use crate::game::{Notation, Rules, Score};
use crate::records::Record;
use crate::search::{Limits, Line};
use crate::tools::analyst::Analyst;
use crate::tools::arena::EngineError;
use crate::variants::Playable;

const LINE_PLIES: usize = 12;

impl<G: Playable> Review<G> {
    /// The review of `record`, which has no moves, and its best `lines` as text. They join its comment too.
    pub fn of_position(
        mut record: Record<G>,
        analyst: &mut Analyst,
        limits: Limits,
        lines: usize,
        notation: Notation,
    ) -> Result<(Self, String), EngineError> {
        analyst.clear();
        let mut best = Vec::new();
        let (history, side) = (record.history(), record.start.side_to_move());
        let (initial_score, text) = if let Some(outcome) = history.outcome(Rules::default()) {
            let score =
                outcome.winner.map_or(Score::DRAW, |winner| for_first_player(Score::mate_in(0), winner));
            (score, format!("The game is over: {outcome}."))
        } else {
            let report = analyst.think(&history, limits, lines)?;
            let how_far =
                if report.is_exact { "solved".to_owned() } else { format!("depth {}", report.depth) };
            let mut text =
                format!("{} to move; {how_far}; scores for {}", G::SIDE_NAMES[side], G::SIDE_NAMES[0]);
            for (line, rank) in report.lines.iter().zip(1..) {
                let score = for_first_player(line.score, side);
                best.push(Line { moves: line.moves.clone(), score });
                let score = score_text(&record.start, score);
                let moves =
                    line_text(record.start, &line.moves[..line.moves.len().min(LINE_PLIES)], notation);
                text += &format!("\n{rank:>2}.{score:>8}  {moves}");
                text.extend(line.score.mate_moves().map(|moves| {
                    format!("  ({} in {})", if moves > 0 { "mate" } else { "mated" }, moves.abs())
                }));
            }
            (for_first_player(report.score(), side), text)
        };
        replace_best_lines(&mut record.main_line.comment, &text);
        let report = format!("{}\n{text}", record.start.fen());
        Ok((Self { record, initial_score, moves: Vec::new(), lines: best }, report))
    }
}
