//! A table that we add to an exported book, and that GUIs ignore. It holds what their tables lack: each move's
//! board, and its number of games where the score is only that number.

use rusqlite::Connection;

use super::rows;
use crate::xiangqi::Move;
use crate::xiangqi::book::canonical::PackedBoard;
use crate::xiangqi::book::{Book, BookMove};

pub struct OwnRow {
    pub board: PackedBoard,
    pub mv: Move,
    games: Option<u32>,
}

impl OwnRow {
    /// Makes a count of `entry`'s score again, unless somebody has changed it since.
    pub fn restore(&self, entry: &mut BookMove) {
        if let Some(games) = self.games.filter(|&games| i64::from(games) == entry.exported_score()) {
            (entry.games, entry.author_score) = (games.max(entry.games), None);
        }
    }
}

pub fn write(book: &Book, database: &Connection) -> rusqlite::Result<()> {
    database.execute_batch("CREATE TABLE wuxiang(board BLOB, move INTEGER, games INTEGER)")?;
    let mut insert = database.prepare("INSERT INTO wuxiang VALUES (?, ?, ?)")?;
    for ((board, _), entry) in &book.entries {
        insert.execute((
            board.0,
            rows::move_code(entry.mv, 0),
            entry.author_score.is_none().then_some(entry.games),
        ))?;
    }
    Ok(())
}

pub fn read(database: &Connection) -> rusqlite::Result<Vec<OwnRow>> {
    if !rows::has_table(database, "wuxiang")? {
        return Ok(Vec::new());
    }
    let mut select = database.prepare("SELECT board, move, games FROM wuxiang")?;
    let rows = select.query_map((), |row| {
        let (board, games) = (PackedBoard(row.get(0)?), row.get(2)?);
        Ok(rows::coded_move(row.get(1)?, 0).map(|mv| OwnRow { board, mv, games }))
    })?;
    rows.filter_map(Result::transpose).collect()
}
