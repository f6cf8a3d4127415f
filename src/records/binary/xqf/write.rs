//! Writes XQF of version 10, which is not scrambled and which every reader takes.

use std::collections::BTreeSet;

use encoding_rs::GB18030;

use super::{
    BOARD_AT, FIRST_MOVER_AT, FROM_OFFSET, HEADER_BYTES, LAST_PLAIN_VERSION, PLIES_AT, RESULT_AT, TEXTS,
    TO_OFFSET,
};
use crate::game::{Game, Side};
use crate::records::export::{self, Export, Loss};
use crate::records::setup::{self, PIECES, START};
use crate::records::{Node, Record, Variation, half_moves_before};
use crate::xiangqi::{Move, Position, Square};

/// Where the header says whether this is a whole game (0) or starts from a position (3).
const KIND_AT: usize = 0x40;
const OFF_BOARD: u8 = 0xff;

pub fn write(record: &Record<Position>) -> Export<Vec<u8>> {
    let Record { tags, start, main_line } = record;
    let mut losses = export::lost_tags(tags, &TEXTS.map(|text| text.0));
    let plies = u16::try_from(half_moves_before(start) / 2 * 2).ok();
    losses.extend((plies.is_none() || !start.fen().contains(" - 0 ")).then_some(Loss::Counters));
    let mut bytes = vec![0; HEADER_BYTES];
    bytes[..3].copy_from_slice(&[b'X', b'Q', LAST_PLAIN_VERSION]);
    bytes[BOARD_AT..][..PIECES]
        .copy_from_slice(&setup::squares(start).map(|square| square.map_or(OFF_BOARD, code)));
    bytes[PLIES_AT..][..2].copy_from_slice(&plies.unwrap_or(0).to_le_bytes());
    bytes[FIRST_MOVER_AT] = u8::from(start.side_to_move() == Side::Second);
    bytes[RESULT_AT] = tags.winner().map_or(0, |winner| winner.map_or(3, |side| 1 + side as u8));
    bytes[KIND_AT] = if start.key() == START.key() { 0 } else { 3 };
    for (name, offset, room) in TEXTS {
        let (whole, mut text) = (export::tag(tags, name).unwrap_or_default(), Vec::new());
        for character in whole.split_inclusive(|_| true).map(|character| GB18030.encode(character).0) {
            if text.len() + character.len() >= room {
                losses.insert(Loss::LongTag(name));
                break;
            }
            text.extend(&*character);
        }
        bytes[offset] = text.len() as u8;
        bytes[offset + 1..][..text.len()].copy_from_slice(&text);
    }
    let mut writer = Writer { bytes, losses };
    writer.step([0, 0], !main_line.nodes.is_empty(), false, &main_line.comment);
    writer.line(main_line, None);
    Export { contents: writer.bytes, losses: writer.losses }
}

fn code(square: Square) -> u8 {
    (10 * square.file() + square.rank()) as u8
}

/// The lines that could be played in place of `node`, those nested at their own first moves included.
fn alternatives(node: &Node<Move>) -> Vec<&Variation<Move>> {
    let with_first = node.variations.iter().filter_map(|line| Some((line, line.nodes.first()?)));
    with_first.flat_map(|(line, first)| std::iter::once(line).chain(alternatives(first))).collect()
}

struct Writer {
    bytes: Vec<u8>,
    losses: BTreeSet<Loss>,
}

impl Writer {
    /// Writes `line` to its end, and then the alternatives to its moves, from the last move backwards. For a
    /// variation, the caller writes those to the first move, and says whether one follows.
    fn line(&mut self, line: &Variation<Move>, has_later_alternative: Option<bool>) {
        let mut forks = Vec::new();
        for (index, node) in line.nodes.iter().enumerate() {
            let from_caller = has_later_alternative.filter(|_| index == 0);
            let others = if from_caller.is_some() { Vec::new() } else { alternatives(node) };
            let comment = export::comment(line, index, has_later_alternative.is_none(), &mut self.losses);
            let (squares, has_next) =
                ([node.mv.from(), node.mv.to()].map(code), index + 1 < line.nodes.len());
            self.step(squares, has_next, from_caller.unwrap_or(!others.is_empty()), &comment);
            forks.push(others);
        }
        for others in forks.iter().rev() {
            for (index, other) in others.iter().enumerate() {
                self.line(other, Some(index + 1 < others.len()));
            }
        }
    }

    fn step(&mut self, [from, to]: [u8; 2], has_next: bool, has_alternative: bool, comment: &str) {
        let flags = (0xf0 * u8::from(has_next)) | (0x0f * u8::from(has_alternative));
        let comment = comment.replace('\n', "\r\n");
        let comment = GB18030.encode(&comment).0;
        self.bytes.extend([from + FROM_OFFSET, to + TO_OFFSET, flags, 0]);
        self.bytes.extend((comment.len() as u32).to_le_bytes());
        self.bytes.extend(&*comment);
    }
}
