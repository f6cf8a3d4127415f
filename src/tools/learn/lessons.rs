//! What a game teaches: the worth of its quiet positions, and the masters' choices.

use super::Target;
use super::labelled::{Candidate, LabelledGame};
use super::loss::{Label, Leaf};
use crate::nnue::Features;
use crate::search::SearchHooks;

/// Calls `visit` with each sample of `game`. Returns whether every move was legal.
pub fn for_each_sample<G: SearchHooks + Features>(
    game: &LabelledGame<G>,
    target: Target,
    mut visit: impl FnMut(&G, Label),
) -> bool {
    let Some(positions) = replay(game.start, game.plies.iter().map(|ply| ply.0)) else { return false };
    let clocks: Vec<_> = positions.iter().map(G::halfmove_clock).collect();
    for ((position, &(mv, score)), points) in
        positions.iter().zip(&game.plies).zip(target.for_each_ply(game, &clocks))
    {
        // An evaluation is trusted only in quiet positions.
        let is_tactical = position.in_check() || position.is_noisy(mv) || score.is_by_rule();
        if is_generated(position, mv) && !is_tactical && (G::LEARNS_FROM_PROOFS || !score.is_decisive()) {
            visit(position, Label::Points(points));
        }
    }
    for (position, choice) in positions.iter().zip(&game.choices) {
        for (index, Candidate { line, offset }) in choice.iter().enumerate() {
            let Some(end) = line.iter().try_fold(*position, after) else { return false };
            let sign = if end.side_to_move() == position.side_to_move() { 1 } else { -1 };
            let leaf = Leaf { sign, offset: f32::from(*offset) / G::LOGISTIC_SPAN };
            visit(&end, if index == 0 { Label::Played(leaf) } else { Label::Rival(leaf) });
        }
    }
    true
}

/// Whether the search would consider `mv`.
fn is_generated<G: SearchHooks>(position: &G, mv: G::Move) -> bool {
    position.is_pseudo_legal(mv) && position.is_legal(mv)
}

/// The position after `mv`, if that is legal.
fn after<G: SearchHooks>(position: G, &mv: &G::Move) -> Option<G> {
    (is_generated(&position, mv) || position.legal_moves().contains(&mv)).then(|| position.after(mv))
}

/// The position before each of `moves`, if all are legal.
fn replay<G: SearchHooks>(mut position: G, moves: impl Iterator<Item = G::Move>) -> Option<Vec<G>> {
    moves.map(|mv| after(position, &mv).map(|next| std::mem::replace(&mut position, next))).collect()
}
