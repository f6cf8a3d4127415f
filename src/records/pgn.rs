//! Writes PGN. No tag or comment can pass for anything else, whatever its text.

use unicode_width::UnicodeWidthStr;

use super::{Record, Tags, Variation, half_moves_before};
use crate::game::{Notation, Outcome, Side};
use crate::variants::Playable;

const LINE_WIDTH: usize = 79;

/// How moves are spelt, and for whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Plain(Notation),
    /// Chinese notation in the traditional characters, which are all that Big5 has.
    Traditional,
    /// Moves as the protocols write them, under the tags of this notation.
    Protocol(Notation),
    /// XBoard knows the first player as White, and horses and elephants only as `H` and `E`.
    XBoard,
}

/// The game in UTF-8, ending with a blank line.
pub fn write<G: Playable>(record: &Record<G>, notation: Notation) -> String {
    write_as(record, Style::Plain(notation))
}

fn tags<G: Playable>(record: &Record<G>, style: Style) -> Tags {
    let (mut tags, mut fen) = (record.tags.clone(), record.start.fen());
    if tags.get("Result").is_none() {
        tags.set("Result", "*");
    }
    if style == Style::XBoard {
        if tags.get("White").is_none() {
            let reds = tags.0.iter_mut().filter(|tag| tag.0.eq_ignore_ascii_case("Red"));
            reds.for_each(|tag| tag.0 = "White".to_owned());
        }
        // It finds a game by its Event tag.
        let event = tags.0.iter().position(|tag| tag.0.eq_ignore_ascii_case("Event"));
        let event = event.map_or_else(|| "?".to_owned(), |at| tags.0.remove(at).1);
        tags.0.insert(0, ("Event".to_owned(), event));
        tags.set("SetUp", 1);
        let (board, rest) = fen.split_at(fen.find(' ').unwrap_or(0));
        fen = board.replace('N', "H").replace('n', "h").replace('B', "E").replace('b', "e") + rest;
    }
    tags.set("Variant", record.start.name());
    tags.set("FEN", fen);
    if G::HAS_NOTATIONS {
        let notation = match style {
            Style::Plain(notation) | Style::Protocol(notation) => notation,
            Style::Traditional => Notation::Chinese,
            Style::XBoard => Notation::Iccs,
        };
        tags.set("Format", ["ICCS", "WXF", "Chinese"][notation as usize]);
    }
    tags
}

pub(crate) fn write_as<G: Playable>(record: &Record<G>, style: Style) -> String {
    let tags = tags(record, style);
    let result = tags.winner().map_or("*", Outcome::result_text);
    let mut writer = Writer { text: String::new(), column: 0, style };
    for (name, value) in &tags.0 {
        let name = name.replace(|c: char| c.is_whitespace() || c.is_control() || "\"“[]%".contains(c), "_");
        let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
        writer.text += &format!("[{name} \"{value}\"]\n");
    }
    writer.text.push('\n');
    writer.line(record.start, &record.main_line, half_moves_before(&record.start));
    writer.word(result);
    writer.text + "\n\n"
}

/// `12.` for the first player's move and `12...` for the second's. `half_moves` is 0 at the first player's move 1.
pub(crate) fn move_number(half_moves: usize) -> String {
    (half_moves / 2 + 1).to_string() + [".", "..."][half_moves % 2]
}

fn traditional(sign: char) -> char {
    "马车帅将进后".chars().zip("馬車帥將進後".chars()).find(|pair| pair.0 == sign).map_or(sign, |pair| pair.1)
}

struct Writer {
    text: String,
    column: usize,
    style: Style,
}

impl Writer {
    fn word(&mut self, word: &str) {
        let width = if word.is_ascii() { word.len() } else { word.width() };
        if self.column > 0 && !self.text.ends_with('(') && word != ")" {
            let wraps = self.column + 1 + width > LINE_WIDTH;
            self.text.push(if wraps { '\n' } else { ' ' });
            self.column = if wraps { 0 } else { self.column + 1 };
        }
        self.text += word;
        self.column += width;
    }

    /// PGN cannot escape a brace, so it becomes a full-width one; and no line may start like a tag.
    fn comment(&mut self, comment: &str) {
        if !comment.is_empty() {
            let inert = comment
                .replace('{', "｛")
                .replace('}', "｝")
                .replace(|c: char| c.is_control() && c != '\n', " ");
            self.word(&format!("{{{}}}", inert.replace('\n', "\n ")));
        }
    }

    /// `half_moves` counts from the first player's move 1.
    fn line<G: Playable>(&mut self, mut position: G, line: &Variation<G::Move>, half_moves: usize) {
        self.comment(&line.comment);
        let mut needs_number = true;
        for (node, half_moves) in line.nodes.iter().zip(half_moves..) {
            let text = match self.style {
                Style::Plain(notation) => position.write_move(node.mv, notation),
                Style::Traditional => {
                    position.write_move(node.mv, Notation::Chinese).chars().map(traditional).collect()
                }
                Style::Protocol(_) | Style::XBoard => position.move_text(node.mv, G::RANKS),
            };
            let is_numbered = needs_number || position.side_to_move() == Side::First;
            self.word(&if is_numbered { move_number(half_moves) + " " + &text } else { text });
            node.glyphs.iter().for_each(|glyph| self.word(&format!("${glyph}")));
            self.comment(&node.comment);
            for variation in &node.variations {
                self.word("(");
                self.line(position, variation, half_moves);
                self.word(")");
            }
            needs_number = !node.variations.is_empty();
            position.play(node.mv);
        }
    }
}
