//! A position as SVG.

use serde::Deserialize;

use super::STYLE;
use super::drawing::{Drawing, place};
use super::shape::Shape;
use crate::game::Notation;
use crate::playable::{Picture, Point};

/// How a diagram is drawn.
#[derive(Clone, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Look {
    /// Whether a Xiangqi board has Black at the bottom.
    pub is_flipped: bool,
    /// Whether pieces have letters instead of characters.
    pub has_letters: bool,
    /// Whether the board is white, and the sides differ without colour.
    pub is_for_print: bool,
    /// How the files are labelled.
    #[serde(skip)]
    pub notation: Notation,
    /// An arrow without a start is a drop.
    pub arrows: Vec<(Option<Point>, Point)>,
}

/// A whole SVG file.
pub fn svg(picture: &Picture, look: &Look) -> String {
    let style = Shape::new("style", "").saying(STYLE);
    format!("{}\n", unstyled(picture, look).with("xmlns", "http://www.w3.org/2000/svg").holding([style]))
}

/// An `svg` element for a document that has [`STYLE`] already.
pub(super) fn unstyled(picture: &Picture, look: &Look) -> Shape {
    let Drawing { view_box, ground: mut shapes, river, labels, piece, glyph, letters } = Drawing::of(picture);
    let is_flipped = look.is_flipped && picture.is_xiangqi;
    let at = |point| place(picture, point, is_flipped);
    // With letters, a diagram needs no Chinese font.
    shapes.extend(river.into_iter().filter(|_| !look.has_letters));
    shapes.extend_from_slice(&labels[look.notation as usize][usize::from(is_flipped)]);
    for (row, cells) in picture.rows.iter().enumerate() {
        for (column, cell) in cells.iter().enumerate() {
            let (Some((side, sign)), (x, y)) = (cell, at((column, row))) else { continue };
            let name = letters.get(sign).map(|letter| if look.has_letters { letter } else { sign });
            let group = Shape::new("g", &format!("piece side{}", *side as usize));
            let parts = piece.iter().cloned().chain(name.map(|name| glyph.clone().saying(name)));
            shapes.push(group.with("transform", format!("translate({x} {y})")).holding(parts));
        }
    }
    let is_on_board = |&(column, row): &Point| column < picture.columns.len() && row < picture.rows.len();
    for &(from, to) in look.arrows.iter().filter(|(from, to)| from.iter().chain([to]).all(is_on_board)) {
        let (x, y) = at(to);
        shapes.push(from.map_or_else(|| arrow((x, y - 50), (x, y + 28)), |from| arrow(at(from), (x, y))));
    }
    let classes = [(!picture.is_xiangqi, "connect"), (look.is_for_print, "print")];
    let classes: Vec<_> = classes.into_iter().filter_map(|(has, class)| has.then_some(class)).collect();
    Shape::new("svg", &classes.join(" "))
        .with("viewBox", view_box.map(|number| number.to_string()).join(" "))
        .with("width", view_box[2] / 2)
        .with("height", view_box[3] / 2)
        .holding(shapes)
}

fn arrow((x, y): (i32, i32), to: (i32, i32)) -> Shape {
    let (across, down) = (f64::from(to.0 - x), f64::from(to.1 - y));
    let (tip, degrees) = (across.hypot(down).round(), down.atan2(across).to_degrees());
    let neck = tip - 38.0;
    Shape::new("path", "arrow")
        .with("d", format!("M22 -8H{neck}V-22L{tip} 0L{neck} 22V8H22Z"))
        .with("transform", format!("translate({x} {y}) rotate({degrees:.1})"))
}
