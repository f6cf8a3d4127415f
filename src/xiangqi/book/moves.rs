//! A move of a book, with its games and what its author says about it.

use crate::xiangqi::Move;

/// A move with the games in which it was played. Results are those of the side that played it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BookMove {
    pub mv: Move,
    /// Includes the games whose result is unknown.
    pub games: u32,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    /// The score that the author of an `.obk` or `.xqb` book gave it. The highest is played.
    pub author_score: Option<i32>,
    /// A move that is switched off is never played or shown, but an export keeps it.
    pub(super) is_enabled: bool,
    pub(super) memo: Option<Box<Memo>>,
}

/// An author's note. Programs differ in its encoding, so it is kept as it was stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Memo {
    pub bytes: Vec<u8>,
    /// Whether SQLite held it as TEXT, and not as a BLOB.
    pub is_text: bool,
}

impl BookMove {
    /// `mv` before any game is counted.
    pub(super) fn unplayed(mv: Move) -> Self {
        Self { mv, games: 0, wins: 0, draws: 0, losses: 0, author_score: None, is_enabled: true, memo: None }
    }

    /// The share of the points, from 0 to 1, if any result is known.
    pub fn score(&self) -> Option<f64> {
        let [wins, draws, losses] = [self.wins, self.draws, self.losses].map(f64::from);
        let finished = wins + draws + losses;
        (finished > 0.0).then(|| (wins + draws / 2.0) / finished)
    }

    /// The score in an `.obk` or `.xqb` book: the author's, or else the number of games.
    pub(super) fn exported_score(&self) -> i64 {
        self.author_score.map_or(self.games.into(), i64::from)
    }

    /// Of two rows for one move, the greater counts.
    pub(super) fn rank(&self) -> (bool, i64, u32, u64) {
        (self.is_enabled, self.exported_score(), self.games, self.weight())
    }

    /// The half-points that the move has earned, an unknown result counting as a draw. It grows with both
    /// frequency and score, and is 0 for a move that has only lost.
    pub(super) fn weight(&self) -> u64 {
        (u64::from(self.games) + u64::from(self.wins)).saturating_sub(self.losses.into())
    }
}
