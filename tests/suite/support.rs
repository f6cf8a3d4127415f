//! Runs the real binary, and makes random games.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::Duration;

use wuxiang::connect::{self, Geometry};
use wuxiang::game::{Game, History, Ranks};

/// Under an emulator, `.ci/cross` gives a script that starts the binary in it.
pub const BINARY: &str = match option_env!("WUXIANG_LAUNCHER") {
    Some(launcher) => launcher,
    None => env!("CARGO_BIN_EXE_wuxiang"),
};
/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Finished {
    pub out: String,
    pub err: String,
    pub code: Option<i32>,
}

pub fn finish(command: &mut Command, input: impl AsRef<[u8]>) -> Finished {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Finished { out: text(output.stdout), err: text(output.stderr), code: output.status.code() }
}

pub fn wuxiang(arguments: &[&str]) -> Command {
    let mut command = Command::new(BINARY);
    command.args(arguments).env_remove("RUST_LOG").env_remove("CLICOLOR_FORCE");
    // No test may touch the user's own library.
    command.env("WUXIANG_LIBRARY", concat!(env!("CARGO_TARGET_TMPDIR"), "/library.sqlite"));
    command
}

pub fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Finished {
    finish(&mut wuxiang(arguments), input)
}

/// The output of a run that must succeed.
#[track_caller]
pub fn output(arguments: &[&str], input: impl AsRef<[u8]>) -> String {
    let run = run(arguments, input);
    assert_eq!(run.code, Some(0), "{}{}", run.out, run.err);
    run.out
}

/// The engine's lines for this input. It must exit cleanly and keep stderr silent.
#[track_caller]
pub fn transcript(input: impl AsRef<[u8]>) -> Vec<String> {
    let run = run(&[], input);
    assert_eq!((run.code, &*run.err), (Some(0), ""));
    run.out.lines().map(String::from).collect()
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

pub fn starting<'a>(lines: &'a [String], prefix: &str) -> Vec<&'a str> {
    lines.iter().map(String::as_str).filter(|line| line.starts_with(prefix)).collect()
}

/// The move of each `bestmove`.
pub fn answers(lines: &[String]) -> Vec<&str> {
    starting(lines, "bestmove").into_iter().map(|line| after(line, "bestmove")).collect()
}

/// The word after `keyword`.
#[track_caller]
pub fn after<'a>(line: &'a str, keyword: &str) -> &'a str {
    line.split_whitespace()
        .skip_while(|word| *word != keyword)
        .nth(1)
        .unwrap_or_else(|| panic!("no {keyword} in {line}"))
}

/// A live engine, for dialogues in which the order of events matters.
pub struct Engine {
    child: Child,
    stdin: ChildStdin,
    lines: Receiver<String>,
}

impl Engine {
    pub fn start() -> Self {
        let mut child = wuxiang(&[]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (stdin, stdout, (sender, lines)) =
            (child.stdin.take().unwrap(), child.stdout.take().unwrap(), channel());
        thread::spawn(move || {
            BufReader::new(stdout).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { child, stdin, lines }
    }

    /// Sends `commands`, and returns the lines up to the first that starts with `last`.
    pub fn ask(&mut self, commands: &str, last: &str) -> Vec<String> {
        writeln!(self.stdin, "{commands}").unwrap();
        let mut lines = Vec::new();
        while !lines.last().is_some_and(|line: &String| line.starts_with(last)) {
            lines.push(
                self.lines.recv_timeout(PATIENCE).unwrap_or_else(|_| panic!("no {last} after {lines:#?}")),
            );
        }
        lines
    }
}

#[cfg(target_os = "linux")]
impl Engine {
    /// A figure of the process's memory, such as `VmRSS`.
    pub fn megabytes(&self, figure: &str) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        after(&status, &format!("{figure}:")).parse::<u64>().unwrap() >> 10
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A folder for one test's files.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        std::fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }
}

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A file of the test data that lies beside the repository.
pub fn shared(path: &str) -> String {
    let root = std::env::var_os("WUXIANG_SHARED").map_or_else(|| in_repository("../shared"), PathBuf::from);
    root.join(path).to_str().unwrap().to_owned()
}

pub fn empty_board(columns: usize, rows: usize, run: usize) -> connect::Position {
    connect::Position::empty(Geometry::new(columns, rows, run).unwrap())
}

/// Up to `plies` random moves from `start`.
pub fn random_game<G: Game>(start: G, plies: usize, rng: &mut fastrand::Rng) -> History<G> {
    let mut history = History::new(start);
    while let Some(mv) = rng.choice(history.current().legal_moves()).filter(|_| history.moves().len() < plies)
    {
        history.play(mv);
    }
    history
}

/// The game that `moves`, in the game's own ranks, make from `start`.
pub fn played<G: Game>(start: G, moves: &str) -> History<G> {
    let mut history = History::new(start);
    for text in moves.split_whitespace() {
        history.play(
            history.current().parse_move(text, G::RANKS).unwrap_or_else(|error| panic!("{text}: {error}")),
        );
    }
    history
}

#[track_caller]
pub fn assert_legal<G: Game>(history: &History<G>, text: &str, ranks: Ranks) {
    assert!(
        history.current().parse_move(text, ranks).is_ok(),
        "{text} is illegal in {}",
        history.current().fen()
    );
}
