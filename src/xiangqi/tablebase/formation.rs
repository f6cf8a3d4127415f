//! One side's general and guards as a unit: the 3,339 ways to place them, and the moves between those.

use std::sync::LazyLock;

use arrayvec::ArrayVec;

use super::material::Guards;
use crate::game::Side;
use crate::xiangqi::{Bitboard, Kind, Piece, Square, attacks};

/// A placement of general and guards. Black's is the same one with the board turned round.
pub struct Formation {
    pub guards: Guards,
    /// Its place among the formations with these guards.
    pub index: u16,
    /// The `index` of its reflection in the central file.
    pub mirror: u16,
    /// Every move on an otherwise empty board, and so every un-move too.
    pub steps: ArrayVec<Step, 14>,
    /// Red's.
    general: Square,
    squares: [Bitboard; 2],
}

/// A move within a formation, with the squares as Red's.
#[derive(Clone, Copy)]
pub struct Step {
    /// The index of the formation after it.
    pub formation: u16,
    pub to: Square,
    /// An elephant's eye. For the other pieces it is their own square, on which nothing else can stand.
    pub eye: Square,
}

/// The formations with the same guards. The order is part of the file format.
#[derive(Default)]
pub struct Class {
    pub formations: Vec<Formation>,
    /// The first so many include one of each pair of reflections, and all symmetric ones.
    pub folded: usize,
}

/// A formation packed: from the lowest bit, 4 bits for the general's place in the palace, one for each of the 5
/// advisor squares and one for each of the 7 elephant squares, all in the order of the squares' numbers.
type Key = u16;

/// By square, what a general and what a guard there add to a [`Key`].
static KEY_PARTS: [[Key; 2]; Square::COUNT] = {
    let (mut parts, mut index) = ([[0; 2]; Square::COUNT], 0);
    let (mut general, mut advisor, mut elephant) = (0, 1 << 4, 1 << 9);
    while index < Square::COUNT {
        if Piece::new(Side::First, Kind::General).can_reach(Square::at(index)) {
            (parts[index][0], general) = (general, general + 1);
        }
        if Piece::new(Side::First, Kind::Advisor).can_reach(Square::at(index)) {
            (parts[index][1], advisor) = (advisor, advisor << 1);
        } else if Piece::new(Side::First, Kind::Elephant).can_reach(Square::at(index)) {
            (parts[index][1], elephant) = (elephant, elephant << 1);
        }
        index += 1;
    }
    parts
};

fn key(general: Square, guards: impl Iterator<Item = Square>) -> Key {
    guards.fold(KEY_PARTS[general.index()][0], |key, guard| key | KEY_PARTS[guard.index()][1])
}

fn guards_in(key: Key) -> Guards {
    Guards { advisors: (key >> 4 & 31).count_ones() as u8, elephants: (key >> 9).count_ones() as u8 }
}

struct Catalogue {
    /// By [`Guards::index`].
    classes: [Class; Guards::COUNT],
    /// By [`Key`].
    indices: Vec<u16>,
}

static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
    let mut placements = Placement::all();
    // The general's file comes first so that few moves cross from one half to the other.
    let is_reflection = |placed: &Placement| {
        let mirrored = placed.mirrored();
        (placed.general().file(), placed.key()) > (mirrored.general().file(), mirrored.key())
    };
    placements.sort_by_cached_key(|placed| (is_reflection(placed), placed.key()));

    let (mut indices, mut sizes) = (vec![0; 1 << Key::BITS], [0; Guards::COUNT]);
    for key in placements.iter().map(Placement::key) {
        indices[usize::from(key)] = sizes[guards_in(key).index()];
        sizes[guards_in(key).index()] += 1;
    }
    let mut classes: [Class; Guards::COUNT] = Default::default();
    for placed in &placements {
        let class = &mut classes[guards_in(placed.key()).index()];
        class.formations.push(placed.formation(&indices));
        class.folded += usize::from(!is_reflection(placed));
    }
    Catalogue { classes, indices }
});

/// Lists the formations now, and not at the first probe.
pub fn warm_up() {
    LazyLock::force(&CATALOGUE);
}

/// Red's general, and then the guards.
#[derive(Clone, Default)]
struct Placement(ArrayVec<(Kind, Square), 5>);

impl Placement {
    fn all() -> Vec<Self> {
        let with = |placed: &Self, kind| {
            let after = placed.0.last().filter(|last| last.0 == kind).map(|last| last.1);
            let free = (Bitboard::bank(Side::First) & !placed.squares(Side::First)).into_iter();
            let squares = free.filter(|&to| Some(to) > after && Piece::new(Side::First, kind).can_reach(to));
            squares.map(|to| Self(placed.0.iter().copied().chain([(kind, to)]).collect())).collect::<Vec<_>>()
        };
        let mut all = with(&Self::default(), Kind::General);
        for kind in [Kind::Advisor, Kind::Elephant] {
            let singles: Vec<_> = all.iter().flat_map(|placed| with(placed, kind)).collect();
            all.extend(singles.iter().flat_map(|placed| with(placed, kind)));
            all.extend(singles);
        }
        all
    }

    fn general(&self) -> Square {
        self.0[0].1
    }

    fn key(&self) -> Key {
        key(self.general(), self.0[1..].iter().map(|guard| guard.1))
    }

    fn squares(&self, side: Side) -> Bitboard {
        self.0.iter().fold(Bitboard::EMPTY, |squares, piece| squares | Bitboard::of(piece.1.seen_by(side)))
    }

    fn mirrored(&self) -> Self {
        Self(self.0.iter().map(|&(kind, square)| (kind, square.mirrored())).collect())
    }

    fn formation(&self, indices: &[u16]) -> Formation {
        let index = |placed: &Self| indices[usize::from(placed.key())];
        let (squares, mut steps) = (Side::BOTH.map(|side| self.squares(side)), ArrayVec::new());
        for (number, &(kind, from)) in self.0.iter().enumerate() {
            for to in attacks::of(Piece::new(Side::First, kind), from, squares[0]) & !squares[0] {
                let mut after = self.clone();
                after.0[number].1 = to;
                let eye =
                    if kind == Kind::Elephant { Square::at(from.index().midpoint(to.index())) } else { from };
                steps.push(Step { formation: index(&after), to, eye });
            }
        }
        let (guards, general) = (guards_in(self.key()), self.general());
        Formation { guards, index: index(self), mirror: index(&self.mirrored()), steps, general, squares }
    }
}

impl Class {
    pub fn of(guards: Guards) -> &'static Self {
        &CATALOGUE.classes[guards.index()]
    }
}

impl Formation {
    /// `side`'s formation with its general and its guards on these squares.
    pub fn of(side: Side, general: Square, guards: Bitboard) -> &'static Self {
        let key = key(general.seen_by(side), guards.into_iter().map(|guard| guard.seen_by(side)));
        &Class::of(guards_in(key)).formations[usize::from(CATALOGUE.indices[usize::from(key)])]
    }

    pub fn general(&self, side: Side) -> Square {
        self.general.seen_by(side)
    }

    pub fn squares(&self, side: Side) -> Bitboard {
        self.squares[side]
    }

    pub fn guard_squares(&self, side: Side) -> Bitboard {
        self.squares[side] ^ Bitboard::of(self.general(side))
    }

    /// What is left when `side`'s guard on `victim` is captured.
    pub fn without(&self, side: Side, victim: Square) -> &'static Self {
        Self::of(side, self.general(side), self.guard_squares(side) ^ Bitboard::of(victim))
    }
}
