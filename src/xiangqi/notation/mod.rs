//! Moves as people and their files write them: ICCS, WXF, Chinese, Vietnamese and algebraic.

mod algebraic;
mod descriptive;
mod spelling;
mod vietnamese;

use self::algebraic::Algebraic;
pub(crate) use self::spelling::{chinese_kind, resembles_chinese_move};
use super::{Move, MoveError, Position};
use crate::game::{Notation, Ranks, narrowed};

/// Why a text in some notation is not a move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message describes it")]
pub enum NotationError {
    #[error("this is no move in ICCS, WXF, Chinese or algebraic notation")]
    Unreadable,
    #[error("no piece of the side to move fits this description")]
    NoSuchPiece,
    #[error("this fits both {0:?} and {1:?}")]
    Ambiguous(Move, Move),
    #[error(transparent)]
    Illegal(#[from] MoveError),
}

/// What settles the texts that mean different moves in different files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// Every notation but the Vietnamese, with ranks counted so.
    Standard(Ranks),
    Vietnamese,
}

/// The look of a move, whatever the position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Coordinates,
    /// WXF or Chinese.
    Descriptive,
    Algebraic,
    /// Vietnamese, and not also WXF.
    Vietnamese,
}

impl Form {
    pub(crate) fn of(text: &str) -> Option<Self> {
        let text = &*narrowed(text);
        let is_coordinates = |ranks| Move::from_coordinates(text, ranks).is_some();
        if is_coordinates(Ranks::FromZero) || is_coordinates(Ranks::FromOne) {
            Some(Self::Coordinates)
        } else if spelling::read(text).is_some() {
            Some(Self::Descriptive)
        } else if Algebraic::read(text).is_some() {
            Some(Self::Algebraic)
        } else {
            vietnamese::read(text).map(|_| Self::Vietnamese)
        }
    }
}

/// The move in Chinese notation that `text` starts with. Such moves need no space around them.
pub(crate) fn leading_chinese_move(text: &str) -> Option<&str> {
    let mut signs = text.char_indices().take(5).skip(2);
    signs.find(|(_, sign)| spelling::is_chinese_direction(*sign))?;
    let (at, last) = signs.next()?;
    Some(&text[..at + last.len_utf8()]).filter(|word| spelling::read(&narrowed(word)).is_some())
}

impl Position {
    /// The legal move that `text` names, in any notation but the Vietnamese. Ranks count from 0.
    ///
    /// ```
    /// let start = wuxiang::xiangqi::Position::start();
    /// for text in ["H2-E2", "C2=5", "炮二平五", "Che2"] {
    ///     assert_eq!(start.read_move(text), start.read_move("h2e2"));
    /// }
    /// ```
    pub fn read_move(&self, text: &str) -> Result<Move, NotationError> {
        match self.legal_readings(text, Dialect::Standard(Ranks::FromZero))?[..] {
            [only] => Ok(only),
            [first, second, ..] => Err(NotationError::Ambiguous(first, second)),
            [] => Err(NotationError::NoSuchPiece),
        }
    }

    /// Every legal move that `text` fits. There is at least one.
    pub(crate) fn legal_readings(&self, text: &str, dialect: Dialect) -> Result<Vec<Move>, NotationError> {
        let text = &*narrowed(text);
        let Dialect::Standard(ranks) = dialect else {
            let description = vietnamese::read(text).ok_or(NotationError::Unreadable)?;
            return self.only_legal(description.moves(self), Ranks::FromZero);
        };
        // `C2e2` is XBoard's cannon from rank 2, while coordinates keep to one case.
        let is_mixed = text.starts_with(char::is_uppercase) && text.contains(char::is_lowercase);
        let by_coordinates = Move::from_coordinates(text, ranks);
        if let Some(mv) = by_coordinates.filter(|_| !is_mixed) {
            return Ok(vec![self.check_move(mv, ranks)?]);
        }
        let fitting = match spelling::read(text) {
            Some(description) => Some(description.moves(self)),
            None => Algebraic::read(text).map(|algebraic| algebraic.moves(self, ranks)),
        };
        let legal = |moves| self.only_legal(moves, ranks);
        match (fitting, by_coordinates) {
            (Some(fitting), Some(mv)) => legal(fitting).or_else(|_| legal(vec![mv])),
            (Some(fitting), None) => legal(fitting),
            (None, Some(mv)) => legal(vec![mv]),
            (None, None) => Err(NotationError::Unreadable),
        }
    }

    /// The legal ones among `moves`, or the rule that the first of them breaks.
    fn only_legal(&self, mut moves: Vec<Move>, ranks: Ranks) -> Result<Vec<Move>, NotationError> {
        let first = *moves.first().ok_or(NotationError::NoSuchPiece)?;
        moves.retain(|&mv| self.allows(mv));
        Ok(if moves.is_empty() { vec![self.check_move(first, ranks)?] } else { moves })
    }

    /// A legal move in `notation`.
    pub fn write_move(&self, mv: Move, notation: Notation) -> String {
        let described = || descriptive::Description::of(self, mv);
        match notation {
            Notation::Wxf => described().map(|description| spelling::wxf(&description)),
            Notation::Chinese => described().map(|description| spelling::chinese(&description, self.side)),
            Notation::Iccs => None,
        }
        .unwrap_or_else(|| {
            let mut text = mv.coordinates(Ranks::FromZero);
            text.insert(2, '-');
            text.make_ascii_uppercase();
            text
        })
    }
}
