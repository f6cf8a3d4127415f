//! Splits a line into the items of a game: numbers, moves, comments and the rest.

use std::cell::OnceCell;

use super::prose::{count_words, is_sentence};
use super::remark::Remark;
use super::tokens::{Number, Token, Tokens};
use super::words::{is_bare_number, is_move, resembles_move};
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
        const USUAL_ITEMS: usize = 20;
        let (mut tokens, sentence) = (Tokens::new(variant, text), OnceCell::new());
        let mut items = Vec::with_capacity(USUAL_ITEMS.min(text.len()));
        if is_prose {
            Remark::line(self, &tokens).read(&mut tokens, &mut items);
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
                    Remark::among_moves(self, items.last(), is_sentence).read(&mut tokens, &mut items);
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
}
