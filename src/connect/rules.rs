//! Connect-N as a [`Game`].

use super::bits::Bits;
use super::{Cell, FenError, Geometry, Position};
use crate::game::{self, Game, Key, MoveList, Outcome, Ranks, Reason, Rules, Side};

/// Why a text is not a legal move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message describes it")]
pub enum MoveError {
    #[error("a move is a column from a to {0}, or a drop such as P@a1")]
    Unreadable(String),
    #[error("column {0} is full")]
    Full(String),
    #[error("a stone in that column lands on {0}")]
    WrongRow(String),
    #[error("the game is already won")]
    GameOver,
}

impl Position {
    /// The move in `column`, counted from 0.
    pub fn drop_in(&self, column: usize) -> Result<Cell, MoveError> {
        if column >= self.geometry().columns() {
            Err(MoveError::Unreadable(Geometry::column_name(self.geometry().columns() - 1)))
        } else if self.is_won {
            Err(MoveError::GameOver)
        } else {
            self.landing(column).ok_or_else(|| MoveError::Full(Geometry::column_name(column)))
        }
    }
}

impl Game for Position {
    type Move = Cell;
    type FenError = FenError;
    type MoveError = MoveError;

    const SIDE_NAMES: [&'static str; 2] = ["First", "Second"];
    const RANKS: Ranks = Ranks::FromOne;

    fn name(&self) -> String {
        self.geometry().to_string()
    }

    fn side_to_move(&self) -> Side {
        self.mover()
    }

    fn key(&self) -> Key {
        self.key
    }

    fn legal_moves(&self) -> MoveList<Cell> {
        if self.is_won { MoveList::new() } else { self.playable.cells().collect() }
    }

    fn count_moves(&self) -> usize {
        if self.is_won { 0 } else { self.playable.count() }
    }

    #[inline(always)]
    fn play(&mut self, cell: Cell) {
        self.drop_stone(cell);
    }

    fn outcome(path: &[Self], _: Rules) -> Option<Outcome> {
        let position = path.last()?;
        if position.is_won {
            Some(Outcome::win(!position.mover(), Reason::Line))
        } else {
            (position.playable == 0).then_some(Outcome::draw(Reason::FullBoard))
        }
    }

    fn fen(&self) -> String {
        self.write_fen()
    }

    fn with_fen(&self, fen: &str) -> Result<Self, FenError> {
        Self::from_fen(self.geometry(), fen)
    }

    fn move_text(&self, cell: Cell, ranks: Ranks) -> String {
        format!("P@{}", self.geometry().cell_name(cell, ranks))
    }

    fn parse_move(&self, text: &str, ranks: Ranks) -> Result<Cell, MoveError> {
        let geometry = self.geometry();
        let name = ["P@", "p@", "@"].into_iter().find_map(|prefix| text.strip_prefix(prefix)).unwrap_or(text);
        let letters = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let cell = self.drop_in(geometry.column_named(letters).unwrap_or(usize::MAX))?;
        let landing = geometry.cell_name(cell, ranks);
        if name == letters || landing.eq_ignore_ascii_case(name) {
            Ok(cell)
        } else {
            Err(MoveError::WrongRow(landing))
        }
    }

    fn diagram(&self, ranks: Ranks) -> String {
        let columns: Vec<_> = (0..self.geometry().columns()).map(Geometry::column_name).collect();
        game::diagram(&columns, self.geometry().first_row(ranks), &self.rows(['X', 'O']))
    }
}
