//! Xiangqi's inputs to the network: one for each piece on each square it can reach, and the contacts.

use super::contacts::{self, ARMIES, BY_SIDE, PER_SIDE, THREATS};
use super::{Kind, Piece, Position, Square, placement};
use crate::game::Side;
use crate::nnue::{Change, ContactPlanes, Features, Input};

const PIECES: usize = 2 * Kind::ALL.len();

/// For an input about a placement: 0 for the placement itself or else 1 + its threat, and the placement.
fn decoded(input: Input) -> Option<(Input, Piece, Square)> {
    let (piece, square) = placement::numbered(input % placement::COUNT as Input);
    (usize::from(input) < BY_SIDE).then_some((input / placement::COUNT as Input, piece, square))
}

fn encoded(plane: Input, piece: Piece, square: Square) -> Input {
    plane * placement::COUNT as Input + placement::number(piece, square)
}

impl Features for Position {
    const INPUTS: usize = placement::COUNT;
    const BUCKETS: usize = 4;
    const LEARNS_FROM_PROOFS: bool = false;
    const LOGISTIC_SPAN: f32 = 150.0;
    const CONTACTS: usize = BY_SIDE + 2 * PER_SIDE - placement::COUNT;
    const GROUPS: usize = (1 + THREATS) * PIECES + 2 * ARMIES;

    fn inputs(&self, mut offer: impl FnMut(Input)) {
        for (piece, square) in self.board.placements() {
            offer(placement::number(piece, square));
        }
    }

    #[inline(always)]
    fn changes(&self, _parent: &Self, mut offer: impl FnMut(Change, Input)) {
        let Some((mv, captured)) = self.last else { return };
        if let Some(piece) = self.board.at(mv.to()) {
            offer(Change::Added, placement::number(piece, mv.to()));
            offer(Change::Removed, placement::number(piece, mv.from()));
        }
        if let Some(victim) = captured {
            offer(Change::Removed, placement::number(victim, mv.to()));
        }
    }

    #[inline(always)]
    fn contacts(
        &self,
        earlier: Option<(&Self, &ContactPlanes)>,
        planes: &mut ContactPlanes,
        offer: impl FnMut(Change, Input),
    ) {
        contacts::changes(
            &self.board,
            earlier.map(|(earlier, planes)| (&earlier.board, planes)),
            planes,
            offer,
        );
    }

    /// A piece, or a threat to it, wherever it stands; and an army whatever guards it faces.
    fn group(input: Input) -> Option<usize> {
        match decoded(input) {
            Some((plane, piece, _)) => Some(usize::from(plane) * PIECES + piece.index()),
            None => contacts::army(input.into()).map(|army| (1 + THREATS) * PIECES + army),
        }
    }

    fn flipped(input: Input) -> Input {
        match decoded(input) {
            Some((plane, piece, square)) => {
                encoded(plane, Piece::new(!piece.side(), piece.kind()), square.seen_by(Side::Second))
            }
            None => (BY_SIDE + (usize::from(input) - BY_SIDE + PER_SIDE) % (2 * PER_SIDE)) as Input,
        }
    }

    fn mirrored(input: Input) -> Input {
        decoded(input).map_or(input, |(plane, piece, square)| encoded(plane, piece, square.mirrored()))
    }

    /// By the chariots, horses and cannons left: up to 3, 6, 9 and 12.
    fn bucket(&self) -> usize {
        self.board.majors().len().saturating_sub(1) / 3
    }
}
