//! The limits on input, and the reader that stops input without end.

use std::cell::Cell;
use std::io::{self, Read};

use crate::platform::read_fn;

/// The deepest nesting of variations.
pub const MAX_NESTING: usize = 128;
/// The most moves in one game, variations included. The largest repertoire that we know has 226,000.
pub const MAX_GAME_MOVES: usize = 2_000_000;
/// The most bytes from the end of one game to the end of the next.
pub const MAX_GAME_BYTES: usize = 64 << 20;
/// The most lines of text in a row without a move or a game.
pub const MAX_LINES_WITHOUT_MOVE: usize = 1_000_000;

/// `input`, which adds what is read to `count` and fails once that is over [`MAX_GAME_BYTES`]. The caller resets it
/// after each game. A small gzip file can expand without end.
pub fn limited(mut input: impl Read, count: &Cell<usize>) -> impl Read {
    read_fn(move |buffer| {
        if count.get() > MAX_GAME_BYTES {
            let cause = format!("no game ends within {} MB, so the rest is not read", MAX_GAME_BYTES >> 20);
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
        }
        input.read(buffer).inspect(|length| count.update(|count| count + length))
    })
}
