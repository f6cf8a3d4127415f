//! A finished table: a byte for each position.

use super::checked_map::CheckedMap;
use super::dtm::Dtm;
use super::layout::Layout;
use super::material::Material;
use super::setup::Entry;
use crate::game::Side;
use crate::platform::Pages;
use crate::xiangqi::Square;

/// A win in n moves is the byte n.
pub const DRAW: u8 = 0;
/// A loss in n moves is this less n. Wins and losses share the range, since few endings have long ones of both.
pub const MATED: u8 = 251;
/// The three bytes below this are draws with [`Doubts`].
pub const ILLEGAL: u8 = 255;

/// Whom the rules on repetition may favour in a draw, from the view of the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Doubts {
    pub may_lose: bool,
    pub may_win: bool,
}

impl Doubts {
    /// Those in a legal position's byte.
    pub fn of(byte: u8) -> Self {
        let bits = byte.saturating_sub(MATED);
        Self { may_lose: bits & 1 != 0, may_win: bits & 2 != 0 }
    }

    /// The byte of a draw with these.
    pub fn byte(self) -> u8 {
        if self == Self::default() {
            DRAW
        } else {
            MATED + u8::from(self.may_lose) + 2 * u8::from(self.may_win)
        }
    }
}

pub fn is_draw(byte: u8) -> bool {
    byte == DRAW || (MATED + 1..ILLEGAL).contains(&byte)
}

/// The values of one ending: all rows with Red to move, and then all with Black.
pub struct Table {
    pub(super) layout: Layout,
    /// In moves, by the side to move. Greater bytes are losses.
    pub(super) longest_wins: [u8; 2],
    pub(super) bytes: Bytes,
}

pub enum Bytes {
    Built(Pages<[u8; Square::COUNT]>),
    Mapped(CheckedMap),
}

/// The positions of an ending with one side to move. Reflections count apart, as do two like attackers swapped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub legal: u64,
    pub wins: u64,
    pub losses: u64,
    /// In moves.
    pub longest_win: u8,
}

/// The size of an ending's table.
pub fn table_bytes(material: Material) -> u64 {
    (2 * Square::COUNT) as u64 * Layout::new(material).rows() as u64
}

impl Table {
    pub fn material(&self) -> Material {
        self.layout.material
    }

    /// The file that it is read from.
    pub(super) fn file(&self) -> Option<&CheckedMap> {
        match &self.bytes {
            Bytes::Built(_) => None,
            Bytes::Mapped(map) => Some(map),
        }
    }

    /// `None` if its file is damaged anywhere.
    pub fn all_bytes(&self) -> Option<&[u8]> {
        match &self.bytes {
            Bytes::Built(rows) => Some(rows.as_flattened()),
            Bytes::Mapped(map) => map.all(),
        }
    }

    /// `None` if its file turns out to be damaged.
    #[inline(always)]
    pub(super) fn byte(&self, entry: &Entry) -> Option<u8> {
        let (number, is_mirrored) = self.layout.number(entry.row);
        let lead = if is_mirrored { entry.lead.mirrored() } else { entry.lead };
        let offset = (entry.side as usize * self.layout.rows() + number) * Square::COUNT + lead.index();
        match &self.bytes {
            Bytes::Built(rows) => Some(rows.as_flattened()[offset]),
            Bytes::Mapped(map) => map.get(offset),
        }
    }

    /// `None` for an illegal position.
    pub(super) fn decode(&self, side: Side, byte: u8) -> Option<Dtm> {
        match byte {
            ILLEGAL => None,
            _ if is_draw(byte) => Some(Dtm::Draw),
            moves if moves <= self.longest_wins[side] => Some(Dtm::Win(2 * u16::from(moves) - 1)),
            _ => Some(Dtm::Loss(2 * u16::from(MATED - byte))),
        }
    }

    /// By the side to move; `None` if its file is damaged.
    pub fn counts(&self) -> Option<[Counts; 2]> {
        let halves = self.all_bytes()?.as_chunks::<{ Square::COUNT }>().0.split_at(self.layout.rows());
        Some([(Side::First, halves.0), (Side::Second, halves.1)].map(|(side, rows)| {
            let mut counts = Counts { longest_win: self.longest_wins[side], ..Counts::default() };
            for (number, row) in rows.iter().enumerate() {
                let weight = if self.layout.is_unfolded(self.layout.row(number)) { 1 } else { 2 };
                let up_to =
                    |last| weight * u64::from(row.iter().map(|&byte| u8::from(byte <= last)).sum::<u8>());
                let unlost = up_to(counts.longest_win);
                counts.legal += up_to(ILLEGAL - 1);
                counts.wins += unlost - up_to(DRAW);
                counts.losses += up_to(MATED) - unlost;
            }
            counts
        }))
    }
}
