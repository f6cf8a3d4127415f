//! Which game an event plays, and by which rules.

use std::any::Any;

use crate::game::{Game, Rules};
use crate::variants::Variant;
use crate::xiangqi::{Position, RepetitionRule};

/// The game and its rules, which the arbiter applies and tells the engines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GameSettings {
    pub variant: Variant,
    pub rules: Rules,
    /// Only in Xiangqi, and only if it was asked for.
    pub repetition: Option<RepetitionRule>,
}

impl GameSettings {
    /// Those of a game that begins at `start`, and has `rule` as its tag `RepetitionRule`.
    pub fn of(start: &impl Game, rule: Option<&str>) -> Self {
        let repetition =
            rule.filter(|name| !name.is_empty()).and_then(|name| RepetitionRule::from_tag(name).ok());
        Self { variant: start.name().parse().unwrap_or_default(), rules: Rules::default(), repetition }
    }
}

/// `start` under `rule`, if its game can repeat. A position hands its rule on to every later one.
pub fn with_repetition_rule<G: Game>(mut start: G, rule: RepetitionRule) -> G {
    if let Some(start) = (&mut start as &mut dyn Any).downcast_mut::<Position>() {
        *start = start.with_repetition_rule(rule);
    }
    start
}
