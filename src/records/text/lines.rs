//! Classifies each line of a text. A line with several parts, such as tags and moves, counts as several lines, and a
//! comment in braces joins the lines that it spans.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::BufRead;

use super::diagram::Diagram;
use super::input::Input;
use super::items::{Item, Scanner};
use super::labels::{self, Labels};
use super::position::{self, PositionLine};
use super::prose::{MAX_WORDS, is_movetext, is_rule};
use super::tag_pair::{self, TagPair};
use super::tokens::{Number, Token, Tokens};
use super::words::{trimmed, variant_after_move, variant_after_tag};
use crate::records::Fault;
use crate::records::limits::MAX_LINES_WITHOUT_MOVE;
use crate::variants::Variant;

pub enum Kind {
    Tag(TagPair),
    Labels(Labels),
    Position(Start),
    Moves(Vec<Item>),
    Prose(Vec<Item>),
    /// A row of dashes or the like.
    Rule,
    /// The `START{` of a WXF file.
    WxfStart,
    Unreadable(Fault),
}

/// A start position.
pub struct Start {
    pub fen: String,
    pub is_diagram: bool,
    /// The other text on its line.
    pub notes: Vec<Item>,
}

pub struct Line {
    pub kind: Kind,
    pub text: String,
    /// Where it starts in the file, from 1.
    pub number: usize,
    pub indent: usize,
    pub is_first_part: bool,
    pub follows_blank: bool,
    /// Whether it belongs to a paragraph of moves that prose with a colon has introduced.
    pub follows_colon: bool,
    pub is_in_variation: bool,
    /// How many moves it adds to the main line, and the number of the move after them.
    pub moves: usize,
    pub next_number: Option<Number>,
}

impl Line {
    /// Its first item after any comments, if it is a line of moves of the main line.
    fn first_item(&self) -> Option<&Item> {
        let (Kind::Moves(items), false) = (&self.kind, self.is_in_variation) else { return None };
        items.iter().find(|item| !matches!(item, Item::Comment(_) | Item::Remark(_)))
    }

    pub fn first_number(&self) -> Option<Number> {
        if let Some(&Item::Number(number)) = self.first_item() { Some(number) } else { None }
    }

    /// Whether these moves may be commentary. Only prose or a blank line can begin it, and a variation is none.
    pub fn may_be_commentary(&self, follows_prose: bool) -> bool {
        match self.first_item().filter(|_| self.is_first_part) {
            Some(Item::Number(_) | Item::Move(_)) => follows_prose || self.follows_blank,
            Some(Item::Glyph(_)) => follows_prose,
            _ => false,
        }
    }
}

/// The classified lines of a text, of which the next few can be looked at.
#[derive(Default)]
pub struct Lines<'a> {
    pub input: Input<'a>,
    queue: VecDeque<Line>,
    /// The number and indent of the line being classified, and the number of the last one queued.
    number: usize,
    indent: usize,
    last_pushed: usize,
    /// Whether that line has an `@`. It is looked for once, since one line may hold many games.
    has_drop: bool,
    variant: Variant,
    scanner: Scanner,
    is_in_pgn: bool,
    is_in_wxf_header: bool,
    follows_blank: bool,
    follows_colon: bool,
    follows_moves: bool,
}

impl<'a> Lines<'a> {
    pub fn new(input: impl BufRead + 'a) -> Self {
        Self { input: Input::new(input), follows_blank: true, ..Self::default() }
    }

    /// Says which game the lines not yet classified are about.
    pub fn set_variant(&mut self, variant: Variant) {
        self.variant = if self.queue.is_empty() { variant } else { self.variant };
    }

    pub fn peek(&mut self, index: usize) -> Option<&Line> {
        while self.queue.len() <= index {
            let line = self.input.next_if(|_| true)?;
            self.classify(line);
        }
        self.queue.get(index)
    }

    pub fn pop(&mut self) -> Option<Line> {
        self.peek(0)?;
        self.queue.pop_front()
    }

    fn classify(&mut self, mut line: String) {
        (self.number, self.indent) =
            (self.input.count, line.chars().take_while(|c| c.is_whitespace()).count());
        let (text, mut diagram) = (trimmed(&line), Diagram::default());
        if text.is_empty() {
            (self.follows_blank, self.follows_colon) = (true, self.follows_colon && !self.follows_moves);
            return;
        } else if text.starts_with('%') {
            return;
        } else if self.follows_blank
            && Tokens::new(self.variant, text).next() == Some(Token::Number(Number::FIRST))
        {
            // A variation that is never closed must not swallow the next game.
            self.scanner.depth = 0;
        }
        if self.variant == Variant::Xiangqi && diagram.add(text) {
            while let Some(row) = self.input.next_if(|row| diagram.add(row)) {
                line.extend(["\n", &row]);
            }
        }
        if let Some(fen) = diagram.fen() {
            let start = |fen| Kind::Position(Start { fen, is_diagram: true, notes: Vec::new() });
            return self.push(fen.map_or_else(Kind::Unreadable, start), &line);
        }
        let mut text = trimmed(&line);
        // A brace or an escape in a tag is plain text.
        while tag_pair::read(text).is_some() {
            text = self.add_part(text);
        }
        let line = self.with_whole_comments(position::unescaped(self.variant, text));
        let mut text = trimmed(&line);
        self.has_drop = text.contains('@');
        while !text.is_empty() {
            text = self.add_part(text);
        }
    }

    /// `line`, and the next lines while it ends inside a comment. One that is never closed stops at the next header.
    fn with_whole_comments<'b>(&mut self, mut line: Cow<'b, str>) -> Cow<'b, str> {
        let mut from = wxf_moves(&line).map_or(0, |moves| line.len() - moves.len());
        while line[from..].rfind(['{', '｛']) > line[from..].rfind('}')
            && let Some(Token::Unclosed(closer)) = Tokens::new(self.variant, &line[from..]).last()
            && self.labels(&line[from..]).is_none_or(|(_, moves)| !moves.is_empty())
        {
            let mut follows_blank = false;
            from = loop {
                let is_inside = |next: &str| !follows_blank || tag_pair::read(next).is_none();
                let Some(next) = self.input.next_if(is_inside) else { return line };
                line.to_mut().extend(["\n", &next]);
                follows_blank = trimmed(&next).is_empty();
                if let Some(at) = next.find(closer) {
                    break line.len() - next.len() + at + closer.len_utf8();
                }
            };
        }
        line
    }

    fn labels<'b>(&self, text: &'b str) -> Option<(Labels, &'b str)> {
        let text = Some(text).filter(|text| !text.starts_with(['{', ';']))?;
        let wxf = labels::read_wxf(text, self.is_in_wxf_header).map(|labels| (labels, ""));
        wxf.or_else(|| labels::read(self.variant, text))
    }

    /// Classifies what `text` starts with, and returns the rest.
    fn add_part<'b>(&mut self, text: &'b str) -> &'b str {
        let has_moves = is_movetext(self.variant, text);
        // In a game, a FEN after a move or a semicolon is a comment. In a table, such text is another column.
        let follows_game = self.is_in_pgn || self.scanner.moves > 0 || self.last_pushed == self.number;
        let is_in_game = (has_moves || text.starts_with(';')) && follows_game;
        let (kind, rest) = if self.queue.len() > MAX_LINES_WITHOUT_MOVE {
            (Kind::Unreadable(Fault::TooLarge), "")
        } else if let Some((tag, rest)) = tag_pair::read(text) {
            (Kind::Tag(tag), rest)
        } else if let Some(rest) = wxf_moves(text) {
            (Kind::WxfStart, rest)
        } else if is_rule(text) {
            (Kind::Rule, "")
        } else if text.starts_with('#') || text.starts_with("//") {
            (Kind::Prose(vec![Item::Comment(text.into())]), "")
        } else if !is_in_game && let Some(position) = position::read(self.variant, text) {
            return self.add_position(text, position);
        } else if has_moves {
            return trimmed(self.add_text(text, false));
        } else if let Some((labels, rest)) = self.labels(text) {
            (Kind::Labels(labels), rest)
        } else if text.to_ascii_lowercase().starts_with("[dhtmlxq_movelist]") {
            (Kind::Unreadable(Fault::mixed_formats()), "")
        } else {
            return trimmed(self.add_text(text, true));
        };
        self.push(kind, &text[..text.len() - rest.len()]);
        trimmed(rest)
    }

    fn add_position<'b>(&mut self, text: &'b str, position: PositionLine<'b>) -> &'b str {
        let PositionLine { caption, fen, note, moves, is_whole_game, next } = position;
        let mut notes = vec![Item::Remark(caption.into()), Item::Comment(note)];
        if let Some((labels, _)) = self.labels(caption) {
            self.push(Kind::Labels(labels), "");
            notes.remove(0);
        }
        let start = |fen| Kind::Position(Start { fen, is_diagram: false, notes });
        let end = text.len() - next.len();
        self.push(fen.map_or_else(Kind::Unreadable, start), &text[..end - moves.len()]);
        let is_prose = !is_whole_game && !is_movetext(self.variant, moves);
        let rest = if moves.is_empty() { "" } else { self.add_text(moves, is_prose) };
        if is_whole_game {
            self.push(Kind::Moves(vec![Item::End]), "");
        }
        trimmed(&text[end - rest.len()..])
    }

    fn add_text<'b>(&mut self, text: &'b str, is_prose: bool) -> &'b str {
        if self.scanner.moves == 0 && self.has_drop {
            let words = Tokens::new(self.variant, text).take(MAX_WORDS).filter_map(Token::word);
            self.variant = words.fold(self.variant, variant_after_move);
        }
        let before = self.scanner;
        let (items, rest) = self.scanner.scan(self.variant, text, is_prose);
        let is_text = |item: &Item| {
            matches!(item, Item::Remark(_) | Item::Comment(_) | Item::UnclosedComment | Item::Stray(..))
        };
        let moves = self.scanner.moves - before.moves;
        let kind =
            if is_prose && items.iter().all(is_text) { Kind::Prose(items) } else { Kind::Moves(items) };
        self.push(kind, &text[..text.len() - rest.len()]);
        if let Some(line) = self.queue.back_mut() {
            (line.moves, line.is_in_variation) = (moves, before.depth > 0);
        }
        if moves > 0 || (before.depth > 0 && !is_prose) {
            self.input.note_progress();
        }
        rest
    }

    /// Queues a line, and notes what it means for those after it.
    fn push(&mut self, kind: Kind, text: &str) {
        let is_first_part = self.number != std::mem::replace(&mut self.last_pushed, self.number);
        let (follows_blank, follows_colon) = (self.follows_blank, self.follows_colon);
        let is_moves = matches!(kind, Kind::Moves(_));
        self.follows_colon = if is_moves { follows_colon } else { text.ends_with([':', '：']) };
        (self.follows_blank, self.follows_moves) = (matches!(kind, Kind::Rule), is_moves);
        let next_number = self.scanner.next_number;
        match &kind {
            Kind::Tag(tag) => self.start_header(&tag.name, &tag.value, true),
            Kind::Labels(labels) => {
                labels.tags.iter().for_each(|(name, value)| self.start_header(name, value, false))
            }
            Kind::Position(start) => self.start_header("FEN", &start.fen, false),
            Kind::Moves(items) if matches!(items.last(), Some(Item::Result(_) | Item::End)) => {
                (self.scanner, self.is_in_pgn) = (Scanner::default(), false);
            }
            _ => {}
        }
        self.is_in_wxf_header &= !is_moves && !matches!(kind, Kind::WxfStart);
        self.queue.push_back(Line {
            kind,
            text: text.into(),
            number: self.number,
            indent: self.indent,
            is_first_part,
            follows_blank,
            follows_colon,
            is_in_variation: false,
            moves: 0,
            next_number,
        });
    }

    fn start_header(&mut self, name: &str, value: &str, is_pgn: bool) {
        self.variant = variant_after_tag(self.variant, name, value);
        self.is_in_wxf_header = !is_pgn && (self.is_in_wxf_header || name == "Format");
        (self.scanner, self.is_in_pgn) = (Scanner::default(), is_pgn);
    }
}

/// What follows the `START{` of a WXF file, if `text` starts with it.
fn wxf_moves(text: &str) -> Option<&str> {
    text.strip_prefix("START").or(text.strip_prefix("start"))?.trim_start().strip_prefix('{')
}
