//! What can be wrong with a record.

use super::{MAX_GAME_BYTES, MAX_GAME_MOVES, MAX_NESTING};

/// Why one game cannot be read. The games around it still can.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message describes it")]
pub enum Fault {
    #[error("move {number} for {side} ({text}): {cause}")]
    Move { number: usize, side: &'static str, text: String, cause: String },
    #[error("the start position: {0}")]
    Start(String),
    #[error("the Variant tag: {0}")]
    Variant(String),
    #[error("{0} is never closed")]
    Unclosed(&'static str),
    #[error("a variation has no move to replace, or a ) has no (")]
    StrayVariation,
    #[error("variations are nested more than {MAX_NESTING} deep")]
    TooDeep,
    #[error("the game has more than {MAX_GAME_MOVES} moves")]
    TooManyMoves,
    #[error("the game is larger than {} MB", MAX_GAME_BYTES >> 20)]
    TooLarge,
    #[error("the record is cut short")]
    Truncated,
}

impl Fault {
    /// A fault in the move `text`, played in `position` after `plies` others of its line.
    pub(super) fn in_move<G: crate::game::Game>(
        position: &G,
        plies: usize,
        text: &str,
        cause: impl ToString,
    ) -> Self {
        let side = position.side_to_move();
        let text = text.chars().take(40).flat_map(char::escape_debug).collect();
        Self::Move {
            number: plies.div_ceil(2) + 1 - side as usize * (plies % 2),
            side: G::SIDE_NAMES[side],
            text,
            cause: cause.to_string(),
        }
    }
}

/// Why a file cannot be read, or no further.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message describes it")]
pub enum RecordError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("this is {0}, a format that wuxiang does not read; save it as PGN or XQF")]
    Unsupported(&'static str),
    #[error("no game found: the formats that wuxiang reads are PGN, move lists, XQF and DhtmlXQ")]
    NoGame,
}
