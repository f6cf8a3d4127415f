//! Plain minimax, as in the textbooks: the reference that the real search is tested against.

use crate::game::{Evaluator, Rules, Score, SearchHooks};

/// The value of `root` with every move tried for `depth` plies and noisy ones for `quiescence_plies` more.
pub fn minimax<G: SearchHooks>(
    root: &G,
    evaluator: &mut impl Evaluator<G>,
    depth: i32,
    quiescence_plies: i32,
) -> Score {
    value(&mut vec![*root], evaluator, depth, quiescence_plies)
}

fn value<G: SearchHooks>(
    path: &mut Vec<G>,
    evaluator: &mut impl Evaluator<G>,
    depth: i32,
    beyond: i32,
) -> Score {
    let ply = path.len() - 1;
    let position = path[ply];
    if let Some(score) = G::terminal_score(path, ply, Rules::default()) {
        return score;
    }
    if depth + beyond <= 0 {
        return evaluator.evaluate(path);
    }
    let may_stand = depth <= 0 && !position.in_check();
    let mut best = may_stand.then(|| evaluator.evaluate(path));
    for mv in position.legal_moves() {
        if !may_stand || (position.is_pseudo_legal(mv) && position.is_noisy(mv)) {
            path.push(position.after(mv));
            best = best.max(Some(-value(path, evaluator, depth - 1, beyond)));
            path.pop();
        }
    }
    best.unwrap_or(Score::mated_in(ply))
}
