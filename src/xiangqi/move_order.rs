//! Ranks the moves for the search, by what the board shows before any history is known.

use super::attack_map::AttackMap;
use super::{Bitboard, Kind, Move, Piece, Position, attacks, placement};
use crate::search::SearchHooks;

/// What taking the piece that has just moved adds to a capture's rank.
const RECAPTURE_RANK: i32 = 2_200;
/// What a check adds to a quiet move's history.
const CHECK_RANK: i32 = 10_000;
/// What leaving the attack of a lesser piece adds, and entering one takes off, for each unit of value.
const THREAT_RANK: i32 = 20;
/// What chasing a piece from a safe square adds.
const CHASE_RANK: i32 = 6_000;

impl Position {
    /// See [`SearchHooks::noisy_moves`].
    #[inline(always)]
    pub(super) fn ranked_captures(&self, mut offer: impl FnMut(Move, i32)) {
        self.for_each_piece::<true>(
            self.board.side(!self.side),
            #[inline(always)]
            |kind, from, targets| {
                for to in targets {
                    let victim = self.board.at(to).map_or(0, |victim| victim.kind().see_value());
                    let mv = Move::new(from, to);
                    offer(
                        mv,
                        32 * victim - kind.see_value() + RECAPTURE_RANK * i32::from(self.is_recapture(mv)),
                    );
                }
            },
        );
    }

    /// See [`SearchHooks::quiet_moves`].
    #[inline(always)]
    pub(super) fn ranked_quiets(&self, only_checks: bool, mut offer: impl FnMut(Move, usize, i32, bool)) {
        let (board, enemy) = (&self.board, AttackMap::of(&self.board, !self.side));
        let (general, occupied) = (board.general(!self.side), board.occupied());
        // Only a move from or to one of these can discover a check, or make or clear a cannon's screen.
        let critical = board.check_info(!self.side).critical;
        let chasing = if only_checks { [Bitboard::EMPTY; 3] } else { self.chasing_squares(&enemy) };
        self.for_each_piece::<false>(
            !occupied,
            #[inline(always)]
            |kind, from, targets| {
                let piece = Piece::new(self.side, kind);
                let mut checks = match kind {
                    Kind::Advisor | Kind::Elephant | Kind::General => Bitboard::EMPTY,
                    _ => attacks::reversed(piece, general, occupied ^ Bitboard::of(from)),
                };
                for to in if critical.contains(from) { targets } else { targets & critical } {
                    if self.gives_indirect_check(Move::new(from, to)) {
                        checks |= Bitboard::of(to);
                    }
                }
                let (perilous, stake) = (enemy.by_lesser(kind), THREAT_RANK * kind.see_value());
                let rescue = stake * i32::from(perilous.contains(from));
                let slot = |to| usize::from(placement::number(piece, to));
                for to in targets & checks {
                    let rank = rescue + if perilous.contains(to) { -stake } else { CHECK_RANK };
                    offer(Move::new(from, to), slot(to), rank, true);
                }
                if !only_checks {
                    let chases = match kind {
                        Kind::Horse | Kind::Cannon | Kind::Chariot => {
                            chasing[kind as usize - Kind::Horse as usize]
                        }
                        _ => Bitboard::EMPTY,
                    };
                    for to in targets & !checks {
                        let rank = rescue - stake * i32::from(perilous.contains(to))
                            + CHASE_RANK * i32::from(chases.contains(to));
                        offer(Move::new(from, to), slot(to), rank, false);
                    }
                }
            },
        );
    }

    /// The safe squares from which a horse, a cannon and a chariot would chase: attack a chariot, or a horse or cannon
    /// that is not defended. A chariot does not chase its like, which would take it first.
    #[inline(always)]
    fn chasing_squares(&self, enemy: &AttackMap) -> [Bitboard; 3] {
        let (board, [mut horses, mut cannons, mut chariots]) = (&self.board, [Bitboard::EMPTY; 3]);
        let (occupied, all_chariots) = (board.occupied(), board.kind(Kind::Chariot));
        for target in board.majors() & board.side(!self.side) & (all_chariots | !enemy.all) {
            let lines = attacks::sliders(target, occupied);
            horses |= attacks::horse_reversed(target, occupied);
            cannons |= lines.screened;
            if !all_chariots.contains(target) {
                chariots |= lines.direct;
            }
        }
        [horses & !enemy.all, cannons & !enemy.all, chariots & !enemy.all]
    }

    /// Kept out of the move generator, where it is rare and would be copied for each kind of piece.
    #[inline(never)]
    fn gives_indirect_check(&self, mv: Move) -> bool {
        self.board.gives_check(self.side, mv)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Game, Ranks};

    #[test]
    fn a_chase_ranks_high_only_from_a_safe_square() {
        // A horse attacks the chariot from c4, d3, f3 and g4, but the soldier guards c4.
        let position = Position::from_fen("3k5/9/9/9/2p1r4/9/9/3N1N3/4A4/4K4 w").unwrap();
        let mut ranked = Vec::new();
        position.ranked_quiets(false, |mv, _, rank, _| {
            ranked.extend((rank == CHASE_RANK).then(|| position.move_text(mv, Ranks::FromZero)));
        });
        assert_eq!(ranked, ["d2f3", "f2d3", "f2g4"]);
    }

    #[test]
    fn of_two_like_captures_the_recapture_comes_first() {
        let position = Position::from_fen("3k5/9/9/9/9/2p1R1p2/9/9/9/4K4 b").unwrap();
        let position = position.after(position.parse_move("c4d4", Ranks::FromZero).unwrap());
        let mut ranked = Vec::new();
        position.ranked_captures(|mv, rank| ranked.push((rank, position.move_text(mv, Ranks::FromZero))));
        assert_eq!(ranked.into_iter().max().unwrap().1, "e4d4");
    }
}
