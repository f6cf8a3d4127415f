//! Time management.

use std::time::Duration;

/// The clock of the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// Time left.
    pub remaining: Duration,
    /// Time added after each move.
    pub increment: Duration,
    /// Moves until the clock is refilled.
    pub moves_to_go: Option<u32>,
}

/// The time granted to one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// No iteration starts after this, give or take the position's difficulty. `None` for a fixed time.
    pub soft: Option<Duration>,
    /// The search is cut off here.
    pub hard: Duration,
}

impl Budget {
    /// A fixed time, less the `overhead` of talking to the host but never less than half of it.
    pub fn fixed(time: Duration, overhead: Duration) -> Self {
        Self { soft: None, hard: time.saturating_sub(overhead).max(time / 2) }
    }

    /// A share of `clock` that leaves enough for `moves_ahead` more moves.
    pub fn share(clock: Clock, overhead: Duration, moves_ahead: u32) -> Self {
        // The increment arrives only after the move, so the hard limit never counts on it.
        let usable = clock.remaining.saturating_sub(overhead);
        let income = clock.increment.saturating_sub(overhead);
        // Early moves gain most from time, and with an income the late ones cannot run out of it.
        let moves_ahead = if income.is_zero() { moves_ahead } else { moves_ahead - moves_ahead / 4 };
        let moves = clock.moves_to_go.map_or(moves_ahead, |moves| moves.min(moves_ahead)).max(1);
        let soft = (usable / moves).saturating_add(income / 4 * 3);
        let hard = soft.saturating_mul(4).min(usable / 5 * if moves == 1 { 4 } else { 3 });
        Self { soft: Some((soft / 5 * 4).min(hard)), hard }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_budget_reaches_the_flag() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..10_000 {
            let mut time = || Duration::from_millis(rng.u64(..) >> rng.u32(0..64));
            let (remaining, increment, overhead) = (time() + Duration::from_millis(1), time(), time());
            let clock = Clock { remaining, increment, moves_to_go: rng.bool().then(|| rng.u32(0..50)) };
            let budget = Budget::share(clock, overhead, rng.u32(0..50));
            assert!(budget.hard < remaining && budget.soft <= Some(budget.hard), "{clock:?}: {budget:?}");
        }
    }
}
