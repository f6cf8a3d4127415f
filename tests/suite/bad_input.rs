//! Nothing a host sends may kill the engine or leave it half changed.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::support::{Scratch, answers, assert_has, run, starting, transcript, wuxiang};

#[test]
fn a_rejected_position_is_never_searched() {
    let too_many = format!("position startpos moves {}", "b0c2 b9c7 c2b0 c7b9 ".repeat(5_001));
    let too_long = format!("position startpos moves {}", "x".repeat(3 << 20));
    for (position, cause) in [
        (
            "position fen 1Cba1rb2/4kn3/1R7/p2R4p/4p4/2p6/P1r5P/4B4/9/2BAKA3 w moves b7e7 b0c2",
            "move 2 (b0c2): there is no piece on b0",
        ),
        ("position startpos moves b0d1", "the elephant on c0"),
        (
            "position startpos moves h3e3 b10d9",
            "move 2 (b10d9): the leg of the horse on b10 is blocked by the elephant on c10",
        ),
        ("fen foobar", "\"foobar\""),
        ("position", "expected startpos"),
        ("position startpos h2e2", "\"h2e2\""),
        (&too_many, "the limit is 20000"),
        (&too_long, "longer than 1048576 bytes"),
    ] {
        for (hello, error, none) in [
            ("uci", "info string error: ", "bestmove (none)"),
            ("ucci", "info message error: ", "nobestmove"),
        ] {
            if hello == "ucci" && position.contains("h3e3") {
                continue;
            }
            let lines = transcript(format!(
                "{hello}\nposition startpos\n{position}\nisready\ngo depth 5\nposition startpos\ngo depth 1"
            ));
            assert_eq!(starting(&lines, error).len(), 1, "{lines:#?}");
            assert_has(starting(&lines, error)[0], cause);
            assert!(lines.contains(&"readyok".to_owned()) && lines.contains(&none.to_owned()));
            assert!(
                lines.last().unwrap().starts_with("bestmove") && starting(&lines, "info depth").len() == 1
            );
        }
    }
}

#[test]
fn impossible_connect_positions_are_refused() {
    for (position, cause) in [
        ("fen 7/7/7/7/3P3/7 b", "the stone on d2 floats"),
        ("fen 7/7/7/7/7/2PP3 b", "2 stones of the first player and 0 of the second"),
        ("fen 7/7/7/7/7/3P3 w", "the number of stones makes it b"),
        ("fen 7/7/7/7/ppp4/PPPP2p w", "already has a line"),
        ("fen 7/7/7/7/7/99999999999999999999999P", "row 1 has"),
        ("startpos moves a a a a a a a", "move 7 (a): column a is full"),
        ("startpos moves P@d2", "lands on d1"),
        ("startpos moves h", "a column from a to g"),
        ("startpos moves a b a b a b a b", "already won"),
    ] {
        let lines =
            transcript(format!("setoption name UCI_Variant value cfour\nposition {position}\ngo depth 1"));
        assert_has(starting(&lines, "info string error")[0], cause);
        assert_eq!(answers(&lines), ["(none)"]);
    }
}

#[test]
fn a_bad_command_is_named_and_changes_nothing() {
    let scratch = Scratch::new();
    let network = std::fs::read(crate::support::in_repository("src/xiangqi/xiangqi.nnue")).unwrap();
    let load = |path: String| format!("setoption name EvalFile value {path}");
    let search =
        |commands: &str| transcript(format!("position startpos moves h2e2\n{commands}\neval\ngo depth 6"));
    let unchanged = search("");
    for (command, cause) in [
        ("flip".to_owned(), "unknown command \"flip\""),
        ("setoption name Hash value 1.5".to_owned(), "from 0 to 1048576"),
        ("setoption name Threads value all".to_owned(), "\"all\" is not a whole number from 0 to 512"),
        ("setoption name UCI_Variant value chess".to_owned(), "one of auto, xiangqi, connect5, cfour"),
        ("setoption name Hush value 1".to_owned(), "there is no option \"Hush\""),
        ("banmoves a0a9".to_owned(), "banmoves a0a9"),
        ("go perft 999".to_owned(), "the limit is 64"),
        (load(scratch.path("missing")), "missing"),
        (load(scratch.write("text", "hello")), "neither a wuxiang network nor a weights file"),
        (load(scratch.write("cut", &network[..999])), "cut short"),
        (
            load(scratch.write("flipped", [&network[..999], &[!network[999]], &network[1000..]].concat())),
            "checksum",
        ),
    ] {
        let lines = search(&command);
        assert!(lines[0].starts_with("info string error: "), "{lines:#?}");
        assert_has(&lines[0], cause);
        assert_eq!(
            (starting(&lines, "Evaluation"), answers(&lines)),
            (starting(&unchanged, "Evaluation"), answers(&unchanged))
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_hash_that_cannot_be_allocated_keeps_the_old_table() {
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", "ulimit -v 2000000; exec \"$0\"", crate::support::BINARY]);
    let run =
        crate::support::finish(&mut limited, "go depth 5\nsetoption name Hash value 8000\nprobe startpos\n");
    assert_has(&run.out, "error: option Hash: cannot allocate 8000 MB");
    assert_has(&run.out, "pophash bestmove");
}

#[test]
fn odd_bytes_and_numbers_still_get_a_move() {
    let lines = transcript(b"\xef\xbb\xbfuci\r\n\xff\xfe\0\nposition\tstartpos\tmoves\th2e2\r\ngo depth x\ngo wtime -5 btime -5 movestogo 0\ngo nodes 0\ngo depth 0\ngo movetime 0\ngo depth 2 time 99999999999999999999 increment 99999999999999999999");
    assert_eq!(answers(&lines).iter().filter(|answer| answer.len() == 4).count(), 6, "{lines:#?}");
}

#[test]
fn the_longest_game_is_searched_like_any_other() {
    let lines = transcript(format!(
        "position startpos moves {}\nresult\ngo depth 8",
        "b0c2 b9c7 c2b0 c7b9 ".repeat(5_000)
    ));
    assert_eq!((&*lines[0], answers(&lines)[0].len()), ("result 1/2-1/2 repetition", 4));
}

#[test]
fn a_closed_output_ends_the_process_quietly() {
    let mut child =
        wuxiang(&[]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    writeln!(stdin, "go infinite").unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_bad_flag_is_refused() {
    for arguments in [&["--ranks", "2-11"][..], &["--ranks"], &["--rnaks=0-9"], &["nonsense"]] {
        let refused = run(arguments, "uci");
        assert_eq!((refused.code, &*refused.out), (Some(2), ""), "{arguments:?}");
        assert!(!refused.err.is_empty());
    }
}
