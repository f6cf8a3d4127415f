//! What the page shows of one game and not of the other.

use super::chinese;
use super::error::{CallError, translated};
use super::replies::Marks;
use crate::game::{Game, History, Side};
use crate::variants::Playable;
use crate::xiangqi::book::Book;
use crate::{connect, xiangqi};

/// A game that the page can show.
pub trait Shown: Playable {
    /// Whether analysis scores every move, rather than only the best few.
    const SCORES_EVERY_MOVE: bool;
    const MOVE_ERROR_IN_CHINESE: fn(&Self::NotationError) -> String;
    const FEN_ERROR_IN_CHINESE: fn(&Self::FenError) -> String;

    fn marks(&self) -> Marks;

    /// The opening book's moves, the most played first, each with its games and its score from 0 to 1.
    fn book_moves(&self, _book: &Book) -> Vec<(Self::Move, u32, Option<f64>)> {
        Vec::new()
    }

    /// A move from `book` to play, at random.
    fn book_move(_history: &History<Self>, _book: &Book) -> Option<Self::Move> {
        None
    }

    /// Another position on this board, or why `fen` is none, in both languages.
    fn explained_fen(&self, fen: &str) -> Result<Self, CallError> {
        self.with_fen(fen).map_err(translated(Self::FEN_ERROR_IN_CHINESE))
    }

    /// Likewise, the move that `text` names in any notation.
    fn explained_move(&self, text: &str) -> Result<Self::Move, CallError> {
        self.read_move(text).map_err(translated(Self::MOVE_ERROR_IN_CHINESE))
    }
}

impl Shown for xiangqi::Position {
    const SCORES_EVERY_MOVE: bool = false;
    const MOVE_ERROR_IN_CHINESE: fn(&Self::NotationError) -> String = chinese::xiangqi_move;
    const FEN_ERROR_IN_CHINESE: fn(&Self::FenError) -> String = chinese::xiangqi_fen;

    fn marks(&self) -> Marks {
        let general = xiangqi::Piece::new(self.side_to_move(), xiangqi::Kind::General);
        let checked =
            xiangqi::Square::all().find(|&square| self.in_check() && self.piece_at(square) == Some(general));
        Marks { check: checked.map(|square| (square.file(), square.rank())), ..Marks::default() }
    }

    fn book_move(history: &History<Self>, book: &Book) -> Option<xiangqi::Move> {
        book.choose(history, &history.current().legal_moves(), &mut fastrand::Rng::new())
    }

    fn book_moves(&self, book: &Book) -> Vec<(xiangqi::Move, u32, Option<f64>)> {
        book.moves(self).iter().map(|entry| (entry.mv, entry.games, entry.score())).collect()
    }
}

impl Shown for connect::Position {
    const SCORES_EVERY_MOVE: bool = true;
    const MOVE_ERROR_IN_CHINESE: fn(&Self::NotationError) -> String = chinese::connect_move;
    const FEN_ERROR_IN_CHINESE: fn(&Self::FenError) -> String = chinese::connect_fen;

    /// The stones of a completed line, or else the threats.
    fn marks(&self) -> Marks {
        let (board, mut line, mut threats) = (self.geometry(), Vec::new(), Vec::new());
        for (column, row) in
            (0..board.rows()).flat_map(|row| (0..board.columns()).map(move |column| (column, row)))
        {
            let cell = board.cell(column, row);
            for side in Side::BOTH {
                line.extend(self.has_line_through(side, cell).then_some((column, row)));
                threats.extend(self.is_threat(side, cell).then_some((column, row, side as usize)));
            }
        }
        Marks { check: None, threats: if line.is_empty() { threats } else { Vec::new() }, line }
    }
}
