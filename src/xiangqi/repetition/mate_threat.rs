//! Mate threats, which the mainland's rules forbid repeating.
//!
//! The search asks at every repetition in its tree, so this is bounded and allocates nothing. The bounds count
//! moves, not time: the search and the arbiter always agree.

use crate::game::{Game, Side};
use crate::xiangqi::board::Board;
use crate::xiangqi::{Piece, Position, Square};

/// The most checks in a mate that counts as threatened.
const MAX_CHECKS: u32 = 5;
/// The checks that are tried before the answer is no.
const BUDGET: u32 = 500;

/// Whether the side that has just moved would mate by checks alone, were the other to pass.
/// The side to move must not be in check.
pub fn is_threatened(position: &Position) -> bool {
    let passed = canonical_after_pass(position);
    let mut search = Search { budget: BUDGET, hit_depth_limit: false };
    // Deepening finds a short mate before the budget is spent on long lines.
    for checks in 1..=MAX_CHECKS {
        if search.mates(&passed, checks) {
            return true;
        } else if !std::mem::take(&mut search.hit_depth_limit) {
            break;
        }
    }
    false
}

/// `position` after a pass, as the one that stands for its mirror image and its colour-reversed twin too. The budget
/// makes the answer depend on the order of the moves, which is then the same for all four.
fn canonical_after_pass(position: &Position) -> Position {
    let attacker = !position.side;
    let [plain, mirrored] = [|square| square, Square::mirrored].map(|reflect| {
        let mut board = Board::EMPTY;
        for (piece, square) in position.board.placements() {
            let side = if piece.side() == attacker { Side::First } else { Side::Second };
            board.put(Piece::new(side, piece.kind()), reflect(square.seen_by(attacker)));
        }
        Position::assemble(board, Side::First, 0, 1)
    });
    if plain.key.0 <= mirrored.key.0 { plain } else { mirrored }
}

struct Search {
    budget: u32,
    /// Whether some line ended for want of depth, so that a deeper search could differ.
    hit_depth_limit: bool,
}

impl Search {
    /// Whether the side to move mates with at most `checks` checks in a row.
    fn mates(&mut self, position: &Position, checks: u32) -> bool {
        let moves = position.legal_moves();
        moves.iter().filter(|&&mv| position.board.gives_check(position.side, mv)).any(|&check| {
            let Some(budget) = self.budget.checked_sub(1) else { return false };
            self.budget = budget;
            let checked = position.after(check);
            checked.legal_moves().iter().all(|&reply| {
                self.hit_depth_limit |= checks == 1;
                checks > 1 && self.mates(&checked.after(reply), checks - 1)
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_and_reflection_make_no_difference() {
        let (mut rng, mut position, mut threats) = (fastrand::Rng::with_seed(2), Position::start(), 0);
        for _ in 0..3_000 {
            let mv = rng.choice(position.legal_moves()).filter(|_| position.move_number < 60);
            position = mv.map_or(Position::start(), |mv| position.after(mv));
            if position.in_check() {
                continue;
            }
            let image = |(piece, square): (Piece, Square)| {
                (Piece::new(!piece.side(), piece.kind()), square.seen_by(Side::Second))
            };
            let flipped: Vec<_> = position.board.placements().map(image).collect();
            let mirrored: Vec<_> =
                position.board.placements().map(|(piece, square)| (piece, square.mirrored())).collect();
            for (placements, side) in [(flipped, !position.side), (mirrored, position.side)] {
                let twin = Position::from_placements(&placements, side).unwrap();
                assert_eq!(
                    canonical_after_pass(&twin).key,
                    canonical_after_pass(&position).key,
                    "{}",
                    position.fen()
                );
                assert_eq!(is_threatened(&twin), is_threatened(&position), "{}", position.fen());
            }
            threats += u32::from(is_threatened(&position));
        }
        assert!(threats > 10);
    }
}
