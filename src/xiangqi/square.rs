//! The 90 points of the board.

use std::fmt;

use crate::game::{Ranks, Side};

/// A point of the board, numbered rank x 9 + file from Red's left corner.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// Files, lettered a to i.
    pub const FILES: usize = 9;
    /// Ranks; rank 0 is Red's back rank.
    pub const RANKS: usize = 10;
    /// Squares on the board.
    pub const COUNT: usize = Self::FILES * Self::RANKS;

    /// The square at `file` and `rank`, if that is on the board.
    pub const fn new(file: i32, rank: i32) -> Option<Self> {
        let on_board = file >= 0 && file < Self::FILES as i32 && rank >= 0 && rank < Self::RANKS as i32;
        if on_board { Some(Self((rank * Self::FILES as i32 + file) as u8)) } else { None }
    }

    /// The square numbered `index`.
    ///
    /// # Panics
    /// If `index` is 90 or more.
    pub const fn at(index: usize) -> Self {
        assert!(index < Self::COUNT);
        Self(index as u8)
    }

    /// Every square in order.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self::at)
    }

    /// The square's number.
    pub const fn index(self) -> usize {
        // SAFETY: the field is private and every constructor checks it. Saying so removes the bounds check
        // from each table lookup.
        unsafe { std::hint::assert_unchecked((self.0 as usize) < Self::COUNT) };
        self.0 as usize
    }

    /// 0 for file a.
    pub const fn file(self) -> usize {
        (self.0 % Self::FILES as u8) as usize
    }

    /// 0 for Red's back rank.
    pub const fn rank(self) -> usize {
        (self.index() as u8 / Self::FILES as u8) as usize
    }

    /// The square `files` to the right and `ranks` up, if that is on the board.
    pub const fn offset(self, files: i32, ranks: i32) -> Option<Self> {
        Self::new(self.file() as i32 + files, self.rank() as i32 + ranks)
    }

    /// The square as `side` sees it from its own seat: the board is turned round for Black.
    pub const fn seen_by(self, side: Side) -> Self {
        match side {
            Side::First => self,
            Side::Second => Self(Self::COUNT as u8 - 1 - self.0),
        }
    }

    /// The square's reflection in the central file.
    pub const fn mirrored(self) -> Self {
        Self::at(self.rank() * Self::FILES + Self::FILES - 1 - self.file())
    }

    /// The side on whose bank of the river the square lies.
    pub const fn bank(self) -> Side {
        if self.index() < Self::COUNT / 2 { Side::First } else { Side::Second }
    }

    /// Whether the square is in either palace.
    pub const fn in_palace(self) -> bool {
        matches!(self.file(), 3..=5) && matches!(self.rank(), 0..=2 | 7..=9)
    }

    /// The square's name, such as `h2`.
    pub fn name(self, ranks: Ranks) -> String {
        let mut name = String::new();
        self.write_name(ranks, &mut name);
        name
    }

    pub(super) fn write_name(self, ranks: Ranks, text: &mut String) {
        const NUMBERS: [&str; 11] = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10"];
        text.push(char::from(b'a' + self.file() as u8));
        text.push_str(NUMBERS[self.rank() + ranks as usize]);
    }
}

/// The rank that `text` ends in, and what precedes it.
pub(super) fn split_rank(text: &[u8]) -> Option<(&[u8], i32)> {
    match text {
        [rest @ .., b'1', b'0'] => Some((rest, 10)),
        [rest @ .., digit @ b'0'..=b'9'] => Some((rest, i32::from(digit - b'0'))),
        _ => None,
    }
}

/// Likewise the file.
pub(super) fn split_file(text: &[u8]) -> Option<(&[u8], i32)> {
    let (letter, rest) = text.split_last()?;
    let file = i32::from(letter.to_ascii_lowercase()) - i32::from(b'a');
    (0..Square::FILES as i32).contains(&file).then_some((rest, file))
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name(Ranks::FromZero))
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
