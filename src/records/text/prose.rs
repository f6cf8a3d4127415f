//! Tells a line of moves from a title or a line of commentary.

use super::tokens::{Token, Tokens};
use super::words::{is_bare_number, is_move, resembles_move};
use crate::variants::Variant;

/// A line's first words decide, so that a very long one costs no more than others.
pub const MAX_WORDS: usize = 32;
const MAX_BYTES: usize = 2048;

/// Whether `line` is a row of dashes or the like.
pub fn is_rule(line: &str) -> bool {
    line.len() >= 4 && line.chars().all(|c| matches!(c, '-' | '=' | '_' | '*' | '—' | '─'))
}

/// How many of the first words of `text` are moves, and how many are not.
pub fn count_words(variant: Variant, text: &str) -> (usize, usize) {
    let tokens =
        Tokens::new(variant, text).take(MAX_WORDS).take_while(|token| !matches!(token, Token::Result(_)));
    tokens.fold((0, 0), |(moves, others), token| match token {
        Token::Word(word) if is_move(variant, word) => (moves + 1, others),
        Token::Word(word) if !is_bare_number(word) => (moves, others + 1),
        _ => (moves, others),
    })
}

/// Whether `text` starts with a move of Xiangqi that has spaces in it, such as `马 8 进 7`.
pub fn starts_with_spaced_move(text: &str) -> bool {
    const MAX_SIGNS: usize = 5;
    let joined = text.split_whitespace().take(MAX_SIGNS).scan(String::new(), |joined, word| {
        *joined += word;
        Some(joined.clone())
    });
    joined.skip(1).any(|word| word.len() > 3 && is_move(Variant::Xiangqi, &word))
}

/// Whether `text` is punctuated as a sentence, in which moves are talked about and not played.
pub fn is_sentence(variant: Variant, text: &str) -> bool {
    let text = &text[..text.floor_char_boundary(MAX_BYTES)];
    let is_punctuated = text.contains(['。', '，', '；'])
        || text.contains(", ")
        || text.trim_end().ends_with(['.', '!', '?', '！', '？']);
    is_punctuated && !matches!(count_words(variant, text), (2.., 0 | 1))
}

/// Whether `line` holds moves, or the other signs of movetext. It need not be free of mistakes.
pub fn is_movetext(variant: Variant, line: &str) -> bool {
    let (mut tokens, mut is_numbered, mut has_signs) = (Tokens::new(variant, line), false, false);
    while let Some(token) = tokens.next() {
        match token {
            Token::Comment(_) | Token::LineComment(_) | Token::Note(_) | Token::Unclosed(_) => {}
            Token::Number(_) => (is_numbered, has_signs) = (true, true),
            Token::Open | Token::Glyph(_) => has_signs = true,
            Token::Close | Token::Result(_) | Token::End => return true,
            Token::Word(word) if is_move(variant, word) => {
                return is_numbered || begins_with_moves(variant, line, word, tokens.rest);
            }
            Token::Word(word) if is_bare_number(word) && !is_numbered => is_numbered = true,
            Token::Word(word) => {
                return has_signs && word.contains(char::is_alphabetic) && resembles_move(variant, word);
            }
        }
    }
    has_signs
}

/// For a line without a number, whose `first` word is a move: a remark may follow, but a sentence may also start so.
fn begins_with_moves(variant: Variant, line: &str, first: &str, rest: &str) -> bool {
    let (moves, others) = count_words(variant, line);
    let is_spaced = || rest.starts_with(|c: char| !c.is_alphabetic() && !matches!(c, '，' | '。' | '、'));
    let is_plain = || !is_sentence(variant, line);
    others == 0
        || (variant == Variant::Xiangqi
            && (moves > 2 * others || (is_spaced() && (moves >= others || !first.is_ascii())))
            && (moves > 2 * others || is_plain()))
}
