//! One suite for every game's rules and search hooks, and connect-N against a plain statement of its rules.

use super::{empty_board, random_game};
use crate::game::{Game, Move, Ranks, Rules, Side};
use crate::search::SearchHooks;
use crate::{connect, xiangqi};

fn check_game<G: SearchHooks>(start: G, games: usize) {
    let (mut rng, mut strangers) = (fastrand::Rng::with_seed(1), Vec::new());
    for _ in 0..games {
        for position in random_game(start, 150, &mut rng).positions() {
            check_text(position);
            assert_eq!(
                position.with_fen(&position.fen()).unwrap().structure_keys(),
                position.structure_keys()
            );
            if G::terminal_score(&[*position], 0, Rules { move_limit: u16::MAX }).is_none() {
                check_hooks(position, &strangers);
            }
            // Moves of other positions, as a table collision or a killer slot would supply them.
            strangers = rng
                .choose_multiple(position.legal_moves(), 3)
                .into_iter()
                .chain(strangers)
                .take(200)
                .collect();
        }
    }
}

fn check_text<G: Game>(position: &G) {
    let copy = position.with_fen(&position.fen()).unwrap();
    assert_eq!(
        (copy.key(), copy.fen(), copy.legal_moves()),
        (position.key(), position.fen(), position.legal_moves())
    );
    assert_eq!(position.count_moves(), position.legal_moves().len());
    for mv in position.legal_moves() {
        assert_eq!(G::Move::from_code(mv.code()), Some(mv));
        for ranks in [Ranks::FromZero, Ranks::FromOne] {
            assert_eq!(position.parse_move(&position.move_text(mv, ranks), ranks).unwrap(), mv);
        }
    }
}

/// The generator of quiet moves knows which give check, and ranks them the same when asked for those alone.
fn check_quiet_checks<G: SearchHooks>(position: &G) {
    let [all, only] = [false, true].map(|only_checks| {
        let mut checks = Vec::new();
        position.quiet_moves(only_checks, |mv, slot, rank, gives_check| {
            assert!(gives_check || !only_checks);
            if position.is_legal(mv) {
                assert_eq!(gives_check, position.gives_check(mv), "{mv:?} in {}", position.fen());
            }
            checks.extend(gives_check.then_some((mv, slot, rank)));
        });
        checks
    });
    assert_eq!(all, only, "{}", position.fen());
}

/// The search's generators offer each legal move once, except those that lose on the spot.
fn check_hooks<G: SearchHooks>(position: &G, strangers: &[G::Move]) {
    let (mut offered, legal) = (Vec::new(), position.legal_moves());
    position.noisy_moves(|mv, _| offered.push((mv, true)));
    position.quiet_moves(false, |mv, slot, _, _| {
        assert_eq!(slot, position.history_slot(mv));
        offered.push((mv, false));
    });
    check_quiet_checks(position);
    for &(mv, is_noisy) in &offered {
        assert!(
            position.is_pseudo_legal(mv) && position.is_noisy(mv) == is_noisy,
            "{mv:?} in {}",
            position.fen()
        );
    }
    for &mv in legal.iter().chain(strangers) {
        let times_offered = offered.iter().filter(|offer| offer.0 == mv && position.is_legal(mv)).count();
        assert_eq!(times_offered, usize::from(position.is_pseudo_legal(mv) && position.is_legal(mv)));
        if !legal.contains(&mv) {
            assert_eq!(times_offered, 0);
            continue;
        }
        let next = position.after(mv);
        assert_eq!(position.key_after(mv), next.key());
        if times_offered == 0 {
            assert_eq!(
                G::terminal_score(&[next], 0, Rules::default()).and_then(|score| score.mate_moves()),
                Some(1)
            );
        } else if !position.is_noisy(mv) {
            assert_eq!(position.gives_check(mv), next.in_check(), "{mv:?} in {}", position.fen());
        }
    }
}

#[test]
fn xiangqi_passes_the_suite() {
    check_game(xiangqi::Position::start(), 20);
}

/// The usual boards, and the extremes of what fits.
fn boards() -> [connect::Position; 9] {
    [
        (10, 10, 5),
        (7, 6, 4),
        (16, 7, 4),
        (8, 15, 6),
        (64, 1, 3),
        (1, 127, 2),
        (32, 3, 3),
        (9, 12, 12),
        (3, 3, 4),
    ]
    .map(|(columns, rows, run)| empty_board(columns, rows, run))
}

#[test]
fn every_connect_board_passes_the_suite() {
    boards().into_iter().for_each(|board| check_game(board, 12));
}

fn has_line(position: &connect::Position, side: Side) -> bool {
    let board = position.geometry();
    let (columns, rows) = (0..board.columns() as i32, 0..board.rows() as i32);
    let owns = |x, y| {
        columns.contains(&x)
            && rows.contains(&y)
            && position.stone_at(board.cell(x as usize, y as usize)) == Some(side)
    };
    let starts_line = |x, y| {
        [(1, 0), (0, 1), (1, 1), (1, -1)]
            .iter()
            .any(|(dx, dy)| (0..board.run() as i32).all(|i| owns(x + i * dx, y + i * dy)))
    };
    columns.clone().any(|x| rows.clone().any(|y| starts_line(x, y)))
}

#[test]
fn connect_is_won_exactly_by_a_line() {
    let mut rng = fastrand::Rng::with_seed(2);
    for board in boards().iter().cycle().take(300) {
        for position in random_game(*board, 128, &mut rng).positions() {
            let winner =
                connect::Position::outcome(&[*position], Rules::default()).and_then(|outcome| outcome.winner);
            assert_eq!(
                winner,
                Side::BOTH.into_iter().find(|&side| has_line(position, side)),
                "{}",
                position.fen()
            );
        }
    }
}

#[test]
fn the_bitboards_agree_with_the_automata() {
    let sorted = |moves: &[xiangqi::Move]| {
        moves.iter().map(|mv| format!("{mv:?}")).collect::<std::collections::BTreeSet<_>>()
    };
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..25 {
        for position in random_game(xiangqi::Position::start(), 240, &mut rng).positions() {
            assert_eq!(
                sorted(&position.legal_moves()),
                sorted(&xiangqi::automata::CompoundAutomaton::new(position).legal_moves()),
                "{}",
                position.fen()
            );
        }
    }
}
