//! What can forbid a move, and how to say so.

use super::automaton::own_rule;
use crate::game::Ranks;
use crate::xiangqi::{Piece, Square};

/// A piece on its square.
pub type Placed = (Piece, Square);

/// What one piece does to a move of another: an entry of the constraint table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Constraint {
    /// It is a friend standing on the target.
    OnTarget,
    /// It stands in a chariot's way, or in the way of a cannon that captures nothing.
    BlocksPath,
    /// It stands on the horse's leg.
    BlocksLeg,
    /// It stands on the elephant's eye.
    BlocksEye,
    /// It is the cannon's target, and nothing screens it.
    Unscreened,
    /// It is one screen too many.
    SpoilsScreen,
    /// It would give check after the move.
    WouldCheck,
    /// It is the general that the mover's would face.
    WouldFace,
    /// It is the screen for a cannon's capture. This alone forbids nothing.
    Screens,
}

impl Constraint {
    /// What the piece does, as the table prints it.
    pub(super) fn verb(self) -> &'static str {
        match self {
            Self::OnTarget => "stands on the target of",
            Self::BlocksPath => "blocks the path of",
            Self::BlocksLeg => "blocks the leg for",
            Self::BlocksEye => "blocks the eye for",
            Self::Unscreened => "has no screen for",
            Self::SpoilsScreen => "is a second screen for",
            Self::WouldCheck => "would give check after",
            Self::WouldFace => "would face the general after",
            Self::Screens => "is the screen for",
        }
    }
}

/// The rule that a move breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Violation {
    /// Nothing stands on the starting square.
    NoPiece(Square),
    /// The piece belongs to the side that is not to move.
    OutOfTurn(Placed),
    /// The piece's own rule has no move to this square.
    OwnRule(Placed, Square),
    /// The second piece forbids the first one's move.
    Forbidden(Placed, Constraint, Placed),
}

impl Violation {
    /// A sentence that names the rule and the piece in the way.
    pub fn describe(&self, ranks: Ranks) -> String {
        let the = |(piece, square): Placed| format!("the {} on {}", piece.kind(), square.name(ranks));
        match *self {
            Self::NoPiece(square) => format!("there is no piece on {}", square.name(ranks)),
            Self::OutOfTurn((piece, square)) => {
                format!("the {piece} on {} belongs to the side not to move", square.name(ranks))
            }
            Self::OwnRule(mover, to) => {
                format!("{} cannot reach {}: it {}", the(mover), to.name(ranks), own_rule(mover.0.kind()))
            }
            Self::Forbidden(mover, constraint, other) => {
                let (mover, other) = (the(mover), the(other));
                match constraint {
                    Constraint::OnTarget => format!("{mover} cannot capture {other}, of its own side"),
                    Constraint::BlocksPath => format!("the path of {mover} is blocked by {other}"),
                    Constraint::BlocksLeg => format!("the leg of {mover} is blocked by {other}"),
                    Constraint::BlocksEye => format!("the eye of {mover} is blocked by {other}"),
                    Constraint::Unscreened => format!("{mover} has no screen to capture {other}"),
                    Constraint::SpoilsScreen => {
                        format!("{mover} jumps one screen only, and {other} is a second")
                    }
                    Constraint::WouldCheck => format!("the general would be in check from {other}"),
                    Constraint::WouldFace => format!("the general would face {other} on an open file"),
                    Constraint::Screens => format!("{other} is the screen for {mover}"),
                }
            }
        }
    }
}
