//! Moves as people and their files write them: ICCS, WXF, Chinese, and XBoard's algebraic form.

mod algebraic;
mod descriptive;
mod spelling;

use super::{Move, MoveError, Position};
use crate::game::{Notation, Ranks, narrowed};

/// Why a text in some notation is not a move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message describes it")]
pub enum NotationError {
    #[error("this is no move in ICCS, WXF, Chinese or XBoard notation")]
    Unreadable,
    #[error("no piece of the side to move fits this description")]
    NoSuchPiece,
    #[error("this fits both {0:?} and {1:?}")]
    Ambiguous(Move, Move),
    #[error(transparent)]
    Illegal(#[from] MoveError),
}

/// Whether `text` has the form of a move, legal or not.
pub fn looks_like_move(text: &str) -> bool {
    Position::start().read_move(text) != Err(NotationError::Unreadable)
}

impl Position {
    /// The legal move that `text` names, in any notation. Ranks count from 0.
    ///
    /// ```
    /// let start = wuxiang::xiangqi::Position::start();
    /// for text in ["H2-E2", "C2=5", "炮二平五", "Che2"] {
    ///     assert_eq!(start.read_move(text), start.read_move("h2e2"));
    /// }
    /// ```
    pub fn read_move(&self, text: &str) -> Result<Move, NotationError> {
        let text = &*narrowed(text);
        // `C2e2` is XBoard's cannon from rank 2, while coordinates keep to one case.
        let is_mixed = text.starts_with(char::is_uppercase) && text.contains(char::is_lowercase);
        let by_coordinates = Move::from_coordinates(text, Ranks::FromZero);
        if let Some(mv) = by_coordinates.filter(|_| !is_mixed) {
            return Ok(self.check_move(mv, Ranks::FromZero)?);
        }
        let fitting = match spelling::read(text) {
            Some(description) => Some(description.moves(self)),
            None => algebraic::moves(self, text),
        };
        match (fitting, by_coordinates) {
            (Some(fitting), Some(mv)) => self.only_legal(&fitting).or_else(|_| self.only_legal(&[mv])),
            (Some(fitting), None) => self.only_legal(&fitting),
            (None, Some(mv)) => self.only_legal(&[mv]),
            (None, None) => Err(NotationError::Unreadable),
        }
    }

    /// A description that fits several pieces is settled by legality.
    fn only_legal(&self, fitting: &[Move]) -> Result<Move, NotationError> {
        let mut legal = fitting.iter().copied().filter(|&mv| self.allows(mv));
        match (legal.next(), legal.next(), fitting.first()) {
            (Some(first), Some(second), _) => Err(NotationError::Ambiguous(first, second)),
            (Some(only), None, _) => Ok(only),
            (None, _, Some(&illegal)) => Ok(self.check_move(illegal, Ranks::FromZero)?),
            (None, _, None) => Err(NotationError::NoSuchPiece),
        }
    }

    /// A legal move in `notation`.
    pub fn write_move(&self, mv: Move, notation: Notation) -> String {
        let described = || descriptive::Description::of(self, mv);
        match notation {
            Notation::Wxf => described().map(|description| spelling::wxf(&description)),
            Notation::Chinese => described().map(|description| spelling::chinese(&description, self.side)),
            Notation::Iccs => None,
        }
        .unwrap_or_else(|| format!("{}-{}", mv.from(), mv.to()).to_ascii_uppercase())
    }
}
