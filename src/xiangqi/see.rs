//! Static exchange evaluation: who gains if both sides keep capturing on one square.

use super::attacks::{self, for_each_kind};
use super::board::Board;
use super::{Bitboard, Kind, Move, Piece, Square};
use crate::game::Side;
use crate::platform::cpu::accelerated;

/// Whether `mv` gains at least `threshold` once the captures on its square stop.
#[inline(always)]
pub fn see_ge(board: &Board, mv: Move, threshold: i32) -> bool {
    let Some(piece) = board.at(mv.from()) else { return false };
    // What the side that captured last is ahead by, beyond what it needs.
    let surplus = board.at(mv.to()).map_or(0, |victim| victim.kind().see_value()) - threshold;
    if surplus < 0 {
        return false;
    }
    surplus >= piece.kind().see_value() || accelerated!(wins_exchange(board, mv, piece, surplus))
}

/// Whether the captures that follow `piece`'s move `mv` cost it no more than `surplus`.
#[inline(always)]
fn wins_exchange(board: &Board, mv: Move, piece: Piece, mut surplus: i32) -> bool {
    let (mut last, mut exposed) = (piece.side(), piece.kind());
    let mut occupied = board.occupied() ^ Bitboard::of(mv.from());
    // Every capture can make or spoil a screen or free a leg, so attackers are found afresh each time.
    while surplus < exposed.see_value() {
        let Some((kind, from)) = least_valuable_attacker(board, !last, mv.to(), occupied) else { break };
        occupied ^= Bitboard::of(from);
        // A tie goes to the side that began, hence the 1.
        surplus = exposed.see_value() - surplus - 1;
        (last, exposed) = (!last, kind);
    }
    last == piece.side()
}

#[inline(always)]
fn least_valuable_attacker(
    board: &Board,
    side: Side,
    target: Square,
    occupied: Bitboard,
) -> Option<(Kind, Square)> {
    let mut attackers = Bitboard::EMPTY;
    for_each_kind!(kind => {
        attackers |= attacks::reversed(Piece::new(side, kind), target, occupied) & board.kind(kind);
    });
    // There are seldom more than two, so asking the mailbox beats keeping the kinds apart.
    let (mut cheapest, general) = (None, board.general(side));
    for square in attackers & board.side(side) & occupied {
        let kind = board.at(square)?.kind();
        let may_expose = kind == Kind::General || attacks::lines(general).contains(square);
        if cheapest.is_none_or(|(best, _)| (kind as u8) < best as u8)
            && !(may_expose && exposes_general(board, side, Move::new(square, target), occupied))
        {
            cheapest = Some((kind, square));
        }
    }
    cheapest
}

/// Whether `side`'s capture `mv` is illegal, once only the pieces on `occupied` are left.
fn exposes_general(board: &Board, side: Side, mv: Move, occupied: Bitboard) -> bool {
    let (from, to) = (Bitboard::of(mv.from()), Bitboard::of(mv.to()));
    let general = if mv.from() == board.general(side) { mv.to() } else { board.general(side) };
    board.would_be_checked(side, general, board.side(!side) & occupied & !to, (occupied ^ from) | to)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Ranks;
    use crate::xiangqi::Position;

    fn gain(fen: &str, text: &str) -> i32 {
        let board = Position::from_fen(fen).unwrap().board;
        let mv = Move::from_coordinates(text, Ranks::FromZero).unwrap();
        (-2000..2000).rfind(|&threshold| see_ge(&board, mv, threshold)).unwrap()
    }

    #[test]
    fn a_protected_piece_costs_its_captor() {
        let [soldier, chariot] = [Kind::Soldier, Kind::Chariot].map(Kind::see_value);
        assert_eq!(gain("3k5/9/9/p8/9/9/9/9/9/R3K4 w", "a0a6"), soldier);
        assert_eq!(gain("r2k5/9/9/p8/9/9/9/9/9/R3K4 w", "a0a6"), soldier - chariot);
    }

    #[test]
    fn a_pinned_piece_protects_nothing_and_neither_does_a_general_that_would_face_the_other() {
        let [cannon, advisor, chariot] = [Kind::Cannon, Kind::Advisor, Kind::Chariot].map(Kind::see_value);
        assert_eq!(gain("4k4/4n4/9/3c5/9/9/9/3R5/9/5K3 w", "d2d6"), cannon - chariot);
        assert_eq!(gain("4k4/4n4/9/3c5/9/9/9/3R5/9/4K4 w", "d2d6"), cannon);
        assert_eq!(gain("4k4/R3a4/9/9/9/9/9/9/9/5K3 w", "a8e8"), advisor - chariot);
        assert_eq!(gain("4k4/R3a4/9/9/9/9/9/9/9/4K4 w", "a8e8"), advisor);
    }

    #[test]
    fn a_screen_that_captures_disarms_its_cannon() {
        let [soldier, chariot] = [Kind::Soldier, Kind::Chariot].map(Kind::see_value);
        assert_eq!(gain("r2k5/9/9/p8/9/9/9/R8/9/C3K4 w", "a2a6"), soldier - chariot);
        // With a second screen the cannon recaptures, so Black loses a chariot too.
        assert_eq!(gain("r2k5/9/9/p8/9/9/9/R8/N8/C3K4 w", "a2a6"), soldier);
    }
}
