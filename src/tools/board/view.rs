//! Moves, positions and scores as the page takes them.

use serde_json::{Value, json};

use super::shown::Shown;
use crate::game::{History, Notation, Rules, Score};
use crate::tools::review::score_text;

/// The plies shown of an engine's line.
const LINE_PLIES: usize = 12;

/// A legal move: its text in calls, its points, and its names in ICCS, WXF and Chinese.
pub fn step<G: Shown>(position: &G, mv: G::Move) -> Value {
    let names =
        [Notation::Iccs, Notation::Wxf, Notation::Chinese].map(|notation| position.write_move(mv, notation));
    json!({ "move": position.move_text(mv, G::RANKS), "route": position.route(mv), "names": names })
}

pub fn steps<G: Shown>(position: G, moves: &[G::Move]) -> Value {
    let next = |position: &mut G, &mv| Some(step(&std::mem::replace(position, position.after(mv)), mv));
    moves.iter().take(LINE_PLIES).scan(position, next).collect()
}

/// The first player's `score`.
pub fn score<G: Shown>(score: Score) -> Value {
    json!({
        "text": score_text::<G>(score),
        "mate": score.mate_moves(),
        "isDecisive": score.is_decisive(),
        "chances": G::WIN_MODEL.chances(score).expectation(),
    })
}

/// What the rules and the opening book say of the latest position.
pub fn position<G: Shown>(history: &History<G>) -> Value {
    let position = history.current();
    let outcome = history.outcome(Rules::default()).map(|outcome| {
        json!({ "winner": outcome.winner.map(|side| side as usize), "reason": outcome.reason.to_string() })
    });
    let book_move =
        |(mv, games, score)| json!({ "step": step(position, mv), "games": games, "score": score });
    json!({
        "book": position.book_moves().into_iter().map(book_move).collect::<Value>(),
        "fen": position.fen(),
        "legal": position.legal_moves().iter().map(|&mv| step(position, mv)).collect::<Value>(),
        "marks": position.marks(),
        "outcome": outcome,
    })
}
