//! Connect-N's solver, bounds and covers against plain search, and the solid style.

use std::collections::{BTreeMap, HashMap};

use wuxiang::connect::Position;
use wuxiang::connect::cover::{Cover, Rules as CoverRules};
use wuxiang::connect::solver::Solver;
use wuxiang::engine::Engine;
use wuxiang::game::{Game, History, Key, Ranks, Rules, Score, SearchHooks, Side};
use wuxiang::prover::Style;
use wuxiang::search::{Budget, Control, Limits, Request};

use crate::support::{Scratch, assert_has, empty_board, in_repository, output, played, run};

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
        let (Some(root), mut known) =
            (quiet_position(empty_board(columns, rows, run), rng.usize(12..=16), &mut rng), HashMap::new())
        else {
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

#[test]
#[cfg_attr(not(feature = "tools"), ignore = "needs the tools")]
fn small_boards_have_their_known_values() {
    for (board, threads, line) in [
        ("4x4", "1", " 0\n"),
        ("6x4", "1", " -1\n"),
        ("5x5", "2", " 0\n"),
        ("4x7", "1", " 0\n"),
        ("8x4", "2", " -1\n"),
    ] {
        assert_eq!(
            output(&["solve", "--board", board, "--threads", threads, "--hash", "32"], "\n"),
            line,
            "{board}"
        );
    }
}

#[test]
#[cfg_attr(not(feature = "tools"), ignore = "needs the tools")]
fn solve_reads_both_spellings_and_survives_bad_lines() {
    let run = run(&["solve", "--hash", "8"], "\u{feff}4455 any note\r\nddEE\r448\n1111111\n121212");
    assert_eq!((run.code, &*run.out), (Some(1), "4455 18\nddEE 18\n121212 18\n"));
    assert_has(&run.err, "line 3: move 3 (8): there are only the columns 1 to 7");
    assert_has(&run.err, "line 4: move 7 (1): column a is full");
}

#[test]
#[cfg_attr(not(feature = "tools"), ignore = "needs the tools")]
fn solve_reads_every_spelling_whole() {
    let lines = "  4455\n\t4 4 5 5\n4455 18\n4455 3\n4 4 5 5 -2\n# a note\n４４５５ # 3 3\nd d e e\n4, 4, 5, 5\nP@d1 P@d2 P@e1 P@e2\n";
    let expected = "4455 18\n".repeat(6) + "ddee 18\n4,4,5,5 18\nP@d1,P@d2,P@e1,P@e2 18\n";
    assert_eq!(output(&["solve", "--hash", "8"], lines), expected);
    let refused = run(&["solve", "--hash", "8"], "44 55\n4 4 8\nd d x");
    assert_eq!((refused.code, &*refused.out), (Some(1), ""));
    ["line 1: \"55\" may be more moves", "line 2: move 3 (8)", "line 3: move 3 (x)"]
        .iter()
        .for_each(|cause| assert_has(&refused.err, cause));
}

#[test]
#[cfg_attr(not(feature = "tools"), ignore = "needs the tools")]
fn two_digits_are_a_move_and_its_score_only_among_scored_lines() {
    let run = run(&["solve", "--board", "4x4", "--hash", "8"], "1 2\n123 0\n1 2\n1 2 3\n1 2\n");
    assert_eq!(run.out, "12 0\n123 0\n1 0\n123 0\n12 0\n");
    assert_has(&run.err, "line 1: \"1 2\" is read as two moves");
    assert_has(&run.err, "line 3: \"1 2\" is read as a move and its score");
}

#[test]
#[cfg_attr(not(feature = "tools"), ignore = "needs the tools")]
fn all_moves_scores_each_column() {
    let position = *played(empty_board(4, 4, 3), "a a a a b").current();
    let value =
        |column| -plain_value(&position.after(position.drop_in(column).unwrap()), &mut HashMap::new());
    let expected = format!("11112 - {} {} {}\n", value(1), value(2), value(3));
    assert_eq!(output(&["solve", "--board", "4x4", "--connect", "3", "--all-moves"], "11112\n"), expected);
}

#[test]
#[cfg_attr(not(feature = "tools"), ignore = "needs the tools")]
fn small_boards_with_five_in_a_row_are_drawn() {
    for board in ["5x6", "6x5", "7x4"] {
        assert_eq!(
            output(&["solve", "--board", board, "--connect", "5", "--hash", "8"], "\n"),
            " 0\n",
            "{board}"
        );
    }
}

/// Only the middle column wins, its neighbours draw, and the rest lose (Allis, 1988).
#[test]
fn connect_four_keeps_its_value_from_the_first_move_without_any_search() {
    let history = History::new(empty_board(7, 6, 4));
    for (columns, expected) in [(&[0, 1, 2, 3, 4, 5, 6][..], 3), (&[0, 1, 2, 5], 2), (&[1, 4, 6], 4)] {
        let cell = |&column: &usize| history.current().drop_in(column).unwrap();
        let mut request = Request::new(&history, Limits::depth(1));
        request.moves = columns.iter().map(cell).collect();
        let report = Engine::new().unwrap().think(request, &Control::default(), &mut |_| {});
        assert_eq!(report.best_move(), Some(cell(&expected)));
    }
}

#[test]
#[cfg_attr(not(feature = "tools"), ignore = "needs the tools")]
fn cfour_table_keeps_a_whole_table_and_refuses_other_files() {
    let (scratch, whole) = (Scratch::new(), std::fs::read(in_repository("src/connect/cfour.table")).unwrap());
    let command = |contents: &[u8]| {
        let finished = run(&["cfour-table", &scratch.write("table", contents), "--hash", "8"], "");
        assert_eq!(std::fs::read(scratch.path("table")).unwrap(), contents);
        finished
    };
    assert_has(&command(&whole).out, "holds all 130811 positions");
    assert_has(&command(b"my notes").err, "this is not a wuxiang Connect Four opening table");
    assert_has(&command(&whole[..1000]).err, "is cut short");
}

#[test]
fn the_empty_board_has_the_block_cover() {
    let rules =
        Cover::find(&empty_board(10, 10, 5), CoverRules::Pairings, 0).unwrap().describe(Ranks::FromOne);
    assert!(
        rules
            .iter()
            .all(|rule| ["Claimeven", "Baseinverse", "Lowinverse"].iter().any(|kind| rule.starts_with(kind)))
    );
    assert!(
        Cover::find(&empty_board(7, 6, 4), CoverRules::All, 1_000).is_none(),
        "the first player wins that"
    );
}

#[test]
fn solid_as_second_player_never_loses_even_without_time() {
    let (mut rng, mut solid, mut opponent) =
        (fastrand::Rng::with_seed(10), Engine::new().unwrap(), Engine::new().unwrap());
    // At the lowest skill only the proofs can be what saves it.
    (solid.prover.style, solid.handicap.skill) = (Style::Solid, 0);
    for game in 0..12 {
        let mut history = History::new(empty_board(10, 10, 5));
        while history.outcome(Rules::default()).is_none() {
            let is_solid = history.current().side_to_move() == Side::Second;
            let no_time =
                Limits { time: Some(Budget { soft: None, hard: Default::default() }), ..Limits::default() };
            let (engine, limits) = if is_solid {
                (&mut solid, if game % 2 == 0 { no_time } else { Limits::depth(1) })
            } else {
                (&mut opponent, Limits::depth(5))
            };
            let chosen =
                engine.think(Request::new(&history, limits), &Control::default(), &mut |_| {}).best_move();
            history.play(
                if !is_solid && rng.u32(..5) == 0 {
                    rng.choice(history.current().legal_moves())
                } else {
                    chosen
                }
                .unwrap(),
            );
        }
        assert_ne!(
            history.outcome(Rules::default()).unwrap().winner,
            Some(Side::First),
            "{}",
            history.position_command(Ranks::FromOne)
        );
    }
}
