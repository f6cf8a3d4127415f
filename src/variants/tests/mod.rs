//! Tests that every game must pass.

mod hooks;
mod minimax;

use crate::connect::{Geometry, Position};
use crate::game::{Game, History};

fn empty_board(columns: usize, rows: usize, run: usize) -> Position {
    Position::empty(Geometry::new(columns, rows, run).unwrap())
}

/// Up to `plies` random moves from `start`.
fn random_game<G: Game>(start: G, plies: usize, rng: &mut fastrand::Rng) -> History<G> {
    let mut history = History::new(start);
    for _ in 0..plies {
        let Some(mv) = rng.choice(history.current().legal_moves()) else { break };
        history.play(mv);
    }
    history
}
