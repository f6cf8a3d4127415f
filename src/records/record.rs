//! A game with its tags, comments and variations.

use crate::game::{Game, History, Side};
use crate::{connect, xiangqi};

/// The tags of a game, in their order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tags(pub Vec<(String, String)>);

impl Tags {
    /// The value of the tag `name`, in any case.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|tag| tag.0.eq_ignore_ascii_case(name)).map(|tag| tag.1.as_str())
    }

    /// Adds a tag, or replaces its value.
    pub fn set(&mut self, name: &str, value: impl ToString) {
        match self.0.iter_mut().find(|tag| tag.0.eq_ignore_ascii_case(name)) {
            Some(tag) => tag.1 = value.to_string(),
            None => self.0.push((name.to_owned(), value.to_string())),
        }
    }

    /// The name of the player of `side`.
    pub fn player(&self, side: Side) -> Option<&str> {
        match side {
            Side::First => self.get("Red").or(self.get("White")),
            Side::Second => self.get("Black"),
        }
    }

    /// The winner of a finished game, which is `None` for a draw.
    pub fn winner(&self) -> Option<Option<Side>> {
        match self.get("Result")? {
            "1-0" => Some(Some(Side::First)),
            "0-1" => Some(Some(Side::Second)),
            "1/2-1/2" => Some(None),
            _ => None,
        }
    }
}

/// How people write the first glyphs, by their number.
pub(crate) const GLYPH_MARKS: [&str; 7] = ["", "!", "?", "!!", "??", "!?", "?!"];

/// A move with what was said about it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Node<M> {
    /// The move.
    pub mv: M,
    /// PGN's numeric annotation glyphs.
    pub glyphs: Vec<u8>,
    /// The comment after it, or nothing.
    pub comment: String,
    /// Lines that could have been played in its place.
    pub variations: Vec<Variation<M>>,
}

impl<M> Node<M> {
    /// A move with nothing said about it.
    pub fn new(mv: M) -> Self {
        Self { mv, glyphs: Vec::new(), comment: String::new(), variations: Vec::new() }
    }
}

/// A row of legal moves.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Variation<M> {
    /// The comment before the first move, or nothing.
    pub comment: String,
    /// The moves.
    pub nodes: Vec<Node<M>>,
}

impl<M> Variation<M> {
    /// Adds `text` to the comment at the end of the line. Blank lines and indentation inside it are kept.
    pub fn remark(&mut self, text: &str) {
        let comment = self.nodes.last_mut().map_or(&mut self.comment, |node| &mut node.comment);
        for line in text.trim().lines() {
            comment.extend((!comment.is_empty()).then_some('\n'));
            comment.push_str(line.trim_end());
        }
    }
}

impl<M> FromIterator<M> for Variation<M> {
    fn from_iter<I: IntoIterator<Item = M>>(moves: I) -> Self {
        Self { comment: String::new(), nodes: moves.into_iter().map(Node::new).collect() }
    }
}

impl<M> Default for Variation<M> {
    fn default() -> Self {
        std::iter::empty().collect()
    }
}

/// One game.
#[derive(Clone, Debug)]
pub struct Record<G: Game> {
    /// Its tags, the result among them.
    pub tags: Tags,
    /// The first position.
    pub start: G,
    /// The moves played.
    pub main_line: Variation<G::Move>,
}

impl<G: Game> Record<G> {
    /// The main line, played out.
    pub fn history(&self) -> History<G> {
        History::replay(self.start, self.main_line.nodes.iter().map(|node| node.mv))
    }
}

/// The plies from the first player's move 1 to `position`, by the move number that ends its FEN.
pub(crate) fn half_moves_before<G: Game>(position: &G) -> usize {
    let number = position.fen().rsplit(' ').next().and_then(|number| number.parse::<usize>().ok());
    2 * number.unwrap_or(1).saturating_sub(1) + position.side_to_move() as usize
}

/// A record of either game.
#[derive(Clone, Debug)]
pub enum AnyRecord {
    /// A game of Xiangqi.
    Xiangqi(Record<xiangqi::Position>),
    /// A game of connect-N.
    Connect(Record<connect::Position>),
}

/// Evaluates `$body` with `$record` bound to the record inside `$any`, whatever its game.
macro_rules! with_record {
    ($any:expr, $record:ident => $body:expr) => {
        match $any {
            $crate::records::AnyRecord::Xiangqi($record) => $body,
            $crate::records::AnyRecord::Connect($record) => $body,
        }
    };
}
pub(crate) use with_record;
