//! The transposition table, shared by all threads without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use crate::game::{Key, Move, Score};
use crate::platform::cpu;
use crate::platform::{OutOfMemory, Pages};

/// What an entry's score says about the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// Nothing.
    None = 0,
    /// The true score is at least this.
    Lower = 1,
    /// The true score is at most this.
    Upper = 2,
    /// It is the true score.
    Exact = 3,
}

impl Bound {
    /// Whether the true score is known to be no lower.
    pub fn is_lower(self) -> bool {
        self as u8 & Self::Lower as u8 != 0
    }

    /// Whether the true score is known to be no higher.
    pub fn is_upper(self) -> bool {
        self as u8 & Self::Upper as u8 != 0
    }
}

/// What is remembered of one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The best move's code, or 0. Positions can share a slot, so the move may be illegal.
    pub move_code: u16,
    /// The search's result.
    pub score: Score,
    /// How to read `score`.
    pub bound: Bound,
    /// The depth searched: 0 for quiescence.
    pub depth: i32,
    /// Whether the position has been on a principal variation.
    pub tt_pv: bool,
}

impl Entry {
    /// The result of a whole search. The search never probes its root, but hosts do.
    pub(super) fn of_root(best: impl Move, score: Score, depth: u32) -> Self {
        Self { move_code: best.code(), score, bound: Bound::Exact, depth: depth as i32, tt_pv: true }
    }

    /// Whether the score puts the true one on the same side of `beta`.
    pub(super) fn cuts_off(&self, beta: Score) -> bool {
        if self.score >= beta { self.bound.is_lower() } else { self.bound.is_upper() }
    }

    /// From the lowest bit: score (16), move (14), depth + 1 (7), bound (2), principal (1), age (4) and the
    /// key's low bits (20). An empty slot is all zero.
    fn pack(self, key: Key, age: u64) -> u64 {
        u64::from(self.score.get() as u16)
            | u64::from(self.move_code) << 16
            | (self.depth.clamp(0, 126) as u64 + 1) << 30
            | (self.bound as u64) << 37
            | u64::from(self.tt_pv) << 39
            | age << AGE_SHIFT
            | key.0 << TAG_SHIFT
    }

    fn unpack(word: u64) -> Self {
        Self {
            score: Score::new(i32::from(word as i16)),
            move_code: (word >> 16) as u16 & 0x3fff,
            depth: ((word >> 30) as i32 & 127) - 1,
            bound: match word >> 37 & 3 {
                0 => Bound::None,
                1 => Bound::Lower,
                2 => Bound::Upper,
                _ => Bound::Exact,
            },
            tt_pv: word >> 39 & 1 != 0,
        }
    }
}

const AGE_SHIFT: u32 = 40;
const AGES: u64 = 16;
const TAG_SHIFT: u32 = 44;
const SLOTS: usize = 4;

/// Each entry is one word, so two writers cannot tear it.
type Bucket = [AtomicU64; SLOTS];

/// The table, for threads that outlive a search. A whole search takes one read lock; only ageing, clearing and
/// resizing need the other.
#[derive(Clone)]
pub struct SharedTable(Arc<RwLock<TranspositionTable>>);

impl SharedTable {
    pub fn new(table: TranspositionTable) -> Self {
        Self(Arc::new(RwLock::new(table)))
    }

    pub fn read(&self) -> RwLockReadGuard<'_, TranspositionTable> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn write(&self) -> RwLockWriteGuard<'_, TranspositionTable> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct TranspositionTable {
    buckets: Pages<Bucket>,
    age: u64,
}

impl TranspositionTable {
    pub fn new(megabytes: usize) -> Result<Self, OutOfMemory> {
        Ok(Self { buckets: Pages::with_megabytes(megabytes)?, age: 0 })
    }

    pub fn megabytes(&self) -> usize {
        size_of_val(&*self.buckets) >> 20
    }

    pub fn clear(&mut self) {
        self.buckets.clear();
        self.age = 0;
    }

    pub fn warm_up(&mut self) {
        self.buckets.touch();
    }

    /// Marks every entry as left over from an earlier search.
    pub fn new_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    fn bucket(&self, key: Key) -> &Bucket {
        &self.buckets[((u128::from(key.0) * self.buckets.len() as u128) >> 64) as usize]
    }

    pub fn prefetch(&self, key: Key) {
        cpu::prefetch(self.bucket(key));
    }

    fn find(bucket: &Bucket, key: Key) -> Option<(usize, u64)> {
        let load = |slot: usize| bucket[slot].load(Relaxed);
        let words = [load(0), load(1), load(2), load(3)];
        let is_match = |slot: usize| u32::from((words[slot] ^ key.0 << TAG_SHIFT) >> TAG_SHIFT == 0) << slot;
        let slot = (is_match(0) | is_match(1) | is_match(2) | is_match(3)).trailing_zeros() as usize;
        words.get(slot).map(|&word| (slot, word)).filter(|found| found.1 != 0)
    }

    /// How many searches ago `word` was written.
    fn relative_age(&self, word: u64) -> i32 {
        (self.age.wrapping_sub(word >> AGE_SHIFT) % AGES) as i32
    }

    /// The entry for `key`, with any mate counted from a root `ply` plies above it.
    #[inline(always)]
    pub fn probe(&self, key: Key, ply: usize) -> Option<Entry> {
        let entry = Entry::unpack(Self::find(self.bucket(key), key)?.1);
        Some(Entry { score: entry.score.mate_closer_by(-(ply as i32)), ..entry })
    }

    pub fn store(&self, key: Key, ply: usize, mut entry: Entry) {
        if entry.score.is_by_rule() {
            (entry.score, entry.bound, entry.depth) = (Score::DRAW, Bound::None, 0);
        }
        entry.score = entry.score.mate_closer_by(ply as i32);

        let bucket = self.bucket(key);
        let slot = if let Some((slot, word)) = Self::find(bucket, key) {
            let old = Entry::unpack(word);
            let move_code = if entry.move_code == 0 { old.move_code } else { entry.move_code };
            let keeps_old =
                entry.bound != Bound::Exact && self.relative_age(word) == 0 && old.depth > entry.depth + 3;
            entry = Entry { move_code, ..if keeps_old { old } else { entry } };
            slot
        } else {
            // The slot's number rides in the low bits, so that a plain minimum finds the least worthy.
            let worth = |slot: usize| {
                let word = bucket[slot].load(Relaxed);
                let worth =
                    if word == 0 { -100 } else { Entry::unpack(word).depth - 4 * self.relative_age(word) };
                worth * SLOTS as i32 + slot as i32
            };
            worth(0).min(worth(1)).min(worth(2)).min(worth(3)) as usize % SLOTS
        };
        bucket[slot].store(entry.pack(key, self.age), Relaxed);
    }

    /// Thousandths of the slots that the current search has written in its `nodes`, from a sample.
    pub fn hashfull(&self, nodes: u64) -> u32 {
        // Self-play's searches are so short that sampling would take a noticeable share of them.
        if nodes < self.buckets.as_flattened().len() as u64 / 500 {
            return 0;
        }
        let sample = self.buckets.as_flattened()[..1000].iter().map(|word| word.load(Relaxed));
        sample.filter(|&word| word != 0 && self.relative_age(word) == 0).count() as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(score: Score) -> Entry {
        Entry { move_code: 77, score, bound: Bound::Lower, depth: 9, tt_pv: true }
    }

    #[test]
    fn mates_are_counted_from_the_position() {
        let table = TranspositionTable::new(1).unwrap();
        table.store(Key::mix(1), 4, entry(Score::mate_in(9)));
        assert_eq!(table.probe(Key::mix(1), 2), Some(entry(Score::mate_in(7))));
        assert_eq!(table.probe(Key::mix(2), 2), None);
    }

    #[test]
    fn a_repetition_ruling_leaves_only_its_move() {
        let table = TranspositionTable::new(1).unwrap();
        table.store(Key::mix(1), 4, entry(Score::rule_win_in(9)));
        let found = table.probe(Key::mix(1), 4).unwrap();
        assert_eq!((found.move_code, found.bound), (77, Bound::None));
    }
}
