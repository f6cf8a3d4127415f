//! The solver's table, which never mistakes one position for another.
//!
//! A key is multiplied by an odd number, which loses nothing. The product's top bits choose the bucket and
//! its low bits are stored; with at least 2^[`PAYLOAD_BITS`] buckets the two together fix the whole.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::platform::cpu;
use crate::platform::{OutOfMemory, Pages};

const PAYLOAD_BITS: u32 = 18;
const PAYLOAD: u64 = (1 << PAYLOAD_BITS) - 1;
/// Two entries of two words in each of the fewest buckets.
pub const MIN_MEGABYTES: usize = (32 << PAYLOAD_BITS) >> 20;
/// The fraction of the golden ratio, made odd.
const MULTIPLIER: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835;

/// What a search proved.
#[derive(Clone, Copy)]
pub struct Proof {
    pub bound: i32,
    pub is_lower: bool,
    /// The best move's column, modulo 16: only a hint.
    pub column: usize,
    /// The logarithm of the nodes that it took.
    pub work: u32,
}

impl Proof {
    /// From the lowest bit: work + 1 (6), column (4), whether a lower bound (1), bound + 64 (7).
    fn pack(self) -> u64 {
        u64::from(self.work + 1)
            | (self.column as u64 % 16) << 6
            | u64::from(self.is_lower) << 10
            | ((self.bound + 64) as u64) << 11
    }

    fn unpack(word: u64) -> Self {
        Self {
            bound: (word >> 11 & 127) as i32 - 64,
            is_lower: word >> 10 & 1 != 0,
            column: (word >> 6) as usize % 16,
            work: (word as u32 & 63) - 1,
        }
    }

    /// Whether it says on which side of `bar` the value lies.
    pub fn settles(self, bar: i32) -> bool {
        self.is_lower == (self.bound > bar)
    }
}

/// Where a key's entry is, and how to recognise it.
#[derive(Clone, Copy)]
pub struct Slot {
    /// The index of the bucket's first word.
    start: usize,
    /// The first word of an entry, without its payload.
    tag: u64,
    /// The second word, which only keys of 128 bits have.
    rest: u64,
}

impl Slot {
    /// A number that is nearly always this position's alone.
    pub fn fingerprint(self) -> u64 {
        self.tag ^ self.start as u64
    }
}

pub struct Table {
    pages: Pages<AtomicU64>,
}

impl Table {
    pub fn new(megabytes: usize) -> Result<Self, OutOfMemory> {
        Ok(Self { pages: Pages::with_megabytes(megabytes.max(MIN_MEGABYTES))? })
    }

    pub fn clear(&mut self) {
        self.pages.clear();
    }

    pub fn warm_up(&mut self) {
        self.pages.touch();
    }

    /// The slot of `key`, which starts on its way into the cache. A key has one or two `words`, as has its entry.
    #[inline(always)]
    pub fn locate(&self, key: u128, words: usize) -> Slot {
        let (top, rest) = if words == 1 {
            ((key as u64).wrapping_mul((MULTIPLIER >> 64) as u64), 0)
        } else {
            let product = key.wrapping_mul(MULTIPLIER);
            ((product >> 64) as u64, product as u64)
        };
        let (all, bucket_words) = (&*self.pages, 2 * words);
        let start = ((u128::from(top) * (all.len() / bucket_words) as u128) >> 64) as usize * bucket_words;
        cpu::prefetch(&all[start]);
        Slot { start, tag: top << PAYLOAD_BITS, rest }
    }

    fn entry(&self, slot: Slot, words: usize, index: usize) -> &[AtomicU64] {
        &self.pages[slot.start + index * words..][..words]
    }

    /// The entry's first word, and whether it is for `slot`'s key. A second word is stored mixed with the
    /// first, so that an entry torn by two threads matches nothing.
    fn read(&self, slot: Slot, words: usize, index: usize) -> (u64, bool) {
        let entry = self.entry(slot, words, index);
        let word = entry[0].load(Relaxed);
        let has_rest = entry.get(1).is_none_or(|second| second.load(Relaxed) == slot.rest ^ word);
        (word, word & !PAYLOAD == slot.tag && word != 0 && has_rest)
    }

    #[inline(always)]
    pub fn get(&self, slot: Slot, words: usize) -> Option<Proof> {
        match (self.read(slot, words, 0), self.read(slot, words, 1)) {
            ((word, true), _) | (_, (word, true)) => Some(Proof::unpack(word)),
            _ => None,
        }
    }

    /// Replaces the key's own entry, or else the one with less work behind it.
    #[inline(always)]
    pub fn put(&self, slot: Slot, words: usize, proof: Proof) {
        let ((first, is_first), (second, is_second)) = (self.read(slot, words, 0), self.read(slot, words, 1));
        let index = usize::from(!is_first && (is_second || second & 63 < first & 63));
        let (entry, word) = (self.entry(slot, words, index), slot.tag | proof.pack());
        entry[0].store(word, Relaxed);
        entry.iter().skip(1).for_each(|second| second.store(slot.rest ^ word, Relaxed));
    }
}
