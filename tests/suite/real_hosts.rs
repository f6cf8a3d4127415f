//! Real hosts, peers and viewers. `.ci/run` installs them.

use std::process::Command;

use crate::support::{BINARY, Scratch, assert_has, finish, in_repository, output};
use crate::tools::BLUNDER;

const FAIRY: &str = "cmd=/usr/games/fairy-stockfish";

/// The output of a program that must succeed within five minutes.
fn succeed(program: &[&str], input: &str) -> String {
    let path = format!("{}:/usr/games", std::env::var("PATH").unwrap());
    let run = finish(Command::new("timeout").arg("300").args(program).env("PATH", path), input);
    assert_eq!(run.code, Some(0), "{program:?}: {}{}", run.out, run.err);
    run.out
}

fn script(name: &str) -> String {
    in_repository("tests/hosts").join(name).to_str().unwrap().to_owned()
}

/// Two whole games under XBoard, with uci2wb in `mode`.
fn xboard(mode: &str, flags: &str) {
    let scratch = Scratch::new();
    let (engine, pgn) = (format!("uci2wb {mode} {BINARY}"), scratch.path("games.pgn"));
    let fixed = "xvfb-run -a xboard -noGUI -xexit -popupExitMessage false -saveSettingsOnExit false -repeatsToDraw 3 -mg 2 -tc 1 -inc 1 -depth 4";
    let words: Vec<_> = fixed
        .split(' ')
        .chain(flags.split(' '))
        .chain(["-soundProgram", "", "-sgf", &pgn, "-fcp", &engine, "-scp", &engine])
        .collect();
    succeed(&words, "");
    let games = scratch.read("games.pgn");
    assert_eq!(games.matches("[Result \"").count() - games.matches("[Result \"*").count(), 2, "{games}");
    assert_eq!(
        games.matches(" 8. ").count() + games.matches("\n8. ").count() + games.matches(" 8.\n").count(),
        2,
        "{games}"
    );
    let lower = games.to_lowercase();
    assert!(
        !["illegal", "forfeit", "on time", "false", "exited"].iter().any(|fault| lower.contains(fault)),
        "{games}"
    );
}

#[test]
#[ignore = "needs xboard, uci2wb and xvfb"]
fn xboard_hosts_each_dialect_and_game() {
    for (mode, flags) in [
        ("", "-variant xiangqi -ponder"),
        ("-c", "-variant xiangqi -xponder"),
        ("-x", "-variant xiangqi -xponder"),
        ("", "-variant connect5 -xlegal -xponder"),
    ] {
        xboard(mode, flags);
    }
}

#[test]
#[ignore = "needs PyPI's cchess"]
fn cchess_drives_a_game_in_both_protocols() {
    for protocol in ["uci", "ucci"] {
        assert_has(&succeed(&["python3", &script("cchess_game.py"), protocol, BINARY], ""), "mate after");
    }
}

#[test]
#[ignore = "needs fairy-stockfish and PyPI's pyffish"]
fn a_round_robin_with_fairy_stockfish_is_ruled_as_pyffish_rules_it() {
    let (scratch, ours) = (Scratch::new(), format!("cmd={BINARY}"));
    let pgn = scratch.path("games.pgn");
    let flags = "name=weak proto=ucci option.skilllevel=0 -each depth=5 -rounds 3 -concurrency 2";
    let engines = [
        "match",
        "-pgnout",
        &pgn,
        "-engine",
        FAIRY,
        "-engine",
        &ours,
        "name=strong",
        "option.Skill Level=15",
        "-engine",
        &ours,
    ];
    let report = output(&engines.into_iter().chain(flags.split(' ')).collect::<Vec<_>>(), "");
    assert_has(&report, "\n3     weak ");
    assert!(!["crash", "hang", "illegal"].iter().any(|fault| report.contains(fault)), "{report}");
    assert_has(&succeed(&["python3", &script("replay.py"), &pgn], ""), "18 games");
}

#[test]
#[ignore = "needs GNU parallel"]
fn shards_run_under_gnu_parallel() {
    let scratch = Scratch::new();
    let command = format!(
        "{BINARY} match -engine name=A -engine name=B -each cmd={BINARY} depth=2 -rounds 6 -shard {{}}/3 -pgnout {}",
        scratch.path("{}.pgn")
    );
    succeed(&["parallel", "--will-cite", &command, ":::", "1", "2", "3"], "");
    assert_has(
        &output(&["standings", &scratch.path("1.pgn"), &scratch.path("2.pgn"), &scratch.path("3.pgn")], ""),
        "] 12\n",
    );
}

#[test]
#[ignore = "needs Graphviz"]
fn graphviz_draws_the_tree() {
    let typed =
        succeed(&["dot", "-Tsvg"], &output(&["tree", "--leaves", "[[2,7],[-1,8]]", "--format", "dot"], ""));
    ["MAX = 2", "cut off", "2.2 (8)"].iter().for_each(|part| assert_has(&typed, part));
    assert_has(
        &succeed(
            &["dot", "-Tsvg"],
            &output(&["tree", "--game", "cfour", "--depth", "3", "--format", "dot"], ""),
        ),
        "P@d1",
    );
}

#[test]
#[ignore = "needs Chromium"]
fn the_review_page_works_in_chromium() {
    let connect =
        "[Variant \"connect5\"]\n[White \"</script><img src=x>\"]\n1. e f 2. e f 3. e f 4. e a 5. e 1-0";
    for (game, expected) in
        [(BLUNDER, "32 1. 30 8... 1 9. 29 Start 0"), (connect, "0 1. 8 4... 1 5. 9 Start 0")]
    {
        let scratch = Scratch::new();
        output(&["analyze", "-", "--depth", "7", "--html", &scratch.path("page.html")], game);
        let driver = std::fs::read_to_string(script("drive_page.js")).unwrap();
        let page = scratch.write(
            "page.html",
            scratch.read("page.html").replace("</body>", &format!("<script>{driver}</script></body>")),
        );
        let profile = format!("--user-data-dir={}", scratch.path("profile"));
        let flags = "chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync --dump-dom";
        // Chromium's sandbox refuses to run as root.
        let sandbox = (succeed(&["id", "-u"], "").trim() == "0").then_some("--no-sandbox");
        let dom = succeed(&flags.split(' ').chain(sandbox).chain([&*profile, &page]).collect::<Vec<_>>(), "");
        assert_eq!(dom.split("data-seen=\"").nth(1).and_then(|rest| rest.split('"').next()), Some(expected));
        assert_has(&dom, "<h1 id=\"title\">&lt;/script&gt;&lt;img src=x");
    }
}
