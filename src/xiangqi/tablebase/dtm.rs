//! The value of a position.

use std::cmp::Ordering;

use crate::game::Score;

/// The distance to mate for the side to move, in plies, whatever the move limit says. Stalemate counts as mate.
/// The greater value is the better one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dtm {
    /// Always odd.
    Win(u16),
    /// Always even; 0 if there is no legal move.
    Loss(u16),
    Draw,
}

impl Dtm {
    /// The value of a move that leads to a position with this value, for the side that makes it.
    pub fn before_move(self) -> Self {
        match self {
            Self::Win(plies) => Self::Loss(plies + 1),
            Self::Loss(plies) => Self::Win(plies + 1),
            Self::Draw => Self::Draw,
        }
    }

    /// The plies to the mate, for either side.
    pub fn plies(self) -> Option<u16> {
        match self {
            Self::Win(plies) | Self::Loss(plies) => Some(plies),
            Self::Draw => None,
        }
    }

    pub fn score(self) -> Score {
        match self {
            Self::Win(plies) => Score::mate_in(plies.into()),
            Self::Loss(plies) => Score::mated_in(plies.into()),
            Self::Draw => Score::DRAW,
        }
    }
}

impl Ord for Dtm {
    fn cmp(&self, other: &Self) -> Ordering {
        self.score().cmp(&other.score())
    }
}

impl PartialOrd for Dtm {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
