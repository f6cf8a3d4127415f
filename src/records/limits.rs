//! The limits on input, and the reader that stops input without end.

use std::cell::Cell;
use std::io::{self, Read};
use std::rc::Rc;

/// The deepest nesting of variations.
pub const MAX_NESTING: usize = 128;
/// The most moves in one game, variations included. The largest repertoire that we know has 226,000.
pub const MAX_GAME_MOVES: usize = 2_000_000;
/// The most bytes from the end of one game to the end of the next.
pub const MAX_GAME_BYTES: usize = 64 << 20;
/// The most lines of text in a row without a move or a game.
pub const MAX_LINES_WITHOUT_MOVE: usize = 1_000_000;

/// Counts the bytes read since the last game, because a small gzip file can expand without end.
#[derive(Clone, Default)]
pub struct ByteLimit(Rc<Cell<usize>>);

impl ByteLimit {
    /// `input`, which fails after [`MAX_GAME_BYTES`] without a [`reset`](Self::reset).
    pub fn apply<R: Read>(&self, input: R) -> impl Read + use<R> {
        Limited { input, count: self.0.clone() }
    }

    pub fn reset(&self) {
        self.0.set(0);
    }
}

struct Limited<R> {
    input: R,
    count: Rc<Cell<usize>>,
}

impl<R: Read> Read for Limited<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.count.get() > MAX_GAME_BYTES {
            let cause = format!("no game ends within {} MB, so the rest is not read", MAX_GAME_BYTES >> 20);
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
        }
        self.input.read(buffer).inspect(|length| self.count.update(|count| count + length))
    }
}
