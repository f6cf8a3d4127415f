//! The parts that a board is drawn from. The top left point is the origin.

use std::collections::BTreeMap;

use serde::Serialize;

use super::shape::Shape;
use crate::game::Notation;
use crate::playable::{Picture, Point};
use crate::xiangqi::picture::GLYPHS;

/// The distance between two points.
const CELL: i32 = 100;
const MARGIN: i32 = 86;
/// The margin above a connect board, which has room for each column's score.
const CONNECT_TOP: i32 = 108;
/// How far the columns' and the rows' labels stand from the outer points.
const LABEL_GAP: i32 = 67;
/// The letter of each kind in [`GLYPHS`].
const LETTERS: &str = "PAEHCRK";

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Drawing {
    pub(super) view_box: [i32; 4],
    /// The empty board, and the words in its river.
    pub(super) ground: Vec<Shape>,
    pub(super) river: Vec<Shape>,
    /// By [`Notation`], and then upright and turned.
    pub(super) labels: Vec<[Vec<Shape>; 2]>,
    /// A piece without its character, and the empty text for that.
    pub(super) piece: Vec<Shape>,
    pub(super) glyph: Shape,
    /// The letter for each character.
    pub(super) letters: BTreeMap<char, char>,
}

impl Drawing {
    pub fn of(picture: &Picture) -> Self {
        let (width, height) = size(picture);
        let top = if picture.is_xiangqi { MARGIN } else { CONNECT_TOP };
        let view_box = [-MARGIN, -top, width + 2 * MARGIN, height + top + MARGIN];
        let frame = ["x", "y", "width", "height"].into_iter().zip(view_box);
        let frame = frame.fold(Shape::new("rect", "frame"), |rect, (name, value)| rect.with(name, value));
        let (mut ground, mut river) = (vec![frame.with("rx", 16)], Vec::new());
        let piece = if picture.is_xiangqi {
            ground.push(Shape::new("rect", "field").with("width", width).with("height", height));
            ground.push(Shape::new("path", "grid").with("d", grid(width, height)));
            let words = [(200, "楚\u{3000}河"), (600, "漢\u{3000}界")];
            river.extend(words.map(|(x, words)| Shape::text("river", (x, height / 2), words)));
            vec![
                Shape::circle("shadow", 45).with("cx", 1).with("cy", 6),
                Shape::circle("edge", 44).with("cy", 3),
                Shape::circle("face", 44),
                Shape::circle("rim", 37),
            ]
        } else {
            for x in lines(width) {
                ground.extend(lines(height).map(|y| Shape::circle("hole", 42).with("cx", x).with("cy", y)));
            }
            vec![Shape::circle("disc", 42), Shape::circle("groove", 29)]
        };
        let labels = [Notation::Iccs, Notation::Wxf, Notation::Chinese]
            .map(|notation| [false, true].map(|is_flipped| labels(picture, notation, is_flipped)));
        let letters = GLYPHS.into_iter().flat_map(|glyphs| glyphs.into_iter().zip(LETTERS.chars()));
        let glyph = Shape::text("glyph", (0, 0), "");
        Self { view_box, ground, river, labels: labels.into(), piece, glyph, letters: letters.collect() }
    }
}

/// The distance between the outer points, across and down.
fn size(picture: &Picture) -> (i32, i32) {
    ((picture.columns.len() as i32 - 1) * CELL, (picture.rows.len() as i32 - 1) * CELL)
}

fn lines(length: i32) -> impl Iterator<Item = i32> {
    (0..=length).step_by(CELL as usize)
}

/// Where `point` is drawn.
pub fn place(picture: &Picture, (column, row): Point, is_flipped: bool) -> (i32, i32) {
    let ((width, height), x, y) = (size(picture), column as i32 * CELL, row as i32 * CELL);
    if is_flipped { (width - x, y) } else { (x, height - y) }
}

/// The path of a Xiangqi board's lines.
fn grid(width: i32, height: i32) -> String {
    let mut path: String = lines(height).map(|y| format!("M0 {y}H{width}")).collect();
    path.extend(lines(width).map(|x| format!("M{x} 0V{}M{x} {}V{height}", 4 * CELL, 5 * CELL)));
    path.extend([0, 7 * CELL].map(|y| format!("M300 {y}l200 200M500 {y}l-200 200")));
    // The corner marks where the cannons and soldiers start.
    let starts = [(1, 2), (7, 2), (0, 3), (2, 3), (4, 3), (6, 3), (8, 3)];
    for (file, rank) in starts.into_iter().flat_map(|(file, rank)| [(file, rank), (file, 9 - rank)]) {
        for (dx, dy) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
            if (0..=8).contains(&(file + dx)) {
                let (x, y) = (file * CELL + 22 * dx, rank * CELL + 8 * dy);
                path += &format!("M{x} {y}h{}v{}", -14 * dx, 14 * dy);
            }
        }
    }
    path
}

/// The names of the columns and rows, as `notation` has them.
fn labels(picture: &Picture, notation: Notation, is_flipped: bool) -> Vec<Shape> {
    let has_files = picture.is_xiangqi && notation != Notation::Iccs;
    let (below, mut labels) = (size(picture).1 + LABEL_GAP, Vec::new());
    let minor = |text: &dyn ToString| [Shape::new("tspan", "minor").with("dx", 6).saying(text.to_string())];
    for (column, name) in picture.columns.iter().enumerate() {
        let (x, _) = place(picture, (column, 0), is_flipped);
        if has_files {
            // Each side counts the files from its own right.
            let red = match notation {
                Notation::Chinese => {
                    "九八七六五四三二一".chars().nth(column).map(String::from).unwrap_or_default()
                }
                _ => (9 - column).to_string(),
            };
            let black = (column + 1).to_string();
            let (near, far) = if is_flipped { (black, red) } else { (red, black) };
            labels.push(Shape::text("label", (x, below), near).holding(minor(name)));
            labels.push(Shape::text("label", (x, -LABEL_GAP), far));
        } else {
            // A connect column's number is its key.
            let number = (!picture.is_xiangqi).then(|| minor(&(column + 1)));
            labels.push(Shape::text("label", (x, below), name).holding(number.into_iter().flatten()));
        }
    }
    labels.extend((0..picture.rows.len()).map(|row| {
        let at = (-LABEL_GAP, place(picture, (0, row), is_flipped).1);
        Shape::text(
            if has_files { "label minor" } else { "label" },
            at,
            row + usize::from(!picture.is_xiangqi),
        )
    }));
    labels
}
