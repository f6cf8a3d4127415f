//! The letters of WXF notation and the characters of Chinese notation.

use super::descriptive::{Description, Direction, Order};
use crate::game::{Side, narrow};
use crate::xiangqi::{Kind, Piece};

const NUMERALS: [char; 9] = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];
const WIDE_DIGITS: [char; 9] = ['１', '２', '３', '４', '５', '６', '７', '８', '９'];

/// The kind that a character stands for, in any script and for either side.
pub fn chinese_kind(sign: char) -> Option<Kind> {
    Some(match sign {
        '兵' | '卒' => Kind::Soldier,
        '仕' | '士' => Kind::Advisor,
        '相' | '象' => Kind::Elephant,
        '马' | '馬' | '傌' | '㐷' => Kind::Horse,
        '炮' | '砲' | '包' => Kind::Cannon,
        '车' | '車' | '俥' | '伡' => Kind::Chariot,
        '帅' | '帥' | '将' | '將' => Kind::General,
        _ => return None,
    })
}

fn kind(sign: char) -> Option<Kind> {
    chinese_kind(sign).or_else(|| Kind::from_letter(sign))
}

fn number(sign: char) -> Option<usize> {
    let numeral = || NUMERALS.iter().position(|&numeral| numeral == sign).map(|place| place + 1);
    sign.to_digit(10).filter(|&digit| digit > 0).map(|digit| digit as usize).or_else(numeral)
}

fn direction(sign: char) -> Option<Direction> {
    match sign {
        '进' | '進' | '+' => Some(Direction::Advance),
        '退' | '-' => Some(Direction::Retreat),
        '平' | '=' | '.' => Some(Direction::Traverse),
        _ => None,
    }
}

fn order(sign: char) -> Option<Order> {
    match sign {
        '前' | '+' => Some(Order::Front),
        '中' | '=' | '.' => Some(Order::Middle),
        '后' | '後' | '-' => Some(Order::Rear),
        _ => None,
    }
}

pub fn is_chinese_direction(sign: char) -> bool {
    !sign.is_ascii() && direction(sign).is_some()
}

/// Whether `word` is a move in Chinese notation with one character wrong, missing or added.
pub fn resembles_chinese_move(word: &str) -> bool {
    let is_piece = |sign| chinese_kind(sign).is_some();
    let is_subject = |first, second| match is_piece(first) {
        true => number(second).is_some(),
        false => is_piece(second) && order(first).is_some(),
    };
    let is_action = |way, amount| is_chinese_direction(way) && number(amount).is_some();
    match word.chars().take(6).map(narrow).collect::<Vec<_>>()[..] {
        [a, b, c] => is_subject(a, b) && (is_chinese_direction(c) || number(c).is_some()) || is_action(b, c),
        [a, b, c, d] => {
            is_action(c, d) || is_subject(a, b) && (is_chinese_direction(c) || number(d).is_some())
        }
        [a, b, _, d, e] => is_subject(a, b) && (is_action(d, e) || number(e).is_some()),
        _ => false,
    }
}

/// Reads either notation, from text whose full-width forms have been narrowed.
pub fn read(text: &str) -> Option<Description> {
    let signs: Vec<_> = text.chars().take(6).collect();
    let [subject @ .., way, amount] = &signs[..] else { return None };
    let numbered = |sign| number(sign).map(Order::Numbered);
    let lettered =
        |sign: char| "abcde".find(sign.to_ascii_lowercase()).map(|place| Order::Numbered(place + 1));
    let (kind, order, file) = match *subject {
        [first, second] => match (kind(first), kind(second)) {
            (Some(kind), _) if number(second).is_some() => (kind, None, number(second)),
            (Some(kind), _) => (kind, Some(order(second).or(lettered(second))?), None),
            (None, Some(kind)) => (kind, Some(order(first).or(numbered(first))?), None),
            // With soldiers doubled on two files, the file takes the place of the piece's name.
            (None, None) => (Kind::Soldier, Some(order(first).or(numbered(first))?), Some(number(second)?)),
        },
        [first, second, third] => (kind(second)?, Some(order(first)?), Some(number(third)?)),
        _ => return None,
    };
    Some(Description { kind, order, file, direction: direction(*way)?, amount: number(*amount)? })
}

pub fn wxf(description: &Description) -> String {
    let letter = ['P', 'A', 'E', 'H', 'C', 'R', 'K'][description.kind as usize];
    let subject = match description.order {
        None => format!("{letter}{}", description.file.unwrap_or(0)),
        Some(Order::Front) => format!("+{letter}"),
        Some(Order::Rear) => format!("-{letter}"),
        Some(Order::Middle) => format!("{letter}b"),
        Some(Order::Numbered(number)) => format!("{letter}{}", char::from(b'a' + number as u8 - 1)),
    };
    format!("{subject}{}{}", ['+', '-', '='][description.direction as usize], description.amount)
}

/// Red counts in Chinese numerals, Black in digits.
pub fn chinese(description: &Description, side: Side) -> String {
    let (piece, digit) =
        (Piece::new(side, description.kind).character(), |n: usize| [NUMERALS, WIDE_DIGITS][side][n - 1]);
    let subject = match description.order {
        None => [piece, digit(description.file.unwrap_or(1))],
        Some(Order::Front) => ['前', piece],
        Some(Order::Middle) => ['中', piece],
        Some(Order::Rear) => ['后', piece],
        Some(Order::Numbered(number)) => [NUMERALS[number - 1], piece],
    };
    subject
        .into_iter()
        .chain([['进', '退', '平'][description.direction as usize], digit(description.amount)])
        .collect()
}
