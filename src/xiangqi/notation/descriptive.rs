//! What WXF and Chinese notation say, each in its own letters: which piece, which way, and how far.

use std::cmp::Reverse;

use crate::xiangqi::{Kind, Move, Position, Square};

/// Picks one of the like pieces that share a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Front,
    Middle,
    Rear,
    /// From 1: front to rear in each shared file, and the files from the mover's right.
    Numbered(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Advance,
    Retreat,
    Traverse,
}

/// A move from the mover's seat, where files count from 1 on the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Description {
    pub kind: Kind,
    pub order: Option<Order>,
    pub file: Option<usize>,
    pub direction: Direction,
    /// The ranks covered by a move along a file, and otherwise the file reached.
    pub amount: usize,
}

fn file_number(own: Square) -> usize {
    Square::FILES - own.file()
}

/// The mover's pieces of `kind`, as it sees them, in the order of [`Order::Numbered`].
fn pieces(position: &Position, kind: Kind) -> Vec<Square> {
    let mut squares: Vec<_> = position
        .board
        .pieces(position.side, kind)
        .into_iter()
        .map(|square| square.seen_by(position.side))
        .collect();
    squares.sort_by_key(|own| Reverse((own.file(), own.rank())));
    squares
}

/// The runs of `pieces` that share a file.
fn stacks(pieces: &[Square]) -> impl Iterator<Item = &[Square]> {
    pieces.chunk_by(|a, b| a.file() == b.file()).filter(|stack| stack.len() > 1)
}

impl Description {
    /// The standard description of a legal move.
    pub fn of(position: &Position, mv: Move) -> Option<Self> {
        let kind = position.piece_at(mv.from())?.kind();
        let [from, to] = [mv.from(), mv.to()].map(|square| square.seen_by(position.side));
        let pieces = pieces(position, kind);
        let stacked: Vec<_> = stacks(&pieces).flatten().collect();
        // Of two advisors or elephants on a file, only one can go each way.
        let place = stacked
            .iter()
            .position(|&&own| own == from)
            .filter(|_| !matches!(kind, Kind::Advisor | Kind::Elephant));
        let order = place.map(|place| match (stacked.len(), place) {
            (2 | 3, 0) => Order::Front,
            (2, 1) | (3, 2) => Order::Rear,
            (3, 1) => Order::Middle,
            _ => Order::Numbered(place + 1),
        });
        let direction = match to.rank().cmp(&from.rank()) {
            std::cmp::Ordering::Greater => Direction::Advance,
            std::cmp::Ordering::Less => Direction::Retreat,
            std::cmp::Ordering::Equal => Direction::Traverse,
        };
        let amount = if to.file() == from.file() { to.rank().abs_diff(from.rank()) } else { file_number(to) };
        Some(Self { kind, order, file: order.is_none().then(|| file_number(from)), direction, amount })
    }

    /// Every move, legal or not, that fits.
    pub fn moves(&self, position: &Position) -> Vec<Move> {
        let mut pieces = pieces(position, self.kind);
        pieces.retain(|&own| self.file.is_none_or(|file| file == file_number(own)));
        let chosen: Vec<_> = match self.order {
            None => pieces.iter().collect(),
            Some(Order::Numbered(number)) => stacks(&pieces).flatten().skip(number - 1).take(1).collect(),
            Some(Order::Front) => stacks(&pieces).filter_map(<[_]>::first).collect(),
            Some(Order::Rear) => stacks(&pieces).filter_map(<[_]>::last).collect(),
            Some(Order::Middle) => stacks(&pieces).flat_map(|stack| &stack[1..stack.len() - 1]).collect(),
        };
        let on_board = |own: Square| own.seen_by(position.side);
        chosen
            .into_iter()
            .filter_map(|&from| Some(Move::new(on_board(from), on_board(self.destination(from)?))))
            .collect()
    }

    fn destination(&self, from: Square) -> Option<Square> {
        let across = file_number(from) as i32 - self.amount as i32;
        let (files, ranks) = match (self.kind, self.direction) {
            (_, Direction::Traverse) => (across, 0),
            (Kind::Horse, _) if across.abs() <= 2 => (across, 3 - across.abs()),
            (Kind::Horse | Kind::Elephant, _) => (across, 2),
            (Kind::Advisor, _) => (across, 1),
            _ => (0, self.amount as i32),
        };
        from.offset(files, if self.direction == Direction::Retreat { -ranks } else { ranks })
    }
}
