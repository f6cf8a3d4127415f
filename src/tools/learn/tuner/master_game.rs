//! What the tuner learns from.

use crate::game::{Game, Side};
use crate::xiangqi::{Move, Position};

/// A game to learn from.
#[derive(Clone, Debug)]
pub struct MasterGame {
    /// The first position.
    pub start: Position,
    /// The moves played.
    pub moves: Vec<Move>,
    /// The winner, which is `None` for a draw, if the result is known.
    pub result: Option<Option<Side>>,
}

impl MasterGame {
    /// Each position with the move that was played in it.
    pub(super) fn turns(&self) -> impl Iterator<Item = (Position, Move)> {
        self.moves
            .iter()
            .scan(self.start, |position, &mv| Some((std::mem::replace(position, position.after(mv)), mv)))
    }
}
