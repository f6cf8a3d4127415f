//! Cuts a stream of text into games, and sorts each game's lines into tags and movetext.
//!
//! A game ends where the next begins: at a header or a position after its moves, at a tag that it has already, at a
//! second move 1, or at moves after its result. No line replaces an earlier one.

use std::collections::{HashMap, VecDeque};
use std::io::{self, BufRead};

use super::labels::{self, Labels};
use super::position_line::{self, PositionLine};
use super::prose::{count_words, is_movetext, is_rule, may_hold_moves};
use super::shape::is_move;
use super::tokens::{Number, Token, Tokens, is_gap};
use super::{Fault, MAX_GAME_BYTES, Tags, result, tag_pair};
use crate::connect::spelling::PositionList;
use crate::game::{Side, narrowed};
use crate::platform;
use crate::variants::Variant;

/// Tags that no game has twice with different values.
const UNIQUE_TAGS: [&str; 5] = ["red", "white", "black", "result", "variant"];
/// Tags that, repeated in a later paragraph, show it to be the next game's header.
const HEADER_TAGS: [&str; 7] = ["event", "game", "title", "site", "date", "round", "format"];

/// The text of one game, or of what lies between games.
#[derive(Default)]
pub struct GameText {
    /// The number of its first line.
    pub line: usize,
    pub tags: Tags,
    /// Whether any of the tags was in PGN's form.
    pub is_pgn: bool,
    /// Results under a label after the moves.
    pub late_results: Vec<String>,
    /// Moves, comments and prose, with `\n` before each line.
    pub body: String,
    pub fault: Option<Fault>,
}

/// A place in the game under way, at which the next may turn out to have begun.
#[derive(Clone, Copy, Default)]
struct Mark {
    line: usize,
    tags: usize,
    body: usize,
    is_pgn: bool,
}

/// What is known of the game under way.
#[derive(Default)]
struct State {
    /// The place of each tag, by its name in lower case.
    names: HashMap<String, usize>,
    tag_bytes: usize,
    variant: Option<Variant>,
    /// The moves of the main line, counted up to two.
    moves: usize,
    nesting: usize,
    /// What would close the comment that the last line ended in.
    closer: Option<char>,
    in_wxf_moves: bool,
    has_open_tag: bool,
    has_result: bool,
    is_over: bool,
    /// Where its result stands.
    end: Option<Mark>,
    /// The latest paragraph of the header.
    paragraph: Mark,
    /// Prose at the end, which is the next game's title if there is a next game.
    title: Option<Mark>,
}

#[derive(Default)]
struct Splitter {
    /// The game of a text that names none.
    presumed: Variant,
    done: VecDeque<GameText>,
    game: GameText,
    state: State,
    line: usize,
    after_blank: bool,
    /// Whether a game with moves has lacked players, so that labels may be standing below their games.
    has_unlabelled_game: bool,
    openings: PositionList,
}

/// The games of `input`, of which only one is in memory at a time.
pub fn games(input: impl BufRead, presumed: Variant) -> impl Iterator<Item = io::Result<GameText>> {
    let mut lines = platform::lines(input, MAX_GAME_BYTES).fuse().peekable();
    let mut splitter = Splitter { presumed, after_blank: true, ..Splitter::default() };
    let (mut is_drained, mut error) = (false, None);
    std::iter::from_fn(move || {
        while splitter.done.is_empty() && !is_drained {
            match lines.next() {
                Some(Ok(line)) => {
                    let next = lines.peek().and_then(|next| next.as_ref().ok());
                    splitter.add_line(&line, next.map_or("", |next| &next.text));
                }
                end => {
                    (is_drained, error) = (true, end.and_then(Result::err));
                    splitter.finish(error.is_none());
                }
            }
        }
        splitter.done.pop_front().map(Ok).or_else(|| error.take().map(Err))
    })
}

fn trimmed(line: &str) -> &str {
    line.trim_matches(|c: char| c <= ' ' || c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'))
}

impl Splitter {
    fn variant(&self) -> Variant {
        self.state.variant.unwrap_or(self.presumed)
    }

    fn here(&self) -> Mark {
        let GameText { tags, body, is_pgn, .. } = &self.game;
        Mark { line: self.line, tags: tags.0.len(), body: body.len(), is_pgn: *is_pgn }
    }

    fn is_past_header(&self) -> bool {
        self.state.moves > 0 || self.state.is_over
    }

    /// Ends the game at `mark`. What has come since is the next one's.
    fn cut_at(&mut self, mark: Mark) {
        let tags = self.game.tags.0.split_off(mark.tags);
        let is_pgn = std::mem::replace(&mut self.game.is_pgn, mark.is_pgn) && !tags.is_empty();
        let body = self.game.body.split_off(mark.body);
        let State { in_wxf_moves, has_open_tag, moves, .. } = std::mem::take(&mut self.state);
        let unclosed =
            if in_wxf_moves { Some("START{") } else { (has_open_tag && moves == 0).then_some("a tag") };
        self.game.fault = self.game.fault.take().or(unclosed.map(Fault::Unclosed));
        let has_players = Side::BOTH.iter().any(|&side| self.game.tags.player(side).is_some());
        let is_bare_header = moves == 0 && !self.game.is_pgn && self.game.tags.get("FEN").is_none();
        if self.has_unlabelled_game && has_players && is_bare_header {
            self.game.fault.get_or_insert_with(|| Fault::stray_players(&self.game.tags));
        }
        self.has_unlabelled_game |= moves > 0 && !has_players;
        let next = GameText { line: mark.line, is_pgn, body, ..GameText::default() };
        self.done.push_back(std::mem::replace(&mut self.game, next));
        tags.into_iter().for_each(|(name, value)| self.push_tag(name, value));
    }

    fn cut(&mut self) {
        self.cut_at(self.state.title.unwrap_or(self.here()));
    }

    /// At the end of the input. If that was an error, a game under way is not to be trusted.
    fn finish(&mut self, is_whole: bool) {
        if self.state.is_over {
            self.cut();
        }
        if is_whole {
            self.cut_at(self.here());
        }
    }

    fn fail(&mut self, fault: Fault) {
        if self.state.is_over {
            self.cut();
        }
        self.state.title = None;
        self.game.fault.get_or_insert(fault);
    }

    fn has_room(&mut self, bytes: usize) -> bool {
        let has_room = self.game.body.len() + self.state.tag_bytes + bytes <= MAX_GAME_BYTES;
        if !has_room {
            self.fail(Fault::TooLarge);
        }
        has_room
    }

    fn push_text(&mut self, text: &str) {
        if self.has_room(text.len()) {
            self.game.body.extend(["\n", text]);
        }
    }

    fn add_line(&mut self, line: &platform::Line, next: &str) {
        self.line += 1;
        let mut text = trimmed(&line.text);
        if text.is_empty() {
            self.after_blank = true;
            return;
        }
        if self.game.line == 0 {
            self.game.line = self.line;
        }
        if line.is_cut {
            self.fail(Fault::TooLarge);
        }
        if let Some(closer) = self.state.closer {
            // A comment that is never closed must not swallow the games after it.
            if self.after_blank && tag_pair::read(&line.text).is_some() {
                self.state.end.into_iter().for_each(|end| self.cut_at(end));
                self.cut_at(self.here());
            } else {
                let inside = text.find(closer).map(|at| at + closer.len_utf8());
                self.state.closer = self.state.closer.filter(|_| inside.is_none());
                text = self.add_movetext(text, inside.unwrap_or(text.len()), !self.state.is_over);
                self.after_blank = false;
            }
        } else if text.starts_with('%') {
            return;
        } else if is_rule(text) {
            // Programs sign their PGN files under a rule.
            self.state.is_over |= self.game.is_pgn && self.state.moves > 0;
            self.after_blank = true;
            return;
        }
        let mut starts_line = text.len() == trimmed(&line.text).len();
        while !text.is_empty() {
            text = trimmed(self.add_part(text, starts_line, trimmed(next)));
            (starts_line, self.after_blank) = (false, false);
        }
    }

    /// Takes in what `text` starts with, and returns the rest.
    fn add_part<'a>(&mut self, text: &'a str, starts_line: bool, next: &str) -> &'a str {
        let variant = if self.state.is_over { self.presumed } else { self.variant() };
        if let Some(tag) = tag_pair::read(text) {
            self.add_tag(tag.name, tag.value, true);
            self.state.has_open_tag |= !tag.is_closed;
            return tag.rest;
        }
        let section = text.get(..5).zip(text.get(5..).and_then(|rest| rest.trim_start().strip_prefix('{')));
        if let Some(("START" | "start", rest)) = section {
            if self.is_past_header() {
                self.cut();
            }
            self.state.in_wxf_moves = true;
            return rest;
        }
        if text.starts_with('#') || text.starts_with("//") {
            self.add_prose(&format!(";{text}"), starts_line);
        } else if is_movetext(variant, text) {
            return self.add_moves(text);
        } else if let Some(position) = position_line::read(variant, text) {
            self.add_position(&position);
            return position.next;
        } else if let Some(labels) = self.labels(text).filter(|labels| !self.is_commentary(labels, next)) {
            self.add_labels(&labels, next);
            return labels.moves;
        } else if text.starts_with("DIAGRAM") && text.contains('{') && !self.state.names.contains_key("fen") {
            self.fail(Fault::Start("a WXF DIAGRAM is not read: give a FEN line".to_owned()));
        } else if text.to_ascii_lowercase().starts_with("[dhtmlxq_movelist]") {
            self.fail(Fault::mixed_formats());
        } else {
            return self.add_prose(text, starts_line);
        }
        ""
    }

    fn labels<'a>(&self, text: &'a str) -> Option<Labels<'a>> {
        let in_wxf_header =
            self.state.names.contains_key("format") && !self.game.is_pgn && !self.is_past_header();
        let text = Some(text).filter(|text| !text.starts_with(['{', ';']))?;
        labels::read_wxf(text, in_wxf_header).or_else(|| labels::read(self.variant(), text))
    }

    /// Between the moves, `黑方：` may begin a remark on Black's play.
    fn is_commentary(&self, labels: &Labels, next: &str) -> bool {
        let goes_on = || matches!(Tokens::new(self.variant(), next).next(), Some(Token::Number(number)) if number.value > 1);
        let is_remark =
            matches!(labels.tags[..], [("Red" | "Black", value)] if value.contains('，') || goes_on());
        self.state.moves > 0 && !self.state.is_over && is_remark
    }

    fn push_tag(&mut self, name: String, value: String) {
        let key = name.to_ascii_lowercase();
        if key == "variant" {
            self.state.variant = value.trim().parse().ok();
        }
        if self.has_room(name.len() + value.len()) {
            self.state.tag_bytes += name.len() + value.len();
            self.state.names.entry(key).or_insert(self.game.tags.0.len());
            self.game.tags.0.push((name, value));
        }
    }

    fn add_tag(&mut self, name: &str, value: String, is_pgn: bool) {
        if self.is_past_header() {
            self.cut();
        }
        if self.after_blank {
            self.state.paragraph = self.state.title.unwrap_or(self.here());
        }
        let key = name.to_ascii_lowercase();
        if let Some(&earlier) = self.state.names.get(&key) {
            let (tags, is_unique) = (&self.game.tags.0, UNIQUE_TAGS.contains(&&*key));
            let opens_header = key == "fen" || (earlier == 0 && tags.last() != tags.first());
            let is_telling = opens_header || is_unique || HEADER_TAGS.contains(&&*key);
            if is_telling && earlier < self.state.paragraph.tags {
                self.cut_at(self.state.paragraph);
            } else if opens_header {
                self.cut();
            } else if is_unique && tags[earlier].1 != value {
                let cause = format!("the header has {name} already, as {:?}", tags[earlier].1);
                self.fail(Fault::in_header(&value, cause));
            }
        }
        (self.game.is_pgn, self.state.title) = (self.game.is_pgn || is_pgn, None);
        self.push_tag(name.to_owned(), value);
    }

    fn add_labels(&mut self, labels: &Labels, next: &str) {
        for &(name, value) in &labels.tags {
            let is_repeat = self.state.names.contains_key(&name.to_ascii_lowercase());
            let restates_pgn = self.game.is_pgn && is_repeat && !self.is_past_header() && name != "FEN";
            if name == "Result" && (restates_pgn || self.takes_late_result(labels, next)) {
                self.state.title = None;
                if self.game.late_results.last().is_none_or(|last| last != value)
                    && self.has_room(value.len())
                {
                    self.state.tag_bytes += value.len();
                    self.game.late_results.push(value.to_owned());
                }
            } else if restates_pgn {
                self.push_text(&format!(";{name}: {value}"));
            } else if !value.is_empty() {
                self.add_tag(name, value.to_owned(), false);
            } else if self.is_past_header() && name != "Result" {
                self.cut();
            }
            self.after_blank = false;
        }
        labels.others.iter().for_each(|other| self.push_text(other));
    }

    /// Whether a labelled result is that of the moves before it, and not the first line of the next header.
    fn takes_late_result(&self, labels: &Labels, next: &str) -> bool {
        let leads_header =
            labels.tags.len() > 1 || self.labels(next).is_some() || is_movetext(self.variant(), next);
        let had_one_first = self.state.names.get("result") == Some(&0);
        let is_closed = self.state.has_result && self.after_blank && self.game.is_pgn;
        self.state.moves > 0 && !is_closed && !(leads_header && (self.after_blank || had_one_first))
    }

    fn add_position(&mut self, position: &PositionLine) {
        let before = position.before.trim_matches(is_gap);
        let labels = self.labels(before);
        labels.iter().for_each(|labels| self.add_labels(labels, ""));
        self.add_tag("FEN", position.fen.clone(), false);
        let has_caption = !self.game.body.is_empty();
        // The number of a caption, as in `1. 七星聚会`, is no move number.
        if !self.game.body.contains(['{', '｛']) && count_words(self.variant(), &self.game.body).0 == 0 {
            self.game.body = self.game.body.replace("\n1", "\n;1");
        }
        if labels.is_none() && before.contains(char::is_alphabetic) {
            self.push_text(before);
        }
        if !position.operations.is_empty() {
            self.push_text(&format!(";{}", position.operations));
        }
        let rest = self.add_movetext(position.rest, 0, true);
        if !rest.is_empty() {
            self.push_text(rest);
        }
        self.state.is_over |= position.is_whole;
        // Where captions stand above their positions, the next lines are the next one's.
        self.state.title =
            (has_caption && self.state.moves == 0).then(|| Mark { line: self.line + 1, ..self.here() });
    }

    fn add_moves<'a>(&mut self, text: &'a str) -> &'a str {
        let is_comment = |token: &Token| matches!(token, Token::Comment(_) | Token::Aside(_));
        let first = Tokens::new(self.variant(), text).find(|token| !is_comment(token));
        let is_move_one = first == Some(Token::Number(Number { value: 1, is_second: false }))
            || (first == Some(Token::Word("1")) && self.variant() == Variant::Xiangqi);
        let State { moves, nesting, is_over, .. } = self.state;
        let repeats_end = matches!(first, Some(Token::Result(_) | Token::End)) && !self.after_blank;
        if (is_over && !repeats_end) || (is_move_one && moves >= 2 && (nesting == 0 || self.after_blank)) {
            self.cut();
        }
        self.state.title = None;
        // In a book of connect-N, a line of bare columns is an opening.
        if let (Variant::Connect(board), Some(Token::Word(_))) = (self.presumed, first)
            && self.game.tags.0.is_empty()
            && self.state.moves == 0
            && !text.contains('@')
        {
            match self.openings.read(board, &narrowed(text)) {
                Ok(listed) => self.push_text(&listed.moves.join(" ")),
                Err(cause) => self.fail(Fault::in_header(text, cause)),
            }
            (self.state.moves, self.state.is_over) = (1, true);
            return "";
        }
        self.add_movetext(text, 0, true)
    }

    fn add_prose<'a>(&mut self, text: &'a str, starts_line: bool) -> &'a str {
        let State { moves, is_over, has_result, .. } = self.state;
        let is_result = || {
            moves > 0 && !(has_result && self.after_blank) && result::of_remark(text, Side::First).is_some()
        };
        let is_comment = text.starts_with('{') && (!is_over || !self.after_blank);
        // What may be a move must be accounted for in this game, as must the text of a PGN game that has no other.
        let is_only_text = self.game.is_pgn && moves == 0 && !self.state.names.contains_key("fen");
        let names_moves = || !is_over && (is_only_text || may_hold_moves(self.variant(), text, moves > 0));
        self.state.title = match self.state.title {
            title if !starts_line || is_comment => title,
            _ if is_result() || names_moves() => None,
            title if is_over => title.or(Some(self.here())),
            _ if self.after_blank => Some(self.here()),
            title => title,
        };
        self.add_movetext(text, 0, false)
    }

    /// Adds `text` up to a result that ends the game, and returns the rest. Its first `skipped` bytes are the end of
    /// a comment. Unless it `has_moves`, it is prose until its first comment.
    fn add_movetext<'a>(&mut self, text: &'a str, skipped: usize, mut has_moves: bool) -> &'a str {
        let (variant, state) = (self.variant(), &mut self.state);
        let (mut tokens, mut ends) = (Tokens::new(variant, &text[skipped..]), false);
        for token in tokens.by_ref() {
            match token {
                Token::Unclosed(closer) => state.closer = Some(closer),
                Token::Comment(_) => has_moves |= !state.is_over,
                Token::End => (state.in_wxf_moves, ends) = (false, true),
                _ if !has_moves => {}
                Token::Open => state.nesting += 1,
                Token::Close => state.nesting = state.nesting.saturating_sub(1),
                _ if state.nesting > 0 => {}
                Token::Word(word) if state.moves < 2 && is_move(variant, word) => {
                    (state.moves, state.title) = (state.moves + 1, None);
                }
                Token::Result(result)
                    if state.moves > 0 || self.game.is_pgn || state.names.contains_key("fen") =>
                {
                    (state.has_result, ends) = (result != "*", !state.in_wxf_moves);
                }
                _ => {}
            }
            if ends {
                break;
            }
        }
        let (taken, rest) = text.split_at(text.len() - tokens.rest.len());
        if !taken.is_empty() {
            self.push_text(taken);
        }
        if ends {
            (self.state.is_over, self.state.end, self.state.title) = (true, Some(self.here()), None);
        }
        trimmed(rest)
    }
}
