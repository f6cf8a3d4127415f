//! Forsyth-Edwards notation as Fairy-Stockfish writes it: `P` for the first player, `p` for the second,
//! and the stones still in hand between brackets.

use super::bits::Bits;
use super::grid::Grid;
use super::{Geometry, Position};
use crate::game::{self, Ranks, Side};

/// Why a FEN is not a position of this board. Rows are counted from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message describes it")]
pub enum FenError {
    #[error("the board has {found} rows, not {expected}")]
    RowCount { found: usize, expected: usize },
    #[error("row {row} has {found} cells, not {expected}")]
    CellCount { row: usize, found: usize, expected: usize },
    #[error("{0:?} is not a stone, which is P or p")]
    UnknownStone(char),
    #[error("the stone on {0} floats above an empty cell")]
    Floating(String),
    #[error(
        "turns alternate, so there cannot be {first} stones of the first player and {second} of the second"
    )]
    StoneCounts { first: usize, second: usize },
    #[error("the side to move is {found:?}, but the number of stones makes it {expected}")]
    WrongSide { found: String, expected: char },
    #[error("the side to move already has a line")]
    AlreadyWon,
}

impl Position {
    /// Reads a FEN for a board of `geometry`. Everything after the board is optional.
    pub fn from_fen(geometry: Geometry, fen: &str) -> Result<Self, FenError> {
        let mut fields = fen.split_whitespace().filter(|field| !field.starts_with('['));
        let board = fields.next().and_then(|field| field.split('[').next()).unwrap_or_default();
        let stones = read_rows(geometry, board)?;
        let (grid, occupied) = (Grid::<u128>::new(geometry), stones[0] | stones[1]);
        if let Some(cell) = (occupied & !grid.bottom & !(occupied << 1)).cells().next() {
            return Err(FenError::Floating(geometry.cell_name(cell, Ranks::FromOne)));
        }
        let [first, second] = stones.map(Bits::count);
        if first != second && first != second + 1 {
            return Err(FenError::StoneCounts { first, second });
        }
        let position = Self::assemble(grid, stones);
        let expected = position.mover().letter();
        let names_mover = |field: &str| field.to_ascii_lowercase().replace('r', "w") == expected.to_string();
        if let Some(found) = fields.next().filter(|field| !names_mover(field)) {
            return Err(FenError::WrongSide { found: found.to_owned(), expected });
        }
        if grid.has_line(stones[position.mover()]) { Err(FenError::AlreadyWon) } else { Ok(position) }
    }

    /// Each row, the lowest first, with its side's sign for each stone.
    pub(super) fn rows<T: Copy>(&self, signs: [T; 2]) -> Vec<Vec<Option<T>>> {
        let geometry = self.geometry();
        let sign = |column, row| self.stone_at(geometry.cell(column, row)).map(|side| signs[side]);
        (0..geometry.rows())
            .map(|row| (0..geometry.columns()).map(|column| sign(column, row)).collect())
            .collect()
    }

    pub(super) fn write_fen(&self) -> String {
        let rows: Vec<_> =
            self.rows(['P', 'p']).into_iter().rev().map(|row| game::fen_rank(row.into_iter())).collect();
        let cells = self.geometry().cell_count();
        let hand = "P".repeat(cells.div_ceil(2) - self.stones[0].count())
            + &"p".repeat(cells / 2 - self.stones[1].count());
        format!("{}[{hand}] {} - - 0 {}", rows.join("/"), self.mover().letter(), self.plies() / 2 + 1)
    }
}

fn read_rows(geometry: Geometry, text: &str) -> Result<[u128; 2], FenError> {
    let found = text.split_terminator('/').count();
    if found != geometry.rows() {
        return Err(FenError::RowCount { found, expected: geometry.rows() });
    }
    let mut stones = [0; 2];
    for (row, letters) in (0..geometry.rows()).rev().zip(text.split('/')) {
        let (mut column, mut gap) = (0_usize, 0_usize);
        for letter in letters.chars() {
            if let Some(digit) = letter.to_digit(10) {
                gap = gap.saturating_mul(10).saturating_add(digit as usize);
                continue;
            }
            let side = match letter {
                'P' => Side::First,
                'p' => Side::Second,
                _ => return Err(FenError::UnknownStone(letter)),
            };
            column = column.saturating_add(std::mem::take(&mut gap));
            if column < geometry.columns() {
                stones[side] |= geometry.cell(column, row).bit();
            }
            column = column.saturating_add(1);
        }
        let found = column.saturating_add(gap);
        if found != geometry.columns() {
            return Err(FenError::CellCount { row: row + 1, found, expected: geometry.columns() });
        }
    }
    Ok(stones)
}
