//! Static evaluations that one thread has made. Iterative deepening comes back to most positions.
//!
//! They are kept apart from the transposition table, whose entries are one word with no room to spare, and which
//! would otherwise fill with the leaves that only stand pat.

use crate::game::{Key, Score};
use crate::platform::cpu::prefetch;

/// 64 KB. A larger table loses more in the processor's cache than it saves in evaluations.
const SLOTS: usize = 1 << 14;

/// Each slot holds a tag from the key, which is never 0, and the score.
#[derive(bytemuck::Zeroable)]
pub struct EvalCache([(u16, i16); SLOTS]);

impl EvalCache {
    pub fn prefetch(&self, key: Key) {
        prefetch(&self.0[key.0 as usize % SLOTS]);
    }

    pub fn get_or_insert_with(&mut self, key: Key, evaluate: impl FnOnce() -> Score) -> Score {
        let (slot, tag) = (&mut self.0[key.0 as usize % SLOTS], ((key.0 >> 32) as u16).max(1));
        if slot.0 != tag {
            *slot = (tag, evaluate().get() as i16);
        }
        Score::new(slot.1.into())
    }
}
