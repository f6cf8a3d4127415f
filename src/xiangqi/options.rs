//! Xiangqi's own options: the repetition rule, opening books and endgame tables.

use std::path::Path;

use super::book::{Book, BookError};
use super::prover::Prover;
use super::tablebase::TableError;
use super::{Move, Position, RepetitionRule};
use crate::game::History;
use crate::playable::{GameOption, GameOptions, OptionErrors, errors};
use crate::protocol::{OptionKind, OptionSpec, parse_check, parse_text};

#[derive(Debug, thiserror::Error)]
enum FileError {
    #[error("{path}: {cause}; the books are unchanged")]
    Book { path: String, cause: BookError },
    #[error("{path}: {rows} rows are illegal or out of reach, and are left out")]
    BookRows { path: String, rows: usize },
    #[error("{0}; it is left out")]
    Table(TableError),
}

/// The repetition rule and the opening books.
#[derive(Default)]
pub struct Options {
    repetition_rule: RepetitionRule,
    /// `OwnBook`, once it has been set. Until then files are used, as UCCI has it, and the built-in book is not.
    own_book: Option<bool>,
    /// They take the built-in book's place, and the first that knows a position decides.
    books: Vec<Book>,
}

impl Options {
    /// The defaults, with one book.
    pub fn with_book(book: Book) -> Self {
        Self { books: vec![book], ..Self::default() }
    }

    fn books_in_use(&self) -> &[Book] {
        match (self.own_book, &self.books[..]) {
            (Some(false), _) => &[],
            (Some(true), []) => std::slice::from_ref(Book::built_in()),
            (_, books) => books,
        }
    }

    /// Loads all the books in `paths`, which `;` separates, or else keeps the old ones.
    fn load_books(&mut self, paths: &str) -> OptionErrors {
        let (mut books, mut errors) = (Vec::new(), OptionErrors::new());
        for path in paths.split(';').map(|path| path.trim().trim_matches('"')).filter(|path| !path.is_empty())
        {
            let book = match Book::load(Path::new(path)) {
                Ok(book) => book,
                Err(cause) => return vec![FileError::Book { path: path.to_owned(), cause }.into()],
            };
            if let rows @ 1.. = book.unusable_rows() {
                errors.push(FileError::BookRows { path: path.to_owned(), rows }.into());
            }
            books.push(book);
        }
        self.books = books;
        errors
    }
}

impl GameOptions<Position> for Options {
    type Prover = Prover;

    const ALL: &[GameOption<Self, Prover>] = &[
        GameOption {
            spec: OptionSpec::new(
                "Repetition Rule",
                "repetitionrule",
                OptionKind::Combo(RepetitionRule::NAMES),
            ),
            clears_hash: true,
            set: |options, _, text| errors(text.parse().map(|rule| options.repetition_rule = rule)),
        },
        GameOption {
            spec: OptionSpec::new("OwnBook", "usebook", OptionKind::Check { default: false }),
            clears_hash: false,
            set: |options, _, text| errors(parse_check(text).map(|on| options.own_book = Some(on))),
        },
        GameOption {
            spec: OptionSpec::new("BookFiles", "bookfiles", OptionKind::Text).native_only(),
            clears_hash: false,
            set: |options, _, text| options.load_books(parse_text(text)),
        },
        GameOption {
            spec: OptionSpec::new("UseEgtb", "useegtb", OptionKind::Check { default: true }),
            clears_hash: true,
            set: |_, prover, text| errors(parse_check(text).map(|on| prover.tables.is_off = !on)),
        },
        GameOption {
            spec: OptionSpec::new("EgtbPath", "egtbpaths", OptionKind::Text).native_only(),
            clears_hash: false,
            set: |_, prover, text| {
                let left_out = prover.load_tables(parse_text(text));
                left_out.into_iter().map(|error| FileError::Table(error).into()).collect()
            },
        },
    ];

    fn warm_up(&self) {
        self.books_in_use();
    }

    fn apply_rules(&self, position: Position) -> Position {
        position.with_repetition_rule(self.repetition_rule)
    }

    fn book_move(&self, history: &History<Position>, allowed: &[Move]) -> Option<Move> {
        self.books_in_use().iter().find_map(|book| book.choose(history, allowed, &mut fastrand::Rng::new()))
    }
}
