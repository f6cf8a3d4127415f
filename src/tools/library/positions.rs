//! The keys by which positions and moves are indexed.
//!
//! They are stored, so they must never change. That is why they come from the FEN's letters and not from the
//! engine's hash. A position and its mirror image have one key.

use twox_hash::XxHash3_64;

use crate::game::Side;
use crate::records::Record;
use crate::tools::web::Route;
use crate::variants::Playable;

/// Stands for the move after a game's last position.
pub(super) const NO_MOVE: MoveCode = MoveCode(0);

/// A position together with its mirror image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PositionKey(pub(super) i64);

/// A move's two points, on whichever of the two images has the lower hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct MoveCode(pub u16);

/// A board with its hash and that of its mirror image.
pub(super) struct HashedBoard {
    columns: usize,
    /// The FEN's letter on each point, row by row from the lowest; 0 for none.
    letters: Vec<u8>,
    side: Side,
    hashes: [u64; 2],
}

fn hash(point: usize, letter: u8) -> u64 {
    // No board has more than 128 points.
    if letter == 0 { 0 } else { XxHash3_64::oneshot(&[point as u8, letter]) }
}

impl HashedBoard {
    pub fn of<G: Playable>(position: &G) -> Self {
        let fen = position.fen();
        let rows: Vec<_> =
            fen.split([' ', '[']).next().unwrap_or_default().rsplit('/').map(letters_of_row).collect();
        let (columns, letters) = (rows.first().map_or(1, Vec::len), rows.concat());
        let hashes = [XxHash3_64::oneshot(position.name().as_bytes()); 2];
        let mut board =
            Self { columns, letters: vec![0; letters.len()], side: position.side_to_move(), hashes };
        for (point, letter) in letters.into_iter().enumerate().filter(|&(_, letter)| letter != 0) {
            board.put(point, letter);
        }
        board
    }

    fn mirrored(&self, point: usize) -> usize {
        point + self.columns - 1 - 2 * (point % self.columns)
    }

    /// Returns the letter that was on `point`.
    fn put(&mut self, point: usize, letter: u8) -> u8 {
        let old = std::mem::replace(&mut self.letters[point], letter);
        for (image, point) in [point, self.mirrored(point)].into_iter().enumerate() {
            self.hashes[image] ^= hash(point, old) ^ hash(point, letter);
        }
        old
    }

    fn points(&self, (from, to): Route) -> (Option<usize>, usize) {
        let number = |(column, row)| row * self.columns + column;
        (from.map(number), number(to))
    }

    fn play(&mut self, route: Route) {
        let (from, to) = self.points(route);
        let stone = b"Pp"[self.side as usize];
        let letter = from.map_or(stone, |from| self.put(from, 0));
        self.put(to, letter);
        self.side = !self.side;
    }

    pub fn key(&self) -> PositionKey {
        let hash = self.hashes[0].min(self.hashes[1]);
        PositionKey((if self.side == Side::First { hash } else { !hash }).cast_signed())
    }

    pub fn code(&self, route: Route) -> MoveCode {
        self.code_on(route, self.hashes[1] < self.hashes[0])
    }

    /// In a symmetric position, the code of the move that mirrors `route`. In any other, its own code.
    pub fn twin_code(&self, route: Route) -> MoveCode {
        self.code_on(route, self.hashes[1] <= self.hashes[0])
    }

    fn code_on(&self, route: Route, is_mirrored: bool) -> MoveCode {
        let number = |point| 1 + if is_mirrored { self.mirrored(point) } else { point } as u16;
        let (from, to) = self.points(route);
        MoveCode(from.map_or(0, number) << 8 | number(to))
    }
}

fn letters_of_row(row: &str) -> Vec<u8> {
    let mut letters = Vec::new();
    for run in row.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
        match str::from_utf8(run).ok().and_then(|run| run.parse::<usize>().ok()) {
            Some(gap) => letters.resize(letters.len() + gap, 0),
            None => letters.extend(run),
        }
    }
    letters
}

impl PositionKey {
    pub fn of<G: Playable>(position: &G) -> Self {
        HashedBoard::of(position).key()
    }

    /// The ply at which the main line of `record` first reaches this position.
    pub fn ply_in<G: Playable>(self, record: &Record<G>) -> Option<usize> {
        main_line(record).iter().position(|&(key, _)| key == self)
    }
}

/// Each position of the main line with the move played in it.
fn main_line<G: Playable>(record: &Record<G>) -> Vec<(PositionKey, MoveCode)> {
    let mut board = HashedBoard::of(&record.start);
    let mut entries = Vec::with_capacity(record.main_line.nodes.len() + 1);
    for node in &record.main_line.nodes {
        // A route depends only on the shape of the board.
        let route = record.start.route(node.mv);
        entries.push((board.key(), board.code(route)));
        board.play(route);
    }
    entries.push((board.key(), NO_MOVE));
    entries
}

/// A game's entries in the index, sorted. A position that comes again counts once, with the move first played in it.
pub(super) fn entries<G: Playable>(record: &Record<G>) -> Vec<(PositionKey, MoveCode)> {
    let mut entries = main_line(record);
    entries.sort_by_key(|&(key, _)| key);
    entries.dedup_by_key(|&mut (key, _)| key);
    entries
}
