//! The `.xqb` format of the xqbook project. Its key is the packed board that we store too.

use rusqlite::{Connection, OptionalExtension};

use super::{own_table, rows};
use crate::xiangqi::book::canonical::{Canonical, PackedBoard};
use crate::xiangqi::book::table::entry_key;
use crate::xiangqi::book::{Book, BookError, BookMove};
use crate::xiangqi::{Position, Square};

const CORNER: u16 = 0;

pub fn write(book: &Book, database: &Connection) -> Result<(), BookError> {
    database.execute_batch(
        "CREATE TABLE information(name TEXT, value TEXT);
         INSERT INTO information VALUES ('version', '1'), ('type', 'xiangqi');
         CREATE TABLE book(id INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL, key BLOB, move INTEGER,
             score INTEGER, win INTEGER, draw INTEGER, lost INTEGER, valid INTEGER, memo TEXT);
         CREATE INDEX idxkey ON book(key);",
    )?;
    let mut insert = database.prepare("INSERT INTO book VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)")?;
    for ((board, _), entry) in &book.entries {
        let pieces = board.placements().ok_or(BookError::Malformed)?.len();
        let key = &board.0[..(Square::COUNT + 4 * pieces).div_ceil(8)];
        rows::write(&mut insert, key, rows::move_code(entry.mv, CORNER), entry)?;
    }
    Ok(())
}

pub fn read(database: &Connection) -> Result<Book, BookError> {
    if rows::has_table(database, "information")? {
        let query = "SELECT value FROM information WHERE name = 'type' AND lower(value) != 'xiangqi'";
        if let Some(game) = database.query_row(query, (), |row| row.get(0)).optional()? {
            return Err(BookError::OtherGame(game));
        }
    }
    let mut book = Book::default();
    rows::read(database, ("book", ""), CORNER, |key, entry| {
        let position =
            key.as_blob().ok().and_then(PackedBoard::from_bytes).and_then(|board| board.position());
        match position.zip(entry) {
            Some((position, entry)) if position.allows(entry.mv) => {
                book.unusable_rows += usize::from(!add(&mut book, &position, entry));
            }
            _ => book.unusable_rows += 1,
        }
    })?;
    for own in own_table::read(database)? {
        book.entries.entry(entry_key(own.board, own.mv)).and_modify(|entry| own.restore(entry));
    }
    Ok(book)
}

/// Adds a move of `position`. Of two different rows for one move only one is kept, and then this returns false.
pub fn add(book: &mut Book, position: &Position, entry: BookMove) -> bool {
    let canonical = Canonical::of(position);
    let entry = BookMove { mv: canonical.symmetry.mv(entry.mv), ..entry };
    let kept = book.entries.entry(entry_key(canonical.board, entry.mv)).or_insert_with(|| entry.clone());
    let is_same = *kept == entry;
    if entry.rank() > kept.rank() {
        *kept = entry;
    }
    is_same
}
