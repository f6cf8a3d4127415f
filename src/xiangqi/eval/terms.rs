//! The evaluation itself: which weights a position invokes, and on what.

use arrayvec::ArrayVec;

use super::drawn;
use super::weights::{self, Tapered, WeightId, Weights};
use crate::game::Side;
use crate::xiangqi::attacks::{self, for_each_kind};
use crate::xiangqi::board::Board;
use crate::xiangqi::{Bitboard, Kind, Piece, Position, Square};

/// A line of the evaluation's table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    /// The worth of a side's pieces.
    Material,
    /// The worth of what it can capture.
    Attack,
    /// The worth of its own pieces that can be captured.
    Attacked,
    /// The worth of the enemy pieces near its general.
    Safety,
    /// The worth of the pieces that protect its others.
    Coordination,
    /// Our additions: loose and outranked pieces, and the move.
    Threats,
    /// Our additions: cannons on the general's lines, missing defenders, and attacks on the palace.
    Assault,
}

/// Receives the entries that make up a score.
pub trait EvalTrace {
    /// `weight` is part of the worth of the piece on `square`.
    fn worth_includes(&mut self, square: Square, weight: WeightId);

    /// `side` gains the worth of its piece on `square`, which is `worth`.
    fn material(&mut self, side: Side, square: Square, worth: i32);

    /// `side` gains `sign` x `coefficient` x the worth of the piece on `square`, which is `worth`.
    fn share(&mut self, side: Side, term: Term, coefficient: WeightId, sign: i32, square: Square, worth: i32);

    /// `side` gains `weight`, `times` over.
    fn count(&mut self, side: Side, term: Term, weight: WeightId, times: i32);
}

/// How a position mixes the two values of each weight, and how much of a lead can be won with.
#[derive(Clone, Copy, Debug)]
pub struct Blend {
    /// From 0 in a bare ending to [`Blend::WHOLE`] at the start.
    pub phase: i32,
    /// The share of each side's lead that counts, out of [`Blend::WHOLE`].
    pub winnable: [i32; 2],
}

impl Blend {
    /// The unit of both fields.
    pub const WHOLE: i32 = drawn::WHOLE;

    /// The blend for `position`.
    pub fn of(position: &Position) -> Self {
        let board = &position.board;
        let phase = (board.majors().len() + board.kind(Kind::Chariot).len()) as i32;
        Self { phase, winnable: [drawn::winnable(board, Side::First), drawn::winnable(board, Side::Second)] }
    }

    pub(super) fn mix(self, opening: i32, ending: i32) -> i32 {
        (opening * self.phase + ending * (Self::WHOLE - self.phase)) / Self::WHOLE
    }
}

/// One piece and the squares it attacks.
struct Unit {
    kind: Kind,
    square: Square,
    attacks: Bitboard,
}

struct Survey<'a> {
    board: &'a Board,
    mover: Side,
    units: [ArrayVec<Unit, 16>; 2],
    worth: [i32; Square::COUNT],
    /// Every square that each side attacks or protects.
    covered: [Bitboard; 2],
}

/// Posts every entry of `position`'s score to `trace`.
#[inline(always)]
pub fn trace(position: &Position, weights: &Weights, blend: Blend, trace: &mut impl EvalTrace) {
    let mut survey = Survey {
        board: &position.board,
        mover: position.side,
        units: [ArrayVec::new(), ArrayVec::new()],
        worth: [0; Square::COUNT],
        covered: [Bitboard::EMPTY; 2],
    };
    for side in Side::BOTH {
        survey.material(side, weights, blend, trace);
    }
    for side in Side::BOTH {
        survey.contacts(side, trace);
        survey.safety(side, trace);
        survey.threats(side, trace);
        survey.assault(side, trace);
    }
    trace.count(position.side, Term::Threats, weights::TEMPO.at(0), 1);
}

impl Survey<'_> {
    /// A piece's worth is its base value, the value of its square and that of its mobility.
    #[inline(always)]
    fn material(&mut self, side: Side, weights: &Weights, blend: Blend, trace: &mut impl EvalTrace) {
        let (occupied, open) = (self.board.occupied(), !self.board.side(side));
        for_each_kind!(kind => for square in self.board.pieces(side, kind) {
            let piece = Piece::new(side, kind);
            let moves = (attacks::destinations(piece, square, occupied) & open).len();
            let mut sum = Tapered::default();
            for part in [
                weights::BASE.at(kind as usize),
                weights::square_weight(kind, square.seen_by(side)),
                weights::MOBILITY.at(kind as usize * weights::MOBILITIES + moves),
            ] {
                trace.worth_includes(square, part);
                sum = Tapered { opening: sum.opening + weights[part].opening, ending: sum.ending + weights[part].ending };
            }
            self.worth[square.index()] = blend.mix(sum.opening, sum.ending);
            trace.material(side, square, self.worth[square.index()]);
            let attacks = attacks::of(piece, square, occupied);
            self.covered[side] |= attacks;
            self.units[side].push(Unit { kind, square, attacks });
        });
    }

    /// Attack, attacked and coordination. The score is the side to move's, so the opponent's attack is the
    /// mover's "attacked", with coefficients of its own.
    #[inline(always)]
    fn contacts(&self, side: Side, trace: &mut impl EvalTrace) {
        let (term, group, sign) = if side == self.mover {
            (Term::Attack, weights::ATTACK, 1)
        } else {
            (Term::Attacked, weights::ATTACKED, -1)
        };
        let pieces = !self.board.kind(Kind::General);
        for unit in &self.units[side] {
            let victims = unit.attacks & self.board.side(!side) & pieces;
            let best = victims.into_iter().max_by_key(|victim| self.worth[victim.index()]);
            for victim in victims {
                let coefficient = group.at(usize::from(Some(victim) != best));
                trace.share(self.mover, term, coefficient, sign, victim, self.worth[victim.index()]);
            }
            for friend in unit.attacks & self.board.side(side) & pieces {
                let kind = self.board.at(friend).map_or(0, |piece| piece.kind() as usize);
                let worth = self.worth[unit.square.index()];
                trace.share(side, Term::Coordination, weights::COORDINATION.at(kind), 1, unit.square, worth);
            }
        }
    }

    #[inline(always)]
    fn safety(&self, side: Side, trace: &mut impl EvalTrace) {
        let rank = self.board.general(side).rank();
        let below = |rank: usize| (1 << (rank.min(Square::RANKS) * Square::FILES)) - 1;
        let near = Bitboard::new(below(rank + 5) ^ below(rank.saturating_sub(4)));
        for intruder in near & self.board.side(!side) {
            trace.share(
                side,
                Term::Safety,
                weights::SAFETY.at(0),
                -1,
                intruder,
                self.worth[intruder.index()],
            );
        }
    }

    #[inline(always)]
    fn threats(&self, side: Side, trace: &mut impl EvalTrace) {
        let (board, enemies) = (self.board, self.board.side(!side));
        let mut outranked = Bitboard::EMPTY;
        for unit in &self.units[side] {
            match unit.kind {
                Kind::Soldier | Kind::Advisor | Kind::Elephant => outranked |= unit.attacks & board.majors(),
                Kind::Horse | Kind::Cannon => outranked |= unit.attacks & board.kind(Kind::Chariot),
                Kind::Chariot | Kind::General => {}
            }
        }
        let loose = self.covered[side] & !self.covered[!side];
        let row = Kind::ALL.len() * usize::from(side != self.mover);
        for (group, victims) in [(weights::LOOSE, loose & enemies), (weights::OUTRANKED, outranked & enemies)]
        {
            for victim in victims.into_iter().filter_map(|square| board.at(square)) {
                trace.count(side, Term::Threats, group.at(row + victim.kind() as usize), 1);
            }
        }
    }

    #[inline(always)]
    fn assault(&self, side: Side, trace: &mut impl EvalTrace) {
        let (board, general) = (self.board, self.board.general(!side));
        for cannon in board.pieces(side, Kind::Cannon) & attacks::lines(general) {
            let screens = (attacks::between(cannon, general) & board.occupied()).len();
            if screens < 3 {
                let line = usize::from(cannon.file() != general.file());
                trace.count(side, Term::Assault, weights::CANNON_LINE.at(3 * line + screens), 1);
            }
        }
        let guard = 3 * board.pieces(!side, Kind::Advisor).len() + board.pieces(!side, Kind::Elephant).len();
        for_each_kind!(kind in [Soldier Horse Cannon Chariot] => {
            let weight = weights::DEFENDERS.at(guard * Kind::ALL.len() + kind as usize);
            trace.count(side, Term::Assault, weight, board.pieces(side, kind).len() as i32);
        });
        let mut besiegers = 0;
        for unit in self.units[side].iter().filter(|unit| unit.attacks.intersects(Bitboard::palace(!side))) {
            let squares = (unit.attacks & Bitboard::palace(!side)).len() as i32;
            trace.count(side, Term::Assault, weights::PALACE.at(unit.kind as usize), squares);
            besiegers += 1;
        }
        trace.count(side, Term::Assault, weights::SIEGE.at(besiegers.min(5)), 1);
    }
}
