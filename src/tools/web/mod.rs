//! What the review page and the board's page share: the code that draws, and the data that it takes.

use serde::Serialize;

use super::diagram::{Drawing, STYLE};
use crate::playable::{Drawable, Point};

pub const DOM: &str = include_str!("dom.js");
pub const BOARD: &str = include_str!("board.js");
pub const GRAPH: &str = include_str!("graph.js");
pub const THEME: &str = include_str!("theme.css");

/// The board's style and the pages' own, for a page without a server.
pub fn theme() -> String {
    [STYLE, THEME].concat()
}

/// Where a move starts, unless it is a drop, and where it ends.
pub type Route = (Option<Point>, Point);

/// A piece's column, row, side and glyph.
pub type Piece = (usize, usize, usize, char);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct BoardShape {
    is_xiangqi: bool,
    /// The columns' names.
    columns: Vec<String>,
    row_count: usize,
    drawing: Drawing,
}

pub fn board(position: &impl Drawable) -> BoardShape {
    let picture = position.picture();
    let drawing = Drawing::of(&picture);
    BoardShape {
        is_xiangqi: picture.is_xiangqi,
        columns: picture.columns,
        row_count: picture.rows.len(),
        drawing,
    }
}

pub fn pieces(position: &impl Drawable) -> Vec<Piece> {
    let rows = position.picture().rows.into_iter().enumerate();
    rows.flat_map(|(row, cells)| {
        let cells = cells.into_iter().enumerate();
        cells.filter_map(move |(column, cell)| cell.map(|(side, glyph)| (column, row, side as usize, glyph)))
    })
    .collect()
}

/// `modules` as one script for a page without a server. Each then has what it imports without asking.
pub fn one_script(modules: &[&str]) -> String {
    let lines = modules.iter().flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "));
    lines.collect::<Vec<_>>().join("\n")
}

/// A script element that holds `data` as JSON. With `<` escaped, no text can end the element.
pub fn data_element(data: &impl Serialize) -> serde_json::Result<String> {
    let json = serde_json::to_string(data)?.replace('<', "\\u003c");
    Ok(format!("<script type=\"application/json\">{json}</script>\n"))
}
