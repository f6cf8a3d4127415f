//! Checks a game's move numbers, which show when a move has been lost or commentary taken for one.

use super::tokens::Number;
use crate::game::Side;

/// A way to count. Where Black moves first, files either give that move a number to itself or pair it with Red's.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scheme {
    /// Pairs of plies, the first pair being short by this many.
    Pairs(usize),
    Plies,
}

pub struct Numbering {
    /// The schemes that fit so far, each with the number of the first move.
    fitting: Vec<(Scheme, usize)>,
    /// Whether the first number may be any: a position from the middle of a game may not say which move it is.
    starts_anywhere: bool,
    last: Option<usize>,
}

impl Numbering {
    /// For a game whose FEN gives `first_mover` and `move_number`. Many files count from 1 all the same.
    pub fn new(first_mover: Side, move_number: usize, starts_anywhere: bool) -> Self {
        let mut numbering = Self { fitting: Vec::new(), starts_anywhere, last: None };
        let schemes = [Scheme::Pairs(first_mover as usize), Scheme::Pairs(0), Scheme::Plies];
        numbering.fitting.extend(schemes.into_iter().flat_map(|scheme| [(scheme, 1), (scheme, move_number)]));
        numbering
    }

    fn fits(
        &self,
        (scheme, first): (Scheme, usize),
        Number { value, is_second }: Number,
        plies: usize,
    ) -> bool {
        let steps = value.checked_sub(first);
        match scheme {
            Scheme::Plies => {
                steps == Some(plies) && self.last.is_none_or(|last| last.checked_add(1) == Some(value))
            }
            Scheme::Pairs(short) => {
                let opens_pair = plies == 0 || (plies + short).is_multiple_of(2);
                steps == Some((plies + short) / 2) && (opens_pair || is_second || self.last == Some(value))
            }
        }
    }

    /// Whether `number` shows that exactly `plies` have been played before it.
    pub fn expects(&self, number: Number, plies: usize) -> bool {
        self.fitting.iter().any(|&way| way.0 != Scheme::Plies && self.fits(way, number, plies))
    }

    /// Notes `number` before the move after `plies`, and returns whether it can stand there.
    pub fn accept(&mut self, number: Number, plies: usize) -> bool {
        if self.starts_anywhere && plies == 0 {
            self.fitting.iter_mut().for_each(|way| way.1 = number.value);
        }
        let mut fitting = std::mem::take(&mut self.fitting);
        fitting.retain(|&way| self.fits(way, number, plies));
        (self.fitting, self.last) = (fitting, Some(number.value));
        !self.fitting.is_empty()
    }
}
