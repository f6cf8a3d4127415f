//! One engine and its limits, as `-engine` and `-each` give them.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use crate::game::Ranks;
use crate::protocol::Dialect;

/// Why a `key=value` does not describe an engine.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SpecError {
    #[error("{0:?} is not a setting of an engine")]
    Unknown(String),
    #[error("{0} is a setting of cutechess that is not supported: {1}")]
    Unsupported(&'static str, &'static str),
    #[error("{key}={found}: expected {expected}")]
    Value { key: String, found: String, expected: &'static str },
}

/// Settings of cutechess that are refused, with what to do instead.
const UNSUPPORTED: [(&str, &str); 7] = [
    ("conf", "give cmd= and the engine's options"),
    ("book", "use -openings, or the engine's own option for a book"),
    ("bookdepth", "use plies= of -openings"),
    ("trust", "the arbiter rules on every game itself"),
    ("whitepov", "scores must be for the side to move"),
    ("tscale", "use timeout="),
    ("debug", "use initstr=\"debug on\""),
];

/// A clock: `time` for each `moves` moves or for the game, and `increment` after each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    pub moves: Option<u32>,
    pub time: Duration,
    pub increment: Duration,
}

/// Seconds, up to a year.
fn seconds(text: &str) -> Option<Duration> {
    text.trim_end_matches('s')
        .parse()
        .ok()
        .filter(|seconds| (0.0..3.2e7).contains(seconds))
        .map(Duration::from_secs_f64)
}

impl TimeControl {
    /// Reads `[MOVES/][MINUTES:]SECONDS[+INCREMENT]`.
    fn read(text: &str) -> Option<Self> {
        let (moves, rest) = match text.split_once('/') {
            Some((moves, rest)) => (Some(moves.parse().ok().filter(|&moves| moves > 0)?), rest),
            None => (None, text),
        };
        let (time, increment) = rest.split_once('+').unwrap_or((rest, "0"));
        let (minutes, time) = time.split_once(':').unwrap_or(("0", time));
        let control =
            Self { moves, time: seconds(minutes)? * 60 + seconds(time)?, increment: seconds(increment)? };
        (!(control.time + control.increment).is_zero()).then_some(control)
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let moves = self.moves.map(|moves| format!("{moves}/")).unwrap_or_default();
        write!(f, "{moves}{}+{}", self.time.as_secs_f64(), self.increment.as_secs_f64())
    }
}

/// How to start an engine, and how long it may think.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EngineSpec {
    /// Its name in results; by default its file's.
    pub name: String,
    /// The program.
    pub command: String,
    pub(super) arguments: Vec<String>,
    pub(super) directory: Option<PathBuf>,
    /// The file that its stderr is appended to.
    pub stderr: Option<PathBuf>,
    pub(super) dialect: Dialect,
    pub(super) ranks: Option<Ranks>,
    pub(super) options: Vec<(String, String)>,
    /// Options that are set before those, if the engine lists them.
    pub defaults: Vec<(&'static str, String)>,
    pub(super) first_lines: Vec<String>,
    /// Whether it gets a FEN even for a game from the start position.
    pub(super) needs_fen: bool,
    pub(super) restarts: bool,
    pub(super) ponders: bool,
    pub(super) clock: Option<TimeControl>,
    pub(super) move_time: Option<Duration>,
    pub(super) nodes: Option<u64>,
    pub(super) depth: Option<u64>,
    pub(super) margin: Option<Duration>,
    pub(super) patience: Option<Duration>,
}

impl EngineSpec {
    /// Applies one `key=value`, or the word `ponder`.
    pub fn set(&mut self, setting: &str) -> Result<(), SpecError> {
        let unknown = || SpecError::Unknown(setting.to_owned());
        if let Some(&(key, advice)) =
            UNSUPPORTED.iter().find(|(key, _)| setting.split('=').next() == Some(key))
        {
            return Err(SpecError::Unsupported(key, advice));
        }
        let bare = (setting == "ponder").then_some(("ponder", "true"));
        let (key, value) = setting.split_once('=').or(bare).ok_or_else(unknown)?;
        let wrong = |expected| SpecError::Value {
            key: key.to_owned(),
            found: value.escape_debug().to_string(),
            expected,
        };
        let count =
            || value.parse().ok().filter(|&count: &u64| count > 0).ok_or(wrong("a whole number above 0"));
        let time = || seconds(value).filter(|time| !time.is_zero()).ok_or(wrong("seconds above 0"));
        match key {
            "name" => self.name = value.replace(char::is_control, " "),
            // A line break in a value would end one command to the engine and begin another.
            _ if setting.contains(['\n', '\r']) => return Err(wrong("one line of text")),
            "cmd" => self.command = value.to_owned(),
            "arg" => self.arguments.push(value.to_owned()),
            // A backslash is part of a Windows path, and no escape.
            "args" => self.arguments.extend(
                shell_words::split(&value.replace('\\', r"\\"))
                    .map_err(|_| wrong("words whose quotes are closed"))?,
            ),
            "position" if value == "fen" || value == "startpos" => self.needs_fen = value == "fen",
            "position" => return Err(wrong("startpos or fen")),
            "dir" => self.directory = Some(value.into()),
            "stderr" => self.stderr = Some(value.into()),
            "initstr" => self.first_lines.extend(value.split("\\n").map(String::from)),
            "restart" => self.restarts = value == "on",
            "ponder" => self.ponders = value.parse().map_err(|_| wrong("true or false"))?,
            "proto" if value == "uci" => self.dialect = Dialect::Uci,
            "proto" if value == "ucci" => self.dialect = Dialect::Ucci,
            "proto" => return Err(wrong("uci or ucci")),
            "ranks" if value == "auto" => self.ranks = None,
            "ranks" => self.ranks = Some(Ranks::named(value).ok_or(wrong("auto, 0-9 or 1-10"))?),
            "tc" if value.starts_with("inf") => self.clock = None,
            "tc" => {
                let clock =
                    TimeControl::read(value).ok_or(wrong("[MOVES/][MINUTES:]SECONDS[+INCREMENT], or inf"))?;
                (self.clock, self.move_time) = (Some(clock), None);
            }
            "st" => (self.clock, self.move_time) = (None, Some(time()?)),
            "nodes" => self.nodes = Some(count()?),
            "depth" | "plies" => self.depth = Some(count()?),
            "timemargin" => {
                let milliseconds = value.parse::<u32>().map_err(|_| wrong("milliseconds"))?;
                self.margin = Some(Duration::from_millis(milliseconds.into()));
            }
            "timeout" => self.patience = Some(time()?),
            _ => self
                .options
                .push((key.strip_prefix("option.").ok_or_else(unknown)?.to_owned(), value.to_owned())),
        }
        Ok(())
    }

    /// How far it may overstep its time.
    pub(super) fn margin(&self) -> Duration {
        self.margin.unwrap_or(Duration::from_millis(50))
    }

    /// How long an answer may take when no clock runs.
    pub(super) fn patience(&self) -> Duration {
        self.patience.unwrap_or(Duration::from_secs(30))
    }

    /// Its clock, which is 2+0.02 if it has no limit at all.
    pub(super) fn clock(&self) -> Option<TimeControl> {
        let usual =
            TimeControl { moves: None, time: Duration::from_secs(2), increment: Duration::from_millis(20) };
        self.clock.or((self.move_time.is_none() && self.nodes.or(self.depth).is_none()).then_some(usual))
    }

    /// Its limits, for the `TimeControl` tag.
    pub(super) fn limits(&self) -> String {
        let parts = [
            self.clock().map(|clock| clock.to_string()),
            self.move_time.map(|time| format!("{}/move", time.as_secs_f64())),
            self.nodes.map(|nodes| format!("{nodes} nodes")),
            self.depth.map(|depth| format!("depth {depth}")),
            self.ponders.then(|| "ponder".to_owned()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_controls_read_as_in_cutechess() {
        let read = |text| TimeControl::read(text).map(|control| control.to_string());
        assert_eq!(read("40/1:30+0.5").as_deref(), Some("40/90+0.5"));
        assert_eq!(read("2").as_deref(), Some("2+0"));
        for wrong in ["", "0", "-1", "nan", "1e99", "0/5", "2+x"] {
            assert_eq!(read(wrong), None, "{wrong}");
        }
    }
}
