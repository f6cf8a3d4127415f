//! The book in memory: counting games into it, and looking positions up.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::BookMove;
use super::canonical::{Canonical, PackedBoard};
use super::hash::{Hashes, SYMMETRIES, StoredHash};
use crate::game::{History, Side};
use crate::xiangqi::{Move, Position, Square};

/// A canonical board, and the two squares of a move on it.
pub(super) type EntryKey = (PackedBoard, [Square; 2]);

pub(super) fn entry_key(board: PackedBoard, mv: Move) -> EntryKey {
    (board, [mv.from(), mv.to()])
}

/// An opening book. Transpositions, mirror images and positions with the colours reversed share their counts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Book {
    /// Each move is as on its canonical board.
    pub(super) entries: BTreeMap<EntryKey, BookMove>,
    /// Rows of an `.obk` book, which gives only the hash of a position. Sorted by the hash's bits.
    pub(super) hashed: Vec<(StoredHash, BookMove)>,
    pub(super) unusable_rows: usize,
}

impl Book {
    /// The book's legal moves in `position`, those with the highest score or the most games first. Of two mirrored
    /// moves in a symmetric position, such as the two central cannons, one stands for both.
    pub fn moves(&self, position: &Position) -> Vec<BookMove> {
        let canonical = Canonical::of(position);
        let entries = self.entries.range((canonical.board, [Square::at(0); 2])..);
        let entries = entries.take_while(|(key, _)| key.0 == canonical.board);
        let mut found: Vec<_> = entries.map(|(_, entry)| (canonical.symmetry, entry)).collect();
        let hashes = Hashes::of(position.board.placements(), position.side).0;
        for (symmetries, hashes) in SYMMETRIES.chunks(2).zip(hashes.chunks(2)) {
            for (&symmetry, &hash) in symmetries.iter().zip(hashes) {
                found.extend(self.rows_of(hash).map(|row| (symmetry, &self.hashed[row].1)));
            }
            // An author may treat the colours differently, so the other colour's rows only fill a gap.
            if !found.is_empty() {
                break;
            }
        }
        let moves = found
            .into_iter()
            .map(|(symmetry, entry)| BookMove { mv: symmetry.mv(entry.mv), ..entry.clone() });
        let mut moves: Vec<_> = moves.filter(|entry| entry.is_enabled && position.allows(entry.mv)).collect();
        moves.sort_by_key(|entry| Reverse(entry.rank()));
        let mut seen = HashSet::new();
        moves.retain(|entry| seen.insert(canonical.canonical_move(entry.mv)));
        moves
    }

    /// Whether the book has `mv` in `position`, or its mirror image if the position is symmetric.
    pub fn has(&self, position: &Position, mv: Move) -> bool {
        let both = [mv, Canonical::of(position).mirror_move(mv)];
        self.moves(position).iter().any(|entry| both.contains(&entry.mv))
    }

    /// The places in `hashed` of the rows for `hash`.
    pub(super) fn rows_of(&self, hash: u64) -> impl Iterator<Item = usize> {
        StoredHash::possible_bits(hash).flat_map(move |bits| {
            let first = self.hashed.partition_point(|row| row.0.bits < bits);
            (first..self.hashed.len()).take_while(move |&row| self.hashed[row].0.bits == bits)
        })
    }

    /// One of the `allowed` moves. Where an author has scored the moves, it has the highest score. Otherwise, and
    /// among equal scores, it is drawn in proportion to the points that each move has earned.
    ///
    /// Where a position has come again there is none, since only the search knows the rules on repetition.
    pub fn choose(
        &self,
        history: &History<Position>,
        allowed: &[Move],
        rng: &mut fastrand::Rng,
    ) -> Option<Move> {
        let position = Some(history.current()).filter(|_| !history.has_recurred())?;
        let (canonical, mut moves) = (Canonical::of(position), self.moves(position));
        let is_scored = moves.iter().any(|entry| entry.author_score.is_some());
        moves.retain_mut(|entry| {
            let both =
                [entry.mv, canonical.mirror_move(entry.mv)].into_iter().filter(|mv| allowed.contains(mv));
            rng.choice(both.collect::<Vec<_>>()).map(|mv| entry.mv = mv).is_some()
        });
        let best = moves.first()?.exported_score();
        moves.retain(|entry| !is_scored || entry.exported_score() == best);
        let total: u64 = moves.iter().map(BookMove::weight).sum();
        if total == 0 {
            return rng.choice(moves).filter(|_| is_scored).map(|entry| entry.mv);
        }
        let (drawn, mut passed) = (rng.u64(..total), 0);
        moves.into_iter().find_map(|entry| {
            passed += entry.weight();
            (drawn < passed).then_some(entry.mv)
        })
    }

    /// How many positions have a move.
    pub fn position_count(&self) -> usize {
        let mut last = None;
        let boards = self.entries.keys().filter(|key| last.replace(key.0) != Some(key.0)).count();
        boards + self.hashed.chunk_by(|a, b| a.0.bits == b.0.bits).count()
    }

    /// How many moves all positions have.
    pub fn move_count(&self) -> usize {
        self.entries.len() + self.hashed.len()
    }

    /// How many rows of the `.obk` or `.xqb` file that this was read from are left out, because their position or
    /// their move is not valid.
    pub fn unusable_rows(&self) -> usize {
        self.unusable_rows
    }

    /// Counts one game. Each of its legal `moves` comes with its position, and with the result as
    /// `Tags::winner` gives it. A move that comes again counts only the first time.
    pub fn add_game(&mut self, moves: impl IntoIterator<Item = (Position, Move, Option<Option<Side>>)>) {
        let mut seen = HashSet::new();
        for (position, mv, result) in moves {
            let canonical = Canonical::of(&position);
            let mv = canonical.canonical_move(mv);
            let key = entry_key(canonical.board, mv);
            if seen.insert(key) {
                let entry = self.entries.entry(key).or_insert(BookMove::unplayed(mv));
                entry.games += 1;
                match result {
                    Some(Some(winner)) if winner == position.side => entry.wins += 1,
                    Some(Some(_)) => entry.losses += 1,
                    Some(None) => entry.draws += 1,
                    None => {}
                }
            }
        }
    }

    /// Drops the moves that were played in fewer than `games` games.
    pub fn prune(&mut self, games: u32) {
        self.entries.retain(|_, entry| entry.games >= games);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Game, Ranks};

    fn mv(text: &str) -> Move {
        Move::from_coordinates(text, Ranks::FromZero).unwrap()
    }

    #[test]
    fn a_choice_follows_the_points_and_the_allowed_moves() {
        let (start, mut book) = (Position::start(), Book::default());
        let [win, loss] = Side::BOTH.map(|side| Some(Some(side)));
        for (text, result) in [("h2e2", win), ("b2e2", None), ("c3c4", Some(None)), ("a0a1", loss)] {
            book.add_game([(start, mv(text), result)]);
        }
        let (game, mut rng) = (History::new(start), fastrand::Rng::with_seed(1));
        let choices: Vec<_> = (0..4000).map(|_| book.choose(&game, &start.legal_moves(), &mut rng)).collect();
        for (text, expected) in [("h2e2", 1500), ("b2e2", 1500), ("c3c4", 500), ("g3g4", 500)] {
            let times = choices.iter().filter(|&&choice| choice == Some(mv(text))).count();
            assert!(times.abs_diff(expected) < 120, "{text}: {times}");
        }
        assert_eq!(book.choose(&game, &[mv("b2e2"), mv("e0e1")], &mut rng), Some(mv("b2e2")));
        assert_eq!(book.choose(&game, &[mv("a0a1"), mv("e0e1")], &mut rng), None);
    }
}
