//! Where a game of Xiangqi leaves an opening book, and what the book plays there.

use serde_json::{Value, json};

use crate::game::{Game, Notation};
use crate::records::{Record, half_moves_before, pgn};
use crate::xiangqi::Position;
use crate::xiangqi::book::{Book, BookMove};

pub struct BookExit {
    /// The moves of the game that the book has.
    plies: usize,
    /// The position after them, and the book's moves in it.
    position: Position,
    moves: Vec<BookMove>,
}

impl BookExit {
    pub fn of(record: &Record<Position>, book: &Book) -> Self {
        let history = record.history();
        let is_known = |&(position, &mv): &(&Position, &_)| book.has(position, mv);
        let plies = history.positions().iter().zip(history.moves()).take_while(is_known).count();
        let position = history.positions()[plies];
        Self { plies, position, moves: book.moves(&position) }
    }

    pub fn text(&self, notation: Notation) -> String {
        let number = pgn::move_number(half_moves_before(&self.position));
        let entry =
            |known: &BookMove| format!("{} ({})", self.position.write_move(known.mv, notation), known.games);
        let moves = self.moves.iter().map(entry).collect::<Vec<_>>().join(", ");
        let moves = if moves.is_empty() { "no move" } else { &moves };
        format!("Book: {} plies. At {number} it has {moves}", self.plies)
    }

    pub fn json(&self) -> Value {
        let entry = |known: &BookMove| json!({ "move": self.position.move_text(known.mv, Position::RANKS), "games": known.games });
        json!({ "plies": self.plies, "moves": self.moves.iter().map(entry).collect::<Vec<_>>() })
    }
}
