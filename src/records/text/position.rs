//! Finds a FEN wherever it stands in a line: alone, in an EPD record, a `position` command, a table, JSON or a link.

use std::borrow::Cow;
use std::ops::Range;

use super::prose::{count_words, is_movetext};
use super::tokens::{Token, Tokens, is_gap, is_quote};
use super::words::{is_digits, normalized};
use crate::game::{narrow, narrowed};
use crate::records::Fault;
use crate::variants::Variant;
use crate::xiangqi::notation::chinese_kind;

/// Stands in the `FEN` tag for the usual start.
pub const START: &str = "startpos";

/// The parts of a line with a position, in their order.
pub struct PositionLine<'a> {
    pub caption: &'a str,
    pub fen: Result<String, Fault>,
    /// EPD operations, or the other columns of a table.
    pub note: String,
    /// Moves or a remark.
    pub moves: &'a str,
    /// The rest of the line, from a further position on.
    pub next: &'a str,
    /// Whether the game ends with the line.
    pub is_whole_game: bool,
}

/// `line` without the escapes of links and JSON, if they are part of a FEN.
pub fn unescaped(variant: Variant, line: &str) -> Cow<'_, str> {
    if !line.contains("%2") && !line.contains("\\/") {
        return line.into();
    }
    let plain = line.replace("%20", " ").replace("%2F", "/").replace("%2f", "/").replace("\\/", "/");
    if find_board(variant, &plain).is_some() { plain.into() } else { line.into() }
}

fn is_board_sign(c: char) -> bool {
    narrow(c).is_ascii_alphanumeric() || narrow(c) == '/' || chinese_kind(c).is_some()
}

fn separates_columns(c: char) -> bool {
    matches!(narrow(c), ',' | ';' | '|' | '\t' | ':' | '=' | '&' | '[' | ']' | ')') || is_quote(c)
}

/// The first board of a FEN outside braces. One with too few ranks counts at the start of the line, to be reported.
fn find_board(variant: Variant, line: &str) -> Option<Range<usize>> {
    let fewest = if let Variant::Connect(board) = variant { (board.rows() - 1).clamp(1, 3) } else { 3 };
    let mut end = 0;
    for part in line.split_inclusive(|c| !is_board_sign(c)) {
        let run = part.trim_end_matches(|c| !is_board_sign(c));
        let is_in_link = run.starts_with('/')
            || line[..end].strip_suffix('.').is_some_and(|host| host.ends_with(char::is_alphabetic));
        let board = if is_in_link { without_folders(run) } else { without_name(run) };
        let start = end + run.len() - board.len();
        let is_stones = board.chars().all(|c| c.is_ascii_digit() || "Pp/".contains(c));
        let slashes = match (start, is_stones) {
            (0, false) => fewest,
            (0, true) if variant != Variant::Xiangqi => fewest,
            (_, true) => 5,
            (_, false) => 8,
        };
        if board.matches(['/', '／']).count() >= slashes && (is_stones || board.contains(char::is_numeric)) {
            return Some(start..start + board.len());
        } else if part.ends_with('{') {
            break;
        }
        end += part.len();
    }
    None
}

/// In a link, a board starts where three parts of the path in a row are ranks of one width.
fn without_folders(path: &str) -> &str {
    let width = |rank: &str| {
        let cells = |c: char| c.to_digit(10).or("rnbakcpeh".contains(c.to_ascii_lowercase()).then_some(1));
        rank.replace("10", "91").chars().map(cells).sum::<Option<u32>>().filter(|&width| width > 3)
    };
    let is_board = |rest: &&str| {
        let mut widths = rest.split('/').take(3).map(width);
        widths.next().flatten().is_some_and(|first| widths.all(|width| width == Some(first)))
    };
    let starts = std::iter::once(0).chain(path.match_indices('/').map(|(at, _)| at + 1));
    starts.map(|at| &path[at..]).find(is_board).unwrap_or_default()
}

/// A name such as `单车` may touch a board in letters.
fn without_name(run: &str) -> &str {
    let rest = run.trim_start_matches(|c: char| !narrow(c).is_ascii());
    if rest.is_ascii() && rest.contains('k') { rest } else { run }
}

/// The side to move, as a FEN writes it.
fn side(word: &str) -> Option<&'static str> {
    let word = narrowed(word).to_lowercase();
    let word = ["to move", "to play", "行棋", "行", "走", "先", "方"]
        .iter()
        .fold(&*word, |word, ending| word.trim_end_matches(ending));
    match word.trim() {
        "w" | "r" | "red" | "white" | "红" | "紅" => Some("w"),
        "b" | "black" | "黑" => Some("b"),
        _ => None,
    }
}

/// The fields after a board. They all follow the same separator: a space, or that of a table or a link.
struct Fields<'a> {
    rest: &'a str,
    separator: char,
}

impl<'a> Fields<'a> {
    /// Removes the next field if it is `wanted`.
    fn next_if(&mut self, wanted: impl FnOnce(&str) -> bool) -> Option<&'a str> {
        let is_separator = |c: char| narrow(c) == self.separator || (self.separator == ' ' && c == '\u{a0}');
        let rest = self.rest.strip_prefix(is_separator)?.trim_start_matches([' ', '\u{3000}']);
        let end = rest.find(|c: char| is_separator(c) || c.is_whitespace() || separates_columns(c));
        let (field, rest) = rest.split_at(end.unwrap_or(rest.len()));
        (!field.is_empty() && wanted(field)).then(|| self.rest = rest).map(|()| field)
    }

    /// Skips the fields that chess has and these games lack, and returns whether there were any.
    fn skip_unused(&mut self) -> bool {
        if let Some(pocket) = self.rest.trim_start().strip_prefix('[').and_then(|rest| rest.split_once(']')) {
            self.rest = if pocket.0.chars().all(|c| "Pp-".contains(c)) { pocket.1 } else { self.rest };
        }
        if self.rest.starts_with("\t-\t") {
            self.separator = '\t';
        }
        std::iter::from_fn(|| self.next_if(|word| normalized(word) == "-")).count() > 0
    }
}

/// What follows `keyword` at the start of `text`.
fn after_keyword<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    let (word, rest) = text.trim_start().split_at_checked(keyword.len())?;
    (word.eq_ignore_ascii_case(keyword) && !rest.starts_with(|c: char| !c.is_whitespace())).then_some(rest)
}

pub fn read(variant: Variant, line: &str) -> Option<PositionLine<'_>> {
    let command = after_keyword(line, "position");
    let fen = after_keyword(command.unwrap_or(line), "fen");
    let text = fen.or(command).unwrap_or(line).trim_start();
    let is_start = after_keyword(text, START).is_some();
    let board = match is_start || (command.is_some() && fen.is_some()) {
        true => 0..text.find(char::is_whitespace).unwrap_or(text.len()),
        false => find_board(variant, text)?,
    };
    let (caption, after) = (&text[..board.start], &text[board.end..]);
    if matches!(Tokens::new(variant, caption).next(), Some(Token::Number(_)))
        && count_words(variant, caption).0 > 0
    {
        return None;
    }
    let (after, next) = after.split_at(find_board(variant, after).map_or(after.len(), |next| next.start));
    let separator = after.chars().next().map(narrow).filter(|&c| ",;|\t_+".contains(c)).unwrap_or(' ');

    let mut fields = Fields { rest: after, separator };
    fields.skip_unused();
    // Any single letter is passed on, to be reported with the FEN.
    let is_letter = |word: &str| separator == ' ' && word.len() == 1 && word.starts_with(char::is_alphabetic);
    let own_side = fields.next_if(|word| !is_start && (side(word).is_some() || is_letter(word)));
    let has_counters = (fields.skip_unused() || separator == ' ') && !is_start;
    let mut counters =
        [(); 2].map(|()| fields.next_if(|word| has_counters && is_digits(word.trim_start_matches('-'))));
    let (operations, moves, is_whole_game) = split_off_moves(variant, fields.rest);

    let mut note = String::new();
    for operation in operations.split_inclusive(';') {
        match operation.trim().trim_end_matches(';').split_once(' ') {
            Some(("hmvc", count)) => counters[0] = Some(count.trim()),
            Some(("fmvn", count)) => counters[1] = Some(count.trim()),
            _ => note += operation,
        }
    }
    let side = match own_side {
        Some(word) => Ok(Some(side(word).unwrap_or(word))),
        None => side_in_columns([caption, fields.rest]),
    };
    let board = Some(&text[board]).filter(|board| !board.is_empty()).unwrap_or("?");
    let fen = side.map(|side| match (side, counters) {
        _ if is_start => START.to_owned(),
        (None, [None, None]) => narrowed(board).into_owned(),
        (side, [clock, number]) => {
            let fen = format!(
                "{board} {} - - {} {}",
                side.unwrap_or("w"),
                clock.unwrap_or("0"),
                number.unwrap_or("1")
            );
            narrowed(&fen).into_owned()
        }
    });
    let is_text = |text: &&str| text.contains(char::is_alphanumeric);
    let note =
        Some(note.trim_start_matches(|c| is_gap(c) || c == ';')).filter(is_text).unwrap_or_default().into();
    let caption = caption.trim_matches(|c| is_gap(c) || c == ';' || c == '[');
    let is_list_number = caption.strip_suffix(['.', '．']).is_some_and(is_digits);
    let caption = Some(caption).filter(|caption| is_text(caption) && !is_list_number).unwrap_or_default();
    Some(PositionLine { caption, fen, note, moves, next, is_whole_game: is_whole_game || command.is_some() })
}

/// Splits the text after a FEN into other columns or EPD operations, and moves or a remark. The flag says that the
/// moves are all on this line.
fn split_off_moves(variant: Variant, text: &str) -> (&str, &str, bool) {
    let is_filler = |c: char| c.is_whitespace() || (separates_columns(c) && c != ';');
    let (start, is_column) =
        (text.trim_start_matches(is_filler), text.trim_start_matches(' ').starts_with(separates_columns));
    let named = text.match_indices("moves").find_map(|(at, name)| {
        let (before, moves) = (&text[..at], text[at + name.len()..].trim_start_matches(is_filler));
        let is_first = before.trim().is_empty();
        (is_first || (before.ends_with(is_filler) && count_moves(variant, moves) > 0))
            .then_some((before, moves, true))
    });
    let is_epd = start.starts_with(|c: char| c == ';' || c.is_ascii_lowercase());
    // The opcodes `c0` to `c9` look like moves.
    let is_opcode =
        start.starts_with('c') && start.get(2..).is_some_and(|operand| operand.starts_with(" \""));
    named.unwrap_or(match is_column || is_epd {
        true if is_opcode || count_moves(variant, start) == 0 => (text, "", false),
        _ => ("", start, is_column),
    })
}

fn count_moves(variant: Variant, text: &str) -> usize {
    if is_movetext(variant, text) { count_words(variant, text).0 } else { 0 }
}

/// The side to move, where a table or JSON has it in a column of its own.
fn side_in_columns(texts: [&str; 2]) -> Result<Option<&'static str>, Fault> {
    let columns = texts.into_iter().flat_map(|text| text.split(separates_columns));
    // `黑先胜` gives the side and the result.
    let mut sides = columns.filter_map(|column| side(column.split_inclusive('先').next()?));
    let first = sides.next();
    if sides.any(|other| Some(other) != first) {
        return Err(Fault::in_start("its line names both sides: write w or b directly after the board"));
    }
    Ok(first)
}

/// A tag's FEN with the liberties of a FEN on a line of its own.
pub fn tidied(fen: &str) -> String {
    let line = read(Variant::Xiangqi, fen.trim());
    let line = line
        .filter(|line| [line.caption, &line.note, line.moves, line.next].iter().all(|part| part.is_empty()));
    line.and_then(|line| line.fen.ok()).unwrap_or_else(|| narrowed(fen).into_owned())
}

/// The FENs that `fen` may stand for. With pieces in Chinese characters there are several, since programs disagree
/// on which forms of the chariot, horse and cannon are Red's.
pub fn in_letters(fen: &str) -> Vec<String> {
    const SURE: (&str, &str) = ("兵仕相帅帥俥伡傌㐷卒士象将將包", "PABKKRRNNpabkkc");
    let lettered = |(pieces, cannons): (&str, &str)| {
        let table: Vec<_> = SURE
            .0
            .chars()
            .chain("車馬车马炮砲".chars())
            .zip(SURE.1.chars().chain(pieces.chars()).chain(cannons.chars()))
            .collect();
        fen.chars().map(|c| table.iter().find(|entry| entry.0 == c).map_or(c, |entry| entry.1)).collect()
    };
    let schemes: &[_] = if fen.is_ascii() {
        return vec![fen.to_owned()];
    } else if fen.contains(['俥', '伡', '傌', '㐷']) {
        &[("rnrn", "Cc")]
    } else {
        &[("RNrn", "Cc"), ("RNrn", "cC"), ("rnRN", "Cc"), ("rnRN", "cC")]
    };
    let mut fens: Vec<String> = schemes.iter().copied().map(lettered).collect();
    fens.sort_unstable();
    fens.dedup();
    fens
}
