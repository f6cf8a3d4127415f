//! Splits a line into the items of a game. Words that are not moves become remarks, and the moves inside a remark
//! are listed too, so that none is lost without a message.

use std::cell::OnceCell;

use super::prose::{count_words, is_sentence, starts_with_spaced_move};
use super::result;
use super::tokens::{Number, Token, Tokens};
use super::words::{is_bare_number, is_digits, is_move, resembles_move};
use crate::game::Side;
use crate::records::MAX_GAME_MOVES;
use crate::variants::Variant;

/// Bounds the memory of one game.
pub const MAX_ITEMS: usize = 4 * MAX_GAME_MOVES;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    Number(Number),
    /// A word that looks like a move, or nearly.
    Move(String),
    /// Either the next move, or an alternative that belongs to the remark. The position decides.
    MoveAfterRemark(String),
    /// A word of the remark or comment before it that may have been meant as a move of the game.
    Stray(String, Stray),
    SpacedMove(String),
    /// In braces or after a semicolon.
    Comment(String),
    UnclosedComment,
    /// Any other text. It may give the result in words.
    Remark(String),
    Glyph(u8),
    Open,
    Close,
    Result(&'static str),
    /// The end of a game without a result.
    End,
}

impl Item {
    /// The text of a move.
    pub fn word(&self) -> Option<&str> {
        if let Self::Move(word) = self { Some(word) } else { None }
    }
}

/// How a word stands in its remark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stray {
    /// A move at the start, or between spaces outside a sentence.
    Listed,
    /// Any other move in a line of prose.
    Mentioned,
    /// A move in a sentence on a line of moves.
    InSentence,
    /// A move or a first word after what may be a move number.
    AfterNumber(Number),
    /// The first word of a comment that has only moves.
    AfterSemicolon,
    Mistyped,
}

/// What the earlier lines of a game have shown.
#[derive(Clone, Copy, Default)]
pub struct Scanner {
    /// How many variations are open.
    pub depth: usize,
    /// The moves of the main line.
    pub moves: usize,
    /// The number of the main line's next move.
    pub next_number: Option<Number>,
}

impl Scanner {
    /// The items of `text` up to the end of a game, and the text after that.
    pub fn scan<'a>(&mut self, variant: Variant, text: &'a str, is_prose: bool) -> (Vec<Item>, &'a str) {
        let (mut tokens, mut items, sentence) = (Tokens::new(variant, text), Vec::new(), OnceCell::new());
        if is_prose {
            self.remark(&mut tokens, false, is_sentence(variant, text), &mut items);
        }
        let mut follows_remark = false;
        while items.len() <= MAX_ITEMS {
            let before = tokens;
            let Some(token) = tokens.next() else { break };
            follows_remark &= !matches!(token, Token::Number(_) | Token::Open | Token::Close);
            let item = match token {
                Token::Word(word) if variant == Variant::Xiangqi && is_bare_number(word) => {
                    match items.last() {
                        None => Item::Number(Number::bare(word)),
                        Some(Item::Number(_)) => Item::Stray(word.into(), Stray::Mistyped),
                        // A time or a score.
                        Some(_) => continue,
                    }
                }
                Token::Word(word) if follows_remark && is_move(variant, word) => {
                    Item::MoveAfterRemark(word.into())
                }
                Token::Word(word) if is_move(variant, word) || resembles_move(variant, word) => {
                    Item::Move(word.into())
                }
                Token::Word(_) => {
                    (tokens, follows_remark) = (before, true);
                    tokens.skip_gap();
                    let is_sentence = *sentence.get_or_init(|| is_sentence(variant, tokens.rest));
                    self.remark(&mut tokens, true, is_sentence, &mut items);
                    continue;
                }
                Token::LineComment(text) => {
                    items.push(Item::Comment(text.into()));
                    let first = Tokens::new(variant, text).find(|token| !matches!(token, Token::Number(_)));
                    let (Some(Token::Word(word)), (1.., 0)) = (first, count_words(variant, text)) else {
                        continue;
                    };
                    Item::Stray(word.into(), Stray::AfterSemicolon)
                }
                Token::Number(number) => Item::Number(number),
                Token::Comment(text) => Item::Comment(text.into()),
                Token::Unclosed(_) => Item::UnclosedComment,
                Token::Note(text) => Item::Remark(text.into()),
                Token::Glyph(glyph) => Item::Glyph(glyph),
                Token::Open => Item::Open,
                Token::Close => Item::Close,
                Token::Result(_) if self.depth > 0 => continue,
                Token::Result(result) => Item::Result(result),
                Token::End => Item::End,
            };
            self.count(&item);
            items.push(item);
            if matches!(token, Token::Result(_) | Token::End) {
                return (items, tokens.rest);
            }
        }
        (items, "")
    }

    fn count(&mut self, item: &Item) {
        match item {
            Item::Open => self.depth += 1,
            Item::Close => self.depth = self.depth.saturating_sub(1),
            _ if self.depth > 0 => {}
            Item::Number(number) => self.next_number = Some(*number),
            Item::Move(_) | Item::MoveAfterRemark(_) => {
                (self.moves, self.next_number) = (self.moves + 1, self.next_number.map(Number::next));
            }
            _ => {}
        }
    }

    /// Reads a remark up to the end of the line or a brace. `among_moves`, it also ends where the moves go on.
    fn remark(&self, tokens: &mut Tokens, among_moves: bool, is_sentence: bool, items: &mut Vec<Item>) {
        let (text, variant, may_end) = (tokens.rest, tokens.variant, among_moves && !is_sentence);
        let mut number = if let Some(&Item::Number(number)) = items.last() { Some(number) } else { None };
        let lacks_move =
            number.is_some() || self.depth > 0 || self.next_number.is_some_and(|next| next.is_second);
        let is_next = |number: Number| {
            self.depth > 0
                || self.next_number.is_none_or(|next| [next.value, next.next().value].contains(&number.value))
        };
        let (mut strays, mut is_first, mut nesting) = (Vec::new(), true, 0_usize);
        while strays.len() <= MAX_ITEMS {
            tokens.skip_gap();
            let is_apart = !text[..text.len() - tokens.rest.len()].ends_with(char::is_alphabetic);
            let mut ahead = *tokens;
            let Some(token) = ahead.next() else { break };
            match token {
                Token::Comment(_) | Token::Unclosed(_) | Token::End => break,
                Token::Result(_) if among_moves => break,
                Token::Open if may_end => break,
                Token::Open => nesting += 1,
                Token::Close if nesting == 0 && self.depth > 0 => break,
                Token::Close => nesting = nesting.saturating_sub(1),
                Token::Number(next) if may_end && is_next(next) && ahead.starts_with_move() => break,
                Token::Number(next) => number = Some(next),
                Token::Word(word)
                    if is_first && self.moves > 0 && number.is_none() && is_bare_number(word) =>
                {
                    number = Some(Number::bare(word));
                }
                Token::Word(word) => {
                    // In connect-N, a word such as "a" is a move only among moves.
                    let is_move = is_move(variant, word) && (among_moves || word.len() > 2);
                    if is_move && may_end && is_apart && lacks_move {
                        break;
                    }
                    let is_mistyped = || {
                        !is_sentence
                            && (among_moves || is_first)
                            && !is_digits(word)
                            && resembles_move(variant, word)
                    };
                    let kind = match is_move {
                        true if is_apart && (is_first || !is_sentence) => Some(Stray::Listed),
                        true if among_moves => Some(Stray::InSentence),
                        true => Some(Stray::Mentioned),
                        false if self.moves == 0 && !ahead.starts_with_move() => {
                            is_mistyped().then_some(Stray::Mentioned)
                        }
                        false => is_mistyped().then_some(Stray::Mistyped),
                    };
                    let promises_move = is_move || (is_first && (self.moves > 0 || !is_sentence));
                    let after_number = number.filter(|_| promises_move).map(Stray::AfterNumber);
                    strays.extend(
                        kind.into_iter().chain(after_number).map(|kind| Item::Stray(word.into(), kind)),
                    );
                    is_first = false;
                }
                _ => {}
            }
            *tokens = ahead;
        }
        let remark = text[..text.len() - tokens.rest.len()].trim();
        items.push(Item::Remark(remark.strip_prefix(';').unwrap_or(remark).into()));
        if variant == Variant::Xiangqi && starts_with_spaced_move(remark) {
            let text = remark.to_owned();
            items.push(if among_moves { Item::SpacedMove(text) } else { Item::Stray(text, Stray::Mistyped) });
        } else if !strays.is_empty() && result::of_remark(remark, Side::First).is_none() {
            items.append(&mut strays);
        }
    }
}
