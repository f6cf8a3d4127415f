//! The rows that a game takes in each table, and how they are written.

use rusqlite::{Connection, named_params, params};
use serde::{Deserialize, Serialize};

use super::dates::Period;
use super::error::{LibraryError, Result};
use super::names::folded;
use super::positions::{self, MoveCode, PositionKey};
use super::stored::StoredGame;
use crate::game::Side;
use crate::records::{Record, Tags};
use crate::variants::Playable;

/// The game ids in one segment of the table `positions`.
pub(super) const SEGMENT_GAMES: i64 = 1 << 13;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct GameId(pub(super) i64);

/// Names one version of one game. It is random, and fits a JavaScript number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp(pub(super) i64);

impl Stamp {
    pub fn random() -> Self {
        Self(fastrand::i64(0..1 << 53))
    }
}

/// The values of the columns `result`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum GameResult {
    FirstWon = 0,
    Drawn = 1,
    SecondWon = 2,
    Unknown = 3,
    /// Neither a result nor a player: nobody played these moves.
    Study = 4,
}

impl GameResult {
    fn of(tags: &Tags) -> Self {
        let is_named = |&side: &Side| tags.player(side).is_some_and(|name| !["", "?"].contains(&name.trim()));
        match tags.winner() {
            Some(Some(Side::First)) => Self::FirstWon,
            Some(Some(Side::Second)) => Self::SecondWon,
            Some(None) => Self::Drawn,
            None if Side::BOTH.iter().any(is_named) => Self::Unknown,
            None => Self::Study,
        }
    }
}

/// A row of `positions`. The fields are in the order of the table's key.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PositionRow {
    segment: i64,
    key: PositionKey,
    code: MoveCode,
    result: GameResult,
    game: GameId,
}

/// Adds `rows` to the index, or removes them. It is quickest if they are sorted.
pub(super) fn index_positions(connection: &Connection, rows: &[PositionRow], is_added: bool) -> Result<()> {
    let mut statement = connection.prepare_cached(if is_added {
        "INSERT OR IGNORE INTO positions VALUES (?, ?, ?, ?, ?)"
    } else {
        "DELETE FROM positions WHERE (segment, key, move, result, game) = (?, ?, ?, ?, ?)"
    })?;
    for row in rows {
        statement.execute(params![row.segment, row.key.0, row.code.0, row.result as u8, row.game.0])?;
    }
    Ok(())
}

/// All that is written of one game. It is worked out before the library is locked.
pub(super) struct GameRows {
    stored: StoredGame,
    pub fingerprint: [u8; 16],
    players: [String; 2],
    event: String,
    date: Period,
    result: GameResult,
    plies: usize,
    positions: Vec<(PositionKey, MoveCode)>,
}

impl GameRows {
    pub fn of<G: Playable>(record: &Record<G>) -> Self {
        let (stored, tags) = (StoredGame::of(record), &record.tags);
        Self {
            fingerprint: stored.fingerprint(),
            stored,
            players: Side::BOTH.map(|side| folded(tags.player(side).unwrap_or_default())),
            event: ["Title", "Event"].map(|name| folded(tags.get(name).unwrap_or_default())).join(" "),
            date: Period::of_tag(tags.get("Date").unwrap_or_default()),
            result: GameResult::of(tags),
            plies: record.main_line.nodes.len(),
            positions: positions::entries(record),
        }
    }

    /// Roughly the memory that it takes, in bytes.
    pub fn size(&self) -> usize {
        let StoredGame { tags, moves, comments, .. } = &self.stored;
        let texts = comments.iter().chain(tags.iter().flat_map(|(name, value)| [name, value]));
        let texts: usize = texts.map(|text| size_of::<String>() + text.len()).sum();
        size_of::<Self>() + texts + moves.len() + size_of_val(&*self.positions)
    }

    /// Sorted.
    pub fn position_rows(&self, game: GameId) -> impl Iterator<Item = PositionRow> {
        let (segment, result) = (game.0 / SEGMENT_GAMES, self.result);
        self.positions.iter().map(move |&(key, code)| PositionRow { segment, key, code, result, game })
    }

    /// Writes the game over the one with `id`, or as a new one. The caller indexes its positions.
    pub fn write(
        &self,
        connection: &Connection,
        id: Option<GameId>,
        stamp: Stamp,
        origin: Origin,
    ) -> Result<GameId> {
        const UPSERT: &str = "
            INSERT INTO games VALUES (:id, :stamp, :changed, 0, :imported_as, :fingerprint, :red, :black, :event,
                :date, :result, :plies, :variant, :fen, :tags, :moves, :comments, :play)
            ON CONFLICT (id) DO UPDATE
            SET (stamp, changed, is_deleted, fingerprint, red, black, event, date, result, plies, variant, fen, tags,
                moves, comments, play)
            = (:stamp, :changed, 0, :fingerprint, :red, :black, :event, :date, :result, :plies, :variant, :fen, :tags,
                :moves, :comments, :play)";
        let (changed, play, imported_as) = match origin {
            Origin::Board { time, play } => (Some(time), play, None),
            Origin::Import => (None, None, Some(self.fingerprint)),
        };
        let StoredGame { variant, fen, tags, moves, comments } = &self.stored;
        connection.prepare_cached(UPSERT)?.execute(named_params! {
            ":id": id.map(|id| id.0), ":stamp": stamp.0, ":changed": changed, ":play": play,
            ":imported_as": imported_as, ":fingerprint": self.fingerprint,
            ":red": self.players[0], ":black": self.players[1], ":event": self.event,
            ":date": self.date.first(), ":result": self.result as u8, ":plies": self.plies as i64,
            ":variant": variant, ":fen": fen, ":moves": moves,
            ":tags": serde_json::to_string(tags).map_err(LibraryError::damaged)?,
            ":comments": serde_json::to_string(comments).map_err(LibraryError::damaged)?,
        })?;
        let id = id.unwrap_or_else(|| GameId(connection.last_insert_rowid()));
        let mut add_names = connection.prepare_cached("INSERT OR IGNORE INTO names VALUES (?), (?)")?;
        add_names.execute(self.players.each_ref())?;
        Ok(id)
    }
}

/// Where a game comes from.
#[derive(Clone, Copy)]
pub(super) enum Origin<'a> {
    Import,
    /// `time` is in milliseconds since 1970.
    Board {
        time: i64,
        play: Option<&'a str>,
    },
}
