//! `wuxiang match` and `wuxiang standings`.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::support::{BINARY, Finished, Scratch, assert_has, output, run, wuxiang};

/// The arguments of a match between two of our engines, with `flags` split at spaces.
pub fn arguments(pgn: &str, flags: &str) -> Vec<String> {
    let engines = [
        "match",
        "-engine",
        "name=A",
        "proto=ucci",
        "-engine",
        "name=B",
        "ranks=1-10",
        "depth=1",
        "-each",
        "depth=2",
    ];
    let rest = [format!("cmd={BINARY}"), "-pgnout".to_owned(), format!("file={pgn}")];
    engines
        .into_iter()
        .map(String::from)
        .chain(rest)
        .chain(flags.split_whitespace().map(String::from))
        .collect()
}

pub fn play(pgn: &str, flags: &str) -> Finished {
    run(&arguments(pgn, flags).iter().map(String::as_str).collect::<Vec<_>>(), "")
}

#[track_caller]
pub fn final_result(run: &Finished) -> &str {
    assert_eq!(run.code, Some(0), "{}", run.err);
    run.out.rsplit("\n\n").next().unwrap()
}

pub fn tag_values(pgn: &str, name: &str) -> Vec<String> {
    pgn.lines()
        .filter_map(|line| Some(line.strip_prefix(&format!("[{name} \""))?.strip_suffix("\"]")?.to_owned()))
        .collect()
}

#[test]
fn a_match_is_scored_and_recorded_in_each_game() {
    for (variant, first_move) in [("xiangqi", "1. "), ("connect5", "1. P@"), ("connect3-5x4", "1. P@")] {
        let scratch = Scratch::new();
        let played = play(
            &scratch.path("pgn"),
            &format!("-variant {variant} -rounds 3 -concurrency 2 -repeat -recover"),
        );
        assert_has(final_result(&played), "] 6\nElo difference: ");
        let pgn = scratch.read("pgn");
        ["[FEN \"", "[Reason \"", first_move, "/2 0."].iter().for_each(|part| assert_has(&pgn, part));
        assert!(
            tag_values(&pgn, "Termination")
                .iter()
                .all(|ending| ending == "normal" || ending == "repetition rule"),
            "{pgn}"
        );
        assert_eq!(output(&["convert", &scratch.path("pgn"), "--to", "uci"], "").lines().count(), 6);
        assert_eq!(output(&["standings", &scratch.path("pgn")], ""), final_result(&played));
    }
}

#[test]
fn a_book_and_adjudication_shape_the_games() {
    let scratch = Scratch::new();
    let book = scratch.write("book.epd", "\r\n# odds\r3k5/4a4/9/9/9/9/9/9/RC7/4K4 w - - id \"one\";\r\n");
    play(
        &scratch.path("pgn"),
        &format!("-rounds 1 -openings file={book} format=epd -resign movecount=1 score=100"),
    );
    assert_eq!(tag_values(&scratch.read("pgn"), "FEN"), ["3k5/4a4/9/9/9/9/9/9/RC7/4K4 w - - 0 1"; 2]);
    let book = scratch.write("book.pgn", "1. h2e2 h9g7 2. h0g2 *");
    play(&scratch.path("short"), &format!("-rounds 1 -openings file={book} plies=2 -maxmoves 2"));
    assert_has(&scratch.read("short"), "1. H2-E2 {book} H9-G7 {book} 2. ");
    assert_eq!(tag_values(&scratch.read("short"), "Termination"), ["adjudication"; 2]);
}

#[cfg(unix)]
fn is_running(pid: &str) -> bool {
    let state = Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
    state.trim_ascii().first().is_some_and(|&state| state != b'Z')
}

#[test]
#[cfg(unix)]
fn each_misdeed_loses_its_games_and_leaves_no_process() {
    for (on_go, termination, cause) in [
        ("exit 3", "crash", "crashed"),
        ("sleep 600 & echo $! >> \"$0.pids\"; wait", "hang", "hung"),
        ("yes 'info string flood'", "hang", "hung"),
        ("yes | tr -d '\\n'", "hang", "hung"),
        ("echo 'bestmove a0}a9'", "illegal move", "a0}a9"),
        ("sleep 0.002; echo bestmove a0a1", "time forfeit", "loses on time"),
    ] {
        let scratch = Scratch::new();
        let script = format!(
            "echo $$ >> \"$0.pids\"\nwhile read -r line; do case $line in\nuci) echo uciok;;\nisready) echo readyok;;\ngo*) {on_go};;\nesac; done"
        );
        let (script, good, pgn) =
            (format!("arg={}", scratch.write("bad", script)), format!("cmd={BINARY}"), scratch.path("pgn"));
        // The others get time enough that a slow machine does not make them late.
        let time = match termination {
            "hang" | "time forfeit" => "st=0.001",
            _ => "st=100",
        };
        let bad = ["-engine", "cmd=sh", &script, "name=\"] [Result \"0-1\\", time, "timemargin=0"];
        let flags = [
            &["match", "-engine", &good, "depth=1"],
            &bad[..],
            &["-rounds", "1", "-concurrency", "2", "-pgnout", &pgn],
        ]
        .concat();
        let report = output(&flags, "");
        assert_has(&report, ": 2 - 0 - 0 [1.000] 2");
        assert_has(&report, cause);
        assert_has(
            &output(&["standings", &pgn], ""),
            &format!("Losses of \"] [Result \"0-1\\ by {termination}: 2"),
        );
        assert!(!scratch.read("bad.pids").lines().any(is_running), "{on_go}");
    }
}

#[test]
fn an_unlawful_repetition_is_counted_apart() {
    let scratch = Scratch::new();
    let book = scratch
        .write("book", format!("3k5/R8/9/9/9/9/9/9/9/5K3 w moves {}", "a8a9 d9d8 a9a8 d8d9 ".repeat(2)));
    let played = play(&scratch.path("pgn"), &format!("-rounds 1 -openings file={book}"));
    assert_has(final_result(&played), "Losses of A by repetition rule: 1\nLosses of B by repetition rule: 1");
}

#[test]
fn an_interrupted_match_resumes_to_the_same_result() {
    let (scratch, flags) = (Scratch::new(), "-rounds 15 -variant cfour -each restart=on");
    let whole = play(&scratch.path("whole"), flags);
    for signal in ["-KILL", "-INT"].into_iter().take(if cfg!(unix) { 2 } else { 1 }) {
        let pgn = scratch.write(signal, "");
        let mut child = wuxiang(&[])
            .args(arguments(&pgn, flags))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        assert!(lines.any(|line| line.starts_with("Finished game 2 ")));
        if signal == "-KILL" {
            child.kill().unwrap();
        } else {
            Command::new("kill").args([signal, &child.id().to_string()]).status().unwrap();
        }
        child.wait().unwrap();
        scratch.write(signal, scratch.read(signal) + "[Event \"wuxiang match\"]\n[Round \"9");
        assert_eq!(final_result(&play(&pgn, &format!("{flags} -resume"))), final_result(&whole));
        assert_eq!(
            tag_values(&scratch.read(signal), "GameNumber"),
            (1..=30).map(|number| number.to_string()).collect::<Vec<_>>()
        );
    }
    assert_has(&play(&scratch.path("whole"), "-resume").err, "nothing to resume");
}

#[test]
fn shards_merge_into_the_whole_match() {
    let scratch = Scratch::new();
    let whole = play(&scratch.path("whole"), "-rounds 5 -variant cfour");
    let shards = ["1", "2", "3"].map(|shard| {
        play(&scratch.path(shard), &format!("-rounds 5 -variant cfour -shard {shard}/3"));
        scratch.path(shard)
    });
    assert_eq!(
        output(&["standings", &shards[2], &shards[0], &shards[1], &shards[0]], ""),
        final_result(&whole)
    );
}

#[test]
fn a_sequential_test_stops_when_it_is_decided() {
    let scratch = Scratch::new();
    let played = play(&scratch.path("pgn"), "-variant cfour -sprt elo0=400 elo1=800 alpha=0.05 beta=0.05");
    assert_has(final_result(&played), "H0 was accepted");
}

#[test]
fn more_engines_get_a_cross_table() {
    let scratch = Scratch::new();
    for (format, unplayed) in [("round-robin", 3), ("gauntlet", 5)] {
        let played = play(
            &scratch.path(format),
            &format!("-variant cfour -engine name=C -rounds 1 -tournament {format}"),
        );
        assert_eq!(
            final_result(&played).split_whitespace().filter(|cell| *cell == "-").count(),
            unplayed,
            "{}",
            played.out
        );
    }
}

/// Each of `cases` is some flags, and a part of the error that they must end in.
pub fn assert_refused(cases: &[(&str, &str)]) {
    let scratch = Scratch::new();
    for (flags, cause) in cases {
        let refused = play(&scratch.path("pgn"), flags);
        assert_eq!(refused.code, Some(1), "{flags}");
        assert_has(&refused.err, cause);
    }
}

#[test]
fn mistakes_in_the_flags_are_named() {
    assert_refused(&[
        ("-roundz 3", "-roundz: there is no such flag"),
        ("-rounds 0", "-rounds: expected 1 to"),
        ("-each tc=fast", "tc=fast: expected"),
        ("-shard 4/3", "I from 1 to N"),
        ("-sprt elo0=5 elo1=0", "elo0 must be below elo1"),
        ("-openings file=missing.epd", "missing.epd"),
        ("-engine cmd=./no-such-engine", "cannot start ./no-such-engine"),
    ]);
}
