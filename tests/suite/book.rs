//! `wuxiang book`, and the book in `play`.

use std::collections::HashSet;
use std::fs;

use rusqlite::Connection;
use wuxiang::game::Ranks;
use wuxiang::xiangqi::Position;

use crate::support::{Scratch, answers, assert_has, output, random_game, run, transcript};

/// The second game mirrors the first, and the third transposes into the fourth.
const GAMES: &str = "1. h2e2 h9g7 2. h0g2 1-0

1. b2e2 b9c7 2. b0c2 (2. c3c4 a9b9) 0-1

1. c3c4 h9g7 2. h2e2 i9h9 1/2-1/2

1. h2e2 h9g7 2. c3c4 i9h9 *
";

fn build(scratch: &Scratch, name: &str, games: &str, flags: &[&str]) -> String {
    output(&[&["book", "build", "-", "--output", &scratch.path(name)], flags].concat(), games);
    scratch.path(name)
}

/// The rows of moves, with single spaces.
fn rows(book: &str, arguments: &[&str]) -> Vec<String> {
    let text = output(&[&["book", "show", "--book", book], arguments].concat(), "");
    text.lines().skip(3).map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

#[track_caller]
fn assert_refused(arguments: &[&str], input: &str, cause: &str) {
    let run = run(arguments, input);
    assert_eq!(run.code, Some(1), "{}", run.out);
    assert_has(&run.err, cause);
}

#[test]
fn mirror_images_colours_and_transpositions_share_their_counts() {
    let scratch = Scratch::new();
    let book = build(&scratch, "b", GAMES, &[]);
    assert_eq!(rows(&book, &[]), ["H2-E2 3 75.0% 1 0 1 50.0%", "G3-G4 1 25.0% 0 1 0 50.0%"]);
    assert_eq!(rows(&book, &["炮八平五", "--notation", "wxf"]), ["H2+3 3 100.0% 1 0 1 50.0%"]);
    assert_eq!(rows(&book, &["h2e2 h9g7"]), ["H0-G2 2 66.7% 1 0 1 50.0%", "C3-C4 1 33.3% 0 0 0 -"]);
    assert_eq!(rows(&book, &["h2e2", "h9g7", "c3c4"]), ["I9-H9 2 100.0% 0 1 0 50.0%"]);
    let black_first = wuxiang::xiangqi::START_FEN.replace(" w ", " b ");
    assert_eq!(rows(&book, &["--fen", &black_first, "b7e7"]), ["B0-C2 3 100.0% 1 0 1 50.0%"]);
    assert_has(&output(&["book", "show", "--book", &book, "a0a1"], ""), "no move here");
}

#[test]
fn results_are_the_movers_and_a_repeated_move_counts_once() {
    let scratch = Scratch::new();
    let book = build(&scratch, "b", "1. h0g2 h9g7 2. g2h0 g7h9 3. h0g2 h9g7 0-1", &[]);
    assert_eq!(rows(&book, &[]), ["H0-G2 1 100.0% 0 0 1 0.0%"]);
    assert_eq!(rows(&book, &["h0g2"]), ["H9-G7 1 100.0% 1 0 0 100.0%"]);
}

#[test]
fn the_flags_choose_what_is_counted() {
    let scratch = Scratch::new();
    let after = |flags: &[&str], moves| rows(&build(&scratch, "b", GAMES, flags), &[moves]);
    assert_eq!(after(&["--min-games", "2"], "h2e2 h9g7"), ["H0-G2 2 100.0% 1 0 1 50.0%"]);
    assert_eq!((after(&["--plies", "2"], "h2e2").len(), after(&["--plies", "2"], "h2e2 h9g7").len()), (1, 0));
    let variation = "b2e2 b9c7 c3c4";
    assert_eq!(after(&["--variations"], variation), ["A9-B9 1 100.0% 0 0 0 -"]);
    assert!(
        after(&[], variation).is_empty() && after(&["--variations", "--plies", "3"], variation).is_empty()
    );
}

#[test]
fn random_games_come_back_from_both_exports() {
    let (scratch, mut rng) = (Scratch::new(), fastrand::Rng::with_seed(3));
    let game = |result| {
        let history = random_game(Position::start(), 40, &mut rng);
        let moves: Vec<_> = history.moves().iter().map(|mv| mv.coordinates(Ranks::FromZero)).collect();
        format!("[Event \"?\"]\n{} {result}\n\n", moves.join(" "))
    };
    let games: String = ["1-0", "0-1", "1/2-1/2"].repeat(20).into_iter().map(game).collect();
    let (own, back) = (build(&scratch, "own", &games, &[]), scratch.path("back"));
    for name in ["a.obk", "a.XQB"] {
        output(&["book", "export", "--book", &own, &scratch.path(name)], "");
        assert!(fs::read(scratch.path(name)).unwrap().starts_with(b"SQLite"));
        let run = run(&["book", "export", "--book", &scratch.path(name), &back], "");
        assert!(
            !run.err.contains("left out") && fs::read(&back).unwrap() == fs::read(&own).unwrap(),
            "{name}"
        );
    }
}

/// The keys are those that other programs look up for the start, and for the position after h2e2.
#[test]
fn exports_have_the_keys_that_guis_look_up() {
    let scratch = Scratch::new();
    let query = |name, query: &str| -> (u16, [u32; 4]) {
        let database = Connection::open(build(&scratch, name, "1. h2e2 h9g7 1-0", &[])).unwrap();
        let row =
            |row: &rusqlite::Row| Ok((row.get(0)?, [row.get(1)?, row.get(2)?, row.get(3)?, row.get(4)?]));
        database.query_row(query, (), row).unwrap()
    };
    let obk =
        "SELECT vmove, vscore, vwin, vdraw, vlost FROM bhobk WHERE vvalid = 1 AND vkey = 0x628D04D7C9C144AE";
    assert_eq!(query("a.obk", obk), (0xaaa7, [1, 1, 0, 0]));
    let xqb =
        |key| format!("SELECT move, score, win, draw, lost FROM book WHERE valid = 1 AND key = x'{key}'");
    let start = "CEB7CEF37AC801E079F7DF7DF00002EBAEBAEB02C004653A56939440";
    assert_eq!(query("a.xqb", &xqb(start)), (0x7774, [1, 1, 0, 0]));
    let later = "CEB7CEF37AC801E3C1F7DF7DF00002EBAEBAEB02C004653A56939440";
    assert_eq!(query("a.xqb", &xqb(later)), (0x9776, [1, 0, 0, 1]));
}

#[test]
fn a_foreign_obk_may_have_gaps_and_keys_of_either_type() {
    let (scratch, after_h2e2) = (Scratch::new(), 0xA1EA_D1F6_470E_07EE_u64);
    let path = scratch.path("black.obk");
    let database = Connection::open(&path).unwrap();
    // Black's h9g7 and b9c7; then a move that is switched off, an illegal one, and an unknown position.
    let sql = "CREATE TABLE bhobk(vkey INTEGER, vmove, vscore, vwin, vdraw, vlost, vvalid)";
    database.execute(sql, ()).unwrap();
    let sql = "INSERT INTO bhobk VALUES (?1, 0x3a59, 0, 2, 1, 0, 1), (?2, 0x3455, 2, NULL, 0, 0, 1),
        (?1, 0x3343, 9, 9, 9, 9, 0), (?1, 0x33c3, 1, 1, 1, 1, 1), (7, 0x3343, 1, 1, 1, 1, 1)";
    database.execute(sql, (f64::from_bits(after_h2e2), after_h2e2.cast_signed())).unwrap();
    assert_eq!(rows(&path, &["h2e2"]), ["B9-C7 0 0.0% 0 0 0 - 2", "H9-G7 3 100.0% 2 1 0 83.3% 0"]);
    let xqb = scratch.path("black.xqb");
    assert_refused(&["book", "export", "--book", &path, &xqb], "", "2 of the rows are left out");
    assert_eq!(rows(&xqb, &["h2e2"]), rows(&path, &["h2e2"]));
}

/// A table's rows without their keys and moves, in the order of their scores.
fn cells(path: &str) -> Vec<String> {
    let (table, v) = if path.ends_with("xqb") { ("book", "") } else { ("bhobk", "v") };
    let query = format!(
        "SELECT DISTINCT concat_ws(' ', {v}score, {v}win, {v}draw, {v}lost, {v}valid, quote({v}memo)) FROM {table} ORDER BY {v}score"
    );
    let database = Connection::open(path).unwrap();
    database.prepare(&query).unwrap().query_map((), |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

#[test]
fn an_authors_scores_are_followed_and_exported() {
    let scratch = Scratch::new();
    let mut path = scratch.path("author.obk");
    // e0e1, h2e2, c3c4 and a0a1.
    let sql = "CREATE TABLE bhobk(vkey, vmove, vscore, vwin, vdraw, vlost, vvalid, vmemo);
        INSERT INTO bhobk VALUES (KEY, 0xc7b7, 700, 0, 0, 2, 1, '冷门'), (KEY, 0xaaa7, 1.5, 90, '', 0, 1, x'd6d0'),
            (KEY, 0x9585, 800, 0, 0, 0, 0, NULL), (KEY, 0xc3b3, -4, 0, 1, 0, '1', NULL)";
    Connection::open(&path).unwrap().execute_batch(&sql.replace("KEY", "0x628D04D7C9C144AE")).unwrap();
    for name in ["a.obk", "b.book", "c.xqb", "d.book", "e.obk", "f.xqb"] {
        let lines =
            transcript(format!("setoption name BookFiles value {path}\n{}", "go depth 1\n".repeat(10)));
        assert_eq!(answers(&lines), ["e0e1"; 10], "{path}");
        output(&["book", "export", "--book", &path, &scratch.path(name)], "");
        path = scratch.path(name);
        if !name.ends_with("book") {
            let expected =
                ["-4 0 1 0 1 NULL", "1 90 0 0 1 X'D6D0'", "700 0 0 2 1 '冷门'", "800 0 0 0 0 NULL"];
            assert_eq!(cells(&path), expected, "{name}");
        }
    }
}

#[test]
fn an_obk_is_looked_up_by_key_and_may_be_edited() {
    const ENDING: &str = "5k3/9/9/9/9/9/9/9/1R7/3K5 w";
    let scratch = Scratch::new();
    let path = build(&scratch, "a.obk", &format!("{ENDING}\n1. b1b8 1-0\n\n{ENDING}\n1. b1b2 *"), &[]);
    let edit = |sql| Connection::open(&path).unwrap().execute_batch(sql).unwrap();
    edit("UPDATE bhobk SET vscore = 50 WHERE vwin = 0");
    assert_eq!(rows(&path, &["--fen", ENDING]), ["B1-B2 0 0.0% 0 0 0 - 50", "B1-B8 1 100.0% 1 0 0 100.0%"]);
    edit("DROP TABLE wuxiang");
    assert_eq!(rows(&path, &["--fen", ENDING]), ["B1-B2 0 0.0% 0 0 0 - 50", "B1-B8 1 100.0% 1 0 0 100.0% 1"]);
}

#[test]
fn the_built_in_book_comes_back_from_both_exports() {
    let scratch = Scratch::new();
    let [own, back] = ["own", "back"].map(|name| scratch.path(name));
    output(&["book", "export", &own], "");
    for exported in ["a.obk", "a.xqb"].map(|name| scratch.path(name)) {
        output(&["book", "export", &exported], "");
        output(&["book", "export", "--book", &exported, &back], "");
        assert!(fs::read(&back).unwrap() == fs::read(&own).unwrap(), "{exported}");
    }
}

#[test]
fn a_bad_book_is_named_with_its_fault() {
    let scratch = Scratch::new();
    let [own, obk] = ["b", "b.obk"].map(|name| fs::read(build(&scratch, name, GAMES, &[])).unwrap());
    let changed = |at: usize| [&own[..at], &[own[at] ^ 2], &own[at + 1..]].concat();
    let database = |name, sql| {
        Connection::open(scratch.path(name)).unwrap().execute_batch(sql).unwrap();
        fs::read(scratch.path(name)).unwrap()
    };
    let jieqi = "CREATE TABLE book(key); CREATE TABLE information AS SELECT 'type' name, 'jieqi' value";
    let unknown = "CREATE TABLE book AS SELECT x'ff' key, 1 move, 0 score, 0 win, 0 draw, 0 lost, 1 valid";
    for (bytes, cause) in [
        (Vec::new(), "not an opening book"),
        (GAMES.into(), "`wuxiang book build` makes one"),
        (own[..own.len() - 1].to_vec(), "cut short"),
        (changed(20), "checksum"),
        (changed(4), "format version 0"),
        ([[1, 0, 0, 0, 0xaa, 0xa7, 9, 0], [2, 0, 0, 0, 0x95, 0x85, 3, 0]].concat(), "ElephantEye's BOOK.DAT"),
        (database("pengfei", "CREATE TABLE pfBook(x)"), "Pengfei's .pfBook"),
        (obk[..obk.len() / 2].to_vec(), "SQLite: "),
        (database("other", "CREATE TABLE other(x)"), "no .obk or .xqb book"),
        (database("jieqi", jieqi), "not for Xiangqi"),
        (database("unknown", unknown), "none of the book's 1 rows"),
    ] {
        let path = scratch.write("bad", bytes);
        assert_refused(&["book", "show", "--book", &path], "", cause);
        assert_refused(&["play", "--book", &path], "", &path);
    }
    assert_refused(&["book", "show", "h2e2", "h2e2"], "", "move h2e2: ");
}

#[test]
fn a_failed_build_loses_nothing() {
    let scratch = Scratch::new();
    let (games, old) = (scratch.write("games.pgn", GAMES), scratch.write("old", "old"));
    assert_refused(&["book", "build", &games, "-o", &games], "", "is also an input");
    assert_refused(&["book", "build", &games, "-o", &old, "--min-games", "5"], "", "in 5 of the 4 games");
    assert_refused(
        &["book", "build", "-", "-o", &old],
        "[Variant \"cfour\"]\n1. d d *",
        "no game of Xiangqi",
    );
    assert_refused(&["book", "export", &scratch.path("a.pfBook")], "", "does not write this format");
    assert_eq!((scratch.read("games.pgn"), scratch.read("old")), (GAMES.to_owned(), "old".to_owned()));

    assert_refused(&["book", "build", "-", "-o", &old], "1. h2e2 a0a5 1-0\n\n1. c3c4 1-0", "game 1: ");
    assert_eq!(rows(&old, &[]), ["G3-G4 1 100.0% 1 0 0 100.0%"]);
}

#[test]
fn play_opens_from_a_book_unless_told_not_to() {
    let scratch = Scratch::new();
    let first_move = |flags: &[&str]| {
        let text = output(&[&["play", "--second", "--level", "20", "--movetime", "5"], flags].concat(), "");
        text.split("Wuxiang plays ").nth(1).unwrap()[..5].to_owned()
    };
    assert!((0..30).map(|_| first_move(&[])).collect::<HashSet<_>>().len() > 2);
    assert_eq!(first_move(&["--book", &build(&scratch, "b", "1. e0e1 1-0", &[])]), "E0-E1");
    assert_ne!(first_move(&["--no-book"]), "E0-E1");
    assert_refused(&["play", "--game", "cfour", "--book", &scratch.path("b")], "", "for Xiangqi only");
}

mod corpora {
    use super::*;
    use crate::support::shared;

    #[test]
    #[ignore = "needs ../shared"]
    fn a_released_book_and_an_authors_book_are_read() {
        assert!(!rows(&shared("released/6f152b6/openings.book"), &[]).is_empty());
        assert_eq!(rows(&shared("cases/engine/author-scores.obk"), &[])[0], "H2-E2 1 33.3% 0 0 1 0.0% 9000");
    }

    #[test]
    #[ignore = "needs ../shared"]
    fn the_recipe_gives_the_built_in_book() {
        let scratch = Scratch::new();
        let (built, built_in) = (scratch.path("built"), scratch.path("built-in"));
        output(&["book", "build", &shared("xiangqi/masters.pgn.gz"), "--min-games", "3", "-o", &built], "");
        // Written anew, so that a change of compressor does not matter.
        output(&["book", "export", &built_in], "");
        assert!(fs::read(built).unwrap() == fs::read(built_in).unwrap());
    }
}
