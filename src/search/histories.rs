//! One thread's history heuristics: butterfly, continuation, noisy and correction history.

use std::ops::Range;

use bytemuck::Zeroable;

use super::{HISTORY_SLOTS, SearchHooks};
use crate::game::{Move, Side};
use crate::platform::cpu::prefetch;

/// No history value leaves plus or minus this.
const HISTORY_LIMIT: i32 = 16_000;
/// Corrections are kept in these fractions of an evaluation unit.
const CORRECTION_GRAIN: i32 = 128;
const CORRECTION_SLOTS: usize = 1 << 14;
const MOVE_CODES: usize = 1 << 14;
/// The kinds of [`SearchHooks::victim`].
const VICTIMS: usize = 8;
/// How many plies back the moves lie that the continuation history follows.
const DISTANCES: [usize; 3] = [1, 2, 4];

/// The history slots of the last four moves, the latest first. [`NO_MOVE`] stands in for a null move.
pub type Continuations = [u16; 4];

/// A history slot that no move has.
pub const NO_MOVE: u16 = HISTORY_SLOTS as u16;

/// A move as the tables index it, which outlasts its position.
#[derive(Clone, Copy)]
pub struct MoveKey {
    side: Side,
    code: u16,
    pub slot: u16,
    /// `None` for a quiet move.
    victim: Option<u8>,
}

impl MoveKey {
    #[inline(always)]
    pub fn of<G: SearchHooks>(position: &G, mv: G::Move) -> Self {
        Self {
            side: position.side_to_move(),
            code: mv.code() % MOVE_CODES as u16,
            slot: position.history_slot(mv) as u16,
            victim: position.is_noisy(mv).then(|| (position.victim(mv) % VICTIMS) as u8),
        }
    }

    pub fn is_noisy(self) -> bool {
        self.victim.is_some()
    }
}

/// A sum of bonuses with history gravity, which saturates at [`HISTORY_LIMIT`].
#[derive(Clone, Copy, Zeroable)]
struct HistoryEntry(i16);

impl HistoryEntry {
    fn get(self) -> i32 {
        i32::from(self.0)
    }

    fn update(&mut self, bonus: i32) {
        self.0 = (self.get() + bonus - self.get() * bonus.abs() / HISTORY_LIMIT) as i16;
    }
}

type BySlot = [HistoryEntry; HISTORY_SLOTS];

/// The rows that rate the quiet moves of one node.
pub struct QuietHistory<'a> {
    butterfly: &'a [HistoryEntry; MOVE_CODES],
    continuations: [&'a BySlot; DISTANCES.len()],
}

impl QuietHistory<'_> {
    /// Starts loading these slots all at once, which is quicker than missing them one by one.
    pub fn prefetch(&self, slots: Range<usize>) {
        const PER_CACHE_LINE: usize = 64 / size_of::<HistoryEntry>();
        for line in 0..slots.len().div_ceil(PER_CACHE_LINE) {
            for row in self.continuations {
                prefetch(&row[slots.start + line * PER_CACHE_LINE]);
            }
        }
    }

    pub fn of(&self, code: u16, slot: usize) -> i32 {
        let [last, own_last, own_earlier] = self.continuations.map(|row| row[slot].get());
        self.butterfly[usize::from(code) % MOVE_CODES].get() * 3 / 4 + last + own_last + own_earlier / 2
    }
}

#[derive(Zeroable)]
pub struct Histories {
    /// By side and move.
    butterfly: [[HistoryEntry; MOVE_CODES]; 2],
    /// By an earlier move's slot and this one's. The two sides' slots never coincide,
    /// so one table serves every distance.
    continuation: [BySlot; HISTORY_SLOTS + 1],
    /// By slot and victim.
    noisy: [[HistoryEntry; VICTIMS]; HISTORY_SLOTS],
    /// By each structure key and by the last two moves, then side.
    corrections: [[[HistoryEntry; 2]; CORRECTION_SLOTS]; 5],
}

impl Histories {
    /// Keeps these 128ths of the butterfly history, which of all the tables is the soonest out of date.
    pub fn age(&mut self, kept: i32) {
        for entry in self.butterfly.as_flattened_mut() {
            entry.0 = (entry.get() * kept / 128) as i16;
        }
    }

    pub fn quiet_history(&self, side: Side, continuations: Continuations) -> QuietHistory<'_> {
        QuietHistory {
            butterfly: &self.butterfly[side as usize],
            continuations: DISTANCES.map(|plies| &self.continuation[usize::from(continuations[plies - 1])]),
        }
    }

    pub fn noisy_history(&self, slot: usize, victim: usize) -> i32 {
        self.noisy[slot][victim % VICTIMS].get()
    }

    #[inline(always)]
    pub fn score(&self, key: MoveKey, continuations: Continuations) -> i32 {
        match key.victim {
            Some(victim) => self.noisy_history(key.slot.into(), victim.into()),
            None => self.quiet_history(key.side, continuations).of(key.code, key.slot.into()),
        }
    }

    pub fn update(&mut self, key: MoveKey, continuations: Continuations, bonus: i32) {
        if let Some(victim) = key.victim {
            return self.noisy[usize::from(key.slot)][usize::from(victim)].update(bonus);
        }
        self.update_butterfly(key, bonus);
        self.update_continuations(key, continuations, bonus);
    }

    pub fn update_butterfly(&mut self, key: MoveKey, bonus: i32) {
        self.butterfly[key.side as usize][usize::from(key.code)].update(bonus);
    }

    pub fn update_continuations(&mut self, key: MoveKey, continuations: Continuations, bonus: i32) {
        for plies in DISTANCES {
            let earlier = continuations[plies - 1];
            if earlier != NO_MOVE {
                self.continuation[usize::from(earlier)][usize::from(key.slot)].update(bonus);
            }
        }
    }

    /// Where a position lies in each table of corrections.
    fn correction_places<G: SearchHooks>(position: &G, [last, before, ..]: Continuations) -> [usize; 5] {
        let [a, b, c, d] = position.structure_keys();
        [a, b, c, d, last.wrapping_add(before.wrapping_mul(NO_MOVE + 1))]
            .map(|key| usize::from(key) % CORRECTION_SLOTS)
    }

    /// Starts loading what [`Histories::correction`] will read, which then arrives during the evaluation.
    pub fn prefetch_correction<G: SearchHooks>(&self, position: &G, continuations: Continuations) {
        for (table, place) in self.corrections.iter().zip(Self::correction_places(position, continuations)) {
            prefetch(&table[place]);
        }
    }

    /// How far searches have lately differed from the evaluation in like positions.
    pub fn correction<G: SearchHooks>(&self, position: &G, continuations: Continuations) -> i32 {
        let entries = self.corrections.iter().zip(Self::correction_places(position, continuations));
        entries.map(|(table, place)| table[place][position.side_to_move()].get()).sum::<i32>()
            / (2 * CORRECTION_GRAIN)
    }

    pub fn update_correction<G: SearchHooks>(
        &mut self,
        position: &G,
        continuations: Continuations,
        bonus: i32,
    ) {
        let bonus = bonus.clamp(-HISTORY_LIMIT / 4, HISTORY_LIMIT / 4);
        for (table, place) in
            self.corrections.iter_mut().zip(Self::correction_places(position, continuations))
        {
            table[place][position.side_to_move()].update(bonus);
        }
    }
}
