//! Algebraic notation, short as in `Che2`, `Cxe6+` and `g5`, or long as in `Ch2-e2`.

use crate::game::Ranks;
use crate::xiangqi::square::{split_file, split_rank};
use crate::xiangqi::{Kind, Move, Position, Square};

/// A kind of piece, and as much of its square as the text gives.
#[derive(Clone, Copy)]
struct Mover {
    kind: Kind,
    file: Option<i32>,
    rank: Option<i32>,
}

impl Mover {
    fn read(kind: Kind, origin: &[u8]) -> Option<Self> {
        let (origin, rank) = split_rank(origin).map_or((origin, None), |(rest, rank)| (rest, Some(rank)));
        let (origin, file) = split_file(origin).map_or((origin, None), |(rest, file)| (rest, Some(file)));
        origin.is_empty().then_some(Self { kind, file, rank })
    }
}

/// A move as it was written. Its first letter may name a piece or a soldier's file.
pub struct Algebraic {
    likely: Option<Mover>,
    unlikely: Option<Mover>,
    file: i32,
    rank: i32,
    /// Whether it is nothing but a square.
    is_bare: bool,
}

impl Algebraic {
    pub fn read(text: &str) -> Option<Self> {
        let (rest, rank) = split_rank(text.trim_end_matches(['+', '#']).as_bytes())?;
        let (prefix, file) = split_file(rest)?;
        let is_bare = prefix.is_empty();
        let prefix = if let [prefix @ .., b'x' | b'X' | b'-'] = prefix { prefix } else { prefix };
        let named = prefix
            .split_first()
            .and_then(|(&letter, origin)| Mover::read(Kind::from_letter(letter.into())?, origin));
        // `E5+` is a WXF move that has lost its last sign, not a soldier's check.
        let is_cut_wxf = matches!(text.as_bytes(), [b'A'..=b'Z', _, b'+']);
        let soldier = Mover::read(Kind::Soldier, prefix).filter(|_| prefix.len() <= 1 && !is_cut_wxf);
        // A capital names a piece and a small letter a soldier's file, unless the text's case has been changed.
        let (likely, unlikely) = match prefix.first().is_some_and(u8::is_ascii_uppercase) {
            true if rest.last().is_some_and(u8::is_ascii_lowercase) => (named, None),
            true => (named, soldier),
            false => (soldier, named),
        };
        likely.or(unlikely).map(|_| Self { likely, unlikely, file, rank, is_bare })
    }

    /// Every move, legal or not, that fits.
    pub fn moves(&self, position: &Position, ranks: Ranks) -> Vec<Move> {
        let Some(to) = Square::new(self.file, self.rank - ranks as i32) else { return Vec::new() };
        let fitting = |mover: Mover| -> Vec<_> {
            let fits = |from: &Square| {
                mover.file.is_none_or(|file| file == from.file() as i32)
                    && mover.rank.is_none_or(|rank| rank == from.rank() as i32 + ranks as i32)
            };
            let pieces = position.board.pieces(position.side, mover.kind).into_iter();
            pieces.filter(fits).map(|from| Move::new(from, to)).collect()
        };
        // XBoard writes a soldier's step ahead as a bare square, even if another can step sideways to it.
        let ahead = Mover { kind: Kind::Soldier, file: Some(self.file), rank: None };
        if self.is_bare
            && let Some(mv) = fitting(ahead).into_iter().find(|&mv| position.allows(mv))
        {
            return vec![mv];
        }
        let readings = || self.likely.into_iter().chain(self.unlikely).map(fitting);
        let legal = readings().find(|moves| moves.iter().any(|&mv| position.allows(mv)));
        legal.or_else(|| readings().next()).unwrap_or_default()
    }
}
