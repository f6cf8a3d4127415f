//! Where the pieces stand, and who attacks what. Whose turn it is plays no part here.

use super::attack_tables::{ADVISOR_SQUARES, ELEPHANT_SQUARES};
use super::{Bitboard, Kind, Move, Piece, Square, attacks};
use crate::game::Side;

/// The pieces, as bitboards beside a mailbox.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    by_side: [Bitboard; 2],
    /// By [`kind_index`]. It keeps a whole position within 256 bytes, which the compiler copies inline.
    by_kind: [Bitboard; 5],
    generals: [Square; 2],
    mailbox: [Option<Piece>; Square::COUNT],
}

/// Advisors and elephants never stand on the same squares, so they share a bitboard. Generals need none.
const fn kind_index(kind: Kind) -> usize {
    kind as usize - (kind as usize >= Kind::Elephant as usize) as usize
}

/// How one general stands towards the enemy.
#[derive(Clone, Copy, Debug)]
pub struct CheckInfo {
    pub in_check: bool,
    /// A move that neither starts nor ends on one of these squares cannot change `in_check`.
    pub critical: Bitboard,
}

impl Board {
    /// A board with nothing on it. Both generals must be put on it before it is asked about them.
    pub const EMPTY: Self = Self {
        by_side: [Bitboard::EMPTY; 2],
        by_kind: [Bitboard::EMPTY; 5],
        generals: [Square::at(0); 2],
        mailbox: [None; Square::COUNT],
    };

    pub fn at(&self, square: Square) -> Option<Piece> {
        self.mailbox[square.index()]
    }

    pub fn occupied(&self) -> Bitboard {
        self.by_side[0] | self.by_side[1]
    }

    pub fn side(&self, side: Side) -> Bitboard {
        self.by_side[side]
    }

    pub fn kind(&self, kind: Kind) -> Bitboard {
        match kind {
            Kind::General => Bitboard::of(self.generals[0]) | Bitboard::of(self.generals[1]),
            Kind::Advisor => self.by_kind[kind_index(kind)] & ADVISOR_SQUARES,
            Kind::Elephant => self.by_kind[kind_index(kind)] & ELEPHANT_SQUARES,
            _ => self.by_kind[kind_index(kind)],
        }
    }

    pub fn pieces(&self, side: Side, kind: Kind) -> Bitboard {
        self.side(side) & self.kind(kind)
    }

    pub fn general(&self, side: Side) -> Square {
        self.generals[side]
    }

    /// Both sides' chariots, horses and cannons.
    pub fn majors(&self) -> Bitboard {
        self.kind(Kind::Chariot) | self.kind(Kind::Horse) | self.kind(Kind::Cannon)
    }

    /// Whether any piece is left that can cross the river.
    pub fn has_attackers(&self) -> bool {
        !(self.majors() | self.kind(Kind::Soldier)).is_empty()
    }

    /// The squares on which `other` has something else.
    pub fn differences(&self, other: &Self) -> Bitboard {
        let pairs = self.by_side.iter().zip(&other.by_side).chain(self.by_kind.iter().zip(&other.by_kind));
        pairs.fold(Bitboard::EMPTY, |differing, (&own, &other)| differing | (own ^ other))
    }

    /// Every piece with its square.
    pub fn placements(&self) -> impl Iterator<Item = (Piece, Square)> {
        self.occupied().into_iter().filter_map(|square| Some((self.at(square)?, square)))
    }

    /// Puts `piece` on an empty square.
    pub fn put(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, Bitboard::of(square), square);
        self.mailbox[square.index()] = Some(piece);
    }

    /// Moves the piece on `mv.from()` and returns what it captured, which must not be a general.
    #[inline(always)]
    pub fn move_piece(&mut self, mv: Move) -> Option<Piece> {
        let piece = self.mailbox[mv.from().index()].take()?;
        let captured = self.mailbox[mv.to().index()].replace(piece);
        if let Some(victim) = captured {
            self.toggle(victim, Bitboard::of(mv.to()), mv.to());
        }
        self.toggle(piece, mv.squares(), mv.to());
        captured
    }

    fn toggle(&mut self, piece: Piece, squares: Bitboard, destination: Square) {
        self.by_side[piece.side()] ^= squares;
        match piece.kind() {
            Kind::General => self.generals[piece.side()] = destination,
            kind => self.by_kind[kind_index(kind)] ^= squares,
        }
    }

    /// `side`'s pieces that attack `target`, pinned or not.
    pub fn attackers(&self, side: Side, target: Square) -> Bitboard {
        Kind::ALL.into_iter().fold(Bitboard::EMPTY, |found, kind| {
            found
                | (attacks::reversed(Piece::new(side, kind), target, self.occupied())
                    & self.pieces(side, kind))
        })
    }

    /// Whether the pieces on `enemies` would check, or face, a general of `side` on `general`.
    #[inline(always)]
    pub fn would_be_checked(
        &self,
        side: Side,
        general: Square,
        enemies: Bitboard,
        occupied: Bitboard,
    ) -> bool {
        let lines = attacks::sliders(general, occupied);
        let checkers = (lines.direct & (self.kind(Kind::Chariot) | Bitboard::of(self.general(!side))))
            | (lines.screened & self.kind(Kind::Cannon))
            | (attacks::horse_reversed(general, occupied) & self.kind(Kind::Horse))
            | (attacks::soldier_reversed(!side, general) & self.kind(Kind::Soldier));
        checkers.intersects(enemies)
    }

    /// Whether `side`'s general is out of check after its move `mv`.
    pub fn is_safe_after(&self, side: Side, mv: Move) -> bool {
        let (from, to) = (Bitboard::of(mv.from()), Bitboard::of(mv.to()));
        let general = if mv.from() == self.general(side) { mv.to() } else { self.general(side) };
        !self.would_be_checked(side, general, self.side(!side) & !to, (self.occupied() ^ from) | to)
    }

    /// Whether `side`'s move `mv` checks the other general.
    #[inline(always)]
    pub fn gives_check(&self, side: Side, mv: Move) -> bool {
        let general = self.general(!side);
        let reach = attacks::lines(general)
            | attacks::horse_reversed(general, Bitboard::EMPTY)
            | attacks::diagonal_neighbours(general);
        let Some(piece) = self.at(mv.from()).filter(|_| reach.intersects(mv.squares())) else { return false };
        let from = Bitboard::of(mv.from());
        let occupied = (self.occupied() ^ from) | Bitboard::of(mv.to());
        attacks::of(piece, mv.to(), occupied).contains(general)
            || self.would_be_checked(!side, general, self.side(side) ^ from, occupied)
    }

    /// Chess's pins do not carry over: a cannon pins two pieces, a horse pins the piece on its leg, and
    /// stepping in front of a bare cannon gives it a screen.
    #[inline(always)]
    pub fn check_info(&self, side: Side) -> CheckInfo {
        let (general, enemies, occupied) = (self.general(side), self.side(!side), self.occupied());
        let soldiers = attacks::soldier_reversed(!side, general) & self.kind(Kind::Soldier) & enemies;
        let mut check_info =
            CheckInfo { in_check: !soldiers.is_empty(), critical: soldiers | Bitboard::of(general) };

        let cannons = self.kind(Kind::Cannon);
        let sliders = self.kind(Kind::Chariot) | cannons | Bitboard::of(self.general(!side));
        for slider in sliders & enemies & attacks::lines(general) {
            let path = attacks::between(general, slider);
            let (screens, wanted) = ((path & occupied).len(), usize::from(cannons.contains(slider)));
            if screens <= wanted + 1 {
                check_info.critical |= path | Bitboard::of(slider);
                check_info.in_check |= screens == wanted;
            }
        }
        for horse in attacks::horse_reversed(general, Bitboard::EMPTY) & self.kind(Kind::Horse) & enemies {
            let leg = attacks::horse_leg(horse, general);
            check_info.critical |= leg | Bitboard::of(horse);
            check_info.in_check |= !leg.intersects(occupied);
        }
        check_info
    }
}
