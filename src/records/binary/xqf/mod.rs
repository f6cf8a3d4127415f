//! XQF, the binary format of XQStudio, in all its versions.

mod write;

use encoding_rs::GB18030;

pub use self::write::write;

use super::tree::{self, Step};
use crate::game::{Game, Side};
use crate::platform::frame::take;
use crate::records::setup::{self, PIECES};
use crate::records::{Fault, OnIllegalMove, Record, Tags};
use crate::xiangqi::{Move, Position, Square};

const HEADER_BYTES: usize = 1024;
const BOARD_AT: usize = 16;
/// The plies before the first move's number, in two bytes.
const PLIES_AT: usize = 48;
const FIRST_MOVER_AT: usize = 50;
const RESULT_AT: usize = 51;
/// What every version adds to the squares of a move.
const FROM_OFFSET: u8 = 24;
const TO_OFFSET: u8 = 32;
/// Up to this version nothing is scrambled, and every move has a comment length.
const LAST_PLAIN_VERSION: u8 = 10;
/// From this version on the pieces are stored rotated.
const FIRST_ROTATED_VERSION: u8 = 12;
/// The format adds this text, masked, to its body.
const PAD: &[u8; 32] = b"[(C) Copyright Mr. Dong Shiwei.]";
/// Each text's tag, offset and room, its length byte included.
const TEXTS: [(&str, usize, usize); 8] = [
    ("Title", 0x50, 64),
    ("Event", 0xd0, 64),
    ("Date", 0x110, 16),
    ("Site", 0x120, 16),
    ("Red", 0x130, 16),
    ("Black", 0x140, 16),
    ("Annotator", 0x1d0, 16),
    ("Author", 0x1e0, 16),
];

pub fn has_magic(head: &[u8]) -> bool {
    matches!(head, [b'X', b'Q', version, ..] if *version < b' ')
        && head.iter().take(HEADER_BYTES).any(|&byte| byte == 0)
}

/// What has been added to each kind of number.
#[derive(Default)]
struct Keys {
    is_scrambled: bool,
    square: u8,
    from: u8,
    to: u8,
    comment_length: u32,
    body: [u8; 32],
}

impl Keys {
    fn of(header: &[u8; HEADER_BYTES]) -> Self {
        if header[2] <= LAST_PLAIN_VERSION {
            return Self::default();
        }
        let derived = |key: u8, factor: u8| {
            let key = u32::from(key);
            (((((3 * key * key + 9) * 3 + 8) * 2 + 1) * 3 + 8) as u8).wrapping_mul(factor)
        };
        let square = derived(header[13], header[13]);
        let from = derived(header[14], square);
        Self {
            is_scrambled: true,
            square,
            from,
            to: derived(header[15], from),
            comment_length: u32::from(u16::from_be_bytes([header[12], header[13]])) % 32_000 + 767,
            body: std::array::from_fn(|i| PAD[i] & ((header[12 + i % 4] & header[3]) | header[8 + i % 4])),
        }
    }
}

fn square(code: u8) -> Option<Square> {
    Square::new(i32::from(code / 10), i32::from(code % 10))
}

pub fn read(bytes: &[u8], on_illegal_move: OnIllegalMove) -> Result<Record<Position>, Fault> {
    let (header, body) = bytes.split_first_chunk::<HEADER_BYTES>().ok_or(Fault::Truncated)?;
    let keys = Keys::of(header);
    let clear: Vec<_> =
        body.iter().zip(keys.body.iter().cycle()).map(|(byte, key)| byte.wrapping_sub(*key)).collect();
    let mut body = &clear[..];

    let mut squares = [None; PIECES];
    let rotation = if header[2] >= FIRST_ROTATED_VERSION { usize::from(keys.square) + 1 } else { 0 };
    for (index, code) in header[BOARD_AT..][..PIECES].iter().enumerate() {
        squares[(index + rotation) % PIECES] = square(code.wrapping_sub(keys.square));
    }
    let mut root = step(&mut body, &keys)?;
    // Some programs save a position with the flag that says that moves follow.
    root.has_next &= !body.is_empty();
    let first_move = if root.has_next { step(&mut &body[..], &keys)?.mv } else { None };
    let side = Side::BOTH[usize::from(header[FIRST_MOVER_AT] == 1)];
    let mut start = setup::position(&squares, first_move, side)?;
    if let plies @ 2.. = u16::from_le_bytes([header[PLIES_AT], header[PLIES_AT + 1]]) {
        let fen = start.fen().replace(" 0 1", &format!(" 0 {}", plies / 2 + 1));
        start = Position::from_fen(&fen).map_err(Fault::in_start)?;
    }
    let main_line = tree::read(start, &root, on_illegal_move, || step(&mut body, &keys))?;
    Ok(Record { tags: tags(header), start, main_line })
}

fn tags(header: &[u8; HEADER_BYTES]) -> Tags {
    let mut tags = Tags::default();
    for (name, offset, room) in TEXTS {
        let text = decoded(&header[offset + 1..][..usize::from(header[offset]).min(room - 1)]);
        if !text.trim().is_empty() {
            tags.set(name, text.trim());
        }
    }
    tags.set(
        "Result",
        ["*", "1-0", "0-1", "1/2-1/2", "1/2-1/2"].get(usize::from(header[RESULT_AT])).unwrap_or(&"*"),
    );
    tags
}

/// XQStudio cuts a text to the bytes that fit, even in the middle of a character.
fn decoded(bytes: &[u8]) -> String {
    let text = GB18030.decode_without_bom_handling(bytes).0.replace('\0', "");
    text.trim_end_matches(char::REPLACEMENT_CHARACTER).to_owned()
}

fn step(body: &mut &[u8], keys: &Keys) -> Result<Step, Fault> {
    let [from, to, flags, _] = take(body).ok_or(Fault::Truncated)?;
    let (next_flag, alternative_flag) = if keys.is_scrambled { (0x80, 0x40) } else { (0xf0, 0x0f) };
    let mut comment = String::new();
    if !keys.is_scrambled || flags & 0x20 != 0 {
        let length = take(body).map(u32::from_le_bytes).ok_or(Fault::Truncated)?;
        let length = length.wrapping_sub(keys.comment_length) as usize;
        comment = decoded(body.split_off(..length).ok_or(Fault::Truncated)?);
    }
    let from = square(from.wrapping_sub(FROM_OFFSET).wrapping_sub(keys.from));
    let to = square(to.wrapping_sub(TO_OFFSET).wrapping_sub(keys.to));
    let mv = from.zip(to).map(|(from, to)| Move::new(from, to));
    Ok(Step { mv, comment, has_next: flags & next_flag != 0, has_alternative: flags & alternative_flag != 0 })
}
