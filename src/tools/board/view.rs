//! Moves, positions and scores as the page takes them.

use super::replies::{BookRow, Ending, PositionFacts, ShownScore, ShownVerdict, Step, Words};
use super::shown::Shown;
use crate::game::{History, Notation, Rules, Side};
use crate::tools::review::{Eval, Language, Verdict};
use crate::xiangqi::book::Book;

pub fn step<G: Shown>(position: &G, mv: G::Move) -> Step {
    let names =
        [Notation::Iccs, Notation::Wxf, Notation::Chinese].map(|notation| position.write_move(mv, notation));
    Step { text: position.move_text(mv, G::RANKS), route: position.route(mv), names }
}

pub fn steps<G: Shown>(position: G, moves: &[G::Move]) -> Vec<Step> {
    let next = |position: &mut G, &mv| Some(step(&std::mem::replace(position, position.after(mv)), mv));
    moves.iter().scan(position, next).collect()
}

pub fn score<G: Shown>(position: &G, eval: Eval) -> ShownScore {
    let score = eval.score(position);
    ShownScore {
        text: format!("{eval:+}"),
        mate: score.mate_moves(),
        is_decisive: score.is_decisive(),
        chances: position.win_model(Side::First).chances(score).expectation(),
    }
}

/// The `verdict` on `mv` in `position`, or without a move on the position itself.
pub fn verdict<G: Shown>(position: G, mv: Option<G::Move>, verdict: &Verdict<G::Move>) -> ShownVerdict {
    let criticism = verdict.criticism(Language::English);
    ShownVerdict {
        score: score(&mv.map_or(position, |mv| position.after(mv)), verdict.eval),
        glyph: verdict.grade.map(|grade| grade.glyph()),
        details: verdict.details,
        better: steps(position, &verdict.better),
        criticism: criticism.map(|en| Words { en, zh: verdict.criticism(Language::Chinese) }),
    }
}

/// The latest position.
pub fn position<G: Shown>(history: &History<G>, book: &Book) -> PositionFacts {
    let position = history.current();
    let outcome = history.outcome(Rules::default()).map(|outcome| Ending {
        winner: outcome.winner.map(|side| side as usize),
        reason: outcome.reason.to_string(),
    });
    let book_row = |(mv, games, score)| BookRow { step: step(position, mv), games, score };
    PositionFacts {
        book: position.book_moves(book).into_iter().map(book_row).collect(),
        fen: position.fen(),
        legal: position.legal_moves().iter().map(|&mv| step(position, mv)).collect(),
        marks: position.marks(),
        outcome,
    }
}
