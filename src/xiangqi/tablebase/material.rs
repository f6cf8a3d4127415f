//! Which pieces an ending has, its name, and the endings that captures lead to.

use std::fmt;
use std::str::FromStr;

use crate::game::Side;
use crate::xiangqi::{Kind, Piece};

/// How many advisors and elephants one side has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Guards {
    pub advisors: u8,
    pub elephants: u8,
}

impl Guards {
    pub const COUNT: usize = 9;

    pub fn from_index(index: usize) -> Self {
        Self { advisors: index as u8 / 3, elephants: index as u8 % 3 }
    }

    pub fn index(self) -> usize {
        usize::from(3 * self.advisors + self.elephants)
    }
}

/// An ending, with the colours chosen so that Red has the lead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Material {
    pub(super) lead: Kind,
    pub(super) partner: Option<Piece>,
    pub(super) guards: [Guards; 2],
}

/// Why a text names no ending that can have a table.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("an ending is two sides with a v between them, as in KRvKAABB")]
    NotTwoSides,
    #[error("{0:?} is none of the pieces K, R, N, C, P, A and B")]
    UnknownPiece(char),
    #[error("a side has at most {} of {}", .0.initial_count(), .0.letter())]
    TooMany(Kind),
    #[error("it has {0} attackers (R, N, C or P), and a table has one or two")]
    AttackerCount(usize),
}

/// The attacker for which this is greatest is the lead.
pub fn precedence(attacker: Piece, guards: [Guards; 2]) -> (Kind, Guards) {
    (attacker.kind(), guards[attacker.side()])
}

fn is_attacker(piece: &Piece) -> bool {
    !matches!(piece.kind(), Kind::General | Kind::Advisor | Kind::Elephant)
}

impl Material {
    /// Every [`Material::slot`] is below this.
    pub(super) const SLOTS: usize = 4 * 9 * Guards::COUNT * Guards::COUNT;

    /// The ending with these pieces, if one or two are attackers. Generals may be left out.
    pub(super) fn of(pieces: impl IntoIterator<Item = Piece>) -> Option<Self> {
        let (mut guards, mut attackers) = ([Guards::default(); 2], arrayvec::ArrayVec::<_, 2>::new());
        for piece in pieces {
            match piece.kind() {
                Kind::General => {}
                Kind::Advisor => guards[piece.side()].advisors += 1,
                Kind::Elephant => guards[piece.side()].elephants += 1,
                _ => attackers.try_push(piece).ok()?,
            }
        }
        attackers.sort_by_key(|&attacker| precedence(attacker, guards));
        Some(Self::led_by(attackers.pop()?, attackers.pop(), guards))
    }

    /// `lead` must have the [`precedence`].
    pub(super) fn led_by(lead: Piece, partner: Option<Piece>, guards: [Guards; 2]) -> Self {
        let own = lead.side();
        let recoloured =
            |piece: Piece| Piece::new(Side::BOTH[usize::from(piece.side() != own)], piece.kind());
        Self { lead: lead.kind(), partner: partner.map(recoloured), guards: [guards[own], guards[!own]] }
    }

    /// A number of its own.
    pub(super) fn slot(self) -> usize {
        let number = |attacker: Kind| (attacker as usize).saturating_sub(2);
        let partner = self.partner.map_or(8, |piece| 2 * number(piece.kind()) + piece.side() as usize);
        let [red, black] = self.guards.map(Guards::index);
        ((number(self.lead) * 9 + partner) * Guards::COUNT + red) * Guards::COUNT + black
    }

    /// Whether each side has an attacker.
    pub(super) fn both_sides_attack(self) -> bool {
        self.partner.is_some_and(|partner| partner.side() == Side::Second)
    }

    /// All but the generals; of each side, the attackers first.
    pub(super) fn pieces(self) -> impl Iterator<Item = Piece> + Clone {
        let guards = Side::BOTH.into_iter().flat_map(move |side| {
            let Guards { advisors, elephants } = self.guards[side];
            let several = move |kind, count| std::iter::repeat_n(Piece::new(side, kind), usize::from(count));
            several(Kind::Advisor, advisors).chain(several(Kind::Elephant, elephants))
        });
        [Piece::new(Side::First, self.lead)].into_iter().chain(self.partner).chain(guards)
    }

    /// `endings` and all that captures lead to from them, each once and after those that it leads to.
    pub fn with_sub_endings(endings: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let (mut list, mut is_listed) = (Vec::new(), [false; Self::SLOTS]);
        endings.into_iter().for_each(|ending| ending.list(&mut list, &mut is_listed));
        list
    }

    fn list(self, list: &mut Vec<Self>, is_listed: &mut [bool]) {
        if std::mem::replace(&mut is_listed[self.slot()], true) {
            return;
        }
        for victim in 0..self.pieces().count() {
            if let Some(rest) = Self::of(self.pieces().take(victim).chain(self.pieces().skip(victim + 1))) {
                rest.list(list, is_listed);
            }
        }
        list.push(self);
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [red, black] = Side::BOTH.map(|side| {
            let own = self.pieces().filter(|piece| piece.side() == side);
            own.map(|piece| piece.kind().letter()).collect::<String>()
        });
        write!(f, "K{red}vK{black}")
    }
}

/// Reads `KRvKAABB`, in either case, with the pieces and the sides in any order, and with or without each K.
impl FromStr for Material {
    type Err = NameError;

    fn from_str(name: &str) -> Result<Self, NameError> {
        let sides: Vec<_> = name.split(['v', 'V', '-']).collect();
        if sides.len() != 2 {
            return Err(NameError::NotTwoSides);
        }
        let mut pieces = Vec::new();
        for (letters, side) in sides.into_iter().zip(Side::BOTH) {
            for letter in letters.chars().filter(|letter| !letter.is_whitespace()) {
                let piece =
                    Piece::new(side, Kind::from_letter(letter).ok_or(NameError::UnknownPiece(letter))?);
                if pieces.iter().filter(|&&other| other == piece).count() == piece.kind().initial_count() {
                    return Err(NameError::TooMany(piece.kind()));
                }
                pieces.push(piece);
            }
        }
        let attackers = pieces.iter().copied().filter(is_attacker).count();
        Self::of(pieces).ok_or(NameError::AttackerCount(attackers))
    }
}
