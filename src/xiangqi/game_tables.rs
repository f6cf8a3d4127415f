//! The endgame tables as they apply to one game. Their values know neither the move limit nor the positions that
//! have occurred, and either can turn a mate into a draw.

use std::sync::Arc;

use super::Position;
use super::tablebase::{DrawTable, Dtm, Snapshot};
use crate::game::{Key, Rules, Score};

pub struct GameTables {
    snapshot: Snapshot,
    draw_tables: Vec<Arc<DrawTable>>,
    rules: Rules,
    /// The positions that have occurred twice, so that the game ends if they come again.
    repeated: Vec<Key>,
    /// The pieces that those have, and the shortest distance to mate among them.
    repeated_pieces: usize,
    repeated_dtm: u16,
}

impl GameTables {
    /// For the game whose positions so far are `path`.
    pub fn new(
        snapshot: Snapshot,
        draw_tables: Vec<Arc<DrawTable>>,
        path: &[Position],
        rules: Rules,
    ) -> Self {
        let root = &path[path.len() - 1];
        let mut recent: Vec<_> = path.iter().rev().take(usize::from(root.reversible_plies) + 1).collect();
        recent.sort_unstable_by_key(|position| position.key.0);
        let twice = || recent.windows(2).filter(|pair| pair[0].key == pair[1].key).map(|pair| pair[0]);
        let repeated_dtm =
            twice().filter_map(|position| snapshot.probe(position)?.plies()).min().unwrap_or(u16::MAX);
        let (repeated, repeated_pieces) =
            (twice().map(|position| position.key).collect(), root.board.occupied().len());
        Self { snapshot, draw_tables, rules, repeated, repeated_pieces, repeated_dtm }
    }

    pub fn is_empty(&self) -> bool {
        self.snapshot.is_empty() && self.draw_tables.is_empty()
    }

    /// The tables' own value of `position`.
    #[inline]
    pub fn probe(&self, position: &Position) -> Option<Dtm> {
        let is_draw = || self.draw_tables.iter().any(|table| table.proves_draw(position));
        self.snapshot.probe(position).or_else(|| is_draw().then_some(Dtm::Draw))
    }

    /// The exact score of `position`, if the tables have one that holds in this game.
    #[inline]
    pub fn score(&self, position: &Position) -> Option<Score> {
        let dtm = self.probe(position)?;
        dtm.plies().is_none_or(|plies| self.is_mate_safe(position, plies)).then(|| dtm.score())
    }

    /// Whether the tables' mate in `plies` from `position` is sure to come before the game ends otherwise.
    pub fn is_mate_safe(&self, position: &Position, plies: u16) -> bool {
        // The distance falls with every ply, so the mate passes through no position with a longer one.
        let may_repeat = plies > self.repeated_dtm && position.board.occupied().len() == self.repeated_pieces;
        plies <= self.plies_left(position) && !may_repeat
    }

    /// The plies until the move limit, unless a capture comes first.
    pub fn plies_left(&self, position: &Position) -> u16 {
        self.rules.move_limit.saturating_sub(position.halfmove_clock)
    }

    pub fn is_repeated(&self, position: &Position) -> bool {
        self.repeated.contains(&position.key)
    }
}
