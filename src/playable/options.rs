//! The options that only one game has. They keep their values while another game is played.

use std::error::Error;

use crate::game::{Game, History};
use crate::protocol::OptionSpec;

/// What went wrong in setting an option. A list of files can have an error for each.
pub type OptionErrors = Vec<Box<dyn Error>>;

/// The error of `result`, if it has one.
pub fn errors(result: Result<(), impl Error + 'static>) -> OptionErrors {
    result.err().into_iter().map(Box::from).collect()
}

/// One option of the game whose state is `O` and whose prover is `P`.
pub struct GameOption<O, P> {
    pub spec: OptionSpec,
    /// Whether the results of earlier searches no longer hold once it is set.
    pub clears_hash: bool,
    /// Sets it to the value that the host wrote.
    pub set: fn(&mut O, &mut P, &str) -> OptionErrors,
}

/// The state of a game's own options.
pub trait GameOptions<G: Game>: Default + Send + 'static {
    /// The game's prover, which some options set up.
    type Prover: 'static;

    /// The options, as they are listed.
    const ALL: &[GameOption<Self, Self::Prover>];

    /// Loads now what the first move would otherwise load on the clock.
    fn warm_up(&self) {}

    /// `position` under the rules that the options have chosen.
    fn apply_rules(&self, position: G) -> G {
        position
    }

    /// One of the `allowed` moves that the opening books have for the latest position, at random.
    fn book_move(&self, _history: &History<G>, _allowed: &[G::Move]) -> Option<G::Move> {
        None
    }
}
