//! Which pieces a move chases.

use super::board::Board;
use super::{Bitboard, Kind, Move, Square, attacks};
use crate::game::Side;

/// The enemy pieces on which `side`'s quiet move `mv` from `before` makes a new threat.
///
/// Threats are compared as pairs of attacker and victim. That covers discovered attacks, a moved screen
/// and a removed protector alike.
pub fn chased_by(before: &Board, side: Side, mv: Move) -> Bitboard {
    let mut after = *before;
    after.move_piece(mv);
    let mut chased = Bitboard::EMPTY;
    for attacker in chasers(&after, side) {
        let origin = if attacker == mv.to() { mv.from() } else { attacker };
        for victim in targets(&after, attacker) {
            let is_old = || targets(before, origin).contains(victim) && is_threat(before, origin, victim);
            if is_threat(&after, attacker, victim) && !is_old() {
                chased |= Bitboard::of(victim);
            }
        }
    }
    chased
}

/// As [`chased_by`], but without the pieces that were under any threat before.
pub fn first_threatened_by(before: &Board, side: Side, mv: Move) -> Bitboard {
    let mut chased = chased_by(before, side, mv);
    for attacker in chasers(before, side) {
        for victim in targets(before, attacker) & chased {
            if is_threat(before, attacker, victim) {
                chased ^= Bitboard::of(victim);
            }
        }
    }
    chased
}

/// `side`'s chariots that stand on the leg of a horse aimed at their general.
pub fn chariots_pinned_by_horses(board: &Board, side: Side) -> Bitboard {
    let general = board.general(side);
    let horses = attacks::horse_reversed(general, Bitboard::EMPTY) & board.pieces(!side, Kind::Horse);
    let legs =
        horses.into_iter().fold(Bitboard::EMPTY, |legs, horse| legs | attacks::horse_leg(horse, general));
    legs & board.pieces(side, Kind::Chariot)
}

/// `side`'s pieces, without the general and soldiers, which may chase freely.
fn chasers(board: &Board, side: Side) -> Bitboard {
    board.side(side) & !(board.kind(Kind::General) | board.kind(Kind::Soldier))
}

/// The enemy pieces that the piece on `from` attacks, without those that may be chased freely.
fn targets(board: &Board, from: Square) -> Bitboard {
    let Some(piece) = board.at(from) else { return Bitboard::EMPTY };
    let enemy = !piece.side();
    let exempt = board.kind(Kind::General) | (board.kind(Kind::Soldier) & Bitboard::bank(enemy));
    attacks::of(piece, from, board.occupied()) & board.side(enemy) & !exempt
}

/// Whether the attack from `from` on `target` really threatens to win something.
fn is_threat(board: &Board, from: Square, target: Square) -> bool {
    let (Some(attacker), Some(victim)) = (board.at(from), board.at(target)) else { return false };
    let can_capture = |board: &Board, side, from, to| board.is_safe_after(side, Move::new(from, to));
    let offers_exchange = attacker.kind() == victim.kind()
        && attacks::of(victim, target, board.occupied()).contains(from)
        && can_capture(board, victim.side(), target, from);
    if offers_exchange || !can_capture(board, attacker.side(), from, target) {
        return false;
    }
    if value_class(victim.kind()) > value_class(attacker.kind()) {
        return true;
    }
    let mut after = *board;
    after.move_piece(Move::new(from, target));
    !after
        .attackers(victim.side(), target)
        .into_iter()
        .any(|protector| can_capture(&after, victim.side(), protector, target))
}

/// Protection does not excuse an attack on a piece of a higher class.
fn value_class(kind: Kind) -> u8 {
    match kind {
        Kind::Chariot => 2,
        Kind::Horse | Kind::Cannon => 1,
        _ => 0,
    }
}
