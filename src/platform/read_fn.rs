//! A closure as a reader.

use std::io::{self, Read};

struct ReadFn<F>(F);

impl<F: FnMut(&mut [u8]) -> io::Result<usize>> Read for ReadFn<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0(buffer)
    }
}

/// The reader that calls `read` for each read.
pub fn read_fn(read: impl FnMut(&mut [u8]) -> io::Result<usize>) -> impl Read {
    ReadFn(read)
}
