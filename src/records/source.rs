//! Tells the formats apart by their contents, and hands each to its reader.

use std::cell::Cell;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::binary::{ccbridge, xqf};
use super::limits::limited;
use super::text::{self, dhtmlxq, json};
use super::{AnyRecord, Fault, OnIllegalMove, RecordError};
use crate::game::Ranks;
use crate::platform::read_fn;
use crate::variants::Variant;

/// How much of a file is looked at to tell its format.
const HEAD_BYTES: u64 = 1 << 18;
const BUFFER_BYTES: usize = 1 << 16;

/// What a file may leave open.
#[derive(Clone, Copy, Default)]
pub struct ReadOptions {
    /// Detected if `None`.
    pub encoding: Option<&'static Encoding>,
    /// Told from the moves if `None`.
    pub ranks: Option<Ranks>,
    /// The game of a text that names none.
    pub variant: Variant,
    pub on_illegal_move: OnIllegalMove,
}

/// A game or its fault, and in text the line at which it starts.
type Entry = (Result<AnyRecord, Fault>, Option<usize>);
type Entries<'a> = Box<dyn Iterator<Item = io::Result<Entry>> + 'a>;

/// Calls `visit` with each game of `input`, or with its fault, until it returns false. The input is streamed:
/// only one game is in memory at a time.
///
/// ```
/// use wuxiang::records::{self, AnyRecord};
///
/// let mut plies = Vec::new();
/// records::read("1. 炮二平五 马8进7 *".as_bytes(), |game| {
///     if let Ok(AnyRecord::Xiangqi(record)) = game {
///         plies.push(record.history().moves().len());
///     }
///     true
/// })?;
/// assert_eq!(plies, [2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read(
    input: impl Read,
    mut visit: impl FnMut(Result<AnyRecord, Fault>) -> bool,
) -> Result<(), RecordError> {
    read_with(input, ReadOptions::default(), |game, _| visit(game))
}

/// As [`read`], but `visit` also gets the line at which a game of a text starts.
pub fn read_with(
    input: impl Read,
    options: ReadOptions,
    mut visit: impl FnMut(Result<AnyRecord, Fault>, Option<usize>) -> bool,
) -> Result<(), RecordError> {
    let game_bytes = Cell::new(0);
    let mut entries = entries(Box::new(input), options, &game_bytes)?;
    let mut entry = Some(entries.next().ok_or(RecordError::NoGame)??);
    while entry.is_some_and(|(game, line)| visit(game, line)) {
        game_bytes.set(0);
        entry = entries.next().transpose()?;
    }
    Ok(())
}

fn entries<'a>(
    input: Box<dyn Read + 'a>,
    options: ReadOptions,
    game_bytes: &'a Cell<usize>,
) -> Result<Entries<'a>, RecordError> {
    let without_line = |game: io::Result<Result<_, _>>| game.map(|game| (game.map(AnyRecord::Xiangqi), None));
    let (mut head, mut input) = peek(input)?;
    if head.starts_with(&[0x1f, 0x8b]) {
        (head, input) = peek(Box::new(limited(MultiGzDecoder::new(input), game_bytes)))?;
    } else if !ccbridge::is_library(&head) {
        // A library may store its first game last.
        input = Box::new(BufReader::with_capacity(BUFFER_BYTES, limited(input, game_bytes)));
    }
    if ccbridge::is_library(&head) {
        return Ok(Box::new(ccbridge::read_library(input, options.on_illegal_move)?.map(without_line)));
    } else if ccbridge::is_record(&head) || xqf::has_magic(&head) {
        let read = if ccbridge::is_record(&head) { ccbridge::read_record } else { xqf::read };
        let mut bytes = Vec::new();
        input.read_to_end(&mut bytes)?;
        return Ok(Box::new(std::iter::once(without_line(Ok(read(&bytes, options.on_illegal_move))))));
    }
    if let Some(format) = other_format(&head)
        .filter(|_| options.encoding.is_none() && Encoding::for_bom(&head).is_none_or(|bom| bom.0 == UTF_8))
    {
        return Err(RecordError::Unsupported(format));
    }
    let encoding = options.encoding.unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&head, false);
        detector.guess(None, Utf8Detection::Allow)
    });
    (head, input) = peek(Box::new(
        DecodeReaderBytesBuilder::new().encoding(Some(encoding)).bom_override(true).build(input),
    ))?;
    let head = String::from_utf8_lossy(&head);
    if dhtmlxq::may_be_in(&head) {
        return Ok(Box::new(dhtmlxq::read(input, options.on_illegal_move).map(without_line)));
    }
    let is_json = json::starts(&head);
    if is_json {
        input = Box::new(BufReader::new(json::rows(input)));
    }
    let games = text::read(input, options.variant, options.ranks, options.on_illegal_move);
    Ok(Box::new(games.map(move |game| game.map(|(game, line)| (game, (!is_json).then_some(line))))))
}

/// The first bytes of `input`, and all of it. An error in reading them is met again where it occurred, after
/// the games before it.
fn peek<'a>(mut input: Box<dyn Read + 'a>) -> io::Result<(Vec<u8>, Box<dyn BufRead + 'a>)> {
    let mut head = Vec::new();
    match input.by_ref().take(HEAD_BYTES).read_to_end(&mut head) {
        Err(error) if head.is_empty() => return Err(error),
        Err(error) => {
            input = Box::new(read_fn(move |_| Err(io::Error::new(error.kind(), error.to_string()))))
        }
        Ok(_) => {}
    }
    Ok((head.clone(), Box::new(Cursor::new(head).chain(BufReader::with_capacity(BUFFER_BYTES, input)))))
}

/// The name of a format that is recognised but not read.
fn other_format(head: &[u8]) -> Option<&'static str> {
    let start = &head[..head.len().min(512)];
    let holds = |word: &[u8]| start.windows(word.len()).any(|window| window == word);
    let is_control = |byte: &u8| *byte < b' ' && !byte.is_ascii_whitespace() && *byte != 0x1a;
    // MXQ starts with strings that each follow their length, and QQ's with a count and nothing but numbers.
    let after_string =
        |at: usize| start.get(at).filter(|&&length| length < 64).map(|&length| at + 1 + usize::from(length));
    let is_numbers = start.iter().all(|byte| byte.is_ascii_digit() || byte.is_ascii_whitespace());
    Some(match start {
        _ if start.starts_with(b"CCBridge Record") => "a CCBridge record (CBR) of another version than 2",
        _ if start.starts_with(b"CCBridge") => "a CCBridge library (CBL) of the old, compressed kind",
        _ if holds(b"<?xml") && holds(b"<ChineseChessRecord") => "a CCBridge XML record (CBF)",
        _ if holds(b"<?xml") && holds(b"<n ") => "a Pengfei record (PFC)",
        _ if holds(b"<?xml") => "an XML document",
        [b'P', b'K', 3, 4, ..] | [b'R', b'a', b'r', b'!', ..] | [b'7', b'z', 0xbc, ..] => {
            "an archive (unpack it first)"
        }
        [b'1', b' ', ..] if is_numbers => "a QQ Games record (CHE)",
        [first, ..]
            if is_control(first)
                && *first > 0
                && after_string(0).and_then(after_string).and_then(after_string).is_some() =>
        {
            "a MoveSky record (MXQ) or other binary data"
        }
        _ if start.iter().filter(|byte| is_control(byte)).count() > start.len() / 32 + 1 => {
            "binary data (or UTF-16 text, which needs --encoding)"
        }
        _ => return None,
    })
}
