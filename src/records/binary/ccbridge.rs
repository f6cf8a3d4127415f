//! CCBridge's records (CBR) of version 2, and its libraries (CBL) of them. Numbers are little-endian.

use std::collections::HashMap;
use std::io::{self, Read};

use encoding_rs::UTF_16LE;

use super::tree::{self, Step};
use crate::game::fen_rank;
use crate::platform::frame::take;
use crate::records::{Fault, MAX_GAME_BYTES, OnIllegalMove, Record, Tags};
use crate::xiangqi::{Move, Position, Square};

const HEADER_BYTES: usize = 2214;
/// Each text's tag, offset and room.
const TEXTS: [(&str, usize, usize); 7] = [
    ("Title", 180, 128),
    ("Event", 692, 64),
    ("Round", 756, 64),
    ("Date", 884, 64),
    ("Site", 948, 64),
    ("Red", 1076, 64),
    ("Black", 1300, 64),
];
const RESULT_AT: usize = 2076;
const FIRST_MOVER_AT: usize = 2112;
const MOVE_NUMBER_AT: usize = 2116;
const BOARD_AT: usize = 2120;

const ENDS_LINE: u8 = 1;
const HAS_ALTERNATIVE: u8 = 2;
const HAS_COMMENT: u8 = 4;

const SLOT_COUNT_AT: usize = 60;
const INDEX_AT: usize = 66_624;
const SLOT_BYTES: usize = 276;
const BLOCK_BYTES: u64 = 4096;
const FREE: u32 = 0;
const DELETED: u32 = 5;

pub fn is_record(head: &[u8]) -> bool {
    head.starts_with(b"CCBridge Record") && head.get(19) == Some(&2)
}

pub fn is_library(head: &[u8]) -> bool {
    head.starts_with(b"CCBridgeLibrary")
}

/// What follows the first NUL is garbage.
fn text(bytes: &[u8]) -> String {
    let length = 2 * bytes.chunks_exact(2).take_while(|unit| *unit != [0, 0]).count();
    UTF_16LE.decode_without_bom_handling(&bytes[..length]).0.trim().to_owned()
}

pub fn read_record(bytes: &[u8], on_illegal_move: OnIllegalMove) -> Result<Record<Position>, Fault> {
    let (header, mut body) = bytes.split_first_chunk::<HEADER_BYTES>().ok_or(Fault::Truncated)?;
    if !is_record(header) {
        return Err(Fault::in_header("CBL", "this entry is not a CCBridge record of version 2"));
    }
    let texts = TEXTS.iter().map(|&(name, at, room)| (name.to_owned(), text(&header[at..][..room])));
    let mut tags = Tags(texts.filter(|tag| !tag.1.is_empty()).collect());
    tags.set("Result", ["*", "1-0", "0-1", "1/2-1/2"].get(usize::from(header[RESULT_AT])).unwrap_or(&"*"));
    let (start, root) = (start(header)?, step(&mut body)?);
    Ok(Record { tags, start, main_line: tree::read(start, &root, on_illegal_move, || step(&mut body))? })
}

fn start(header: &[u8; HEADER_BYTES]) -> Result<Position, Fault> {
    let letter = |code: u8| match code {
        0 => None,
        0x11..=0x17 => Some(char::from(b"RNBAKCP"[usize::from(code - 0x11)])),
        0x21..=0x27 => Some(char::from(b"rnbakcp"[usize::from(code - 0x21)])),
        _ => Some('?'),
    };
    let ranks = header[BOARD_AT..][..Square::COUNT].chunks(Square::FILES);
    let ranks: Vec<_> = ranks.map(|rank| fen_rank(rank.iter().copied().map(letter))).collect();
    let side = if header[FIRST_MOVER_AT] == 2 { 'b' } else { 'w' };
    let number = u16::from_le_bytes([header[MOVE_NUMBER_AT], header[MOVE_NUMBER_AT + 1]]);
    Position::from_fen(&format!("{} {side} 0 {number}", ranks.join("/"))).map_err(Fault::in_start)
}

fn step(body: &mut &[u8]) -> Result<Step, Fault> {
    let [flags, _, from, to] = take(body).ok_or(Fault::Truncated)?;
    let mut comment = String::new();
    if flags & HAS_COMMENT != 0 {
        let length = take(body).map(u32::from_le_bytes).ok_or(Fault::Truncated)?;
        comment = text(body.split_off(..length as usize).ok_or(Fault::Truncated)?);
    }
    let square = |code: u8| Square::new(i32::from(code % 9), 9 - i32::from(code / 9));
    let mv = square(from).zip(square(to)).map(|(from, to)| Move::new(from, to));
    Ok(Step { mv, comment, has_next: flags & ENDS_LINE == 0, has_alternative: flags & HAS_ALTERNATIVE != 0 })
}

/// Where a library keeps one record.
#[derive(Clone, Copy)]
struct Slot {
    offset: u64,
    length: u64,
}

fn read_index(input: &mut impl Read) -> io::Result<Vec<Slot>> {
    let word = |bytes: &[u8], at: usize| u32::from_le_bytes(std::array::from_fn(|index| bytes[at + index]));
    let (mut header, mut entry, mut slots) = (vec![0; INDEX_AT], [0; SLOT_BYTES], Vec::new());
    input.read_exact(&mut header)?;
    for _ in 0..word(&header, SLOT_COUNT_AT) {
        input.read_exact(&mut entry)?;
        if ![FREE, DELETED].contains(&word(&entry, 0)) {
            slots.push(Slot {
                offset: BLOCK_BYTES * u64::from(word(&entry, 4)),
                length: word(&entry, 12).into(),
            });
        }
    }
    Ok(slots)
}

/// The records in the order of the index. The file is read once, so one that is stored early waits in memory.
pub fn read_library(
    mut input: impl Read,
    on_illegal_move: OnIllegalMove,
) -> io::Result<impl Iterator<Item = io::Result<Result<Record<Position>, Fault>>>> {
    let slots = read_index(&mut input).map_err(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof => io::Error::new(error.kind(), "the library's index is cut short"),
        _ => error,
    })?;
    let mut stored: Vec<_> = slots.into_iter().enumerate().collect();
    stored.sort_by_key(|(_, slot)| slot.offset);
    let (numbers, mut stored, mut at, mut waiting) = (0..stored.len(), stored.into_iter(), 0, HashMap::new());
    let mut fetch = move |slot: Slot| {
        // Two records cannot share a block.
        let Some(gap) = slot.offset.checked_sub(at) else { return Ok(Err(Fault::Truncated)) };
        if slot.length > MAX_GAME_BYTES as u64 {
            return Ok(Err(Fault::TooLarge));
        }
        let mut bytes = Vec::new();
        io::copy(&mut input.by_ref().take(gap), &mut io::sink())?;
        input.by_ref().take(slot.length).read_to_end(&mut bytes)?;
        at = slot.offset + slot.length;
        io::Result::Ok(Ok(bytes))
    };
    let records = numbers.map(move |number| {
        while let Some((next, slot)) = (!waiting.contains_key(&number)).then(|| stored.next()).flatten() {
            waiting.insert(next, fetch(slot)?);
        }
        io::Result::Ok(waiting.remove(&number).unwrap_or(Err(Fault::Truncated)))
    });
    let games = records.filter(|record| !matches!(record, Ok(Ok(bytes)) if is_heading(bytes)));
    Ok(games.map(move |record| Ok(record?.and_then(|bytes| read_record(&bytes, on_illegal_move)))))
}

/// Libraries have prefaces and headings, which are records with an empty board and no move.
fn is_heading(record: &[u8]) -> bool {
    let board = record.get(BOARD_AT..BOARD_AT + Square::COUNT);
    let has_no_move = record.get(HEADER_BYTES).is_some_and(|flags| flags & ENDS_LINE != 0);
    has_no_move && board.is_some_and(|board| board.iter().all(|&code| code == 0))
}
