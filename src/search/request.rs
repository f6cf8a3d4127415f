//! What to search, and for how long.

use std::time::Duration;

use super::Budget;
use super::SearchHooks;
use crate::game::{Game, History, MoveList, Rules, Score};

/// The deepest iteration.
pub const MAX_DEPTH: u32 = 100;

/// The exact score of a position, if an endgame table has it.
pub type Probe<G> = Box<dyn Fn(&G) -> Option<Score>>;
/// Gives the tables that are ready. It is asked before each iteration, since they may be built during the search.
pub type Tables<'a, G> = &'a (dyn Fn() -> Option<Probe<G>> + Sync);

/// A search ends at the first of these that it reaches, or at [`MAX_DEPTH`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// Iterations to finish.
    pub depth: Option<u32>,
    /// Nodes at which to break off.
    pub nodes: Option<u64>,
    /// Nodes after which no iteration starts.
    pub soft_nodes: Option<u64>,
    /// Look for a mate in this many moves.
    pub mate: Option<u32>,
    /// Time to use.
    pub time: Option<Budget>,
}

impl Limits {
    /// A fixed time alone, with no host's overhead to allow for.
    pub fn time(time: Duration) -> Self {
        Self { time: Some(Budget::fixed(time, Duration::ZERO)), ..Self::default() }
    }

    /// A limit on depth alone.
    pub fn depth(depth: u32) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }
}

/// Which shortcuts the search may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selectivity {
    /// The table, pruning, reductions and extensions: full strength.
    Full,
    /// None that can change the value, which equals that of plain minimax.
    Exact {
        /// How far quiescence follows noisy moves.
        quiescence_plies: i32,
    },
}

/// One search of the latest position of a game.
#[derive(Clone, Debug)]
pub struct Request<'a, G: Game> {
    /// The game so far.
    pub history: &'a History<G>,
    /// The rules in force.
    pub rules: Rules,
    /// When to stop.
    pub limits: Limits,
    /// The legal moves to choose from.
    pub moves: MoveList<G::Move>,
    /// How many of the best moves get an exact score and a line.
    pub lines: usize,
    /// Which shortcuts to take.
    pub selectivity: Selectivity,
}

impl<'a, G: Game> Request<'a, G> {
    /// A full-strength search for the best of all legal moves, under the default rules.
    pub fn new(history: &'a History<G>, limits: Limits) -> Self {
        let moves = history.current().legal_moves();
        Self { history, rules: Rules::default(), limits, moves, lines: 1, selectivity: Selectivity::Full }
    }
}

impl<G: SearchHooks> Request<'_, G> {
    /// [`Request::rules`], except that the count starts afresh for a host that plays on beyond our move limit,
    /// since it must have a longer one.
    pub(crate) fn rules_in_force(&self) -> Rules {
        let (clock, limit) = (self.history.current().halfmove_clock(), self.rules.move_limit);
        Rules { move_limit: if clock >= limit { clock.saturating_add(limit) } else { limit } }
    }
}
