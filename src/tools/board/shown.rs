//! What the page shows of one game and not of the other.

use super::chinese;
use super::error::CallError;
use super::replies::Marks;
use crate::game::{Game, Side};
use crate::playable::{Drawable, Point};
use crate::records::Record;
use crate::variants::Playable;
use crate::xiangqi::book::Book;
use crate::{connect, xiangqi};

/// A game that the page can show.
pub trait Shown: Playable {
    /// Whether analysis scores every move, rather than only the best few.
    const SCORES_EVERY_MOVE: bool;

    fn marks(&self) -> Marks;

    /// The opening book's moves, the most played first, each with its games and its score from 0 to 1.
    fn book_moves(&self, _book: &Book) -> Vec<(Self::Move, u32, Option<f64>)> {
        Vec::new()
    }

    /// A move from `book` to play, at random.
    fn book_move(&self, _book: &Book) -> Option<Self::Move> {
        None
    }

    /// `record`, if it is of Xiangqi.
    fn as_xiangqi(_record: &Record<Self>) -> Option<&Record<xiangqi::Position>> {
        None
    }

    /// This position under a rule on repetition, in a game that can repeat.
    fn with_rule(self, _rule: xiangqi::RepetitionRule) -> Self {
        self
    }

    fn move_error_in_chinese(error: &Self::NotationError) -> String;

    fn fen_error_in_chinese(error: &Self::FenError) -> String;

    /// Another position on this board, or why `fen` is none, in both languages.
    fn explained_fen(&self, fen: &str) -> Result<Self, CallError> {
        self.with_fen(fen)
            .map_err(|error| CallError::new(&error).or_in_chinese(Self::fen_error_in_chinese(&error)))
    }

    /// Likewise, the move that `text` names in any notation.
    fn explained_move(&self, text: &str) -> Result<Self::Move, CallError> {
        self.read_move(text)
            .map_err(|error| CallError::new(&error).or_in_chinese(Self::move_error_in_chinese(&error)))
    }
}

impl Shown for xiangqi::Position {
    const SCORES_EVERY_MOVE: bool = false;

    fn marks(&self) -> Marks {
        let general = xiangqi::Piece::new(self.side_to_move(), xiangqi::Kind::General);
        let checked =
            xiangqi::Square::all().find(|&square| self.in_check() && self.piece_at(square) == Some(general));
        Marks { check: checked.map(|square| (square.file(), square.rank())), ..Marks::default() }
    }

    fn book_move(&self, book: &Book) -> Option<xiangqi::Move> {
        book.choose(self, &self.legal_moves(), &mut fastrand::Rng::new())
    }

    fn as_xiangqi(record: &Record<Self>) -> Option<&Record<Self>> {
        Some(record)
    }

    fn with_rule(self, rule: xiangqi::RepetitionRule) -> Self {
        self.with_repetition_rule(rule)
    }

    fn book_moves(&self, book: &Book) -> Vec<(xiangqi::Move, u32, Option<f64>)> {
        book.moves(self).iter().map(|entry| (entry.mv, entry.games, entry.score())).collect()
    }

    fn move_error_in_chinese(error: &Self::NotationError) -> String {
        chinese::xiangqi_move(error)
    }

    fn fen_error_in_chinese(error: &Self::FenError) -> String {
        chinese::xiangqi_fen(error)
    }
}

impl Shown for connect::Position {
    const SCORES_EVERY_MOVE: bool = true;

    /// The stones of a completed line, or else the threats.
    fn marks(&self) -> Marks {
        let (rows, run) = (self.picture().rows, self.geometry().run());
        let (mut line, mut threats) = (Vec::new(), Vec::new());
        for (row, cells) in rows.iter().enumerate() {
            for (column, cell) in cells.iter().enumerate() {
                let sides =
                    Side::BOTH.into_iter().filter(|&side| longest_run(&rows, (column, row), side) >= run);
                match *cell {
                    Some((owner, _)) => {
                        line.extend(sides.filter(|&side| side == owner).map(|_| (column, row)))
                    }
                    None => threats.extend(sides.map(|side| (column, row, side as usize))),
                }
            }
        }
        Marks { check: None, threats: if line.is_empty() { threats } else { Vec::new() }, line }
    }

    fn move_error_in_chinese(error: &Self::NotationError) -> String {
        chinese::connect_move(error)
    }

    fn fen_error_in_chinese(error: &Self::FenError) -> String {
        chinese::connect_fen(error)
    }
}

/// The longest line that `side` would have through a point if it had a stone there.
fn longest_run(rows: &[Vec<Option<(Side, char)>>], (column, row): Point, side: Side) -> usize {
    let owner = |across: isize, up: isize| {
        rows.get(row.checked_add_signed(up)?)?
            .get(column.checked_add_signed(across)?)?
            .map(|(owner, _)| owner)
    };
    let reach = |across: isize, up: isize| {
        (1..).take_while(|&step| owner(across * step, up * step) == Some(side)).count()
    };
    let runs =
        [(1, 0), (0, 1), (1, 1), (1, -1)].map(|(across, up)| 1 + reach(across, up) + reach(-across, -up));
    runs.into_iter().fold(0, usize::max)
}
