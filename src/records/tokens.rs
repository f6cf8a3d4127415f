//! Splits movetext into its parts.

use super::Fault;
use crate::game::narrow;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// Anything else, which should be a move.
    Word(&'a str),
    /// A move number, and whether it is 1.
    Number {
        is_first: bool,
    },
    Comment(&'a str),
    Glyph(u8),
    Open,
    Close,
    Result(&'static str),
}

/// The tokens of the text that is left.
#[derive(Clone)]
pub struct Tokens<'a>(pub &'a str);

fn is_gap(c: char) -> bool {
    c <= ' '
        || c == ','
        || (!c.is_ascii() && (c.is_whitespace() || matches!(c, '，' | '、' | '\u{feff}' | '…')))
}

impl<'a> Tokens<'a> {
    /// Whether a line break comes before the next token.
    pub fn is_at_line_end(&self) -> bool {
        self.0.chars().take_while(|&c| is_gap(c)).any(|c| c == '\n')
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.0.split_at(bytes);
        self.0 = rest;
        taken
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        self.take(self.0.find(|c| !wanted(c)).unwrap_or(self.0.len()))
    }

    fn word(&mut self) -> Token<'a> {
        let before = self.0;
        let word =
            self.take_while(|c| !is_gap(c) && !matches!(narrow(c), '{' | '(' | ')' | ';' | '$' | '!' | '?'));
        let is = |text: &str| word.chars().map(narrow).eq(text.chars());
        let results =
            [("1-0", "1-0"), ("0-1", "0-1"), ("1/2-1/2", "1/2-1/2"), ("½-½", "1/2-1/2"), ("*", "*")];
        if let Some((_, result)) = results.into_iter().find(|(spelling, _)| is(spelling)) {
            return Token::Result(result);
        }
        // A number ends in dots or stands alone, and the move may follow without a gap.
        let after_digits = word.trim_start_matches(|c| narrow(c).is_ascii_digit());
        let after_dots = after_digits.trim_start_matches(|c| matches!(narrow(c), '.' | ':'));
        if after_dots.is_empty() || (after_digits.len() < word.len() && after_dots.len() < after_digits.len())
        {
            self.0 = &before[word.len() - after_dots.len()..];
            return Token::Number {
                is_first: word[..word.len() - after_digits.len()].chars().map(narrow).eq(['1']),
            };
        }
        // Chinese moves may run together. Each ends one character after its direction.
        let end = word
            .find(['进', '進', '退', '平'])
            .and_then(|way| word[way..].char_indices().nth(2).map(|(at, _)| way + at));
        self.0 = &before[end.unwrap_or(word.len())..];
        Token::Word(&word[..end.unwrap_or(word.len())])
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Result<Token<'a>, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        self.take_while(is_gap);
        let first = self.0.chars().next()?;
        if !matches!(narrow(first), '{' | '(' | ')' | ';' | '$' | '!' | '?') {
            return Some(Ok(self.word()));
        }
        self.take(first.len_utf8());
        Some(Ok(match narrow(first) {
            '(' => Token::Open,
            ')' => Token::Close,
            ';' => Token::Comment(self.take_while(|c| c != '\n')),
            '$' => Token::Glyph(self.take_while(|c| c.is_ascii_digit()).parse().unwrap_or(0)),
            '{' => {
                let closer = if first == '{' { '}' } else { '｝' };
                let comment = self.take_while(|c| c != closer);
                let Some(rest) = self.0.strip_prefix(closer) else {
                    return Some(Err(Fault::Unclosed("a comment")));
                };
                self.0 = rest;
                Token::Comment(comment)
            }
            mark => Token::Glyph(
                match (mark, self.take_while(|c| matches!(narrow(c), '!' | '?')).chars().next().map(narrow)) {
                    ('!', None) => 1,
                    (_, None) => 2,
                    ('!', Some('!')) => 3,
                    ('?', Some('?')) => 4,
                    ('!', Some(_)) => 5,
                    _ => 6,
                },
            ),
        }))
    }
}
