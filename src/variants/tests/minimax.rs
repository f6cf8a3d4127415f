//! The search without its shortcuts against plain minimax.

use super::{empty_board, random_game};
use crate::eval::{EvalConfig, Evaluation};
use crate::game::{Evaluator, History, Rules, Score};
use crate::playable::Playable;
use crate::search::{Limits, Request, SearchHooks, Searcher, Selectivity};
use crate::xiangqi;

/// The value of `root` with every move tried for `depth` plies and noisy ones for `quiescence_plies` more.
fn minimax<G: SearchHooks>(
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

fn check_against_minimax<G: Playable>(start: G, longest_game: usize, depths: &[(u32, i32)]) {
    let (mut rng, mut searcher) = (fastrand::Rng::with_seed(5), Searcher::new(1).unwrap());
    let mut compared = 0;
    while compared < 40 {
        let root = *random_game(start, rng.usize(..longest_game), &mut rng).current();
        let history = History::new(root);
        if history.outcome(Rules::default()).is_some() {
            continue;
        }
        let (depth, quiescence_plies) = depths[compared % depths.len()];
        let mut evaluator =
            root.evaluator(&EvalConfig::built_in([Evaluation::Nnue, Evaluation::Dynamic][compared / 20]));
        let request = Request {
            selectivity: Selectivity::Exact { quiescence_plies },
            ..Request::new(&history, Limits::depth(depth))
        };
        let found = searcher.run(&request, &mut evaluator).score();
        assert_eq!(found, minimax(&root, &mut evaluator, depth as i32, quiescence_plies), "{}", root.fen());
        compared += 1;
    }
}

#[test]
fn without_shortcuts_xiangqi_gets_the_minimax_value() {
    check_against_minimax(xiangqi::Position::start(), 200, &[(1, 3), (2, 2), (3, 0)]);
    // Few pieces allow the depth at which repetitions and mates come in.
    check_against_minimax(
        xiangqi::Position::from_fen("3k5/4a4/9/9/9/2n6/9/9/4p4/R4K3 w").unwrap(),
        12,
        &[(4, 1)],
    );
}

#[test]
fn without_shortcuts_connect_gets_the_minimax_value() {
    check_against_minimax(empty_board(10, 10, 5), 70, &[(2, 4), (4, 0), (3, 2)]);
    check_against_minimax(empty_board(5, 4, 4), 16, &[(6, 2)]);
}
