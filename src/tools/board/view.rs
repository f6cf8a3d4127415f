//! Moves, positions and scores as the page takes them.

use super::replies::{BookRow, Ending, PositionFacts, ShownScore, Step};
use super::shown::Shown;
use crate::game::{History, Notation, Rules, Score, Side};
use crate::tools::review::score_text;

/// The plies shown of an engine's line.
const LINE_PLIES: usize = 12;

pub fn step<G: Shown>(position: &G, mv: G::Move) -> Step {
    let names =
        [Notation::Iccs, Notation::Wxf, Notation::Chinese].map(|notation| position.write_move(mv, notation));
    Step { text: position.move_text(mv, G::RANKS), route: position.route(mv), names }
}

pub fn steps<G: Shown>(position: G, moves: &[G::Move]) -> Vec<Step> {
    let next = |position: &mut G, &mv| Some(step(&std::mem::replace(position, position.after(mv)), mv));
    moves.iter().take(LINE_PLIES).scan(position, next).collect()
}

/// The first player's `score` in `position`.
pub fn score<G: Shown>(position: &G, score: Score) -> ShownScore {
    ShownScore {
        text: score_text(position, score),
        mate: score.mate_moves(),
        is_decisive: score.is_decisive(),
        chances: position.win_model(Side::First).chances(score).expectation(),
    }
}

/// The latest position.
pub fn position<G: Shown>(history: &History<G>) -> PositionFacts {
    let position = history.current();
    let outcome = history.outcome(Rules::default()).map(|outcome| Ending {
        winner: outcome.winner.map(|side| side as usize),
        reason: outcome.reason.to_string(),
    });
    let book_row = |(mv, games, score)| BookRow { step: step(position, mv), games, score };
    PositionFacts {
        book: position.book_moves().into_iter().map(book_row).collect(),
        fen: position.fen(),
        legal: position.legal_moves().iter().map(|&mv| step(position, mv)).collect(),
        marks: position.marks(),
        outcome,
    }
}
