//! Adds many games at once, each only if the library lacks it.

use rusqlite::OptionalExtension;
use serde::Serialize;

use super::error::Result;
use super::file::Library;
use super::rows::{GameId, GameRows, Origin, Stamp, index_positions};
use super::store::set_deleted;
use crate::records::{AnyRecord, with_record};

/// Games are gathered until they take this much memory, and then written in one transaction. While the next are
/// read, other processes can write.
const BATCH_BYTES: usize = 12 << 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct ImportCounts {
    pub added: u64,
    /// Those that the library had already.
    pub known: u64,
}

/// An import under way. Games are in the library only after [`Import::commit`].
pub struct Import<'a> {
    library: &'a mut Library,
    batch: Vec<GameRows>,
    batch_bytes: usize,
    counts: ImportCounts,
}

impl<'a> Import<'a> {
    pub fn new(library: &'a mut Library) -> Self {
        Self { library, batch: Vec::new(), batch_bytes: 0, counts: ImportCounts::default() }
    }

    pub fn add(&mut self, any: &AnyRecord) -> Result<()> {
        let rows = with_record!(any, record => GameRows::of(record));
        self.batch_bytes += rows.size();
        self.batch.push(rows);
        if self.batch_bytes >= BATCH_BYTES {
            self.commit()?;
        }
        Ok(())
    }

    /// Writes the games that are waiting, and returns the counts of the whole import.
    pub fn commit(&mut self) -> Result<ImportCounts> {
        const KNOWN: &str = "SELECT id, is_deleted FROM games WHERE fingerprint = ?1 OR imported_as = ?1
            ORDER BY is_deleted LIMIT 1";
        let (mut counts, mut positions) = (self.counts, Vec::new());
        let transaction = self.library.0.transaction()?;
        self.batch_bytes = 0;
        for rows in std::mem::take(&mut self.batch) {
            let known =
                transaction.prepare_cached(KNOWN)?.query_row([rows.fingerprint], |row| row.try_into());
            match known.optional()? {
                Some((_, false)) => {
                    counts.known += 1;
                    continue;
                }
                Some((id, true)) => set_deleted(&transaction, GameId(id), false)?,
                None => {
                    let id = rows.write(&transaction, None, Stamp::random(), Origin::Import)?;
                    positions.extend(rows.position_rows(id));
                }
            }
            counts.added += 1;
        }
        positions.sort_unstable();
        index_positions(&transaction, &positions, true)?;
        transaction.commit()?;
        self.counts = counts;
        Ok(counts)
    }
}

impl Library {
    /// Whether any game has been imported.
    pub fn has_imports(&self) -> Result<bool> {
        let select = "SELECT EXISTS (SELECT 1 FROM games WHERE imported_as IS NOT NULL AND NOT is_deleted)";
        Ok(self.0.query_row(select, [], |row| row.get(0))?)
    }
}
