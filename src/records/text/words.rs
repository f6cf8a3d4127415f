//! What a single word looks like, whatever the position.

use std::borrow::Cow;

use crate::connect::Geometry;
use crate::game::narrow;
use crate::variants::Variant;
use crate::xiangqi::notation::{Form, resembles_chinese_move};

pub fn trimmed(text: &str) -> &str {
    text.trim_matches(|c: char| c <= ' ' || c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'))
}

/// Whether a word processor or a typist may have put `c` in place of `-`.
pub fn is_dash(c: char) -> bool {
    matches!(c, '\u{2010}'..='\u{2015}' | '−' | '﹣' | '→' | '⟶' | '⇒' | '➔' | '➜')
}

/// `word` with full-width forms, dashes, arrows and `×` as ASCII.
pub fn normalized(word: &str) -> Cow<'_, str> {
    if word.bytes().all(|byte| byte.is_ascii() && byte != b'>') {
        return word.into();
    }
    let plain = |c| {
        if is_dash(c) {
            '-'
        } else if c == '×' {
            'x'
        } else {
            narrow(c)
        }
    };
    word.chars().map(plain).collect::<String>().replace("->", "-").into()
}

/// In Chinese notation, Black counts in digits and Red in numerals.
pub fn has_digits(word: &str) -> bool {
    word.chars().any(|c| narrow(c).is_ascii_digit())
}

pub fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|c| narrow(c).is_ascii_digit())
}

/// Whether `word` may be a move number that lacks its dot.
pub fn is_bare_number(word: &str) -> bool {
    is_digits(word) && word.chars().count() <= 3
}

fn is_drop(word: &str) -> bool {
    ["P@", "p@", "@"].iter().any(|prefix| word.starts_with(prefix)) && word.len() <= 8
}

/// Whether `word` has the form of a move. A drop has it even in Xiangqi, which is only presumed.
pub fn is_move(variant: Variant, word: &str) -> bool {
    let word = &*normalized(word);
    match variant {
        Variant::Xiangqi => Form::of(word).is_some() || (is_drop(word) && !word.starts_with('@')),
        Variant::Connect(board) => {
            let word = word.trim_end_matches(['+', '#']);
            let letters = word.trim_end_matches(|c: char| c.is_ascii_digit());
            is_drop(word)
                || is_digits(word)
                || board.spells_columns(word)
                || board.column_named(letters).is_some()
        }
    }
}

/// Whether `word`, which is no move, is more likely a mistyped one than a remark.
pub fn resembles_move(variant: Variant, word: &str) -> bool {
    let word = normalized(word);
    // Bytes that did not decode may have been anything.
    if word.chars().any(|c| !c.is_ascii() && (c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER)) {
        return resembles_chinese_move(&word) || word.contains(char::REPLACEMENT_CHARACTER);
    }
    let signs = word.as_bytes();
    let letters = signs.iter().filter(|sign| sign.is_ascii_alphabetic()).count();
    match signs {
        [b'}'] => true,
        [_] => variant != Variant::Xiangqi,
        // A WXF move of one of two pieces on a file, without its last sign.
        [b'+' | b'-', b'A'..=b'Z', b'+' | b'-' | b'=' | b'.'] => true,
        // The code of an opening.
        [b'A'..=b'E', b'0'..=b'9', b'0'..=b'9'] => false,
        _ if is_digits(&word) => signs.len() >= 4,
        _ => signs.len() <= 10 && (1..=4).contains(&letters) && signs.iter().take(4).any(u8::is_ascii_digit),
    }
}

/// A text that names no variant is taken for Xiangqi, until a drop shows that it is connect-five.
pub fn variant_after_move(variant: Variant, word: &str) -> Variant {
    let is_connect = variant == Variant::Xiangqi && is_drop(word) && !word.starts_with('@');
    if is_connect { Variant::Connect(Geometry::CONNECT5) } else { variant }
}

/// The variant that a tag names, or that its FEN shows by having only stones.
pub fn variant_after_tag(variant: Variant, name: &str, value: &str) -> Variant {
    if name.eq_ignore_ascii_case("Variant") {
        return value.trim().parse().unwrap_or(variant);
    } else if variant != Variant::Xiangqi || !name.eq_ignore_ascii_case("FEN") {
        return variant;
    }
    let board = value.trim().split([' ', '[']).next().unwrap_or_default();
    match board.split_terminator('/').count() {
        _ if !board.chars().all(|c| c.is_ascii_digit() || "Pp/".contains(c)) => variant,
        rows if rows == Geometry::CFOUR.rows() => Variant::Connect(Geometry::CFOUR),
        _ if board.starts_with("10/") => Variant::Connect(Geometry::CONNECT5),
        _ => variant,
    }
}
