//! Our own file format, the built-in book, and how formats are told apart.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::LazyLock;

use flate2::Compression;
use flate2::bufread::{DeflateDecoder, DeflateEncoder};

use super::canonical::PackedBoard;
use super::hash::StoredHash;
use super::moves::Memo;
use super::table::entry_key;
use super::{Book, BookError, BookMove};
use crate::platform::frame::{Format, FrameError, take};
use crate::xiangqi::{Move, Square};

const FORMAT: Format = Format { magic: *b"WXBK", version: 2, name: "opening book" };
const SQLITE_MAGIC: &[u8] = b"SQLite format 3\0";

/// Enough to tell the formats apart.
const HEAD_BYTES: u64 = 4096;

// The flags that start an entry. Version 1 has no such byte.
const HASHED: u8 = 1;
const REAL_HASH: u8 = 2;
const DISABLED: u8 = 4;
const HAS_SCORE: u8 = 8;
const HAS_MEMO: u8 = 16;
const TEXT_MEMO: u8 = 32;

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
        file.by_ref().take(HEAD_BYTES).read_to_end(&mut bytes)?;
        if bytes.starts_with(SQLITE_MAGIC) {
            #[cfg(feature = "tools")]
            return super::sqlite::read(path);
            #[cfg(not(feature = "tools"))]
            return Err(BookError::NeedsTools);
        } else if !bytes.starts_with(&FORMAT.magic) {
            let eleeye = BookError::Unsupported("ElephantEye's BOOK.DAT");
            return Err(if is_eleeye_book(&bytes) { eleeye } else { BookError::NotABook });
        }
        file.read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    /// The book in our own format.
    pub fn to_bytes(&self) -> Result<Vec<u8>, BookError> {
        let (mut entries, mut body) = (Vec::new(), Vec::new());
        for ((board, _), entry) in &self.entries {
            put_entry(&mut entries, 0, &board.0, entry);
        }
        for (hash, entry) in &self.hashed {
            put_entry(&mut entries, HASHED | flag(REAL_HASH, hash.is_real), &hash.bits.to_le_bytes(), entry);
        }
        DeflateEncoder::new(&entries[..], Compression::best()).read_to_end(&mut body)?;
        Ok(FORMAT.encode(&body))
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, BookError> {
        let (body, has_flags) = match FORMAT.open(bytes) {
            Err(FrameError::Version { found: 1, .. }) => {
                (Format { version: 1, ..FORMAT }.open(bytes)?, false)
            }
            body => (body?, true),
        };
        let mut entries = Vec::new();
        DeflateDecoder::new(body).read_to_end(&mut entries).map_err(|_| BookError::Malformed)?;
        Self::from_entries(&entries, has_flags).ok_or(BookError::Malformed)
    }

    fn from_entries(mut rest: &[u8], has_flags: bool) -> Option<Self> {
        let (mut entries, mut hashed) = (Vec::new(), Vec::new());
        while !rest.is_empty() {
            let [flags] = if has_flags { take(&mut rest)? } else { [0] };
            if flags & HASHED == 0 {
                let (board, entry) = (PackedBoard(take(&mut rest)?), take_entry(&mut rest, flags)?);
                entries.push((entry_key(board, entry.mv), entry));
            } else {
                let hash = StoredHash {
                    bits: u64::from_le_bytes(take(&mut rest)?),
                    is_real: flags & REAL_HASH != 0,
                };
                hashed.push((hash, take_entry(&mut rest, flags)?));
            }
        }
        let is_sorted = entries.is_sorted_by(|a, b| a.0 < b.0) && hashed.is_sorted_by_key(|row| row.0.bits);
        is_sorted.then(|| Self { entries: entries.into_iter().collect(), hashed, unusable_rows: 0 })
    }
}

/// Such a book has records of 8 bytes, sorted by a 32-bit key, which two squares follow.
fn is_eleeye_book(head: &[u8]) -> bool {
    let (records, rest) = head.as_chunks::<8>();
    let is_square = |code: &u8| (3..=12).contains(&(code >> 4)) && (3..=11).contains(&(code & 15));
    !records.is_empty()
        && rest.is_empty()
        && !head.is_ascii()
        && records.is_sorted_by_key(|&record| u64::from_le_bytes(record) as u32)
        && records.iter().all(|record| record[4..6].iter().all(is_square))
}

fn flag(bit: u8, is_set: bool) -> u8 {
    if is_set { bit } else { 0 }
}

fn put_entry(out: &mut Vec<u8>, key_flags: u8, key: &[u8], entry: &BookMove) {
    let memo_flags = entry.memo.as_ref().map_or(0, |memo| HAS_MEMO | flag(TEXT_MEMO, memo.is_text));
    out.push(
        key_flags
            | memo_flags
            | flag(DISABLED, !entry.is_enabled)
            | flag(HAS_SCORE, entry.author_score.is_some()),
    );
    out.extend(key);
    out.extend([entry.mv.from(), entry.mv.to()].map(|square| square.index() as u8));
    out.extend([entry.games, entry.wins, entry.draws, entry.losses].into_iter().flat_map(u32::to_le_bytes));
    out.extend(entry.author_score.into_iter().flat_map(i32::to_le_bytes));
    if let Some(memo) = &entry.memo {
        out.extend((memo.bytes.len() as u32).to_le_bytes());
        out.extend(&memo.bytes);
    }
}

/// Removes the part of an entry that follows its key.
fn take_entry(rest: &mut &[u8], flags: u8) -> Option<BookMove> {
    let square = |index: u8| (usize::from(index) < Square::COUNT).then(|| Square::at(index.into()));
    let [from, to] = take(rest)?.map(square);
    let mut number = || take(rest).map(u32::from_le_bytes);
    let [games, wins, draws, losses] = [number()?, number()?, number()?, number()?];
    let author_score = if flags & HAS_SCORE != 0 { Some(number()?.cast_signed()) } else { None };
    let mut memo = None;
    if flags & HAS_MEMO != 0 {
        let length = number()? as usize;
        memo = Some(Box::new(Memo {
            bytes: rest.split_off(..length)?.to_vec(),
            is_text: flags & TEXT_MEMO != 0,
        }));
    }
    let (mv, is_enabled) = (Move::new(from?, to?), flags & DISABLED == 0);
    Some(BookMove { mv, games, wins, draws, losses, author_score, is_enabled, memo })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::xiangqi::Position;
    use crate::xiangqi::book::canonical::{Canonical, PACKED_BYTES};

    fn file(version: u16, entries: &[u8]) -> Vec<u8> {
        let mut body = Vec::new();
        DeflateEncoder::new(entries, Compression::fast()).read_to_end(&mut body).unwrap();
        Format { version, ..FORMAT }.encode(&body)
    }

    #[test]
    fn nonsense_with_a_right_checksum_is_refused() {
        const ENTRY_BYTES: usize = 1 + PACKED_BYTES + 2 + 4 * 4;
        for entries in [&[0; ENTRY_BYTES - 1][..], &[90; ENTRY_BYTES], &[0; 2 * ENTRY_BYTES]] {
            assert!(matches!(Book::from_bytes(&file(2, entries)), Err(BookError::Malformed)));
        }
    }

    #[test]
    fn version_1_is_read() {
        let start = Position::start();
        let counts = [7_u32, 3, 2, 1].map(u32::to_le_bytes);
        let entry = [&Canonical::of(&start).board.0[..], &[25, 22], counts.as_flattened()].concat();
        let expected = BookMove::unplayed(start.read_move("h2e2").unwrap());
        assert_eq!(
            Book::from_bytes(&file(1, &entry)).unwrap().moves(&start),
            [BookMove { games: 7, wins: 3, draws: 2, losses: 1, ..expected }]
        );
    }
}
