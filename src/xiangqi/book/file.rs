//! The book's own file, the book that is built in, and the telling of formats apart.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::sync::LazyLock;

use flate2::Compression;
use flate2::bufread::{DeflateDecoder, DeflateEncoder};

use super::image::{PACKED_BYTES, PackedBoard};
use super::table::{Slot, slot};
use super::{Book, BookError, BookMove};
use crate::platform::frame::{self, Format};
use crate::xiangqi::{Move, Square};

const FORMAT: Format = Format { magic: *b"WXBK", version: 1, name: "opening book" };
const SQLITE_MAGIC: &[u8] = b"SQLite format 3\0";

/// A board, two squares and four counts.
const ENTRY_BYTES: usize = PACKED_BYTES + 2 + 4 * 4;

impl Book {
    /// A small book of master games, unpacked when first asked for.
    pub fn built_in() -> &'static Self {
        static BOOK: LazyLock<Book> = LazyLock::new(|| {
            Book::from_bytes(include_bytes!("masters.book")).expect("the built-in book is whole")
        });
        &BOOK
    }

    /// Reads a book of our own format, or with the feature `tools` an `.obk` or `.xqb`, whatever its name.
    pub fn load(path: &Path) -> Result<Self, BookError> {
        let (mut file, mut bytes) = (File::open(path)?, Vec::new());
        file.by_ref().take(SQLITE_MAGIC.len() as u64).read_to_end(&mut bytes)?;
        if bytes == SQLITE_MAGIC {
            #[cfg(feature = "tools")]
            return super::sqlite::read(path);
            #[cfg(not(feature = "tools"))]
            return Err(BookError::NeedsTools);
        } else if !bytes.starts_with(&FORMAT.magic) {
            return Err(BookError::Foreign);
        }
        file.read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    /// The book in our own format.
    pub fn to_bytes(&self) -> Result<Vec<u8>, BookError> {
        let rows: Vec<_> = self.entries.iter().flat_map(|(slot, entry)| row(slot, entry)).collect();
        let mut body = Vec::new();
        DeflateEncoder::new(&rows[..], Compression::best()).read_to_end(&mut body)?;
        Ok(FORMAT.encode(&body))
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, BookError> {
        let mut rows = BufReader::new(DeflateDecoder::new(FORMAT.open(bytes)?));
        let (mut entries, mut row) = (Vec::<(Slot, BookMove)>::new(), [0; ENTRY_BYTES]);
        while !rows.fill_buf().map_err(|_| BookError::Malformed)?.is_empty() {
            let next = rows.read_exact(&mut row).ok().and_then(|()| entry(&row));
            let in_order = next.filter(|next| entries.last().is_none_or(|last| last.0 < next.0));
            entries.push(in_order.ok_or(BookError::Malformed)?);
        }
        Ok(Self { entries: entries.into_iter().collect(), unusable_rows: 0 })
    }
}

fn row((board, squares): &Slot, entry: &BookMove) -> Vec<u8> {
    let counts = [entry.games, entry.wins, entry.draws, entry.losses].map(u32::to_le_bytes);
    [&board.0[..], &squares.map(|square| square.index() as u8), counts.as_flattened()].concat()
}

fn entry(mut rest: &[u8]) -> Option<(Slot, BookMove)> {
    let board = PackedBoard(frame::take(&mut rest)?);
    let square = |index: u8| (usize::from(index) < Square::COUNT).then(|| Square::at(index.into()));
    let [from, to] = frame::take(&mut rest)?.map(square);
    let mut count = || frame::take(&mut rest).map(u32::from_le_bytes);
    let mv = Move::new(from?, to?);
    Some((
        slot(board, mv),
        BookMove { mv, games: count()?, wins: count()?, draws: count()?, losses: count()? },
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nonsense_with_a_right_checksum_is_refused() {
        for rows in [&[0; ENTRY_BYTES - 1][..], &[90; ENTRY_BYTES], &[0; 2 * ENTRY_BYTES]] {
            let mut body = Vec::new();
            DeflateEncoder::new(rows, Compression::fast()).read_to_end(&mut body).unwrap();
            assert!(matches!(Book::from_bytes(&FORMAT.encode(&body)), Err(BookError::Malformed)));
        }
    }
}
