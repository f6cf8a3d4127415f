//! Attack maps.

use super::board::Board;
use super::{Bitboard, Kind, Piece, attacks};
use crate::game::Side;

/// The squares that one side's pieces attack, pinned or not.
pub struct AttackMap {
    pub soldiers: Bitboard,
    pub guards: Bitboard,
    pub horses: Bitboard,
    pub cannons: Bitboard,
    pub chariots: Bitboard,
    /// Where the cannons can go without capturing.
    pub cannon_moves: Bitboard,
    pub all: Bitboard,
}

impl AttackMap {
    #[inline(always)]
    pub fn of(board: &Board, side: Side) -> Self {
        let occupied = board.occupied();
        let [mut horses, mut cannons, mut chariots, mut cannon_moves] = [Bitboard::EMPTY; 4];
        let (advisors, elephants) = (board.pieces(side, Kind::Advisor), board.pieces(side, Kind::Elephant));
        let guards = attacks::of_guards(side, advisors, elephants, occupied)
            | attacks::of(Piece::new(side, Kind::General), board.general(side), occupied);
        for from in board.pieces(side, Kind::Horse) {
            horses |= attacks::horse(from, occupied);
        }
        for from in board.pieces(side, Kind::Cannon) {
            let reach = attacks::sliders(from, occupied);
            cannons |= reach.screened;
            cannon_moves |= reach.direct & !occupied;
        }
        for from in board.pieces(side, Kind::Chariot) {
            chariots |= attacks::sliders(from, occupied).direct;
        }
        let soldiers = attacks::of_soldiers(side, board.pieces(side, Kind::Soldier));
        let all = soldiers | guards | horses | cannons | chariots;
        Self { soldiers, guards, horses, cannons, chariots, cannon_moves, all }
    }

    /// The squares attacked by pieces worth clearly less than `kind`.
    pub fn by_lesser(&self, kind: Kind) -> Bitboard {
        match kind {
            Kind::Soldier | Kind::General => Bitboard::EMPTY,
            Kind::Advisor | Kind::Elephant => self.soldiers,
            Kind::Horse | Kind::Cannon => self.soldiers | self.guards,
            Kind::Chariot => self.soldiers | self.guards | self.horses | self.cannons,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;
    use crate::xiangqi::Position;

    #[test]
    fn the_guards_attack_together_what_they_attack_one_by_one() {
        let (mut position, mut rng) = (Position::start(), fastrand::Rng::with_seed(9));
        for _ in 0..5000 {
            position = rng.choice(position.legal_moves()).map_or(Position::start(), |mv| position.after(mv));
            let (board, mut expected) = (&position.board, [Bitboard::EMPTY; 2]);
            for (piece, from) in board.placements() {
                if matches!(piece.kind(), Kind::Advisor | Kind::Elephant | Kind::General) {
                    expected[piece.side()] |= attacks::of(piece, from, board.occupied());
                }
            }
            assert_eq!(
                Side::BOTH.map(|side| AttackMap::of(board, side).guards),
                expected,
                "{}",
                position.fen()
            );
        }
    }
}
