//! SVG as PNG, with the computer's own fonts.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::fontdb::Database;
use resvg::usvg::{FontdbResolver, Group, Node, Options, Resolvers, Tree};

/// Pixels for each of the SVG's own, so that a point of the board is 100 from the next.
const SCALE: f32 = 2.0;

#[derive(Debug, thiserror::Error)]
pub enum PngError {
    #[error(
        "this computer has no font for the diagram's text: install one such as Noto Serif CJK, or write SVG"
    )]
    NoFont,
    #[error("the diagram cannot be drawn: {0}")]
    Drawing(String),
}

pub fn to_png(svg: &str) -> Result<Vec<u8>, PngError> {
    let failure = |cause: &dyn ToString| PngError::Drawing(cause.to_string());
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    // Text in none of the fonts that the style names would be left out. Any font is better.
    let any = fonts.faces().find_map(|face| face.families.first()).ok_or(PngError::NoFont)?.0.clone();
    fonts.set_serif_family(any);
    let resolvers = Resolvers { font: &FontdbResolver::new(|| fonts), ..Resolvers::default() };
    let tree = Tree::from_str(svg, &Options::default(), &resolvers).map_err(|error| failure(&error))?;
    if lacks_glyphs(tree.root()) {
        return Err(PngError::NoFont);
    }
    let [width, height] = [tree.size().width(), tree.size().height()].map(|length| (length * SCALE) as u32);
    let mut pixels = Pixmap::new(width, height).ok_or_else(|| failure(&"it has no size"))?;
    resvg::render(&tree, Transform::from_scale(SCALE, SCALE), &mut pixels.as_mut());
    pixels.encode_png().map_err(|error| failure(&error))
}

/// Glyph 0 is the empty box that a font has for what it lacks.
fn lacks_glyphs(group: &Group) -> bool {
    group.children().iter().any(|node| match node {
        Node::Group(group) => lacks_glyphs(group),
        Node::Text(text) => {
            text.layouted().iter().flat_map(|span| &span.positioned_glyphs).any(|glyph| glyph.id.0 == 0)
        }
        _ => false,
    })
}
