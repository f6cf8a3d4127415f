//! `analyze`, `play` and `tree`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use unicode_width::UnicodeWidthStr;

use crate::support::{Scratch, assert_has, finish, output, run, wuxiang};

/// After a standard opening, Black's sixth move leaves a chariot to be taken.
const BLUNDER: &str = "[Red \"</script><img src=x onerror=alert(1)>\"]\n[Black \"B\"]\n\
    1. h2e2 h9g7 2. h0g2 i9h9 3. i0h0 b9c7 {<b>mine</b>} 4. c3c4 g6g5 5. h0h6 h7i7 6. h6g6 h9h6 7. g6h6 1-0";

#[test]
fn a_review_names_the_blunder_in_each_output() {
    let scratch = Scratch::new();
    let (html, pgn) = (scratch.path("page.html"), scratch.path("out.pgn"));
    let report = output(
        &["analyze", "-", "--depth", "7", "--notation", "chinese", "--html", &html, "--pgn", &pgn],
        BLUNDER,
    );
    assert_has(report.lines().find(|line| line.starts_with("6... ")).unwrap(), "Blunder, losing");
    assert_has(&report, "Turning point: 6... 车８进３??");
    let annotated = scratch.read("out.pgn").replace('\n', " ");
    ["<b>mine</b>}", "车８进３ $4 {[%eval ", "The turning point.} ({[%better]} 6... "]
        .iter()
        .for_each(|part| assert_has(&annotated, part));
    assert_eq!(
        output(&["convert", &pgn, "--to", "uci"], ""),
        output(&["convert", "-", "--to", "uci"], BLUNDER)
    );
    let page = scratch.read("page.html");
    assert!(!page.contains("<img") && !page.contains("<b>"));
    assert!(!page.replace("http://www.w3.org/2000/svg", "").contains("://"), "it needs no network");
}

#[test]
fn a_game_at_odds_is_marked_too_and_the_same_each_time() {
    // Red gives a chariot, and then leaves its cannon to be taken.
    let game = "[FEN \"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/1NBAKABNR w\"]\n1. h2e2 b9c7 2. e2e6 c7e6 *";
    let report = output(&["analyze", "-"], game);
    assert_has(report.lines().find(|line| line.starts_with("2. ")).unwrap(), " in score. Better: ");
    assert_eq!(output(&["analyze", "-"], game), report);
}

#[test]
fn a_second_review_replaces_the_first_and_leaves_the_authors_work_alone() {
    let scratch = Scratch::new();
    let review = |input: &str, flags: &[&str]| {
        output(&[&["analyze", "-", "--pgn", &scratch.path("out.pgn")], flags].concat(), input);
        scratch.read("out.pgn")
    };
    let annotated = BLUNDER.replace("h9h6", "h9h6 $1 {Mistake.\n\n    Or not?} (6... c9e7 {safe})");
    let games = format!(
        "{annotated}\n\n[Variant \"cfour\"]\n1. d d 2. e e 3. c a *\n\n[FEN \"{MATE_IN_ONE}\"]\n{{mine}} *"
    );
    let first = review(&games, &["--nodes", "3000"]);
    assert_eq!(review(&review(&first, &["--depth", "1"]), &["--nodes", "3000"]), first);
    for part in ["H9-H6 $1", "[%unmarked]\n Mistake.\n \n    Or not?}", "C9-E7", "{safe}", "{mine\n [%lines]"]
    {
        assert_has(&first, part);
    }
    assert!(!first.contains("$1 $4"), "{first}");
}

#[test]
fn a_review_of_connect_finds_the_missed_block() {
    let report = output(
        &["analyze", "-", "--depth", "6"],
        "[Variant \"connect5\"]\n1. e f 2. e f 3. e f 4. e a 5. e 1-0",
    );
    assert_has(&report, "Better: P@e5");
    assert_has(&report, "Turning point: 4... P@a1??");
}

#[test]
fn a_review_carries_a_proved_win_back_to_the_position_before() {
    const COLUMNS: &str =
        "iijdfhffffffccfdbhfcfccgcjdhddhbbhgjiciibjbgbbijjidiijcgghgghciadhhbcdddhaabbaaaaaaajjgggjee";
    let moves: String = COLUMNS.chars().flat_map(|column| [column, ' ']).collect();
    for depth in ["2", "4", "6", "8"] {
        let report =
            output(&["analyze", "-", "--depth", depth], format!("[Variant \"connect5\"]\n1. {moves}"));
        let scores: Vec<_> = report
            .lines()
            .skip(1)
            .take(COLUMNS.len())
            .map(|line| line.split_whitespace().nth(2).unwrap())
            .collect();
        assert_eq!(scores.last(), Some(&"mate"));
        // The scores before and after each move of the second player.
        let wins: Vec<_> = scores.chunks(2).filter(|pair| pair[1].starts_with("#-")).collect();
        assert!(wins.len() > 3 && wins.iter().all(|pair| pair[0].starts_with("#-")), "{report}");
    }
}

#[test]
fn a_review_never_overwrites_its_input() {
    let scratch = Scratch::new();
    let file = scratch.write("game.pgn", BLUNDER);
    assert_has(&run(&["analyze", &file, "--pgn", &file], "").err, "is also an input");
    assert_eq!(scratch.read("game.pgn"), BLUNDER);
}

/// Red mates by I0-I9.
const MATE_IN_ONE: &str = "3k5/R8/9/9/9/9/9/9/9/4K3R w";

#[test]
fn a_position_without_moves_gets_its_best_lines() {
    let flags = ["--nodes", "20000", "--threads", "2", "--hash", "2", "--lines", "2"];
    for (source, input) in [(&["-"][..], MATE_IN_ONE), (&["--fen", MATE_IN_ONE], "")] {
        let report = output(&[&["analyze"], source, &flags].concat(), input);
        let lines: Vec<_> = report.trim_end().lines().skip(2).collect();
        assert!(
            lines.len() == 2 && lines[0].contains(" #1 ") && lines[0].ends_with("(mate in 1)"),
            "{report}"
        );
    }
    let report = output(&["analyze", "--game", "connect3-3x3", "--depth", "9"], "");
    assert_has(&report, "First to move; solved");
    assert_has(
        &output(&["analyze", "--fen", "R2k5/R8/9/9/9/9/9/9/9/4K4 b"], ""),
        "The game is over: 1-0 checkmate.",
    );
    assert_has(&run(&["analyze", "--fen", "9/9"], "").err, "--fen: the board has 2 ranks");
}

#[test]
fn a_review_names_a_mate_that_was_missed_or_allowed() {
    let game = "[Variant \"connect5\"]\n1. e f 2. e f 3. e f 4. e a 5. a e *";
    let report = output(&["analyze", "-", "--depth", "4"], game);
    let line = |number| report.lines().find(|line| line.starts_with(number)).unwrap();
    assert_has(line("4... "), "It allows a mate in 1.");
    assert_has(line("5. "), "It misses a mate in 1.");
}

#[test]
fn a_review_that_is_killed_keeps_its_finished_games() {
    let scratch = Scratch::new();
    let (html, pgn) = (scratch.write("page.html", "old"), scratch.write("out.pgn", "old"));
    // The first game is soon solved, and the second would take hours.
    let games = format!("[Variant \"connect3-3x3\"]\n1. a b *\n\n{BLUNDER}");
    let mut command = wuxiang(&["analyze", "-", "--movetime", "999000", "--html", &html, "--pgn", &pgn]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(games.as_bytes()).unwrap();
    let mut report = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(report.any(|line| line.unwrap().starts_with("Turning point")));
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_has(&output(&["convert", &pgn], ""), "1. P@a1 {[%eval ");
    let page = scratch.read("page.html");
    assert!(page.starts_with("<!doctype html>") && page.ends_with("}</script>\n"));
}

#[test]
fn play_starts_from_a_position_or_a_saved_game_and_knows_resign() {
    let text = output(&["play", "--fen", MATE_IN_ONE], "i0i9\n");
    assert_has(&text, "You win: 1-0 checkmate.");

    let scratch = Scratch::new();
    let file = scratch.write("game.pgn", "[Red \"A\"]\n1. h2e2 {mine} *");
    let script = format!("resign\nh9g7\nundo\nh9g7\nresign\nsave {file}\n");
    let text = output(&["play", &file, "--level", "0"], script);
    for part in ["You play Black", "Wuxiang wins: 1-0 resignation.", "The game is over", "Wuxiang plays"] {
        assert_has(&text, part);
    }
    for part in ["[Red \"A\"]", "[Result \"1-0\"]", "[Reason \"resignation\"]", "1. H2-E2 {mine} H9-G7 2. "] {
        assert_has(&scratch.read("game.pgn"), part);
    }
    let several = scratch.write("two.pgn", format!("{BLUNDER}\n\n{BLUNDER}"));
    assert_has(&run(&["play", &several], "").err, "holds several games");
}

#[test]
fn a_person_can_play_xiangqi_in_any_notation() {
    let scratch = Scratch::new();
    let script =
        format!("b0d1\n炮二平五\nundo\nundo\nC8=5\nhint\nhelp\nsave {}\n", scratch.path("my game.pgn"));
    let text = output(&["play", "--level", "0", "--movetime", "20"], script);
    for part in
        ["blocked by the elephant on c0", "Wuxiang plays ", "no move of yours", "Hint: ", "Saved to ", "[.]"]
    {
        assert_has(&text, part);
    }
    assert_has(&scratch.read("my game.pgn"), "1. B2-E2 ");
    assert!(!text.contains('\x1b'));
    let back_ranks: Vec<_> = text
        .lines()
        .filter(|line| line.ends_with(['車', '俥']))
        .take(2)
        .map(UnicodeWidthStr::width)
        .collect();
    assert_eq!(back_ranks, [39, 39]);
}

#[test]
fn a_game_in_the_terminal_ends_with_its_reason() {
    let text = output(
        &["play", "--game", "cfour", "--level", "20", "--second", "--movetime", "50"],
        "9\n".to_owned() + &"1\na\n7\ng\n".repeat(6),
    );
    [
        "You play Second",
        "a column from a to g",
        "[X]",
        "Wuxiang wins: 1-0 line completed.",
        "The game is over",
    ]
    .iter()
    .for_each(|part| assert_has(&text, part));
    let has_colour = |no_colour| {
        finish(wuxiang(&["play"]).env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_colour), "")
            .out
            .contains('\x1b')
    };
    assert!(has_colour("") && !has_colour("1"));
}

#[test]
fn a_typed_tree_shows_its_cut() {
    let expected = "\
root *  MAX = 2  alpha -inf, beta inf
├─ 1 *  MIN = 2  alpha -inf, beta inf
│  ├─ 1.1 (2) *  leaf = 2  alpha -inf, beta inf
│  └─ 1.2 (7)  leaf = 7  alpha -inf, beta 2
└─ 2  MIN <= -1  alpha 2, beta inf
   ├─ 2.1 (-1)  leaf = -1  alpha 2, beta inf
   └╌ cut off, never visited: 2.2 (8)
value 2; leaves visited: 3; principal line: 1 1.1 (2)
";
    assert_eq!(output(&["tree", "--leaves", "[[2,7],[-1,8]]"], ""), expected);
    assert_has(
        &output(&["tree", "--leaves", "[[2,7],[-1,8]]", "--algorithm", "minimax"], ""),
        "value 2; leaves visited: 4",
    );
    assert_has(&run(&["tree", "--leaves", "[[2],[]]"], "").err, "[] is neither a number");
}

#[test]
fn the_last_best_move_first_gives_the_same_value_from_fewer_leaves() {
    let text = output(&["tree", "--game", "cfour", "--depth", "4", "--deepening"], "");
    let values: Vec<_> =
        text.lines().filter_map(|line| line.strip_prefix("value ")?.split(';').next()).collect();
    assert!(values.len() == 7 && values[1..].chunks(2).all(|pair| pair[0] == pair[1]), "{values:?}");
    let leaves: Vec<u64> =
        text.lines().last().unwrap().split_whitespace().map(|word| word.parse().unwrap()).collect();
    assert!(leaves[0] == 4 && leaves[2] < leaves[1], "{leaves:?}");
    assert!(!run(&["tree", "--depth", "5"], "").err.contains("--algorithm"));
}

#[test]
fn both_algorithms_agree_on_a_games_tree() {
    for game in [
        &["--game", "cfour", "--moves", "d d", "c", "--depth", "4"][..],
        &["--moves", "炮二平五", "--depth", "2"],
    ] {
        let [minimax, alphabeta] = ["minimax", "alphabeta"].map(|algorithm| {
            let text = output(&[&["tree", "--algorithm", algorithm], game].concat(), "");
            text.lines().last().unwrap().split("; ").map(String::from).collect::<Vec<_>>()
        });
        assert!(
            minimax[0] == alphabeta[0] && minimax[1] != alphabeta[1] && minimax[2] == alphabeta[2],
            "{minimax:?} {alphabeta:?}"
        );
    }
    assert_has(&run(&["tree", "--depth", "5"], "").err, "too many to draw: lower --depth");
}

#[test]
fn the_statistics_count_the_leaves() {
    let text = output(&["tree", "--game", "cfour", "--depth", "4", "--stats"], "");
    let rows: Vec<Vec<f64>> = text
        .lines()
        .skip(1)
        .take(4)
        .map(|line| line.split_whitespace().map(|cell| cell.parse().unwrap()).collect())
        .collect();
    assert_eq!(rows.iter().map(|row| row[1]).collect::<Vec<_>>(), [7.0, 49.0, 343.0, 2401.0]);
    let (last, shallower) = (&rows[3], rows[..3].iter().map(|row| row[2]).sum::<f64>());
    assert_has(
        &output(&["tree", "--game", "cfour", "--depth", "4"], ""),
        &format!("leaves visited: {};", last[2]),
    );
    let b = last[2].powf(0.25);
    assert_eq!(format!("{:.2?}", &last[4..]), format!("{:.2?}", [b, shallower / last[2], 1.0 / (b - 1.0)]));
}
