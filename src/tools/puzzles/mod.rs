//! Puzzles: positions from games in which one move, and clearly only one, wins or saves the game.

mod finder;
mod puzzle;

pub use finder::{DEFAULT_NODES, Finder, best_line};
pub use puzzle::{Goal, Puzzle};
