//! What every game offers: moves, endings and text.

use std::error::Error;
use std::fmt::Debug;

use arrayvec::ArrayVec;

use super::{Outcome, Score, Side};
use crate::platform::cpu::accelerated;

/// No position has more moves: Xiangqi stays under 120, and a connect board has at most 64 columns.
pub const MAX_MOVES: usize = 128;

/// The moves of one position.
pub type MoveList<M> = ArrayVec<M, MAX_MOVES>;

/// A hash of a position, side to move included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Key(pub u64);

impl Key {
    /// Spreads `seed` over all 64 bits, with the finaliser of the SplitMix64 generator.
    pub const fn mix(seed: u64) -> Self {
        let bits = (seed ^ (seed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(bits ^ (bits >> 31))
    }

    /// A seed for game `number` of the run with `seed`, unrelated to that of any other game or run.
    pub(crate) const fn of_game(seed: u64, number: u64) -> Self {
        Self(Self::mix(seed).0 ^ Self::mix(!number).0)
    }
}

/// The number that text gives the lowest rank. Hosts disagree: `h2e2` and `h3e3` are one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ranks {
    /// Ranks 0-9.
    FromZero = 0,
    /// Ranks 1-10.
    FromOne = 1,
}

impl Ranks {
    /// The convention called `0-9` or `1-10`.
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "0-9" => Some(Self::FromZero),
            "1-10" => Some(Self::FromOne),
            _ => None,
        }
    }
}

/// The rules that hosts and federations disagree on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// Plies without a capture that draw a Xiangqi game.
    pub move_limit: u16,
}

impl Default for Rules {
    fn default() -> Self {
        Self { move_limit: 120 }
    }
}

impl Rules {
    /// `score` at this halfmove `clock`: it falls to half as the move limit comes closer.
    #[inline(always)]
    pub(crate) fn faded(self, score: Score, clock: u16) -> Score {
        score - score.get() * i32::from(clock) / (2 * i32::from(self.move_limit)).max(1)
    }

    /// The evaluation that [`Rules::faded`] would turn into `score`.
    #[cfg(feature = "tools")]
    pub(crate) fn unfaded(self, score: Score, clock: u16) -> f32 {
        score.get() as f32
            / (1.0 - f32::from(clock.min(self.move_limit)) / (2.0 * f32::from(self.move_limit)))
    }
}

/// A move that packs into 14 bits.
pub trait Move: Copy + Eq + Debug + Send + Sync + 'static {
    /// A number from 1 to 2^14 - 1 that identifies the move.
    fn code(self) -> u16;

    /// The move with this code, if there is one. It need not be legal anywhere.
    fn from_code(code: u16) -> Option<Self>;
}

/// A position of a two-player game, and the rules that apply to it.
pub trait Game: Copy + Debug + Send + Sync + 'static {
    /// A move of this game.
    type Move: Move;
    /// Why a FEN was rejected.
    type FenError: Error + Send + Sync + 'static;
    /// Why a move was rejected.
    type MoveError: Error + Send + Sync + 'static;

    /// What people call the two sides.
    const SIDE_NAMES: [&'static str; 2];
    /// The convention of our own files and tools.
    const RANKS: Ranks;

    /// The game's name in files and options, such as `xiangqi` or `connect5`.
    fn name(&self) -> String;

    /// Who moves next.
    fn side_to_move(&self) -> Side;

    /// The position's hash.
    fn key(&self) -> Key;

    /// Every legal move, whatever the rules on repetition and length say.
    fn legal_moves(&self) -> MoveList<Self::Move>;

    /// The length of [`Game::legal_moves`], for games that can count faster than they list.
    fn count_moves(&self) -> usize {
        self.legal_moves().len()
    }

    /// Plays a legal move.
    fn play(&mut self, mv: Self::Move);

    /// The position after a legal move.
    fn after(&self, mv: Self::Move) -> Self {
        let mut next = *self;
        next.play(mv);
        next
    }

    /// How the game has ended at the last of `path`, its positions from the start.
    fn outcome(path: &[Self], rules: Rules) -> Option<Outcome>;

    /// The position in Forsyth-Edwards notation.
    fn fen(&self) -> String;

    /// Another position of the same game on the same board.
    fn with_fen(&self, fen: &str) -> Result<Self, Self::FenError>;

    /// A move as the protocols write it. Only the board's shape matters, not where the pieces stand.
    fn move_text(&self, mv: Self::Move, ranks: Ranks) -> String;

    /// The legal move that `text` names.
    fn parse_move(&self, text: &str, ranks: Ranks) -> Result<Self::Move, Self::MoveError>;

    /// The board in ASCII, top rank first.
    fn diagram(&self, ranks: Ranks) -> String;
}

/// The number of move sequences `depth` plies long.
pub fn perft<G: Game>(position: &G, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => position.count_moves() as u64,
        _ => accelerated!({
            let mut total = 0;
            for &mv in &position.legal_moves() {
                let mut next = *position;
                next.play(mv);
                total += if depth == 2 { next.count_moves() as u64 } else { perft(&next, depth - 1) };
            }
            total
        }),
    }
}
