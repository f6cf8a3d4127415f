//! The 32 automata together, and the table that joins them.

use std::collections::BTreeMap;

use super::automaton::{own_rule, passage};
use super::{Constraint, Placed, Violation};
use crate::game::{Ranks, Side};
use crate::xiangqi::{Kind, Move, Piece, Position, Square};

/// The state of all 32 piece automata, and whose turn it is.
#[derive(Clone, Debug)]
pub struct CompoundAutomaton {
    /// Each piece with its square, or `None` once it is captured.
    automata: Vec<(Piece, Option<Square>)>,
    turn: Side,
}

impl CompoundAutomaton {
    /// The model of `position`.
    pub fn new(position: &Position) -> Self {
        let mut automata = Vec::new();
        for piece in Side::BOTH.into_iter().flat_map(|side| Kind::ALL.map(|kind| Piece::new(side, kind))) {
            let mut squares = Square::all().filter(|&square| position.piece_at(square) == Some(piece));
            automata.extend((0..piece.kind().initial_count()).map(|_| (piece, squares.next())));
        }
        Self { automata, turn: position.side }
    }

    /// Every move that its own rule allows and no cell forbids.
    #[cfg(test)]
    pub fn legal_moves(&self) -> Vec<Move> {
        let events = self.standing().flat_map(|(_, from)| Square::all().map(move |to| Move::new(from, to)));
        events.filter(|&mv| self.violation(mv).is_none()).collect()
    }

    /// The first rule that `mv` breaks.
    pub fn violation(&self, mv: Move) -> Option<Violation> {
        let Some(mover) = self.on(mv.from()) else { return Some(Violation::NoPiece(mv.from())) };
        if mover.0.side() != self.turn {
            return Some(Violation::OutOfTurn(mover));
        }
        let Some(row) = self.row(mover, mv.to()) else { return Some(Violation::OwnRule(mover, mv.to())) };
        let (constraint, other) = row.into_iter().find(|entry| entry.0 != Constraint::Screens)?;
        Some(Violation::Forbidden(mover, constraint, other))
    }

    /// The constraint table as text: for each piece its diagonal cell, then the other cells that hold
    /// anything.
    pub fn table(&self, ranks: Ranks) -> Vec<String> {
        let mut lines = Vec::new();
        for &(piece, state) in &self.automata {
            let Some(from) = state else {
                lines.push(format!("{piece}: captured"));
                continue;
            };
            lines.push(format!("{piece} {}: {}", from.name(ranks), own_rule(piece.kind())));
            let mut cells: BTreeMap<_, (Piece, String)> = BTreeMap::new();
            for to in Square::all() {
                for (constraint, (other, square)) in self.row((piece, from), to).unwrap_or_default() {
                    let (_, moves) = cells.entry((square, constraint)).or_insert((other, String::new()));
                    *moves += &format!(" {}", Move::new(from, to).coordinates(ranks));
                }
            }
            lines.extend(cells.into_iter().map(|((square, constraint), (other, moves))| {
                format!("  {other} {} {}{moves}", square.name(ranks), constraint.verb())
            }));
        }
        lines
    }

    fn standing(&self) -> impl Iterator<Item = Placed> {
        self.automata.iter().filter_map(|&(piece, state)| Some((piece, state?)))
    }

    fn on(&self, square: Square) -> Option<Placed> {
        self.standing().find(|placed| placed.1 == square)
    }

    /// What the other pieces do to `mover`'s move to `to`, if its own rule allows that move.
    fn row(&self, mover: Placed, to: Square) -> Option<Vec<(Constraint, Placed)>> {
        let mut row = self.obstacles(mover, to)?;
        if is_clear(&row) {
            row.extend(self.after(mover.1, to).dangers(mover.0.side()));
        }
        Some(row)
    }

    /// The part of a row that concerns the way to the target.
    fn obstacles(&self, (piece, from): Placed, to: Square) -> Option<Vec<(Constraint, Placed)>> {
        let in_the_way: Vec<_> =
            passage(piece, from, to)?.into_iter().filter_map(|square| self.on(square)).collect();
        let target = self.on(to);
        let role = |order| match (piece.kind(), target) {
            (Kind::Horse, _) => Constraint::BlocksLeg,
            (Kind::Elephant, _) => Constraint::BlocksEye,
            (Kind::Cannon, Some(_)) if order == 0 => Constraint::Screens,
            (Kind::Cannon, Some(_)) => Constraint::SpoilsScreen,
            _ => Constraint::BlocksPath,
        };
        let mut row: Vec<_> =
            in_the_way.iter().enumerate().map(|(order, &other)| (role(order), other)).collect();
        match target {
            Some(friend) if friend.0.side() == piece.side() => row.push((Constraint::OnTarget, friend)),
            Some(enemy) if piece.kind() == Kind::Cannon && row.is_empty() => {
                row.push((Constraint::Unscreened, enemy));
            }
            _ => {}
        }
        Some(row)
    }

    /// The enemy pieces that check or face `side`'s general.
    fn dangers(&self, side: Side) -> Vec<(Constraint, Placed)> {
        let Some((_, general)) = self.standing().find(|placed| placed.0 == Piece::new(side, Kind::General))
        else {
            return Vec::new();
        };
        let danger = |enemy @ (piece, from): Placed| {
            // Generals that face each other threaten as chariots do.
            let (constraint, acting_as) = match piece.kind() {
                Kind::General => (Constraint::WouldFace, Piece::new(!side, Kind::Chariot)),
                _ => (Constraint::WouldCheck, piece),
            };
            is_clear(&self.obstacles((acting_as, from), general)?).then_some((constraint, enemy))
        };
        self.standing().filter(|placed| placed.0.side() != side).filter_map(danger).collect()
    }

    /// The state after the event that takes the piece on `from` to `to`.
    fn after(&self, from: Square, to: Square) -> Self {
        let transition = |state| match state {
            Some(square) if square == from => Some(to),
            Some(square) if square == to => None,
            unchanged => unchanged,
        };
        let automata = self.automata.iter().map(|&(piece, state)| (piece, transition(state))).collect();
        Self { automata, turn: !self.turn }
    }
}

fn is_clear(row: &[(Constraint, Placed)]) -> bool {
    row.iter().all(|entry| entry.0 == Constraint::Screens)
}
