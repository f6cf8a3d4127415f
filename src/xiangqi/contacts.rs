//! The network's inputs beyond where the pieces stand: threats, the danger to each general, and material.
//!
//! A network could work all these out from the placements, but would need many times the games to learn how.

use super::attack_map::AttackMap;
use super::board::Board;
use super::{Bitboard, Kind, Piece, attacks, placement};
use crate::game::Side;
use crate::nnue::{Change, ContactPlanes, Input};

/// A piece may be attacked by a soldier, a guard or general, a horse, a cannon and a chariot, and be hanging.
/// Each of these has an input for every placement.
pub const THREATS: usize = 6;
/// A slider on a line of the general: by its kind, rank or file, and each side's pieces between (0 to 3).
const AIMS: usize = 3 * 2 * 4 * 4;
/// A soldier, horse, cannon or chariot can check: from no, one or more squares that are not defended.
/// A bare cannon passes for its own screen, which is cheaper than to tell the two apart.
const CHECKS: usize = 4 * 3;
/// The general has 0 to 4 squares to flee to.
const DANGERS: usize = AIMS + CHECKS + 5;
/// A side's chariots, horses, cannons (0 to 2 each) and soldiers (0 to 3 or more).
pub const ARMIES: usize = 3 * 3 * 3 * 4;
/// The advisors and elephants that they face.
const GUARDS: usize = 3 * 3;

/// The first of the inputs that belong to a side rather than to a placement. Red's come first.
pub const BY_SIDE: usize = (1 + THREATS) * placement::COUNT;
/// The danger that a side poses, and then its material.
pub const PER_SIDE: usize = DANGERS + ARMIES * GUARDS;

/// For an input of material, its side and army as one number below twice [`ARMIES`].
pub fn army(input: usize) -> Option<usize> {
    let (side, index) = ((input - BY_SIDE) / PER_SIDE, (input - BY_SIDE) % PER_SIDE);
    Some(side * ARMIES + index.checked_sub(DANGERS)? / GUARDS)
}

/// The `enemies` under each of the [`THREATS`].
fn threats(attacked: &AttackMap, enemies: Bitboard, defended: Bitboard) -> [Bitboard; THREATS] {
    let &AttackMap { soldiers, guards, horses, cannons, chariots, all, .. } = attacked;
    [soldiers, guards, horses, cannons, chariots, all & !defended].map(|attacked| attacked & enemies)
}

/// A bit for each of the [`DANGERS`] that `side`, which has `attacked`, poses to the other general.
#[inline(always)]
fn dangers(board: &Board, side: Side, attacked: &AttackMap, defended: Bitboard) -> u128 {
    let (general, occupied, own) = (board.general(!side), board.occupied(), board.side(side));
    let mut aims = 0;
    let sliders = board.kind(Kind::Cannon) | board.kind(Kind::Chariot) | Bitboard::of(board.general(side));
    for from in sliders & own & attacks::lines(general) {
        let between = attacks::between(general, from) & occupied;
        let (screens, own_screens) = (between.len(), (between & own).len());
        let kind = board.at(from).map_or(0, |piece| piece.kind() as usize - Kind::Cannon as usize);
        let line = 2 * kind + usize::from(from.file() == general.file());
        let bit = 16 * line + 4 * (screens - own_screens) + own_screens;
        aims |= u128::from(screens <= 3) << (bit % 128);
    }
    let lines = attacks::sliders(general, occupied);
    let checking_squares = [
        attacks::soldier_reversed(side, general) & attacked.soldiers,
        attacks::horse_reversed(general, occupied) & attacked.horses,
        lines.screened & (attacked.cannon_moves | (attacked.cannons & occupied)),
        lines.direct & attacked.chariots,
    ];
    let mut checks = 0;
    for (kind, squares) in checking_squares.into_iter().enumerate() {
        let squares = squares & !own;
        checks |= u32::from(!squares.is_empty()) << (3 * kind + (squares & !defended).len().min(2));
    }
    let steps = attacks::of(Piece::new(!side, Kind::General), general, occupied);
    let flights = (steps & !board.side(!side) & !attacked.all).len();
    aims | u128::from(checks | 1 << (CHECKS + flights)) << AIMS
}

/// `side`'s army and the guards that it faces, as one number.
fn material(board: &Board, side: Side) -> usize {
    let count = |side, kind| board.pieces(side, kind).len();
    let majors = 9 * count(side, Kind::Chariot) + 3 * count(side, Kind::Horse) + count(side, Kind::Cannon);
    let army = 4 * majors + count(side, Kind::Soldier).min(3);
    GUARDS * army + 3 * count(!side, Kind::Advisor) + count(!side, Kind::Elephant)
}

/// Offers the input of each piece in `threatened`.
#[inline(always)]
fn offer_threats(board: &Board, threatened: &[Bitboard; THREATS], mut offer: impl FnMut(Input)) {
    // Most sets are empty. One loop over the others is mispredicted less often than a branch for each.
    let mut pending =
        (0..THREATS).fold(0, |bits, threat| bits | u32::from(!threatened[threat].is_empty()) << threat);
    while pending != 0 {
        let threat = pending.trailing_zeros() as usize;
        for square in threatened[threat] {
            let Some(piece) = board.at(square) else { continue };
            offer(((1 + threat) * placement::COUNT) as Input + placement::number(piece, square));
        }
        pending &= pending - 1;
    }
}

/// See `Features::contacts`. The planes are the pieces under each threat, and then each side's dangers.
#[inline(always)]
pub fn changes(
    board: &Board,
    earlier: Option<(&Board, &ContactPlanes)>,
    planes: &mut ContactPlanes,
    mut offer: impl FnMut(Change, Input),
) {
    let [red, black] = [AttackMap::of(board, Side::First), AttackMap::of(board, Side::Second)];
    let on_black = threats(&red, board.side(Side::Second), black.all);
    let on_red = threats(&black, board.side(Side::First), red.all);
    let (old_board, old_planes) = earlier.unwrap_or((&Board::EMPTY, &[0; _]));

    // A threat that stays on a square is another input if the piece there is another.
    let same_pieces = !board.differences(old_board);
    let [mut added, mut removed] = [[Bitboard::EMPTY; THREATS]; 2];
    for threat in 0..THREATS {
        let (now, before) = (on_black[threat] | on_red[threat], Bitboard::new(old_planes[threat]));
        let kept = now & before & same_pieces;
        (planes[threat], added[threat], removed[threat]) = (now.bits(), now ^ kept, before ^ kept);
    }
    offer_threats(board, &added, |input| offer(Change::Added, input));
    offer_threats(old_board, &removed, |input| offer(Change::Removed, input));

    planes[THREATS] = dangers(board, Side::First, &red, black.all);
    planes[THREATS + 1] = dangers(board, Side::Second, &black, red.all);
    let has_captures = board.occupied().len() != old_board.occupied().len();
    for side in Side::BOTH {
        let input = |index: usize| (BY_SIDE + side as usize * PER_SIDE + index) as Input;
        let now = planes[THREATS + side as usize];
        let mut changed = now ^ old_planes[THREATS + side as usize];
        while changed != 0 {
            let bit = changed.trailing_zeros() as usize;
            offer(if now >> bit & 1 != 0 { Change::Added } else { Change::Removed }, input(bit));
            changed &= changed - 1;
        }
        if has_captures {
            let (now, before) = (material(board, side), earlier.map(|_| material(old_board, side)));
            if before != Some(now) {
                offer(Change::Added, input(DANGERS + now));
                before.into_iter().for_each(|before| offer(Change::Removed, input(DANGERS + before)));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;
    use crate::nnue::Features;
    use crate::xiangqi::{Position, Square};

    fn active(position: &Position, map: fn(Input) -> Input) -> Vec<Input> {
        let mut inputs = Vec::new();
        position.contacts(None, &mut ContactPlanes::default(), |_, input| inputs.push(map(input)));
        inputs.sort_unstable();
        inputs
    }

    #[test]
    fn a_hanging_horse_and_a_bare_cannon() {
        let position = Position::from_fen("4k4/9/9/n8/9/9/9/4C4/9/R2K5 b").unwrap();
        let horse = placement::number(Piece::new(Side::Second, Kind::Horse), Square::at(54));
        let threat = |threat: usize| (1 + threat) * placement::COUNT + usize::from(horse);
        let (red, black) = (BY_SIDE, BY_SIDE + PER_SIDE);
        let expected = [
            threat(4),
            threat(5),
            // The cannon aims along the file with nothing between, and the general has three squares.
            red + 16,
            red + AIMS + 3 * 2 + 2,
            red + AIMS + CHECKS + 3,
            red + DANGERS + GUARDS * 4 * (9 + 1),
            black + AIMS + CHECKS + 2,
            black + DANGERS + GUARDS * 4 * 3,
        ];
        assert_eq!(active(&position, |input| input), expected.map(|input| input as Input));
    }

    #[test]
    fn flipped_and_mirrored_inputs_are_those_of_the_flipped_and_mirrored_board() {
        let (mut position, mut rng) = (Position::start(), fastrand::Rng::with_seed(5));
        for _ in 0..2000 {
            position = rng.choice(position.legal_moves()).map_or(Position::start(), |mv| position.after(mv));
            let image = |map: fn((Piece, Square)) -> (Piece, Square), side| {
                let placements: Vec<_> = position.board.placements().map(map).collect();
                active(&Position::from_placements(&placements, side).unwrap(), |input| input)
            };
            let flip = |(piece, square): (Piece, Square)| {
                (Piece::new(!piece.side(), piece.kind()), square.seen_by(Side::Second))
            };
            assert_eq!(active(&position, Position::flipped), image(flip, !position.side));
            let mirrored = image(|(piece, square)| (piece, square.mirrored()), position.side);
            assert_eq!(active(&position, Position::mirrored), mirrored);
        }
    }
}
