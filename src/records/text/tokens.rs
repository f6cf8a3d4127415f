//! Splits movetext into its parts.

use super::words::{is_dash, is_digits, is_move, normalized, resembles_move};
use crate::game::{narrow, narrowed};
use crate::records::GLYPH_MARKS;
use crate::variants::Variant;
use crate::xiangqi::notation::leading_chinese_move;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number {
    pub value: usize,
    /// Whether it is written as `12...`, for the second player's move.
    pub is_second: bool,
}

impl Number {
    pub const FIRST: Self = Self { value: 1, is_second: false };

    /// The number of the following move.
    pub fn next(self) -> Self {
        Self { value: self.value.saturating_add(self.is_second.into()), is_second: !self.is_second }
    }

    /// The number that `digits` stand for without a dot.
    pub fn bare(digits: &str) -> Self {
        Self { value: narrowed(digits).parse().unwrap_or(usize::MAX), is_second: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// A move, a number without a dot, or a word of a remark.
    Word(&'a str),
    Number(Number),
    /// In braces.
    Comment(&'a str),
    /// A comment that the text ends in, and the sign that would close it.
    Unclosed(char),
    /// From a semicolon to the end of the line.
    LineComment(&'a str),
    /// A remark in parentheses, or a mark such as `①`, `+=` or a clock's time.
    Note(&'a str),
    Glyph(u8),
    Open,
    Close,
    Result(&'static str),
    /// The `}END` of a WXF file.
    End,
}

impl<'a> Token<'a> {
    pub fn word(self) -> Option<&'a str> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }
}

/// The tokens of the text that is left.
#[derive(Clone, Copy)]
pub struct Tokens<'a> {
    pub rest: &'a str,
    pub variant: Variant,
}

pub fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '“' | '”' | '‘' | '’' | '＂' | '「' | '」')
}

pub fn is_gap(c: char) -> bool {
    match c {
        '0'..='z' => false,
        '\0'..=' ' | ',' | '|' | '，' | '；' | '、' | '。' | '\u{feff}' | '\u{200b}' | '…' => true,
        _ => c.is_whitespace() || is_quote(c),
    }
}

fn is_punctuation(c: char) -> bool {
    matches!(narrow(c), '{' | '(' | ')' | ';' | '$' | '!' | '?') || c == '}'
}

impl<'a> Tokens<'a> {
    pub fn new(variant: Variant, text: &'a str) -> Self {
        Self { rest: text, variant }
    }

    pub fn skip_gap(&mut self) {
        self.eat_while(is_gap);
    }

    pub fn starts_with_move(mut self) -> bool {
        self.next().and_then(Token::word).is_some_and(|word| is_move(self.variant, word))
    }

    fn eat(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        taken
    }

    fn eat_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        self.eat(self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len()))
    }

    /// Digits and dots, which the move may follow without a gap.
    fn number(&mut self) -> Option<Token<'a>> {
        let mut after = *self;
        let digits = after.eat_while(|c| narrow(c).is_ascii_digit());
        // In connect-N, `4)` is the last move of a variation.
        let has_bracket = self.variant == Variant::Xiangqi && after.rest.starts_with(") ");
        let dots = if has_bracket {
            after.eat(1)
        } else {
            after.eat_while(|c| matches!(narrow(c), '.' | ':' | '、' | '…'))
        };
        let is_time = dots.ends_with([':', '：']) && after.rest.starts_with(char::is_numeric);
        if digits.is_empty() || dots.is_empty() || is_time || self.rest.starts_with("0.5-") {
            return None;
        }
        let spaced = after.rest.trim_start_matches([' ', '\t', '\u{3000}']);
        let is_second = dots.chars().count() > 1 || dots == "…" || spaced.starts_with(['.', '…']);
        self.rest = spaced.trim_start_matches(['.', '…']);
        Some(Token::Number(Number { is_second, ..Number::bare(digits) }))
    }

    fn word(&mut self) -> Token<'a> {
        let spaced = [("1 - 0", "1-0"), ("0 - 1", "0-1"), ("1/2 - 1/2", "1/2-1/2")];
        if let Some((text, result)) = spaced.into_iter().find(|(text, _)| self.rest.starts_with(text)) {
            self.eat(text.len());
            return Token::Result(result);
        } else if let Some(word) = leading_chinese_move(self.rest) {
            self.eat(word.len());
            // These mark a check or a comment, and no result.
            self.eat_while(|c| matches!(c, '*' | '+' | '#'));
            return Token::Word(word);
        }
        let text = self.rest;
        let ends_word = |&(at, c): &(usize, char)| {
            is_gap(c)
                || is_punctuation(c)
                || (at > 0 && !c.is_ascii() && leading_chinese_move(&text[at..]).is_some())
        };
        let word = &text[..text.char_indices().find(ends_word).map_or(text.len(), |(at, _)| at)];
        let word = self.eat(self.length_of_first(word));
        if word.contains(char::is_alphabetic) || is_digits(word) || is_move(self.variant, word) {
            return Token::Word(word);
        }
        match &*normalized(word) {
            "1-0" => Token::Result("1-0"),
            "0-1" => Token::Result("0-1"),
            "1/2-1/2" | "½-½" => Token::Result("1/2-1/2"),
            "*" => Token::Result("*"),
            dots if dots.bytes().all(|byte| byte == b'.') => Token::Note(""),
            _ => Token::Note(word),
        }
    }

    /// A remark in another script may follow a move without a gap, and an arrow may stand between two moves.
    fn length_of_first(&self, word: &str) -> usize {
        const MAX_MOVE_CHARS: usize = 10;
        if word.is_ascii() || is_move(self.variant, word) {
            return word.len();
        }
        let signs: Vec<_> = word.char_indices().take(MAX_MOVE_CHARS).collect();
        let ends_move = |&&(at, c): &&(usize, char)| {
            at > 2 && !narrow(c).is_ascii() && is_move(self.variant, &word[..at])
        };
        match signs[..] {
            [(_, first), (at, _), ..]
                if is_dash(first)
                    && word[at..].starts_with(|c: char| c.is_ascii_alphabetic())
                    && word.chars().count() > 3 =>
            {
                at
            }
            _ => signs.iter().rfind(ends_move).map_or(word.len(), |&(at, _)| at),
        }
    }

    /// After an opening parenthesis: the remark in it, unless it holds a variation.
    fn parenthesis(&mut self) -> Token<'a> {
        let mut after = *self;
        let inside = after.eat_while(|c| !matches!(narrow(c), '(' | ')' | '{' | '\n'));
        let mut tokens = Self::new(self.variant, inside);
        let is_remark = match tokens.next() {
            Some(Token::Word(word)) if is_move(self.variant, word) => {
                tokens.rest.starts_with(char::is_alphabetic)
            }
            Some(Token::Word(word)) => is_digits(word) || !resembles_move(self.variant, word),
            Some(Token::Note(mark)) => !mark.is_empty(),
            Some(Token::Result(_)) => true,
            _ => false,
        };
        if !is_remark || after.rest.starts_with(['(', '（', '{', '｛']) {
            return Token::Open;
        }
        self.rest = after.rest.strip_prefix([')', '）']).unwrap_or(after.rest);
        Token::Note(inside)
    }

    fn comment(&mut self, closer: char) -> Token<'a> {
        let comment = self.eat(self.rest.find(closer).unwrap_or(self.rest.len()));
        let Some(rest) = self.rest.strip_prefix(closer) else { return Token::Unclosed(closer) };
        self.rest = rest;
        Token::Comment(comment)
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.skip_gap();
        let first = self.rest.chars().next()?;
        if !is_punctuation(first) {
            return Some(self.number().unwrap_or_else(|| self.word()));
        }
        let sign = self.eat(first.len_utf8());
        Some(match narrow(first) {
            '(' => self.parenthesis(),
            ')' => Token::Close,
            ';' => Token::LineComment(self.eat_while(|c| c != '\n')),
            '$' => Token::Glyph(self.eat_while(|c| c.is_ascii_digit()).parse().unwrap_or(0)),
            '{' => self.comment(if first == '{' { '}' } else { '｝' }),
            '}' => {
                let after = self.rest.trim_start_matches(' ');
                let Some(("END" | "end", rest)) = after.split_at_checked(3) else {
                    return Some(Token::Word(sign));
                };
                self.rest = rest;
                Token::End
            }
            sign => {
                let more = self.eat_while(|c| matches!(narrow(c), '!' | '?'));
                let mark: String = [sign].into_iter().chain(more.chars().take(1).map(narrow)).collect();
                Token::Glyph(GLYPH_MARKS.iter().position(|&known| known == mark).unwrap_or(0) as u8)
            }
        })
    }
}
