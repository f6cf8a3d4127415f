//! Proves draws with one chariot, horse or soldier, whatever guards its own side has.
//!
//! Those guards make a full table a thousand times larger, although they never meet an enemy piece. All that they can
//! do for Red, the attacker's side, is to give it a waiting move and to cover its general's file. So this solves an
//! easier game for Red, which has no guards there. Instead of moving the attacker, Red may pass, put its general on
//! any square of the palace, or take it off the board as if it were covered. Red can copy any real game in this one.
//! So where it cannot win here, it cannot win at all.
//!
//! A cannon is left out, because guards are its screens.

use super::formation::{Class, Formation};
use super::material::Guards;
use super::setup::few_attackers;
use super::setwise;
use crate::game::Side::{self, First as RED, Second as BLACK};
use crate::xiangqi::{Bitboard, Kind, Piece, Position, Square, attacks};

/// Red's general is on one of the palace's nine squares, or covered.
const GENERALS: usize = 10;
const COVERED: usize = GENERALS - 1;

/// The attacker's squares, for one placement of everything else.
#[derive(Clone, Copy)]
struct Row {
    /// By the side to move: the legal positions, and those of them that Red wins.
    legal: [Bitboard; 2],
    won: [Bitboard; 2],
    occupied: Bitboard,
    /// Whether the generals would face each other without the attacker.
    is_file_open: bool,
}

/// The positions that Red cannot win with one kind of attacker. It is built a little at a time.
#[derive(Clone)]
pub struct DrawTable {
    attacker: Piece,
    /// By Black's [`Guards::index`], its formation, and Red's general. Captures lead to a lower index.
    classes: Vec<Vec<[Row; GENERALS]>>,
    /// How many of the `classes` are solved.
    solved: usize,
}

impl DrawTable {
    /// The kinds of attacker that can have one.
    pub const KINDS: [Kind; 3] = [Kind::Chariot, Kind::Horse, Kind::Soldier];

    pub fn new(kind: Kind) -> Self {
        Self { attacker: Piece::new(RED, kind), classes: Vec::new(), solved: 0 }
    }

    pub fn is_finished(&self) -> bool {
        self.solved == Guards::COUNT
    }

    /// Does a millisecond or two of the work on a table that is not finished.
    pub fn advance(&mut self) {
        let formations = &Class::of(Guards::from_index(self.solved)).formations;
        if self.classes.len() == self.solved {
            let rows = |formation| std::array::from_fn(|general| self.blank_row(formation, general));
            return self.classes.push(formations.iter().map(rows).collect());
        }
        let mut has_changed = false;
        for formation in formations {
            has_changed |= self.update(formation);
        }
        self.solved += usize::from(!has_changed);
    }

    /// Whether `position` has only this table's attacker, and is a draw. The table must be finished.
    pub fn proves_draw(&self, position: &Position) -> bool {
        let board = &position.board;
        let lone = few_attackers(board, 1).and_then(|attackers| attackers.into_iter().next());
        let Some((piece, square)) = lone.and_then(|square| Some((board.at(square)?, square))) else {
            return false;
        };
        let (own, other) = (piece.side(), !piece.side());
        // An elephant always has a move when the attacker has none, so its side cannot lose by stalemate.
        if piece.kind() != self.attacker.kind() || board.pieces(own, Kind::Elephant).is_empty() {
            return false;
        }
        let guards = |side: Side| board.pieces(side, Kind::Advisor) | board.pieces(side, Kind::Elephant);
        let general = board.general(own).seen_by(own);
        let covers = |guard: Square| guard.file() == general.file() && guard.rank() > general.rank();
        let is_covered = guards(own).into_iter().any(|guard| covers(guard.seen_by(own)));
        let formation = Formation::of(other, board.general(other), guards(other));
        let row =
            &self.rows(formation)[if is_covered { COVERED } else { 3 * general.rank() + general.file() - 3 }];
        let side = if position.side == own { RED } else { BLACK };
        (row.legal[side] & !row.won[side]).contains(square.seen_by(own))
    }

    fn rows(&self, formation: &Formation) -> &[Row; GENERALS] {
        &self.classes[formation.guards.index()][usize::from(formation.index)]
    }

    fn blank_row(&self, formation: &Formation, general: usize) -> Row {
        let red = (general != COVERED).then(|| Square::at(general / 3 * Square::FILES + general % 3 + 3));
        let black = formation.general(BLACK);
        let occupied = formation.squares(BLACK) | red.map_or(Bitboard::EMPTY, Bitboard::of);
        // Generals that face each other are as chariots.
        let facing = red.map_or(Bitboard::EMPTY, |red| {
            setwise::when_attacking(Piece::new(RED, Kind::Chariot), red, black, occupied)
        });
        let (legal, checks) = (!(occupied | facing), attacks::reversed(self.attacker, black, occupied));
        Row {
            legal: [legal & !checks, legal],
            won: [Bitboard::EMPTY; 2],
            occupied,
            is_file_open: !facing.is_empty(),
        }
    }

    /// Finds the wins with Black in `formation` that follow from those known so far, and says whether any is new.
    fn update(&mut self, formation: &Formation) -> bool {
        let (class, mut rows) = (&self.classes[self.solved], *self.rows(formation));
        // Black loses where no move leads to a position that it holds.
        for (general, row) in rows.iter_mut().enumerate() {
            row.won[BLACK] = row.legal[BLACK];
            for step in &formation.steps {
                let after = &class[usize::from(step.formation)][general];
                let capture =
                    if after.is_file_open { Bitboard::EMPTY } else { Bitboard::of(step.to.seen_by(BLACK)) };
                let holds = (after.legal[RED] & !after.won[RED]) | capture;
                row.won[BLACK] &= !holds | Bitboard::of(step.eye.seen_by(BLACK));
            }
        }
        // Red wins by changing its general, by a quiet move of the attacker, or by a capture.
        let by_general = rows.iter().fold(Bitboard::EMPTY, |won, row| won | row.won[BLACK]);
        let mut won =
            rows.map(|row| by_general | setwise::origins(self.attacker.kind(), row.won[BLACK], row.occupied));
        for victim in formation.guard_squares(BLACK) {
            for (general, after) in self.rows(formation.without(BLACK, victim)).iter().enumerate() {
                if after.won[BLACK].contains(victim) {
                    won[general] |= attacks::reversed(self.attacker, victim, rows[general].occupied);
                }
            }
        }
        rows.iter_mut().zip(won).for_each(|(row, won)| row.won[RED] = won & row.legal[RED]);
        let old = std::mem::replace(&mut self.classes[self.solved][usize::from(formation.index)], rows);
        old.iter().zip(rows).any(|(old, new)| old.won != new.won)
    }
}

#[cfg(test)]
mod tests {
    use super::super::formation::Step;
    use super::*;

    /// The attacker's square if `step` captures it.
    fn capture(class: &[[Row; GENERALS]], step: &Step, general: usize) -> Bitboard {
        let is_legal = !class[usize::from(step.formation)][general].is_file_open;
        if is_legal { Bitboard::of(step.to.seen_by(BLACK)) } else { Bitboard::EMPTY }
    }

    /// Whether Black, in every draw with these guards, can force a move after which no guard attacks anything.
    fn can_stop_chasing(kind: Kind, class: &[[Row; GENERALS]], formations: &[Formation]) -> bool {
        let draws = |row: &Row, side: Side| row.legal[side] & !row.won[side];
        let chased = |formation: &Formation, general| {
            let by_guard =
                |step: &&Step| formations[usize::from(step.formation)].general(RED) == formation.general(RED);
            formation
                .steps
                .iter()
                .filter(by_guard)
                .fold(Bitboard::EMPTY, |all, step| all | capture(class, step, general))
        };
        // With Black to move: the draws from which no way to such a move is known yet.
        let mut trapped: Vec<_> = class.iter().map(|rows| rows.map(|row| draws(&row, BLACK))).collect();
        loop {
            let before = trapped.clone();
            for (formation, rows) in formations.iter().zip(&mut trapped) {
                for (general, row) in rows.iter_mut().enumerate().filter(|(_, row)| !row.is_empty()) {
                    for step in &formation.steps {
                        let next = usize::from(step.formation);
                        let after = &class[next][general];
                        let by_general = before[next].iter().fold(Bitboard::EMPTY, |all, &row| all | row);
                        let traps =
                            by_general | setwise::origins(kind, before[next][general], after.occupied);
                        let goes_on = traps & chased(&formations[next], general);
                        let escapes = (draws(after, RED) & !goes_on) | capture(class, step, general);
                        *row &= !escapes | Bitboard::of(step.eye.seen_by(BLACK));
                    }
                }
            }
            if trapped == before {
                return trapped.as_flattened().iter().all(|row| row.is_empty());
            }
        }
    }

    #[test]
    fn no_draw_needs_a_guard_to_chase_for_ever() {
        for kind in DrawTable::KINDS {
            let mut table = DrawTable::new(kind);
            while !table.is_finished() {
                table.advance();
            }
            for (guards, class) in (0..).map(Guards::from_index).zip(&table.classes) {
                assert!(
                    can_stop_chasing(kind, class, &Class::of(guards).formations),
                    "{kind:?} against {guards:?}"
                );
            }
        }
    }
}
