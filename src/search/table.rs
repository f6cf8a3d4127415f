//! The transposition table, shared by all threads without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::cpu;
use crate::game::{Key, Score};
use crate::pages::{OutOfMemory, Pages};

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
    #[inline(always)]
    pub fn is_lower(self) -> bool {
        self as u8 & Self::Lower as u8 != 0
    }

    /// Whether the true score is known to be no higher.
    #[inline(always)]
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
    /// The static evaluation; meaningless for a threatened position.
    pub evaluation: Score,
    /// The depth searched: 0 for quiescence.
    pub depth: i32,
    /// Whether the position has been on a principal variation.
    pub was_principal: bool,
}

impl Entry {
    /// Whether the score puts the true one on the same side of `beta`.
    #[inline(always)]
    pub(super) fn settles(&self, beta: Score) -> bool {
        if self.score >= beta { self.bound.is_lower() } else { self.bound.is_upper() }
    }

    /// From the lowest bit: move (16), score (16), evaluation (16), depth + 1 (8), bound (2), principal (1)
    /// and age (5). An empty slot is all zero.
    #[inline(always)]
    fn pack(self, age: u64) -> u64 {
        u64::from(self.move_code)
            | u64::from(self.score.get() as u16) << 16
            | u64::from(self.evaluation.get() as u16) << 32
            | u64::from(self.depth as u8 + 1) << 48
            | (self.bound as u64) << 56
            | u64::from(self.was_principal) << 58
            | age << AGE_SHIFT
    }

    #[inline(always)]
    fn unpack(word: u64) -> Self {
        Self {
            move_code: word as u16,
            score: Score::new(i32::from((word >> 16) as i16)),
            evaluation: Score::new(i32::from((word >> 32) as i16)),
            depth: i32::from((word >> 48) as u8) - 1,
            bound: [Bound::None, Bound::Lower, Bound::Upper, Bound::Exact][(word >> 56) as usize & 3],
            was_principal: word >> 58 & 1 != 0,
        }
    }
}

const AGE_SHIFT: u32 = 59;
const AGES: u64 = 32;
const SLOTS: usize = 3;
const TAG_BITS: usize = 21;
const TAG_MASK: u64 = (1 << TAG_BITS) - 1;

/// Three entries and a word with their tags: half a cache line.
type Bucket = [AtomicU64; SLOTS + 1];

/// The low bits of the key, mixed with the entry so that a pair torn by two writers matches nothing.
#[inline(always)]
fn tag(key: Key, word: u64) -> u64 {
    (key.0 ^ word ^ word >> TAG_BITS ^ word >> (2 * TAG_BITS)) & TAG_MASK
}

pub struct Table {
    pages: Pages,
    age: u64,
}

impl Table {
    pub fn new(megabytes: usize) -> Result<Self, OutOfMemory> {
        Ok(Self { pages: Pages::new(megabytes)?, age: 0 })
    }

    pub fn megabytes(&self) -> usize {
        self.pages.megabytes()
    }

    pub fn clear(&mut self) {
        self.pages.clear();
        self.age = 0;
    }

    /// Marks every entry as left over from an earlier search.
    pub fn grow_older(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    #[inline(always)]
    fn bucket(&self, key: Key) -> &Bucket {
        let (buckets, _) = self.pages.words().as_chunks();
        &buckets[((u128::from(key.0) * buckets.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        cpu::prefetch(self.bucket(key));
    }

    #[inline(always)]
    fn find(bucket: &Bucket, key: Key) -> Option<(usize, u64)> {
        let tags = bucket[SLOTS].load(Relaxed);
        (0..SLOTS)
            .map(|slot| (slot, bucket[slot].load(Relaxed)))
            .find(|&(slot, word)| tags >> (slot * TAG_BITS) & TAG_MASK == tag(key, word) && word != 0)
    }

    /// The entry for `key`, with any mate counted from a root `ply` plies above it.
    #[inline(always)]
    pub fn probe(&self, key: Key, ply: usize) -> Option<Entry> {
        let entry = Entry::unpack(Self::find(self.bucket(key), key)?.1);
        Some(Entry { score: entry.score.mate_closer_by(-(ply as i32)), ..entry })
    }

    #[inline(always)]
    pub fn store(&self, key: Key, ply: usize, mut entry: Entry) {
        if entry.score.is_by_rule() {
            (entry.score, entry.bound, entry.depth) = (Score::DRAW, Bound::None, 0);
        }
        entry.score = entry.score.mate_closer_by(ply as i32);

        let bucket = self.bucket(key);
        let staleness = |word: u64| ((self.age + AGES - (word >> AGE_SHIFT)) % AGES) as i32;
        let slot = if let Some((slot, word)) = Self::find(bucket, key) {
            let old = Entry::unpack(word);
            let move_code = if entry.move_code == 0 { old.move_code } else { entry.move_code };
            let keeps_old = entry.bound != Bound::Exact && staleness(word) == 0 && old.depth > entry.depth + 3;
            entry = Entry { move_code, ..if keeps_old { old } else { entry } };
            slot
        } else {
            let worth = |&slot: &usize| {
                let word = bucket[slot].load(Relaxed);
                Entry::unpack(word).depth - 4 * staleness(word)
            };
            (0..SLOTS).min_by_key(worth).unwrap_or(0)
        };
        let word = entry.pack(self.age);
        let others = bucket[SLOTS].load(Relaxed) & !(TAG_MASK << (slot * TAG_BITS));
        bucket[slot].store(word, Relaxed);
        bucket[SLOTS].store(others | tag(key, word) << (slot * TAG_BITS), Relaxed);
    }

    /// Thousandths of the slots that the current search has written, from a sample.
    pub fn permille_full(&self) -> u32 {
        let (buckets, _) = self.pages.words().as_chunks::<{ SLOTS + 1 }>();
        let sample = buckets.iter().flat_map(|bucket| &bucket[..SLOTS]).take(250).map(|word| word.load(Relaxed));
        4 * sample.filter(|&word| word != 0 && word >> AGE_SHIFT == self.age).count() as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(score: Score) -> Entry {
        let evaluation = Score::new(-31);
        Entry { move_code: 77, score, bound: Bound::Lower, evaluation, depth: 9, was_principal: true }
    }

    #[test]
    fn mates_are_counted_from_the_position() {
        let table = Table::new(1).unwrap();
        table.store(Key::mix(1), 4, entry(Score::mate_in(9)));
        assert_eq!(table.probe(Key::mix(1), 2), Some(entry(Score::mate_in(7))));
        assert_eq!(table.probe(Key::mix(2), 2), None);
    }

    #[test]
    fn a_repetition_ruling_leaves_only_its_move() {
        let table = Table::new(1).unwrap();
        table.store(Key::mix(1), 4, entry(Score::rule_win_in(9)));
        let found = table.probe(Key::mix(1), 4).unwrap();
        assert_eq!((found.move_code, found.bound), (77, Bound::None));
    }
}
