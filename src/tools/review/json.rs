//! A review as one line of JSON, for other programs. `protocol-docs/tools.md` lists the fields.

use serde_json::{Map, Value, json};

use super::analysis::Review;
use super::verdict::Eval;
use crate::game::{Game, Notation, Score, Side};
use crate::search::Line;
use crate::variants::Playable;

fn texts<G: Game>(position: &G, moves: &[G::Move]) -> Vec<String> {
    moves.iter().map(|&mv| position.move_text(mv, G::RANKS)).collect()
}

/// The first player's `score` in `position`.
fn score<G: Playable>(position: &G, score: Score) -> Value {
    let points = position.win_model(Side::First).chances(score).expectation();
    match Eval::of(position, score) {
        Eval::Centipawns(centipawns) => json!({ "cp": centipawns, "points": points }),
        Eval::Mate { .. } => json!({ "mate": score.mate_moves(), "points": points }),
    }
}

impl<G: Playable> Review<G> {
    pub fn json(&self, notation: Notation) -> Value {
        let start = &self.record.start;
        let moves = self.moves.iter().map(|reviewed| {
            let position = &reviewed.position;
            json!({
                "move": position.move_text(reviewed.mv, G::RANKS),
                "text": position.write_move(reviewed.mv, notation),
                "score": score(&position.after(reviewed.mv), reviewed.score),
                "loss": (reviewed.loss * 1000.0).round() / 1000.0,
                "grade": reviewed.grade.map(|grade| format!("{grade:?}").to_lowercase()),
                "better": texts(position, &reviewed.better),
            })
        });
        let line = |line: &Line<G::Move>| json!({ "score": score(start, line.score), "moves": texts(start, &line.moves) });
        let tags = self.record.tags.0.iter().map(|(name, value)| (name.clone(), json!(value)));
        json!({
            "variant": start.name(),
            "fen": start.fen(),
            "tags": tags.collect::<Map<_, _>>(),
            "score": score(start, self.initial_score),
            "moves": moves.collect::<Vec<_>>(),
            "turningPoint": self.turning_point(),
            "lines": self.lines.iter().map(line).collect::<Vec<_>>(),
        })
    }
}
