//! The `.obk` format of the GUI Binghe (兵河). Its key is a hash, so a row does not show its position.

use std::collections::HashSet;

use rusqlite::Connection;
use rusqlite::types::{Value, ValueRef};

use super::{own_table, rows, xqb};
use crate::game::{Game, Side};
use crate::xiangqi::book::canonical::PackedBoard;
use crate::xiangqi::book::hash::{CORNER, Hashes, SYMMETRIES, StoredHash};
use crate::xiangqi::book::table::entry_key;
use crate::xiangqi::book::{Book, BookError, BookMove};
use crate::xiangqi::{Move, Position};

/// The hashes and moves of the two rows that we write for `mv`. GUIs look up a position and its mirror image, but do
/// not swap the colours, so each colour needs a row. The lesser hash is the likelier to be a plain integer.
fn rows_for(board: &PackedBoard, mv: Move) -> Result<[(u64, Move); 2], BookError> {
    let hashes = Hashes::of(board.placements().ok_or(BookError::Malformed)?, Side::First).0;
    Ok([0, 2].map(|plain| {
        let lesser = std::cmp::min_by_key(plain, plain + 1, |&index| hashes[index]);
        (hashes[lesser], SYMMETRIES[lesser].mv(mv))
    }))
}

pub fn write(book: &Book, database: &Connection) -> Result<(), BookError> {
    database.execute_batch(
        "CREATE TABLE bhobk(id INTEGER PRIMARY KEY AUTOINCREMENT, vkey INTEGER, vmove INTEGER, vscore INTEGER,
             vwin INTEGER, vdraw INTEGER, vlost INTEGER, vvalid INTEGER, vmemo BLOB, vindex INTEGER);
         CREATE INDEX idxkey ON bhobk(vkey);",
    )?;
    let mut insert = database.prepare("INSERT INTO bhobk VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, 0)")?;
    let mut write = |StoredHash { bits, is_real }, mv, entry| {
        let key =
            if is_real { Value::Real(f64::from_bits(bits)) } else { Value::Integer(bits.cast_signed()) };
        rows::write(&mut insert, key, rows::move_code(mv, CORNER), entry)
    };
    for ((board, _), entry) in &book.entries {
        for (hash, mv) in rows_for(board, entry.mv)? {
            write(StoredHash::of(hash), mv, entry)?;
        }
    }
    Ok(book.hashed.iter().try_for_each(|(hash, entry)| write(*hash, entry.mv, entry))?)
}

pub fn read(database: &Connection) -> Result<Book, BookError> {
    let mut book = Book::default();
    rows::read(database, ("bhobk", "v"), CORNER, |key, entry| {
        let hash = match key {
            ValueRef::Integer(key) => Some(StoredHash { bits: key.cast_unsigned(), is_real: false }),
            ValueRef::Real(key) => Some(StoredHash { bits: key.to_bits(), is_real: true }),
            _ => None,
        };
        match hash.zip(entry) {
            Some(row) => book.hashed.push(row),
            None => book.unusable_rows += 1,
        }
    })?;
    book.hashed.sort_by_key(|row| row.0.bits);

    // The two rows that we wrote for a move become one entry again, unless one of them has been edited.
    let mut is_merged = vec![false; book.hashed.len()];
    for own in own_table::read(database)? {
        let find = |(hash, mv)| book.rows_of(hash).find(|&row| book.hashed[row].1.mv == mv);
        let found = rows_for(&own.board, own.mv)?.map(find);
        found.into_iter().flatten().for_each(|row| own.restore(&mut book.hashed[row].1));
        let [Some(red), Some(black)] = found else { continue };
        let [entry, other] = [red, black].map(|row| BookMove { mv: own.mv, ..book.hashed[row].1.clone() });
        if entry == other {
            book.entries.insert(entry_key(own.board, own.mv), entry);
            (is_merged[red], is_merged[black]) = (true, true);
        }
    }
    let mut is_merged = is_merged.into_iter();
    book.hashed.retain(|_| is_merged.next() == Some(false));
    Ok(book)
}

/// `book` with boards in place of hashes, and the number of rows that are lost that way.
///
/// Positions are found by trying every move in the start, in each position of the book, and in each that a book move
/// leads to. So a repertoire with the moves of only one side is found whole.
pub fn with_boards(book: &Book) -> (Book, usize) {
    let (mut result, mut is_kept) =
        (Book { entries: book.entries.clone(), ..Book::default() }, HashSet::new());
    let mut pending = vec![Position::start()];
    for ((board, _), entry) in book.entries.iter().filter(|_| !book.hashed.is_empty()) {
        let position = board.position().filter(|position| position.allows(entry.mv));
        pending.extend(position.into_iter().flat_map(|position| [position, position.after(entry.mv)]));
    }
    let mut visited = HashSet::new();
    while let Some(position) = pending.pop() {
        let hashes = Hashes::of(position.board.placements(), position.side);
        // The least hash stands for all four forms.
        if !visited.insert(hashes.0.into_iter().min()) {
            continue;
        }
        // A symmetric position has each hash twice.
        let forms =
            hashes.0.into_iter().zip(SYMMETRIES).step_by(if hashes.0[0] == hashes.0[1] { 2 } else { 1 });
        for (hash, symmetry) in forms {
            for row in book.rows_of(hash) {
                let entry = &book.hashed[row].1;
                let mv = symmetry.mv(entry.mv);
                if position.allows(mv) {
                    pending.push(position.after(mv));
                    is_kept.extend(
                        xqb::add(&mut result, &position, BookMove { mv, ..entry.clone() }).then_some(row),
                    );
                }
            }
        }
        let has_rows = |&mv: &Move| {
            hashes.after(&position, mv).0.iter().any(|&hash| book.rows_of(hash).next().is_some())
        };
        pending.extend(position.legal_moves().into_iter().filter(has_rows).map(|mv| position.after(mv)));
    }
    (result, book.hashed.len() - is_kept.len())
}
