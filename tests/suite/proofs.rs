//! Connect-N's solver and opening table, as a user meets them.

use wuxiang::connect::cover::{Cover, Rules as CoverRules};
use wuxiang::connect::solver::Solver;
use wuxiang::engine::Engine;
use wuxiang::game::{Game, History, Ranks, Score};
use wuxiang::search::{Control, Limits, Request};

use crate::support::{Scratch, assert_has, empty_board, in_repository, output, played, run};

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
    let mut solver = Solver::new(8, 1).unwrap();
    let mut value =
        |column| -solver.solve(&position.after(position.drop_in(column).unwrap()), &|_| true).unwrap().0;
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

/// Each column's score, by a search of all of them.
fn column_scores(board: (usize, usize, usize), moves: &str) -> Vec<Score> {
    let history = played(empty_board(board.0, board.1, board.2), moves);
    let request = Request { lines: board.0, ..Request::new(&history, Limits::depth(6)) };
    let mut lines = Engine::new().unwrap().think(request, &Control::default(), &mut |_| {}).lines;
    lines.sort_by_key(|line| history.current().geometry().coordinates(line.moves[0]));
    lines.iter().map(|line| line.score).collect()
}

#[test]
fn every_column_gets_the_opening_tables_result() {
    let results = |moves| {
        column_scores((7, 6, 4), moves)
            .iter()
            .map(|score| (score.get() / 20_001).signum())
            .collect::<Vec<_>>()
    };
    assert_eq!(results(""), [-1, -1, 0, 1, 0, -1, -1]);
    assert_eq!(column_scores((7, 6, 4), "")[2], Score::DRAW);
    assert_eq!(
        results("d e").iter().map(|&result| result == 1).collect::<Vec<_>>(),
        [true, true, false, false, false, false, false]
    );
}

#[test]
fn mirrored_columns_score_alike_in_a_symmetric_position() {
    let scores = column_scores((10, 10, 5), "");
    assert!(scores.len() == 10 && scores.iter().eq(scores.iter().rev()), "{scores:?}");
}

#[test]
#[cfg_attr(not(feature = "tools"), ignore = "needs the tools")]
fn a_blank_line_after_a_position_is_skipped() {
    assert_eq!(output(&["solve", "--board", "4x4", "--hash", "8"], "\n123\n\n \n"), " 0\n123 0\n");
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
