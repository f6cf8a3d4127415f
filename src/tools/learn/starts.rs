//! Where self-play games start.

use crate::game::History;
use crate::playable::Playable;

/// A record gives its positions up to this ply as openings.
const OPENING_PLIES: usize = 40;
/// It also gives one in this many of the positions of its ending.
const ENDING_STRIDE: usize = 8;

/// A kind of start.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StartKind {
    Opening,
    /// An opening with pieces taken off.
    Odds,
    Ending,
}

/// The positions that games start from, and how they are varied.
pub struct Starts<G> {
    /// Never empty.
    pub(super) openings: Vec<G>,
    /// Those that real games have reached.
    real_endings: Vec<G>,
    /// Random moves after the opening: this many, or one more.
    pub random_plies: u32,
    /// The share of games in which pieces are then taken off.
    pub odds: f32,
    /// The share that start from an ending instead.
    pub endings: f32,
    /// The other games stop once their ending has lasted this many plies.
    pub ending_plies: Option<usize>,
}

impl<G: Playable> Starts<G> {
    /// Starts from the positions of `records`, or without any from `start`.
    pub fn new(start: G, records: &[History<G>], random_plies: u32) -> Self {
        let early = records.iter().flat_map(|record| record.positions().iter().take(OPENING_PLIES + 1));
        let late = records.iter().flat_map(History::positions).filter(|position| position.is_ending());
        let openings = if records.is_empty() { vec![start] } else { early.copied().collect() };
        let real_endings = late.step_by(ENDING_STRIDE).copied().collect();
        Self { openings, real_endings, random_plies, odds: 0.0, endings: 0.0, ending_plies: None }
    }

    pub(super) fn choose_kind(&self, rng: &mut fastrand::Rng) -> StartKind {
        match rng.f32() {
            roll if roll < self.endings => StartKind::Ending,
            roll if roll < self.endings + self.odds => StartKind::Odds,
            _ => StartKind::Opening,
        }
    }

    /// A random start of this `kind`, unless the attempt gives an illegal one.
    pub(super) fn choose(&self, kind: StartKind, rng: &mut fastrand::Rng) -> Option<G> {
        let among = match kind {
            StartKind::Ending if self.real_endings.is_empty() || rng.bool() => {
                return G::random_ending(rng.u64(..));
            }
            StartKind::Ending => &self.real_endings,
            StartKind::Opening | StartKind::Odds => &self.openings,
        };
        let mut position = *rng.choice(among)?;
        for _ in 0..self.random_plies.saturating_add(rng.u32(0..2)) {
            let Some(mv) = rng.choice(position.legal_moves()) else { break };
            position.play(mv);
        }
        if kind == StartKind::Odds { position.at_odds(rng.u64(..)) } else { Some(position) }
    }
}
