//! The books that GUIs load, which are SQLite databases.

mod obk;
mod own_table;
mod rows;
mod xqb;

use std::path::Path;

use rusqlite::{Connection, MAIN_DB, OpenFlags};

use super::{Book, BookError};

pub fn read(path: &Path) -> Result<Book, BookError> {
    // An absolute path cannot pass for one of SQLite's special names, such as `file:x` or `:memory:`.
    let database = Connection::open_with_flags(std::path::absolute(path)?, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    let book = if rows::has_table(&database, "bhobk")? {
        obk::read(&database)?
    } else if rows::has_table(&database, "book")? {
        xqb::read(&database)?
    } else if rows::has_table(&database, "pfBook")? {
        return Err(BookError::Unsupported("Pengfei's .pfBook"));
    } else {
        return Err(BookError::NoTable);
    };
    if book.move_count() == 0 && book.unusable_rows > 0 {
        return Err(BookError::NoUsableRow(book.unusable_rows));
    }
    Ok(book)
}

impl Book {
    /// The book as the contents of an `.obk` file.
    pub fn to_obk(&self) -> Result<Vec<u8>, BookError> {
        self.to_database(obk::write)
    }

    /// The book as the contents of an `.xqb` file, and how many rows of an `.obk` book that format cannot hold.
    pub fn to_xqb(&self) -> Result<(Vec<u8>, usize), BookError> {
        let (book, left_out) = obk::with_boards(self);
        Ok((book.to_database(xqb::write)?, left_out))
    }

    fn to_database(
        &self,
        write: fn(&Self, &Connection) -> Result<(), BookError>,
    ) -> Result<Vec<u8>, BookError> {
        let mut database = Connection::open_in_memory()?;
        let transaction = database.transaction()?;
        write(self, &transaction)?;
        own_table::write(self, &transaction)?;
        transaction.commit()?;
        Ok(database.serialize(MAIN_DB)?.to_vec())
    }
}
