//! Draws a board in the terminal. The colours are ANSI codes, which the output drops where they are unwanted.

use unicode_width::UnicodeWidthChar;

use crate::game::Side;
use crate::playable::{Picture, Point};

const RESET: &str = "\x1b[0m";
const DIM: &str = "\x1b[2m";

/// The board from `viewer`'s seat, with the last move's `route` between brackets. Every point is four columns
/// wide, which fits a Chinese character.
pub fn draw(picture: &Picture, viewer: Side, route: Option<(Option<Point>, Point)>) -> String {
    let is_turned = picture.is_xiangqi && viewer == Side::Second;
    let in_order = |count: usize, is_reversed: bool| {
        (0..count).map(move |index| if is_reversed { count - 1 - index } else { index })
    };
    let columns = || in_order(picture.columns.len(), is_turned);
    let labels = |names: Vec<String>| {
        format!(
            "    {DIM}{}{RESET}",
            names.iter().map(|name| format!(" {name:<3}")).collect::<String>().trim_end()
        )
    };

    let mut lines = Vec::new();
    for row in in_order(picture.rows.len(), !is_turned) {
        let is_marked =
            |column| route.is_some_and(|(from, to)| to == (column, row) || from == Some((column, row)));
        let cells: String = columns().map(|column| cell(picture, (column, row), is_marked(column))).collect();
        lines.push(format!("{DIM}{:>3}{RESET} {}", row + usize::from(!picture.is_xiangqi), cells.trim_end()));
        if picture.is_xiangqi && lines.len() == picture.rows.len() / 2 {
            lines.push(format!("     \x1b[34m{}{RESET}", "~".repeat(4 * picture.columns.len() - 2)));
        }
    }
    lines.push(labels(columns().map(|column| picture.columns[column].clone()).collect()));
    // Xiangqi's files count from the player's right, and connect-N's columns from the left.
    lines.push(labels(
        in_order(picture.columns.len(), picture.is_xiangqi).map(|index| (index + 1).to_string()).collect(),
    ));
    lines.join("\n")
}

fn cell(picture: &Picture, (column, row): Point, is_marked: bool) -> String {
    let in_palace = picture.is_xiangqi && (3..=5).contains(&column) && !(3..=6).contains(&row);
    let (colour, glyph) = match picture.rows[row][column] {
        Some((Side::First, glyph)) => ("\x1b[1;31m", glyph),
        Some((Side::Second, glyph)) => (if picture.is_xiangqi { "\x1b[1m" } else { "\x1b[1;33m" }, glyph),
        None => (DIM, if in_palace { '+' } else { '.' }),
    };
    let ([open, close], padding) =
        (if is_marked { ['[', ']'] } else { [' '; 2] }, if glyph.width() == Some(2) { "" } else { " " });
    format!("{open}{colour}{glyph}{RESET}{close}{padding}")
}
