//! What the review page and the board's page share: the code that draws, and the data that it takes.

use serde_json::{Value, json};

use crate::playable::Drawable;

pub const DOM: &str = include_str!("dom.js");
pub const BOARD: &str = include_str!("board.js");
pub const GRAPH: &str = include_str!("graph.js");
pub const THEME: &str = include_str!("theme.css");

/// The shape of the board.
pub fn board(position: &impl Drawable) -> Value {
    let picture = position.picture();
    json!({ "isXiangqi": picture.is_xiangqi, "columns": picture.columns, "rowCount": picture.rows.len() })
}

/// Each piece as `[column, row, side, glyph]`.
pub fn pieces(position: &impl Drawable) -> Value {
    let rows = position.picture().rows.into_iter().enumerate();
    rows.flat_map(|(row, cells)| {
        cells.into_iter().enumerate().filter_map(move |(column, cell)| {
            cell.map(|(side, glyph)| json!([column, row, side as usize, glyph]))
        })
    })
    .collect()
}
