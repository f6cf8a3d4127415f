//! The options that every game shares, and the way from any option's name to its owner.

use super::strength::{DEFAULT_ELO, MAX_ELO, MIN_ELO};
use crate::engine::Engine;
use crate::game::MAX_MOVES;
use crate::platform::runtime;
use crate::playable::{GameOptions, Playable};
use crate::protocol::{OptionKind, OptionSpec, ValueError, parse_check, parse_combo, parse_spin, parse_text};
use crate::search::Handicap;
use crate::variants::{BoardSize, Variant, with_game};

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
    SkillLevel,
    LimitStrength,
    Elo,
    Randomness,
    Evaluation,
    EvalFile,
    ShowWdl,
    Variant,
    Size(BoardSize),
    Ranks,
    /// A game's own option, by its index in [`GameOptions::ALL`].
    OfGame(Variant, usize),
    #[cfg(feature = "tuning")]
    SearchParam(&'static str),
}

/// A value that suits its option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value<'a> {
    Check(bool),
    Spin(u32),
    /// The index of the choice among the option's.
    Combo(usize),
    Text(&'a str),
    Button,
}

impl<'a> Value<'a> {
    pub fn parse(kind: OptionKind, text: &'a str) -> Result<Self, ValueError> {
        Ok(match kind {
            OptionKind::Check { .. } => Self::Check(parse_check(text)?),
            OptionKind::Spin { min, max, .. } => Self::Spin(parse_spin(min, max, text)?.0),
            OptionKind::Combo(choices) => Self::Combo(parse_combo(choices, text)?),
            OptionKind::Text => Self::Text(parse_text(text)),
            OptionKind::Button => Self::Button,
        })
    }
}

pub const DEFAULT_OVERHEAD_MS: u32 = 10;
pub const VARIANTS: &[&str] = &["auto", "xiangqi", "connect5", "cfour"];
const RANDOMNESS: &[&str] = &["none", "tiny", "small", "medium", "large", "huge"];
const EVALUATIONS: &[&str] = &["nnue", "static", "dynamic"];
const OFF: OptionKind = OptionKind::Check { default: false };

const fn spin(default: u32, min: u32, max: u32) -> OptionKind {
    OptionKind::Spin { default, min, max }
}

const fn size(size: BoardSize, uci_name: &'static str, ucci_name: &'static str) -> (Id, OptionSpec) {
    (Id::Size(size), OptionSpec::new(uci_name, ucci_name, spin(0, 0, size.max())))
}

#[rustfmt::skip]
const SHARED: &[(Id, OptionSpec)] = &[
    (Id::UseMillisec, OptionSpec::ucci("usemillisec", OptionKind::Check { default: true })),
    (Id::Batch, OptionSpec::ucci("batch", OFF).native_only()),
    (Id::NewGame, OptionSpec::ucci("newgame", OptionKind::Button)),
    (Id::Hash, OptionSpec::new("Hash", "hashsize", spin(Engine::DEFAULT_HASH as u32, 0, 1 << 20))),
    (Id::ClearHash, OptionSpec::new("Clear Hash", "clearhash", OptionKind::Button)),
    (Id::Threads, OptionSpec::new("Threads", "threads", spin(1, 0, 512)).native_only()),
    (Id::Ponder, OptionSpec::new("Ponder", "ponder", OFF)),
    (Id::MultiPv, OptionSpec::new("MultiPV", "multipv", spin(1, 1, MAX_MOVES as u32))),
    (Id::MoveOverhead, OptionSpec::new("Move Overhead", "moveoverhead", spin(DEFAULT_OVERHEAD_MS, 0, 10_000))),
    (Id::MoveLimit, OptionSpec::new("Move Limit", "movelimit", spin(120, 1, 10_000))),
    (Id::SkillLevel, OptionSpec::new("Skill Level", "skilllevel", spin(Handicap::FULL_SKILL, 0, Handicap::FULL_SKILL))),
    (Id::LimitStrength, OptionSpec::new("UCI_LimitStrength", "limitstrength", OFF)),
    (Id::Elo, OptionSpec::new("UCI_Elo", "elo", spin(DEFAULT_ELO, MIN_ELO, MAX_ELO))),
    (Id::Randomness, OptionSpec::new("Randomness", "randomness", OptionKind::Combo(RANDOMNESS))),
    (Id::Evaluation, OptionSpec::new("Evaluation", "evaluation", OptionKind::Combo(EVALUATIONS))),
    (Id::EvalFile, OptionSpec::new("EvalFile", "evalfile", OptionKind::Text).native_only()),
    (Id::ShowWdl, OptionSpec::new("UCI_ShowWDL", "showwdl", OFF)),
    (Id::Variant, OptionSpec::new("UCI_Variant", "UCCI_Variant", OptionKind::Combo(VARIANTS))),
    size(BoardSize::Columns, "Columns", "columns"),
    size(BoardSize::Rows, "Rows", "rows"),
    size(BoardSize::Run, "Connect", "connect"),
    (Id::Ranks, OptionSpec::new("Ranks", "ranks", OptionKind::Combo(&["auto", "0-9", "1-10"]))),
];

/// The shared options, each game's own, and in a build for tuning the search's parameters.
pub fn all() -> Vec<(Id, OptionSpec)> {
    fn of_game<G: Playable>(_start: G, variant: Variant) -> impl Iterator<Item = (Id, OptionSpec)> {
        (0..).zip(G::Options::ALL).map(move |(index, option)| (Id::OfGame(variant, index), option.spec))
    }
    let mut options = SHARED.to_vec();
    for variant in Variant::GAMES {
        with_game!(variant, start => options.extend(of_game(start, variant)));
    }
    #[cfg(feature = "tuning")]
    options.extend(crate::search::SearchParams::DEFAULT.values().map(|(name, value)| {
        let (value, min) = (value.unsigned_abs(), name.ends_with("divisor").into());
        (Id::SearchParam(name), OptionSpec::new(name, name, spin(value, min, 4 * value + 100)))
    }));
    options.retain(|(_, spec)| runtime::IS_NATIVE || !spec.is_native_only);
    options
}

/// The option called `name` in either protocol and any case, and the text of its value.
pub fn find<'a>(name: &str, value: &'a str) -> Option<(Id, OptionSpec, &'a str)> {
    // UCCI has no keyword to end a name, so the second word of a UCI name arrives as part of the value.
    let (second_word, rest) = value.split_once(char::is_whitespace).unwrap_or((value, ""));
    let (options, readings) = (all(), [(name, value), (&format!("{name}{second_word}"), rest.trim_start())]);
    readings.into_iter().find_map(|(name, value)| {
        options.iter().find(|(_, spec)| spec.is_named(name)).map(|&(id, spec)| (id, spec, value))
    })
}
