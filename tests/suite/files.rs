//! No tool loses or spoils a file, and no failure of the arbiter's becomes a result.

use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::arbiter::{arguments, play, tag_values};
use crate::support::{BINARY, Scratch, assert_has, finish, output, run, wuxiang};

const SHORT: &str = "-variant cfour -rounds 1";

fn numbers(pgn: &str) -> Vec<u32> {
    let mut numbers: Vec<_> =
        tag_values(&pgn.replace('\r', "\n"), "GameNumber").iter().map(|n| n.parse().unwrap()).collect();
    numbers.sort_unstable();
    numbers
}

#[test]
fn resuming_keeps_all_that_a_person_did_to_the_file() {
    let scratch = Scratch::new();
    play(&scratch.path("pgn"), SHORT);
    let games = scratch.read("pgn");
    for saved in [
        games.replace('\n', "\r\n") + "A leads so far",
        games.replace('\n', "\r"),
        format!("\u{feff}{}\nResult: A is ahead\n", games.trim_end()).replace("\nResult:", "\n\nResult:"),
        format!("{games}{{ask about game 2"),
        format!("{games}[Event \"a game of mine\"]\n\n1. h2e2"),
    ] {
        let resumed = play(&scratch.write("pgn", &saved), "-variant cfour -rounds 2 -resume");
        assert_eq!(resumed.code, Some(0), "{}", resumed.err);
        assert!(scratch.read("pgn").starts_with(&saved), "{saved}");
        assert_eq!(numbers(&scratch.read("pgn")), [1, 2, 3, 4]);
        assert_has(&play(&scratch.path("pgn"), "-variant cfour -rounds 2 -resume").out, "] 4\n");
        assert_eq!(numbers(&scratch.read("pgn")), [1, 2, 3, 4]);
    }
    let cut = &games[..games.len() - 20];
    assert_has(&play(&scratch.write("pgn", cut), "-resume").err, "nothing to resume");
    assert_eq!(scratch.read("pgn"), cut);
}

/// A match whose third engine answers `go` only while the file `open` exists. It notes each `go` in `asked`.
fn gated_match(scratch: &Scratch, launcher: &str, flags: &str) -> Child {
    let script = "while read -r line; do case $line in uci) echo uciok;; isready) echo readyok;;\n\
                  go*) echo >> asked; until [ -e open ]; do sleep 0.01; done; echo bestmove resign;; esac; done";
    let engine = format!("-engine cmd=sh arg={} dir={}", scratch.write("engine", script), scratch.path(""));
    scratch.write("asked", "");
    let words = arguments(&scratch.path("pgn"), &format!("{SHORT} {engine} {flags}"));
    let mut command = Command::new(launcher);
    let mut child =
        command.arg(BINARY).args(words).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while scratch.read("asked").is_empty() {
        assert_eq!(child.try_wait().unwrap(), None, "the match ended before its first move");
        std::thread::sleep(Duration::from_millis(5));
    }
    child
}

fn signal(child: &Child, name: &str) {
    assert!(Command::new("kill").args([name, &child.id().to_string()]).status().unwrap().success());
}

#[track_caller]
fn assert_ends_whole(scratch: &Scratch, mut child: Child) {
    scratch.write("open", "");
    assert!(child.wait().unwrap().success());
    assert_eq!(numbers(&scratch.read("pgn")), [1, 2, 3, 4, 5, 6]);
    assert_eq!(tag_values(&scratch.read("pgn"), "Termination"), ["normal"; 6]);
}

#[test]
fn a_file_in_use_cannot_be_resumed_or_emptied() {
    let scratch = Scratch::new();
    let first = gated_match(&scratch, "env", "-resume");
    for flags in ["-resume", "append=false", ""] {
        assert_has(&play(&scratch.path("pgn"), flags).err, "is being written by another run");
    }
    assert_ends_whole(&scratch, first);
}

#[test]
fn a_match_under_nohup_outlives_a_hang_up() {
    let scratch = Scratch::new();
    let child = gated_match(&scratch, "nohup", "");
    signal(&child, "-HUP");
    assert_ends_whole(&scratch, child);
}

#[test]
fn a_suspended_arbiter_plays_the_game_again() {
    let scratch = Scratch::new();
    let child = gated_match(&scratch, "env", "st=1");
    signal(&child, "-STOP");
    std::thread::sleep(Duration::from_millis(2_100));
    scratch.write("open", "");
    signal(&child, "-CONT");
    assert_ends_whole(&scratch, child);
}

#[test]
fn an_arbiter_without_descriptors_stops_and_blames_no_engine() {
    let scratch = Scratch::new();
    let mut limited = Command::new("sh");
    limited.args(["-c", "ulimit -n 16; exec \"$0\" \"$@\"", BINARY]);
    let run =
        finish(limited.args(arguments(&scratch.path("pgn"), "-variant cfour -rounds 40 -concurrency 8")), "");
    assert_eq!(run.code, Some(1));
    assert_has(&run.err, "Too many open files");
    assert!(!scratch.read("pgn").contains("crash"));
}

#[test]
fn append_false_empties_the_file_only_for_a_match_that_starts() {
    let scratch = Scratch::new();
    let pgn = scratch.write("pgn", "my games");
    assert_has(&play(&pgn, "append=false -engine cmd=./no-such-engine").err, "cannot start");
    assert_eq!(scratch.read("pgn"), "my games");
    let dead = ["match", "-engine", "cmd=true", "-engine", "cmd=false", "-pgnout", &pgn, "append=false"];
    assert_has(&run(&dead, "").err, "no engine answers");
    assert_eq!(scratch.read("pgn"), "my games");
    play(&pgn, &format!("append=false {SHORT}"));
    assert!(scratch.read("pgn").starts_with("[Event "));
}

#[test]
fn no_tool_writes_over_its_input() {
    let (scratch, game) = (Scratch::new(), "1. h2e2 h9g7 1-0\n");
    let (file, alias) = (scratch.write("games", game), scratch.path("./games"));
    let appended = || std::fs::OpenOptions::new().append(true).open(&file).unwrap();
    let errors = [
        run(&["tune", &file, "--out", &alias], "").err,
        play(&alias, &format!("-openings file={file}")).err,
        String::from_utf8(wuxiang(&["convert", &file]).stdout(appended()).output().unwrap().stderr).unwrap(),
    ];
    errors.iter().for_each(|error| assert_has(error, "is also an input"));
    assert_eq!(scratch.read("games"), game);
}

#[test]
fn tune_saves_its_weights_when_nobody_reads_its_output() {
    let scratch = Scratch::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let games = scratch.write("games", "1. h2e2 h9g7 2. h0g2 1-0\n");
    assert!(
        wuxiang(&["tune", &games, "--out", &scratch.path("weights")])
            .stdout(writer)
            .status()
            .unwrap()
            .success()
    );
    assert!(scratch.read("weights").starts_with("wuxiang-weights"));
}

#[test]
fn a_book_gives_all_its_openings_however_it_is_saved() {
    let scratch = Scratch::new();
    let fens = ["3k5/4a4/9/9/9/9/9/9/RC7/4K4 w - - 0 1", "3k5/4a4/9/9/9/9/9/9/RN7/4K4 w - - 0 1"];
    let mut gzipped = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    write!(gzipped, "Two endings\n{}\n", fens.join("\n")).unwrap();
    let book = scratch.write("book.epd.gz", gzipped.finish().unwrap());
    play(&scratch.path("pgn"), &format!("-rounds 2 -maxmoves 1 -openings file={book}"));
    assert_eq!(tag_values(&scratch.read("pgn"), "FEN"), [fens[0], fens[0], fens[1], fens[1]]);

    let book = scratch.write("book", "Openings\n4453 -2\n4 4 5 3\nd d e c\n4453 2\n");
    play(&scratch.path("cfour"), &format!("-variant cfour -rounds 4 -maxmoves 2 -openings file={book}"));
    let games = output(&["convert", &scratch.path("cfour"), "--to", "uci"], "");
    assert_eq!(
        games.lines().filter(|line| line.ends_with(" moves P@d1 P@d2 P@e1 P@c1")).count(),
        8,
        "{games}"
    );

    let book = scratch.write("bad", format!("{}\n\n{}", fens[0], fens[1].replace('N', "Z")));
    assert_has(
        &play(&scratch.path("pgn"), &format!("-openings file={book}")).err,
        "line 3: the start position: 'Z'",
    );
}
