//! Names a game.

use std::fmt;
use std::str::FromStr;

use crate::connect::{Geometry, GeometryError, Position};

/// A game that the engine plays.
///
/// ```
/// use wuxiang::{connect::Geometry, variants::Variant};
///
/// assert_eq!("connect4-8x7".parse(), Ok(Variant::Connect(Geometry::new(8, 7, 4)?)));
/// assert_eq!(Variant::default().to_string(), "xiangqi");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Variant {
    /// Xiangqi.
    #[default]
    Xiangqi,
    /// Connect-N on this board.
    Connect(Geometry),
}

impl Variant {
    /// One variant of each game.
    pub(crate) const GAMES: [Self; 2] = [Self::Xiangqi, Self::Connect(Geometry::CONNECT5)];

    /// The game that `fen` is meant for, valid or not: `self`, unless its letters or its size say otherwise.
    pub(crate) fn for_fen(self, fen: &str) -> Self {
        let board = fen.split_whitespace().next().unwrap_or_default();
        let own = if let Self::Connect(geometry) = self { Some(geometry) } else { None };
        let mut boards = own.into_iter().chain([Geometry::CONNECT5, Geometry::CFOUR]);
        if board.contains(['k', 'K']) {
            Self::Xiangqi
        } else {
            boards.find(|&geometry| Position::from_fen(geometry, fen).is_ok()).map_or(self, Self::Connect)
        }
    }
}

/// Why a text names no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message describes it")]
pub enum UnknownVariant {
    #[error("{0:?} is not a game: choose xiangqi, connect5, cfour, or a board such as connect4-8x7")]
    Name(String),
    #[error(transparent)]
    Board(#[from] GeometryError),
}

impl FromStr for Variant {
    type Err = UnknownVariant;

    fn from_str(name: &str) -> Result<Self, UnknownVariant> {
        let board = |name: &str| {
            let (run, size) = name.strip_prefix("connect")?.split_once('-')?;
            let (columns, rows) = size.split_once('x')?;
            Some(Geometry::new(columns.parse().ok()?, rows.parse().ok()?, run.parse().ok()?))
        };
        match name.to_ascii_lowercase().as_str() {
            "xiangqi" => Ok(Self::Xiangqi),
            "connect5" => Ok(Self::Connect(Geometry::CONNECT5)),
            "cfour" => Ok(Self::Connect(Geometry::CFOUR)),
            other => Ok(Self::Connect(board(other).ok_or_else(|| UnknownVariant::Name(name.to_owned()))??)),
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Xiangqi => f.write_str("xiangqi"),
            Self::Connect(geometry) => geometry.fmt(f),
        }
    }
}

/// Evaluates `$body` with `$start` bound to the start position of `$variant`, whatever its type.
macro_rules! with_game {
    ($variant:expr, $start:ident => $body:expr) => {
        match $variant {
            $crate::variants::Variant::Xiangqi => {
                let $start = $crate::xiangqi::Position::start();
                $body
            }
            $crate::variants::Variant::Connect(geometry) => {
                let $start = $crate::connect::Position::empty(geometry);
                $body
            }
        }
    };
}
pub(crate) use with_game;
