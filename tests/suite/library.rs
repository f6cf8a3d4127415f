//! `wuxiang library`.

use std::process::{Command, Stdio};

use crate::support::{Finished, Scratch, assert_has, finish, output, starting, wuxiang};

const GAMES: &str = r#"[Event "全國個人賽"]
[Date "1987年3月"]
[Red "上海胡榮華"]
[Black "Lü Qin"]
[Round "1"]
1. h2e2 h9g7 2. h0g2 {first

second} (2. c3c4) i9h9 1-0

[Event "Five Rams Cup"]
[Date "1990.12.31"]
[Red "LÜ QIN"]
[Black "胡荣华"]
[Round "2"]
1. b2e2 b9c7 2. b0c2 1/2-1/2

[Variant "cfour"]
[White "100% O'Neil"]
[Round "3"]
1. d d 2. c *
"#;

fn command(scratch: &Scratch, arguments: &[&str]) -> Command {
    let mut command = wuxiang(&[&["library"], arguments].concat());
    command.env("WUXIANG_LIBRARY", scratch.path("library"));
    command
}

fn library(scratch: &Scratch, arguments: &[&str], input: &str) -> Finished {
    finish(&mut command(scratch, arguments), input)
}

/// The `Round` of each game that is found.
fn rounds(scratch: &Scratch, flags: &[&str]) -> Vec<String> {
    let found = library(scratch, &[&["find"], flags].concat(), "");
    assert_eq!(found.code, Some(0), "{}", found.err);
    let lines: Vec<_> = found.out.lines().map(String::from).collect();
    starting(&lines, "[Round ").iter().map(|line| line.split('"').nth(1).unwrap().to_owned()).collect()
}

#[test]
fn games_are_found_by_each_flag() {
    let scratch = Scratch::new();
    library(&scratch, &["import", "-"], GAMES);
    assert_eq!(library(&scratch, &["find"], "").out, output(&["convert", "-"], GAMES));
    for (flags, expected) in [
        (&["--player", "胡荣华"][..], "12"),
        (&["--player", "榮華", "--player", "lüqin"], "12"),
        (&["--red", "胡荣华"], "1"),
        (&["--black", "胡榮華"], "2"),
        (&["--red", "% o'n"], "3"),
        (&["--player", "_"], ""),
        (&["--event", "全国个人"], "1"),
        (&["--date", "1987"], "1"),
        (&["--date", "1987-04"], ""),
        (&["--since", "1990-12-31"], "2"),
        (&["--until", "1990-12-30"], "1"),
        (&["--result", "1/2-1/2"], "2"),
        (&["--result", "*"], "3"),
        (&["--fen", "rnbakab1r/9/1c4nc1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C1N2/9/RNBAKAB1R b"], "12"),
        (&["--fen", "rnbakab1r/9/1c4nc1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C1N2/9/RNBAKAB1R w"], ""),
        (&["--fen", "7/7/7/7/3p3/3PP2 b"], "3"),
    ] {
        assert_eq!(rounds(&scratch, flags).concat(), expected, "{flags:?}");
    }
    assert_has(&library(&scratch, &["find", "--date", "3/4/1987"], "").err, "such as 1987");
}

#[test]
fn a_game_is_kept_once_in_whatever_form_it_comes() {
    let scratch = Scratch::new();
    let first = library(&scratch, &["import", "-"], &format!("{GAMES}\n[Red \"x\"]\n1. b0d1 *\n\n{GAMES}"));
    assert_eq!((&*first.out, first.code), ("games added: 3, already in the library: 3\n", Some(1)));
    assert_has(&first.err, "game 4: move 1 for Red (b0d1)");
    let again = library(&scratch, &["find", "--notation", "chinese"], "").out.replace('\n', "\r\n");
    assert_eq!(
        library(&scratch, &["import", "-"], &again).out,
        "games added: 0, already in the library: 3\n"
    );
}

#[test]
fn two_processes_create_and_fill_one_library() {
    let scratch = Scratch::new();
    let games = |rounds: std::ops::Range<u32>| -> String {
        rounds.map(|round| format!("[Round \"{round}\"]\n1. h2e2 *\n\n")).collect()
    };
    let children = [0..300, 200..500, 0..500].map(|rounds| {
        let file = scratch.write(&format!("{rounds:?}.pgn"), games(rounds));
        command(&scratch, &["import", &file]).stdout(Stdio::null()).spawn().unwrap()
    });
    assert_eq!(children.map(|mut child| child.wait().unwrap().code()), [Some(0); 3]);
    assert_eq!(rounds(&scratch, &[]).len(), 500);
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::MetadataExt::mode(&std::fs::metadata(scratch.path("library")).unwrap()) & 0o77,
        0
    );
}

#[test]
fn another_file_or_a_later_version_is_refused_and_left_alone() {
    let scratch = Scratch::new();
    let path = scratch.write("library", GAMES);
    assert_has(&library(&scratch, &["import", "-"], GAMES).err, "not a wuxiang library");
    assert_eq!(scratch.read("library"), GAMES);

    std::fs::remove_file(&path).unwrap();
    let connect = || rusqlite::Connection::open(&path).unwrap();
    connect().execute_batch("CREATE TABLE bhobk (id)").unwrap();
    assert_has(&library(&scratch, &["find"], "").err, "not a wuxiang library");

    std::fs::remove_file(&path).unwrap();
    library(&scratch, &["import", "-"], GAMES);
    connect().execute_batch("PRAGMA user_version = 2").unwrap();
    assert_has(
        &library(&scratch, &["find"], "").err,
        "has version 2, but this wuxiang reads only up to version 1",
    );
}

#[test]
#[cfg(target_os = "linux")]
fn the_usual_library_is_in_the_data_folder() {
    let scratch = Scratch::new();
    let mut command = wuxiang(&["library", "path"]);
    command.env_remove("WUXIANG_LIBRARY").env("XDG_DATA_HOME", scratch.path("data"));
    assert_eq!(finish(&mut command, "").out.trim_end(), scratch.path("data/wuxiang/library.sqlite"));
}
