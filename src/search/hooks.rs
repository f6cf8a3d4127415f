//! What the shared search asks of a game beyond its rules.

use std::ops::Range;

use super::SearchParams;
use crate::game::{Game, Key, Rules, Score, Side, WinModel};

/// Every [`SearchHooks::history_slot`] is below this.
pub const HISTORY_SLOTS: usize = 692;

/// The search's hooks into a game.
///
/// The generators offer pseudo-legal moves, which may still fail [`SearchHooks::is_legal`]. A game may leave out
/// moves that lose at once.
pub trait SearchHooks: Game {
    /// The search's parameters.
    const PARAMS: SearchParams;

    /// What `side`'s score in this position says of the result.
    fn win_model(&self, side: Side) -> WinModel;

    /// The exact score of the last position of `path` if the rules settle it without a search.
    /// The search began `ply` plies before it.
    fn terminal_score(path: &[Self], ply: usize, rules: Rules) -> Option<Score>;

    /// The score at `ply` when no move is legal.
    fn score_without_moves(&self, ply: usize) -> Score;

    /// A proved upper bound on the score.
    fn upper_bound(&self) -> Score {
        Score::INFINITE
    }

    /// Whether the side to move is in check, or faces a like threat: it may not stand pat, and nothing is
    /// pruned.
    fn in_check(&self) -> bool;

    /// Offers each noisy move with its rank: the higher, the sooner it is tried.
    fn noisy_moves(&self, offer: impl FnMut(Self::Move, i32));

    /// Offers each quiet move with its history slot, its rank in the units of the history tables, and whether it
    /// gives check, which exempts it from most pruning. With `only_checks` the others are left out.
    fn quiet_moves(&self, only_checks: bool, offer: impl FnMut(Self::Move, usize, i32, bool));

    /// Whether the generators would offer `mv`, which may come from any other position.
    fn is_pseudo_legal(&self, mv: Self::Move) -> bool;

    /// Whether a pseudo-legal move may be played.
    fn is_legal(&self, mv: Self::Move) -> bool;

    /// Whether a move is noisy.
    fn is_noisy(&self, mv: Self::Move) -> bool;

    /// For a noisy move, the kind of what it captures, below 8.
    fn victim(&self, _mv: Self::Move) -> usize {
        0
    }

    /// Whether a noisy move takes the piece that has just moved.
    fn is_recapture(&self, _mv: Self::Move) -> bool {
        false
    }

    /// Whether a move gives check.
    fn gives_check(&self, _mv: Self::Move) -> bool {
        false
    }

    /// Static exchange evaluation: whether a move gains at least `threshold`.
    fn see_ge(&self, _mv: Self::Move, _threshold: i32) -> bool {
        true
    }

    /// The position after giving up the move, unless zugzwang makes that a poor guide.
    fn null_move(&self) -> Option<Self> {
        None
    }

    /// The key after a move, early enough to prefetch its table entry.
    fn key_after(&self, mv: Self::Move) -> Key;

    /// A move's index in the continuation history: in Xiangqi, its piece and destination.
    fn history_slot(&self, mv: Self::Move) -> usize;

    /// The slots of the side to move, if they lie together and are too many to stay in the cache.
    fn history_span(&self) -> Range<usize> {
        0..0
    }

    /// The keys of the correction history: hashes of slow-changing parts of the position.
    fn structure_keys(&self) -> [u16; 4];

    /// The plies that have counted towards [`Rules::move_limit`].
    fn halfmove_clock(&self) -> u16 {
        0
    }

    /// How many more moves the side to move should save time for.
    fn moves_ahead(&self) -> u32;
}
