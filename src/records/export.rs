//! What the writers of XQF and DhtmlXQ share. These formats hold less than PGN, so each says what it has lost.

use std::collections::BTreeSet;

use super::{GLYPH_MARKS, Tags, Variation};
use crate::xiangqi::Move;

/// A game in another format.
pub struct Export<T> {
    pub contents: T,
    pub losses: BTreeSet<Loss>,
}

/// Something of a game that a format cannot hold.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum Loss {
    #[error("the tag {0} is left out")]
    Tag(String),
    #[error("the tag {0} is cut short")]
    LongTag(&'static str),
    #[error("a counter of the FEN is left out")]
    Counters,
    #[error("marks such as ! and ? become comments")]
    Glyphs,
    #[error("a comment before a variation is moved after its first move")]
    LeadingComment,
    #[error("| in a comment becomes ｜")]
    Bar,
}

/// The value of the tag `name`. XBoard calls Red `White`.
pub(super) fn tag<'a>(tags: &'a Tags, name: &str) -> Option<&'a str> {
    tags.get(name).or(tags.get("White").filter(|_| name == "Red"))
}

/// The tags that say something, and are not among those `written`.
pub(super) fn lost_tags(tags: &Tags, written: &[&str]) -> BTreeSet<Loss> {
    // These only describe the start and the notation.
    const IMPLIED: [&str; 5] = ["FEN", "SetUp", "Variant", "Format", "Game"];
    let is_kept = |name: &str, value: &str| {
        let is_named = |other: &&str| name.eq_ignore_ascii_case(other);
        IMPLIED.iter().any(is_named)
            || (is_named(&"Result") && tags.winner().is_some())
            || (is_named(&"White") && tag(tags, "Red") == Some(value))
            || (written.iter().any(is_named) && tags.get(name) == Some(value))
            || value.chars().all(|c| "?.-* ".contains(c))
    };
    tags.0
        .iter()
        .filter(|(name, value)| !is_kept(name, value))
        .map(|(name, _)| Loss::Tag(name.clone()))
        .collect()
}

/// All that is said about the move at `index` of `line`, as one comment.
pub(super) fn comment(
    line: &Variation<Move>,
    index: usize,
    is_main: bool,
    losses: &mut BTreeSet<Loss>,
) -> String {
    let node = &line.nodes[index];
    let leading = if index == 0 && !is_main { &*line.comment } else { "" };
    losses.extend((!leading.is_empty()).then_some(Loss::LeadingComment));
    losses.extend((!node.glyphs.is_empty()).then_some(Loss::Glyphs));
    let mark = |&glyph: &u8| match GLYPH_MARKS.get(usize::from(glyph)) {
        Some(&mark) if glyph > 0 => mark.to_owned(),
        _ => format!("${glyph}"),
    };
    let marks = node.glyphs.iter().map(mark).collect::<Vec<_>>().join(" ");
    [leading, &marks, &node.comment]
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join("\n")
}
