//! Saves, loads, deletes and restores single games.

use std::time::SystemTime;

use rusqlite::{Connection, OptionalExtension};

use super::error::{LibraryError, Result};
use super::file::Library;
use super::rows::{GameId, GameRows, Origin, PositionRow, Stamp, index_positions};
use super::stored::StoredGame;
use crate::records::{AnyRecord, Record, with_record};
use crate::variants::Playable;

/// A game as it was last saved.
pub struct Saved {
    pub record: AnyRecord,
    pub stamp: Stamp,
    /// What the board keeps of a game against the engine.
    pub play: Option<String>,
    pub is_deleted: bool,
}

impl Library {
    pub fn load(&self, id: GameId) -> Result<Saved> {
        load(&self.0, id)
    }

    /// Saves `record` as the version `stamp` of the game whose latest version is one of `bases`.
    ///
    /// If there is no such game, either it is new or somebody else has changed it. It is then saved under a new id,
    /// so that no change is ever overwritten. A writer that got no answer to a save names that save's stamp too.
    pub fn save<G: Playable>(
        &mut self,
        record: &Record<G>,
        play: Option<&str>,
        bases: &[Stamp],
        stamp: Stamp,
    ) -> Result<GameId> {
        let rows = GameRows::of(record);
        let time = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as i64);
        let transaction = self.0.transaction()?;
        let with_stamp = |base: &Stamp| {
            let select = "SELECT id FROM games WHERE stamp = ?";
            transaction.query_row(select, [base.0], |row| row.get(0).map(GameId)).optional().transpose()
        };
        let old_id = bases.iter().find_map(with_stamp).transpose()?;
        let mut old_positions = Vec::new();
        if let Some(id) = old_id {
            let old = load(&transaction, id)?;
            old_positions.extend(position_rows(&old, id).into_iter().filter(|_| !old.is_deleted));
        }
        let id = rows.write(&transaction, old_id, stamp, Origin::Board { time, play })?;
        let positions: Vec<_> = rows.position_rows(id).collect();
        // Most edits leave the main line as it is, or add one move to it.
        index_positions(&transaction, &difference(&old_positions, &positions), false)?;
        index_positions(&transaction, &difference(&positions, &old_positions), true)?;
        transaction.commit()?;
        Ok(id)
    }

    /// The game that is the same as `record` at present, unless it has a match that a save would lose.
    pub fn find_same<G: Playable>(&self, record: &Record<G>) -> Result<Option<(GameId, Stamp)>> {
        let select = "SELECT id, stamp FROM games WHERE fingerprint = ? AND NOT is_deleted AND play IS NULL";
        let same = self.0.query_row(select, [StoredGame::of(record).fingerprint()], |row| row.try_into());
        Ok(same.optional()?.map(|(id, stamp)| (GameId(id), Stamp(stamp))))
    }

    /// A deleted game stays in the file, but only a search among the deleted games finds it.
    pub fn set_deleted(&mut self, id: GameId, is_deleted: bool) -> Result<()> {
        let transaction = self.0.transaction()?;
        set_deleted(&transaction, id, is_deleted)?;
        Ok(transaction.commit()?)
    }
}

fn load(connection: &Connection, id: GameId) -> Result<Saved> {
    let select = format!("SELECT stamp, play, is_deleted, {} FROM games WHERE id = ?", StoredGame::COLUMNS);
    let mut statement = connection.prepare(&select)?;
    let mut rows = statement.query([id.0])?;
    let row = rows.next()?.ok_or(LibraryError::NoSuchGame)?;
    Ok(Saved {
        record: StoredGame::of_row(row)?.into_record()?,
        stamp: Stamp(row.get("stamp")?),
        play: row.get("play")?,
        is_deleted: row.get("is_deleted")?,
    })
}

pub(super) fn set_deleted(connection: &Connection, id: GameId, is_deleted: bool) -> Result<()> {
    index_positions(connection, &position_rows(&load(connection, id)?, id), !is_deleted)?;
    connection.execute("UPDATE games SET is_deleted = ? WHERE id = ?", (is_deleted, id.0))?;
    Ok(())
}

fn position_rows(saved: &Saved, id: GameId) -> Vec<PositionRow> {
    with_record!(&saved.record, record => GameRows::of(record)).position_rows(id).collect()
}

/// The rows of `all` that are not in `others`, which is sorted.
fn difference(all: &[PositionRow], others: &[PositionRow]) -> Vec<PositionRow> {
    all.iter().copied().filter(|row| others.binary_search(row).is_err()).collect()
}
