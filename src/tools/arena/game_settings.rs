//! Which game an event plays, and by which rules.

use crate::game::Rules;
use crate::variants::Variant;
use crate::xiangqi::RepetitionRule;

/// The game and its rules, which the arbiter applies and tells the engines.
#[derive(Clone, Copy, Debug, Default)]
pub struct GameSettings {
    pub variant: Variant,
    pub rules: Rules,
    /// Only in Xiangqi, and only if it was asked for.
    pub repetition: Option<RepetitionRule>,
}
