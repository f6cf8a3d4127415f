//! The opening books that the options have chosen.

use std::path::Path;

use crate::game::History;
use crate::variants::Playable;
use crate::xiangqi::book::{Book, BookError};

#[derive(Debug, thiserror::Error)]
pub enum BookFault {
    #[error("{path}: {cause}; the books are unchanged")]
    Unreadable { path: String, cause: BookError },
    #[error("{path}: {rows} rows are illegal or out of reach, and are left out")]
    UnusableRows { path: String, rows: usize },
}

#[derive(Default)]
pub struct Books {
    /// `OwnBook`, once it has been set. Until then files are used, as UCCI has it, and the built-in book is not.
    pub is_on: Option<bool>,
    /// They take the built-in book's place, and the first that knows a position decides.
    files: Vec<Book>,
}

impl Books {
    /// Loads all the files in `paths`, which `;` separates, or else keeps the old ones. Returns what went wrong.
    pub fn load(&mut self, paths: &str) -> Vec<BookFault> {
        let (mut files, mut faults) = (Vec::new(), Vec::new());
        for path in paths.split(';').map(|path| path.trim().trim_matches('"')).filter(|path| !path.is_empty())
        {
            let book = match Book::load(Path::new(path)) {
                Ok(book) => book,
                Err(cause) => return vec![BookFault::Unreadable { path: path.to_owned(), cause }],
            };
            if let rows @ 1.. = book.unusable_rows() {
                faults.push(BookFault::UnusableRows { path: path.to_owned(), rows });
            }
            files.push(book);
        }
        self.files = files;
        faults
    }

    /// One of the `allowed` moves.
    pub fn choose<G: Playable>(&self, history: &History<G>, allowed: &[G::Move]) -> Option<G::Move> {
        match (self.is_on, &self.files[..]) {
            (Some(false), _) | (None, []) => None,
            (Some(true), []) => G::book_move(history, Book::built_in(), allowed),
            (_, files) => files.iter().find_map(|book| G::book_move(history, book, allowed)),
        }
    }
}
