//! What can be wrong with a record.

use super::record::half_moves_before;
use super::{MAX_GAME_BYTES, MAX_GAME_MOVES, MAX_NESTING, Tags};
use crate::game::{Game, Side};

/// Why one game cannot be read. The games around it still can.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message describes it")]
#[non_exhaustive]
pub enum Fault {
    /// Something in the text is wrong. Where that is not among the moves, `number` is 0 and `side` is empty.
    #[error("{}: {cause}", place(*number, side, text))]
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
    #[error("the game has more than {} MB, or too many parts", MAX_GAME_BYTES >> 20)]
    TooLarge,
    #[error("the record is cut short")]
    Truncated,
}

/// What a reader does with a game that has an illegal move.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum OnIllegalMove {
    /// The game is a [`Fault`].
    #[default]
    Refuse,
    /// The game ends before that move, and the rest of it becomes a comment.
    Stop,
}

fn place(number: usize, side: &str, text: &str) -> String {
    if side.is_empty() { format!("\"{text}\"") } else { format!("move {number} for {side} ({text})") }
}

fn shown(text: &str) -> String {
    text.chars().take(40).flat_map(char::escape_debug).collect()
}

impl Fault {
    /// A fault in the move `text`, played in `position`.
    pub(super) fn in_move<G: Game>(position: &G, text: &str, cause: impl ToString) -> Self {
        let (number, side) = (half_moves_before(position) / 2 + 1, G::SIDE_NAMES[position.side_to_move()]);
        Self::Move { number, side, text: shown(text), cause: cause.to_string() }
    }

    /// A fault in `text`, which is not among the moves.
    pub(super) fn in_header(text: &str, cause: impl ToString) -> Self {
        Self::Move { number: 0, side: "", text: shown(text), cause: cause.to_string() }
    }

    pub(super) fn in_start(cause: impl ToString) -> Self {
        Self::Start(cause.to_string())
    }

    pub(super) fn stray_players(tags: &Tags) -> Self {
        let name = Side::BOTH.iter().find_map(|&side| tags.player(side)).unwrap_or_default();
        Self::in_header(name, "this player has no moves: put labels before their game")
    }

    pub(super) fn mixed_formats() -> Self {
        Self::in_header(
            "DhtmlXQ",
            "the file has games both in this format and as text: put them in two files",
        )
    }
}

/// Why a file cannot be read, or no further.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message describes it")]
#[non_exhaustive]
pub enum RecordError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("this is {0}, a format that wuxiang does not read; save it as PGN or XQF")]
    Unsupported(&'static str),
    #[error(
        "no game found: the formats that wuxiang reads are PGN, move lists, FENs, WXF, XQF, DhtmlXQ, CBR and CBL"
    )]
    NoGame,
}
