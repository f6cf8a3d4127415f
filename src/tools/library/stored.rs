//! A game as the columns of its row.
//!
//! `moves` is PGN's movetext at its plainest: words with one space between them. A word is a move as the protocols
//! write it, a glyph such as `$2`, a parenthesis, or `#` for the next of `comments`. Unlike PGN, this keeps every
//! character of a comment.

use rusqlite::Row;
use twox_hash::XxHash3_128;

use super::error::{LibraryError, Result};
use crate::game::{Game, narrow};
use crate::records::{AnyRecord, MAX_NESTING, Node, Record, Tags, Variation};
use crate::variants::Variant;
use crate::xiangqi::RepetitionRule;
use crate::{connect, xiangqi};

/// These say how a file was written, or repeat another column.
const FORMAT_TAGS: [&str; 4] = ["fen", "format", "setup", "variant"];

pub(super) struct StoredGame {
    pub variant: String,
    pub fen: String,
    pub tags: Vec<(String, String)>,
    pub moves: String,
    pub comments: Vec<String>,
}

impl StoredGame {
    /// The columns that [`StoredGame::of_row`] reads.
    pub const COLUMNS: &str = "variant, fen, tags, moves, comments";

    pub fn of_row(row: &Row) -> Result<Self> {
        let (tags, comments): (String, String) = (row.get("tags")?, row.get("comments")?);
        Ok(Self {
            variant: row.get("variant")?,
            fen: row.get("fen")?,
            tags: serde_json::from_str(&tags).map_err(LibraryError::damaged)?,
            moves: row.get("moves")?,
            comments: serde_json::from_str(&comments).map_err(LibraryError::damaged)?,
        })
    }

    pub fn of<G: Game>(record: &Record<G>) -> Self {
        let (start, tags) = (&record.start, record.tags.0.clone());
        let mut stored = Self {
            variant: start.name(),
            fen: start.fen(),
            tags,
            moves: String::new(),
            comments: Vec::new(),
        };
        stored.write_line(start, &record.main_line);
        stored
    }

    fn write_word(&mut self, word: &str) {
        self.moves.extend((!self.moves.is_empty()).then_some(' '));
        self.moves += word;
    }

    fn write_comment(&mut self, comment: &str) {
        if !comment.is_empty() {
            self.write_word("#");
            self.comments.push(comment.to_owned());
        }
    }

    fn write_line<G: Game>(&mut self, start: &G, line: &Variation<G::Move>) {
        self.write_comment(&line.comment);
        for node in &line.nodes {
            self.write_word(&start.move_text(node.mv, G::RANKS));
            node.glyphs.iter().for_each(|glyph| self.write_word(&format!("${glyph}")));
            self.write_comment(&node.comment);
            for variation in &node.variations {
                self.write_word("(");
                self.write_line(start, variation);
                self.write_word(")");
            }
        }
    }

    /// A hash that is the same for the same game in any notation, encoding, spacing or order of tags.
    pub fn fingerprint(&self) -> [u8; 16] {
        let plain = |text: &str| -> String {
            text.chars().filter(|sign| !sign.is_whitespace() && !sign.is_control()).map(narrow).collect()
        };
        let tags = self.tags.iter().map(|(name, value)| (name.to_lowercase(), plain(value)));
        let mut tags: Vec<(String, String)> = tags
            .filter(|(name, value)| !FORMAT_TAGS.contains(&&**name) && !["", "?", "*"].contains(&&**value))
            // Programs that were made for chess call Red White.
            .map(|(name, value)| (if name == "white" { "red".to_owned() } else { name }, value))
            .collect();
        tags.sort();
        let mut parts = vec![self.variant.clone(), self.fen.clone(), self.moves.clone()];
        parts.extend(self.comments.iter().map(|comment| plain(comment)));
        parts.extend(tags.into_iter().flat_map(<[String; 2]>::from));
        XxHash3_128::oneshot(parts.join("\n").as_bytes()).to_le_bytes()
    }

    pub fn into_record(self) -> Result<AnyRecord> {
        Ok(match self.variant.parse().map_err(LibraryError::damaged)? {
            Variant::Xiangqi => {
                let mut record = self.read(xiangqi::Position::start())?;
                let rule = RepetitionRule::from_tag(record.tags.get(RepetitionRule::TAG).unwrap_or_default());
                record.start = record.start.with_repetition_rule(rule.map_err(LibraryError::damaged)?);
                AnyRecord::Xiangqi(record)
            }
            Variant::Connect(geometry) => AnyRecord::Connect(self.read(connect::Position::empty(geometry))?),
        })
    }

    fn read<G: Game>(self, empty: G) -> Result<Record<G>> {
        let start = empty.with_fen(&self.fen).map_err(LibraryError::damaged)?;
        let main_line =
            read_line(start, &mut self.moves.split_whitespace(), &mut self.comments.into_iter(), 0)?;
        Ok(Record { tags: Tags(self.tags), start, main_line })
    }
}

/// Reads up to the `)` that closes the line, or to the end.
fn read_line<'a, G: Game>(
    start: G,
    words: &mut impl Iterator<Item = &'a str>,
    comments: &mut impl Iterator<Item = String>,
    nesting: usize,
) -> Result<Variation<G::Move>> {
    let (mut line, mut before, mut position) = (Variation::default(), start, start);
    while let Some(word) = words.next().filter(|&word| word != ")") {
        let misplaced = || LibraryError::damaged(format!("{word} is misplaced"));
        match (word, word.strip_prefix('$'), line.nodes.last_mut()) {
            ("#", _, node) => {
                *node.map_or(&mut line.comment, |node| &mut node.comment) =
                    comments.next().ok_or_else(misplaced)?;
            }
            ("(", _, Some(node)) if nesting < MAX_NESTING => {
                node.variations.push(read_line(before, words, comments, nesting + 1)?);
            }
            (_, Some(glyph), Some(node)) => node.glyphs.push(glyph.parse().map_err(|_| misplaced())?),
            _ => {
                let mv = position.parse_move(word, G::RANKS).map_err(LibraryError::damaged)?;
                line.nodes.push(Node::new(mv));
                (before, position) = (position, position.after(mv));
            }
        }
    }
    Ok(line)
}
