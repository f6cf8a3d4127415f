//! The solver, the bounds and the covers against plain search.

use std::collections::{BTreeMap, HashMap};

use super::cover::{Cover, Rules as CoverRules};
use super::solver::Solver;
use super::{Geometry, Position};
use crate::game::{Game, Key, Ranks, Rules, Score};
use crate::search::SearchHooks;

/// The value of a position by trying every move, in the solver's convention.
fn plain_value(position: &Position, known: &mut HashMap<Key, i32>) -> i32 {
    if let Some(outcome) = Position::outcome(&[*position], Rules::default()) {
        return outcome.winner.map_or(0, |_| -1 - position.empty_cells() as i32 / 2);
    }
    if let Some(&value) = known.get(&position.key()) {
        return value;
    }
    let children: Vec<_> = position.legal_moves().iter().map(|&cell| position.after(cell)).collect();
    let win = children.iter().find(|child| child.count_moves() == 0);
    let value = win
        .map_or(&children[..], std::slice::from_ref)
        .iter()
        .map(|child| -plain_value(child, known))
        .max()
        .unwrap();
    known.insert(position.key(), value);
    value
}

/// A position with `empty_cells` left, reached by moves that neither win nor lose at once.
fn quiet_position(board: Position, empty_cells: usize, rng: &mut fastrand::Rng) -> Option<Position> {
    (empty_cells..board.empty_cells()).try_fold(board, |position, _| {
        let is_quiet = |next: &Position| Position::terminal_score(&[*next], 0, Rules::default()).is_none();
        rng.choice(
            position
                .legal_moves()
                .iter()
                .map(|&cell| position.after(cell))
                .filter(is_quiet)
                .collect::<Vec<_>>(),
        )
    })
}

/// Checks every claim on `count` positions of each of twelve boards, and returns how often each kind was made.
fn check_proofs(count: usize) -> BTreeMap<String, usize> {
    let four = [(4, 4, 4), (5, 4, 4), (4, 6, 4), (5, 5, 4), (7, 6, 4)];
    let others = [(5, 4, 3), (6, 4, 5), (5, 6, 5), (6, 6, 5), (7, 5, 5), (8, 6, 5), (10, 10, 5)];
    let mut claims = BTreeMap::new();
    std::thread::scope(|scope| {
        let boards = four.into_iter().chain(others);
        let checks: Vec<_> = boards.map(|board| scope.spawn(move || check_board(board, count))).collect();
        for (kind, times) in checks.into_iter().flat_map(|check| check.join().unwrap()) {
            *claims.entry(kind).or_default() += times;
        }
    });
    claims
}

fn check_board((columns, rows, run): (usize, usize, usize), count: usize) -> BTreeMap<String, usize> {
    let (mut rng, mut solver) = (fastrand::Rng::with_seed(9), Solver::new(8, 1).unwrap());
    let (mut checked, mut claims) = (0, BTreeMap::new());
    while checked < count {
        // Many positions from one root share most of the plain search.
        let (Some(root), mut known) = (
            quiet_position(
                Position::empty(Geometry::new(columns, rows, run).unwrap()),
                rng.usize(12..=16),
                &mut rng,
            ),
            HashMap::new(),
        ) else {
            continue;
        };
        let mut seen = std::collections::HashSet::new();
        let samples: Vec<_> = (0..60)
            .filter_map(|_| quiet_position(root, root.empty_cells() - rng.usize(..6), &mut rng))
            .collect();
        for position in samples.into_iter().filter(|position| seen.insert(position.key())) {
            let (value, fen) = (plain_value(&position, &mut known), position.fen());
            assert_eq!(solver.solve(&position, &|_| true).unwrap().0, value, "{fen}");
            assert_eq!(solver.solve_weakly(&position, &|_| true), Ok(value.signum()), "{fen}");
            let upper_bound = position.upper_bound();
            assert!(upper_bound > Score::DRAW || value <= upper_bound.get().signum(), "{fen}");
            *claims.entry("follow-up".to_owned()).or_default() += usize::from(upper_bound <= Score::DRAW);
            if let Some(cover) = Cover::find(&position, CoverRules::All, 300) {
                let rules = cover.describe(Ranks::FromOne);
                assert!(
                    value <= -i32::from(cover.wins()),
                    "{fen} with {run} in a row is worth {value}, despite {rules:?}"
                );
                rules.iter().for_each(|rule| {
                    *claims.entry(rule.split(' ').next().unwrap().to_owned()).or_default() += 1
                });
            }
            checked += 1;
        }
    }
    claims
}

#[test]
fn no_proof_contradicts_plain_search() {
    assert!(check_proofs(400).len() >= 8);
}

#[test]
#[ignore = "takes minutes even with --release; WUXIANG_PROOFS_PER_BOARD makes it a sample"]
fn no_proof_contradicts_plain_search_in_a_million_positions() {
    let sample = std::env::var("WUXIANG_PROOFS_PER_BOARD").ok().map(|count| count.parse().unwrap());
    let claims = check_proofs(sample.unwrap_or(84_000));
    println!("{claims:?}");
    // The nine rules, the odd threat and the follow-up; a sample may miss the rarest.
    assert!(claims.len() >= if sample.is_some() { 8 } else { 11 }, "{claims:?}");
}
