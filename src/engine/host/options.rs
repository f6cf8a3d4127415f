//! The options: their names, their ranges, and the reading of their values.

use super::strength::{DEFAULT_ELO, GREATEST_ELO, LEAST_ELO};
use crate::connect::Geometry;
use crate::engine::Engine;
use crate::game::MAX_MOVES;
use crate::protocol::{OptionKind, OptionSpec};
use crate::search::Handicap;
use crate::xiangqi::{RepetitionRule, UnknownRepetitionRule};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Id {
    UseMillisec,
    Batch,
    NewGame,
    Hash,
    ClearHash,
    Threads,
    Ponder,
    MultiPv,
    MoveOverhead,
    MoveLimit,
    RepetitionRule,
    OwnBook,
    BookFiles,
    UseEgtb,
    EgtbPath,
    SkillLevel,
    LimitStrength,
    Elo,
    Randomness,
    Style,
    Evaluation,
    EvalFile,
    ShowWdl,
    Variant,
    Columns,
    Rows,
    Connect,
    Ranks,
    #[cfg(feature = "tuning")]
    SearchParam(&'static str),
}

/// A value that is within its option's range.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Check(bool),
    Spin(u32),
    /// The index of the choice among the option's.
    Combo(usize),
    Text(String),
    Button,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum OptionError {
    #[error("there is no option {0:?}")]
    Unknown(String),
    #[error("option {name}: {found:?} is not {expected}")]
    Value { name: String, found: String, expected: String },
    #[error("option Repetition Rule: {0}")]
    Rule(#[from] UnknownRepetitionRule),
}

pub const DEFAULT_OVERHEAD_MS: u32 = 10;
pub const VARIANTS: &[&str] = &["auto", "xiangqi", "connect5", "cfour"];

const fn spin(default: u32, min: u32, max: u32) -> OptionKind {
    OptionKind::Spin { default, min, max }
}

/// Each option with its names in UCI (empty if only UCCI lists it) and in UCCI. No name or choice may
/// contain `name`, `type` or `default`, on which TCHESS splits the line.
const OPTIONS: &[(Id, &str, &str, OptionKind)] = &[
    (Id::UseMillisec, "", "usemillisec", OptionKind::Check { default: true }),
    (Id::Batch, "", "batch", OptionKind::Check { default: false }),
    (Id::NewGame, "", "newgame", OptionKind::Button),
    (Id::Hash, "Hash", "hashsize", spin(Engine::DEFAULT_HASH as u32, 0, 1 << 20)),
    (Id::ClearHash, "Clear Hash", "clearhash", OptionKind::Button),
    (Id::Threads, "Threads", "threads", spin(1, 0, 512)),
    (Id::Ponder, "Ponder", "ponder", OptionKind::Check { default: false }),
    (Id::MultiPv, "MultiPV", "multipv", spin(1, 1, MAX_MOVES as u32)),
    (Id::MoveOverhead, "Move Overhead", "moveoverhead", spin(DEFAULT_OVERHEAD_MS, 0, 10_000)),
    (Id::MoveLimit, "Move Limit", "movelimit", spin(120, 1, 10_000)),
    (Id::RepetitionRule, "Repetition Rule", "repetitionrule", OptionKind::Combo(RepetitionRule::NAMES)),
    (Id::OwnBook, "OwnBook", "usebook", OptionKind::Check { default: false }),
    (Id::BookFiles, "BookFiles", "bookfiles", OptionKind::Text),
    (Id::UseEgtb, "UseEgtb", "useegtb", OptionKind::Check { default: true }),
    (Id::EgtbPath, "EgtbPath", "egtbpaths", OptionKind::Text),
    (Id::SkillLevel, "Skill Level", "skilllevel", spin(Handicap::FULL_SKILL, 0, Handicap::FULL_SKILL)),
    (Id::LimitStrength, "UCI_LimitStrength", "limitstrength", OptionKind::Check { default: false }),
    (Id::Elo, "UCI_Elo", "elo", spin(DEFAULT_ELO, LEAST_ELO, GREATEST_ELO)),
    (
        Id::Randomness,
        "Randomness",
        "randomness",
        OptionKind::Combo(&["none", "tiny", "small", "medium", "large", "huge"]),
    ),
    (Id::Style, "Style", "style", OptionKind::Combo(&["normal", "solid", "risky"])),
    (Id::Evaluation, "Evaluation", "evaluation", OptionKind::Combo(&["nnue", "static", "dynamic"])),
    (Id::EvalFile, "EvalFile", "evalfile", OptionKind::Text),
    (Id::ShowWdl, "UCI_ShowWDL", "showwdl", OptionKind::Check { default: false }),
    (Id::Variant, "UCI_Variant", "UCCI_Variant", OptionKind::Combo(VARIANTS)),
    (Id::Columns, "Columns", "columns", spin(0, 0, 64)),
    (Id::Rows, "Rows", "rows", spin(0, 0, 127)),
    (Id::Connect, "Connect", "connect", spin(0, 0, Geometry::MAX_RUN as u32)),
    (Id::Ranks, "Ranks", "ranks", OptionKind::Combo(&["auto", "0-9", "1-10"])),
];

/// [`OPTIONS`], and in a build for tuning the search's parameters, which list Xiangqi's values.
fn all() -> impl Iterator<Item = (Id, &'static str, &'static str, OptionKind)> {
    let options = OPTIONS.iter().copied();
    #[cfg(feature = "tuning")]
    let options = options.chain(crate::game::SearchParams::XIANGQI.values().map(|(name, value)| {
        let (value, least) = (value.unsigned_abs(), name.ends_with("divisor").into());
        (Id::SearchParam(name), name, name, spin(value, least, 4 * value + 100))
    }));
    options
}

/// Every option, to list for the host.
pub fn specs() -> Vec<OptionSpec> {
    let spec = |(_, uci, ucci_name, kind): (_, &'static str, _, _)| OptionSpec {
        uci_name: Some(uci).filter(|name| !name.is_empty()),
        ucci_name,
        kind,
    };
    all().map(spec).collect()
}

fn find(name: &str) -> Option<(Id, OptionKind)> {
    let letters = |text: &str| text.to_lowercase().replace(|c: char| c.is_whitespace() || c == '_', "");
    let name = letters(name);
    let is_named = |uci: &str, ucci: &str| (!uci.is_empty() && letters(uci) == name) || letters(ucci) == name;
    all().find(|(_, uci, ucci, _)| is_named(uci, ucci)).map(|(id, _, _, kind)| (id, kind))
}

/// The option called `name` in either protocol and any case, and its `value`.
pub fn resolve(name: &str, value: &str) -> Result<(Id, Value), OptionError> {
    // UCCI has no keyword to end a name, so the second word of a UCI name arrives as part of the value.
    let (second_word, remainder) = value.split_once(char::is_whitespace).unwrap_or((value, ""));
    let ((id, kind), value) = match (find(name), find(&format!("{name}{second_word}"))) {
        (Some(option), _) => (option, value),
        (None, Some(option)) => (option, remainder.trim_start()),
        (None, None) => return Err(OptionError::Unknown(name.to_owned())),
    };
    let wrong =
        |expected: String| OptionError::Value { name: name.to_owned(), found: value.to_owned(), expected };
    let lower = value.to_ascii_lowercase();
    let value = match kind {
        OptionKind::Check { .. } => match lower.as_str() {
            "true" | "on" | "1" => Value::Check(true),
            "false" | "off" | "0" => Value::Check(false),
            _ => return Err(wrong("true or false".to_owned())),
        },
        OptionKind::Spin { min, max, .. } => {
            let number = value.parse().ok().filter(|number| (min..=max).contains(number));
            Value::Spin(number.ok_or_else(|| wrong(format!("a whole number from {min} to {max}")))?)
        }
        OptionKind::Combo(choices) => {
            let index = choices.iter().position(|choice| choice.eq_ignore_ascii_case(value));
            if id == Id::RepetitionRule {
                // Its own error says why we lack the rules that other engines list.
                value.parse::<RepetitionRule>()?;
            }
            Value::Combo(index.ok_or_else(|| wrong(format!("one of {}", choices.join(", "))))?)
        }
        OptionKind::Text if lower == "<empty>" => Value::Text(String::new()),
        OptionKind::Text => Value::Text(value.to_owned()),
        OptionKind::Button => Value::Button,
    };
    Ok((id, value))
}
