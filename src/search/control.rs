//! How another thread steers one search.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crate::platform::runtime::{self, Instant, Signal};

/// The signals for one search. They are only ever set, so none can be lost to a reset.
#[derive(Debug, Default)]
pub struct Control {
    started: OnceLock<Instant>,
    ponders: bool,
    ponderhit: OnceLock<Instant>,
    stopped: AtomicBool,
    tbhits: AtomicU64,
    signal: Signal,
}

impl Control {
    /// A search on the opponent's time, whose clock waits for [`Control::ponderhit`].
    pub fn pondering() -> Self {
        Self { ponders: true, ..Self::default() }
    }

    /// Counts time from `instant`, unless the search has already begun.
    pub fn start_at(&self, instant: Instant) {
        self.started.get_or_init(|| instant);
    }

    /// Ends the search as soon as it has a move.
    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
        self.signal.notify();
    }

    /// Starts the clock of a pondering search.
    pub fn ponderhit(&self) {
        self.ponderhit.get_or_init(Instant::now);
        self.signal.notify();
    }

    /// Whether [`Control::stop`] has been called.
    pub fn is_stopped(&self) -> bool {
        // All long work asks this often, so it is where a `stop` gets its chance to arrive.
        runtime::yield_now();
        self.stopped.load(Relaxed)
    }

    /// Whether the clock has yet to start.
    pub fn is_pondering(&self) -> bool {
        self.ponders && self.ponderhit.get().is_none()
    }

    /// Time since the search began.
    pub fn elapsed(&self) -> Duration {
        self.started.get_or_init(Instant::now).elapsed()
    }

    /// Whether `limit` has run off our own clock.
    pub fn has_used(&self, limit: Duration) -> bool {
        self.elapsed() >= limit
            && (!self.ponders || self.ponderhit.get().is_some_and(|hit| hit.elapsed() >= limit))
    }

    /// The positions that the search has found in endgame tables.
    pub fn tbhits(&self) -> u64 {
        self.tbhits.load(Relaxed)
    }

    pub(crate) fn count_tbhits(&self, hits: u64) {
        self.tbhits.fetch_add(hits, Relaxed);
    }

    /// Sleeps until an answer is welcome: after `stop`, or, unless `infinite`, once the clock runs.
    pub fn wait_for_release(&self, infinite: bool) {
        self.signal.wait_while(|| !self.stopped.load(Relaxed) && (infinite || self.is_pondering()));
    }
}
