//! One test for each of the engine's `Quirks`, under its name, that fails without it.

use std::time::{Duration, Instant};

use crate::protocol::{MATE_IN_ONE, ONE_REPLY, last_info};
use crate::support::{Engine, after, answers, assert_has, starting, transcript};

const VARIANT: &str = "setoption name UCI_Variant value xiangqi";
/// The only legal move shows the convention: e8f9 from 0, e9f10 from 1.
const FORCED: &str = "fen c3k1RC1/4a4/9/9/9/9/9/9/9/3K5 b\ngo depth 1";

fn depth_reached(go: &str) -> u32 {
    after(last_info(&transcript(go)), "depth").parse().unwrap()
}

#[test]
fn bare_position_counts_from_zero() {
    assert_eq!(answers(&transcript(format!("position startpos moves h3e3\n{FORCED}"))), ["e8f9"]);
    assert_eq!(answers(&transcript(format!("position startpos moves h3e3\nposition {FORCED}"))), ["e9f10"]);
}

#[test]
fn early_variant_counts_from_one() {
    assert_eq!(answers(&transcript(format!("{VARIANT}\nucinewgame\nposition {FORCED}"))), ["e9f10"]);
    assert_eq!(answers(&transcript(format!("ucinewgame\n{VARIANT}\nposition {FORCED}"))), ["e8f9"]);
}

#[test]
fn lone_time_is_fixed() {
    let mut engine = Engine::start();
    engine.ask("ucci\nsetoption moveoverhead 0\nstartpos\nisready", "readyok");
    let sent = Instant::now();
    engine.ask("go time 800", "bestmove");
    assert!(sent.elapsed() >= Duration::from_millis(750), "{:?}", sent.elapsed());
}

#[test]
fn movetime_beats_zero_clock() {
    assert_eq!(depth_reached("go btime 0 wtime 0 movetime 99999 depth 10"), 10);
}

#[test]
fn other_clock_stands_in() {
    assert!(depth_reached("go btime 1 depth 13") < 13);
}

#[test]
fn ponder_miss_pause() {
    let mut engine = Engine::start();
    // A slow machine can only lengthen the pause, and will hardly do so every time for an engine that makes none.
    for _ in 0..30 {
        engine.ask(&format!("{MATE_IN_ONE}\ngo ponder depth 1"), "info depth 1 ");
        let sent = Instant::now();
        engine.ask("stop", "bestmove");
        assert!(sent.elapsed() >= Duration::from_millis(4), "{:?}", sent.elapsed());
    }
}

#[test]
fn overtaken_ponder_is_unanswered() {
    let answered = |first: &str| {
        let lines = transcript(format!("position startpos\n{first}\n{ONE_REPLY}\ngo depth 1\n"));
        assert_eq!(answers(&lines).last().unwrap().to_string(), "e8f9");
        answers(&lines).len()
    };
    assert_eq!(answered("go ponder btime 90 wtime 90"), 1);
    assert_eq!(answered("go ponder wtime 90 btime 90"), 2);
    assert_eq!(answered("go ponder btime 90"), 2);
    assert_eq!(answered("go btime 90 wtime 90"), 2);
    assert_eq!(answered("go ponder btime 90 wtime 90\nponderhit"), 2);
    assert_eq!(answers(&transcript("go ponder btime 90 wtime 90\nstop\n")).len(), 1);
}

#[test]
fn zero_score_claims_draw() {
    // No line of three fits on this board, so every position is a draw.
    let board = "setoption name Connect value 3\nsetoption name Rows value 2\nsetoption name Columns value 2";
    for (moves, score) in [("a", " cp 1 "), ("a a b", " cp 0 ")] {
        let lines = transcript(format!("{board}\nposition startpos moves {moves}\ngo depth 1"));
        assert_has(last_info(&lines), score);
    }
}

#[test]
fn unlisted_uci_option_is_ignored() {
    let errors =
        |name| starting(&transcript(format!("setoption name {name} value false")), "info string error").len();
    assert_eq!((errors("UCI_Chess960"), errors("Chess960")), (0, 1));
}

#[test]
fn unsearched_start_counts_from_one() {
    let answer = |between: &str| {
        let prelude = format!("ucinewgame\n{VARIANT}\nucinewgame\nposition startpos\n{between}");
        answers(&transcript(format!("{prelude}\nposition {FORCED}"))).last().unwrap().to_string()
    };
    assert_eq!([answer(""), answer("stop\nucinewgame"), answer("go depth 1")], ["e9f10", "e9f10", "e8f9"]);
}

#[test]
fn misplaced_drop_falls() {
    let lines = |moves: &str, clocks: &str| {
        let prelude = "ucinewgame\nsetoption name UCI_Variant value connect5\nucinewgame";
        transcript(format!("{prelude}\nposition startpos moves {moves}\ngo {clocks} depth 2"))
    };
    let four = "P@e0 P@f0 P@e1 P@f1 P@e2 P@f2 P@e7 P@f3";
    let fallen = lines(four, "btime 9999 wtime 9999");
    assert_eq!(answers(&fallen), ["P@e4"]);
    assert_has(&fallen.join("\n"), "P@e7 falls to P@e3");
    // From the second row, the first stone would pass for one that counts from 1.
    assert_has(&lines("P@e1", "btime 9999 wtime 9999").join("\n"), "P@e1 falls to P@e0");
    assert_eq!(answers(&lines(four, "wtime 9999 btime 9999")), ["(none)"]);
}

#[test]
fn probe_sent_with_go_waits() {
    // A busy machine can hold the second line up until it no longer counts as sent with the first, but not each time.
    let waits = |_| transcript("go depth 7\nprobe startpos\n").last().unwrap().contains("depth 7 upperbound");
    assert!((0..20).any(waits));
}
