//! How a game ends.

use std::fmt;

use super::Side;

/// The rule that ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// In check with no legal move.
    Checkmate,
    /// No legal move, which loses in Xiangqi.
    Stalemate,
    /// The loser repeated the position by checking with every move.
    PerpetualCheck,
    /// The loser repeated the position by chasing one piece with every move.
    PerpetualChase,
    /// A third occurrence for which neither side is more to blame.
    Repetition,
    /// Too many plies without a capture.
    MoveLimit,
    /// Neither side has a piece that can cross the river.
    NoAttackers,
    /// The winner completed a line.
    Line,
    /// No cell is left.
    FullBoard,
}

impl Reason {
    /// Whether the loser broke the repetition rules.
    pub fn is_forfeit(self) -> bool {
        matches!(self, Self::PerpetualCheck | Self::PerpetualChase)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Checkmate => "checkmate",
            Self::Stalemate => "stalemate",
            Self::PerpetualCheck => "perpetual check",
            Self::PerpetualChase => "perpetual chase",
            Self::Repetition => "repetition",
            Self::MoveLimit => "move limit",
            Self::NoAttackers => "no attacking pieces",
            Self::Line => "line completed",
            Self::FullBoard => "full board",
        })
    }
}

/// The result of a finished game and its reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Side>,
    /// The rule that decided.
    pub reason: Reason,
}

impl Outcome {
    /// A win for `winner`.
    pub const fn win(winner: Side, reason: Reason) -> Self {
        Self { winner: Some(winner), reason }
    }

    /// A draw.
    pub const fn draw(reason: Reason) -> Self {
        Self { winner: None, reason }
    }

    /// `1-0`, `0-1` or `1/2-1/2` for a finished game with this winner.
    pub const fn result_text(winner: Option<Side>) -> &'static str {
        match winner {
            Some(Side::First) => "1-0",
            Some(Side::Second) => "0-1",
            None => "1/2-1/2",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", Self::result_text(self.winner), self.reason)
    }
}
