//! A legal position and the playing of a move.

use super::board::{Board, CheckInfo};
use super::{Bitboard, Kind, Move, Piece, RepetitionRule, Square, placement};
use crate::game::{Key, Side};

const BLACK_TO_MOVE: u64 = Key::mix(u64::MAX).0;

/// A side's checks beyond this many, and the replies to them, do not count towards the move limit.
const COUNTED_CHECKS: u8 = 10;

/// A Xiangqi position. It can only be built legal: from a checked FEN, or by legal moves.
///
/// ```
/// use wuxiang::game::{Game, Notation, Ranks};
/// use wuxiang::xiangqi::Position;
///
/// let start = Position::start();
/// let mv = start.parse_move("h2e2", Ranks::FromZero)?;
/// assert_eq!(start.write_move(mv, Notation::Chinese), "炮二平五");
/// assert_eq!(start.after(mv).legal_moves().len(), 45);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Position {
    pub(super) board: Board,
    pub(super) side: Side,
    /// The side to move's [`CheckInfo`], unpacked to save its padding.
    in_check: bool,
    pub(super) critical: Bitboard,
    pub(super) key: Key,
    /// Hashes of each side's chariots, horses and cannons, and of all other pieces.
    pub(super) structure: [u16; 3],
    /// The sum of each piece's [`material_key`].
    pub(super) material_key: u16,
    /// The move that led here and what it captured.
    pub(super) last: Option<(Move, Option<Piece>)>,
    /// Plies that count towards the move limit.
    pub(super) halfmove_clock: u16,
    /// How many of the positions before this one it could repeat.
    pub(super) reversible_plies: u16,
    /// Checks given by each side since the last capture.
    checks: [u8; 2],
    pub(super) move_number: u16,
    repetition_rule: RepetitionRule,
}

const _: () = assert!(size_of::<Position>() <= 256);

/// These are added, since two like pieces would cancel in an exclusive or.
fn material_key(piece: Piece) -> u16 {
    Key::mix(piece.index() as u64 + 1).0 as u16
}

impl Position {
    /// A position from a board that has been checked to be legal.
    pub(super) fn assemble(board: Board, side: Side, halfmove_clock: u16, move_number: u16) -> Self {
        let CheckInfo { in_check, critical } = board.check_info(side);
        let mut position = Self {
            board,
            side,
            in_check,
            critical,
            key: Key(if side == Side::Second { BLACK_TO_MOVE } else { 0 }),
            structure: [0; 3],
            material_key: 0,
            last: None,
            halfmove_clock,
            reversible_plies: 0,
            checks: [0; 2],
            move_number,
            repetition_rule: RepetitionRule::default(),
        };
        for (piece, square) in board.placements() {
            position.rehash(piece, placement::key(piece, square));
            position.material_key = position.material_key.wrapping_add(material_key(piece));
        }
        position
    }

    /// The piece on `square`.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board.at(square)
    }

    /// Whether the side to move is in check.
    pub fn in_check(&self) -> bool {
        self.in_check
    }

    /// The rule set that judges a repetition here.
    pub fn repetition_rule(&self) -> RepetitionRule {
        self.repetition_rule
    }

    /// This position under another rule set. Moves and [`with_fen`](crate::game::Game::with_fen) keep the rule
    /// set; the FEN and the key leave it out.
    #[must_use]
    pub fn with_repetition_rule(self, repetition_rule: RepetitionRule) -> Self {
        Self { repetition_rule, ..self }
    }

    /// All that decides when the move limit comes, besides the halfmove clock: the checks that have been counted.
    pub(super) fn counted_checks(&self) -> [u8; 2] {
        self.checks.map(|checks| checks.min(COUNTED_CHECKS + 1))
    }

    fn rehash(&mut self, piece: Piece, change: u64) {
        let major = matches!(piece.kind(), Kind::Horse | Kind::Cannon | Kind::Chariot);
        self.key.0 ^= change;
        self.structure[if major { piece.side() as usize } else { 2 }] ^= change as u16;
    }

    #[inline(always)]
    pub(super) fn key_after_move(&self, mv: Move) -> Key {
        let mut key = self.key.0 ^ BLACK_TO_MOVE;
        if let Some(piece) = self.board.at(mv.from()) {
            key ^= placement::key(piece, mv.from()) ^ placement::key(piece, mv.to());
        }
        if let Some(victim) = self.board.at(mv.to()) {
            key ^= placement::key(victim, mv.to());
        }
        Key(key)
    }

    #[inline(always)]
    pub(super) fn make(&mut self, mv: Move) {
        let (mover, answers_check) = (self.side, self.in_check());
        let piece = self.board.at(mv.from()).expect("a legal move starts on a piece");
        let captured = self.board.move_piece(mv);
        self.rehash(piece, placement::key(piece, mv.from()) ^ placement::key(piece, mv.to()));
        self.last = Some((mv, captured));
        self.move_number = self.move_number.saturating_add(mover as u16);
        self.switch_side();

        if let Some(victim) = captured {
            self.rehash(victim, placement::key(victim, mv.to()));
            self.material_key = self.material_key.wrapping_sub(material_key(victim));
            (self.halfmove_clock, self.reversible_plies, self.checks) = (0, 0, [0; 2]);
            return;
        }
        let advances = piece.kind() == Kind::Soldier && mv.from().index().abs_diff(mv.to().index()) > 1;
        self.reversible_plies = if advances { 0 } else { self.reversible_plies.saturating_add(1) };
        self.checks[mover] = self.checks[mover].saturating_add(u8::from(self.in_check()));
        let uncounted = (self.in_check() && self.checks[mover] > COUNTED_CHECKS)
            || (answers_check && self.checks[!mover] > COUNTED_CHECKS);
        self.halfmove_clock = self.halfmove_clock.saturating_add(u16::from(!uncounted));
    }

    /// The null move, which only searches make, and never in check.
    pub(super) fn make_null(&mut self) {
        (self.last, self.reversible_plies) = (None, 0);
        self.switch_side();
    }

    #[inline(always)]
    fn switch_side(&mut self) {
        self.side = !self.side;
        self.key.0 ^= BLACK_TO_MOVE;
        CheckInfo { in_check: self.in_check, critical: self.critical } = self.board.check_info(self.side);
    }
}
