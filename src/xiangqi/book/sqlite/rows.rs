//! What the rows of `.obk` and `.xqb` books share: a key, a move, a score, results, a switch and a memo.

use rusqlite::types::ValueRef;
use rusqlite::{Connection, Statement, ToSql};

use crate::xiangqi::book::BookMove;
use crate::xiangqi::book::hash::square_code;
use crate::xiangqi::book::moves::Memo;
use crate::xiangqi::{Move, Square};

pub fn has_table(database: &Connection, name: &str) -> rusqlite::Result<bool> {
    let query = "SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = ? COLLATE NOCASE";
    database.prepare(query)?.exists([name])
}

/// The formats differ in the `corner`, which is the number of a9.
pub fn move_code(mv: Move, corner: u16) -> u16 {
    square_code(mv.from(), corner) << 8 | square_code(mv.to(), corner)
}

pub fn coded_move(code: i64, corner: u16) -> Option<Move> {
    // Some programs store the 16 bits with a sign.
    let code = u16::try_from(code).or_else(|_| i16::try_from(code).map(i16::cast_unsigned)).ok()?;
    let [from, to] = code.to_be_bytes().map(|byte| {
        let offset = i32::from(u16::from(byte).checked_sub(corner)?);
        Square::new(offset % 16, Square::RANKS as i32 - 1 - offset / 16)
    });
    Some(Move::new(from?, to?))
}

/// Calls `visit` with the key and the move of each row of `table`, whose column names start with `prefix`. The move
/// is `None` if it is off the board.
pub fn read(
    database: &Connection,
    (table, prefix): (&str, &str),
    corner: u16,
    mut visit: impl FnMut(ValueRef, Option<BookMove>),
) -> rusqlite::Result<()> {
    // Like the GUIs, we take any cell for an integer: an empty text is 0, and 1.5 is 1.
    let numbers = ["move", "score", "win", "draw", "lost", "valid"];
    let numbers = numbers.map(|name| format!("ifnull(CAST({prefix}{name} AS INTEGER), 0)")).join(", ");
    let memo = format!("{prefix}memo");
    let query = "SELECT 1 FROM pragma_table_info(?) WHERE name = ? COLLATE NOCASE";
    let memo = if database.prepare(query)?.exists([table, &memo])? { &memo } else { "NULL" };
    let memo = format!("typeof({memo}) != 'blob', CAST({memo} AS BLOB)");
    let mut select = database.prepare(&format!("SELECT {prefix}key, {numbers}, {memo} FROM {table}"))?;
    let mut rows = select.query(())?;
    while let Some(row) = rows.next()? {
        let number = |column| row.get::<_, i64>(column);
        let count = |column| number(column).map(|number| number.clamp(0, u32::MAX.into()) as u32);
        let (wins, draws, losses) = (count(3)?, count(4)?, count(5)?);
        let games = wins.saturating_add(draws).saturating_add(losses);
        let author_score = Some(number(2)?.clamp(i32::MIN.into(), i32::MAX.into()) as i32);
        let (is_enabled, is_text) = (number(6)? == 1, row.get(7)?);
        let memo = row.get::<_, Option<_>>(8)?.map(|bytes| Box::new(Memo { bytes, is_text }));
        let entry = |mv| BookMove { mv, games, wins, draws, losses, author_score, is_enabled, memo };
        visit(row.get_ref(0)?, coded_move(number(1)?, corner).map(entry));
    }
    Ok(())
}

/// Runs `insert`, whose parameters are the key, the move, the score, the three results, the switch and the memo.
pub fn write(
    insert: &mut Statement,
    key: impl ToSql,
    move_code: u16,
    entry: &BookMove,
) -> rusqlite::Result<()> {
    let memo = match entry.memo.as_deref() {
        Some(Memo { bytes, is_text: true }) => ValueRef::Text(bytes),
        Some(Memo { bytes, is_text: false }) => ValueRef::Blob(bytes),
        None => ValueRef::Null,
    };
    let BookMove { wins, draws, losses, is_enabled, .. } = entry;
    insert.execute((key, move_code, entry.exported_score(), wins, draws, losses, is_enabled, memo)).map(drop)
}
