//! The lines of a text as they are in the file.

use std::io::{self, BufRead};

use super::words::trimmed;
use crate::platform;
use crate::records::limits::MAX_LINES_WITHOUT_MOVE;

#[derive(Default)]
pub struct Input<'a> {
    /// `None` after the end or an error.
    lines: Option<Box<dyn Iterator<Item = io::Result<platform::Line>> + 'a>>,
    next: Option<String>,
    /// How many lines have been taken.
    pub count: usize,
    /// The count at the last move or game.
    last_progress: usize,
    /// What ended the input early.
    pub error: Option<io::Error>,
}

impl<'a> Input<'a> {
    /// The caller limits the length of a line.
    pub fn new(input: impl BufRead + 'a) -> Self {
        Self { lines: Some(Box::new(platform::lines(input, usize::MAX))), ..Self::default() }
    }

    /// Takes the next line if its text is `wanted`.
    pub fn next_if(&mut self, wanted: impl FnOnce(&str) -> bool) -> Option<String> {
        if self.next.is_none() {
            match self.read() {
                Ok(Some(line)) => self.next = Some(line.text),
                end => (self.lines, self.error) = (None, end.err().or(self.error.take())),
            }
        }
        self.next.take_if(|line| wanted(trimmed(line))).inspect(|_| self.count += 1)
    }

    pub fn note_progress(&mut self) {
        self.last_progress = self.count;
    }

    fn read(&mut self) -> io::Result<Option<platform::Line>> {
        if self.count - self.last_progress > MAX_LINES_WITHOUT_MOVE {
            let cause =
                format!("{MAX_LINES_WITHOUT_MOVE} lines in a row have no move, so the rest is not read");
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
        }
        self.lines.as_mut().and_then(Iterator::next).transpose()
    }
}
