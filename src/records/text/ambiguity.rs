//! Some programs write the same move for either of two pieces on a file. The rest of the game must show which moved.

use crate::records::Fault;

const MAX_READINGS: usize = 256;

/// Why a reading of a game failed.
pub struct Failure {
    pub fault: Fault,
    /// How many moves were read first. Of two readings, the one that got further is the one meant.
    pub moves: usize,
}

impl Failure {
    /// Too many readings are legal. This is reported before any other failure.
    pub fn ambiguous(fault: Fault) -> Self {
        Self { fault, moves: usize::MAX }
    }
}

/// A word that fits `count` moves.
#[derive(Clone)]
struct Choice {
    taken: usize,
    count: usize,
    /// What to report if nothing decides.
    fault: Fault,
}

/// The choices of one reading, in the order of the text.
#[derive(Default)]
pub struct Choices {
    list: Vec<Choice>,
    next: usize,
}

impl Choices {
    /// Which of `count` moves this reading takes.
    pub fn choose(&mut self, count: usize, fault: impl FnOnce() -> Fault) -> usize {
        if self.next == self.list.len() {
            self.list.push(Choice { taken: 0, count, fault: fault() });
        }
        self.next += 1;
        self.list[self.next - 1].taken
    }

    /// Goes on to the next reading, depth first, and returns whether there is one.
    fn advance(&mut self) -> bool {
        while self.list.pop_if(|choice| choice.taken + 1 == choice.count).is_some() {}
        self.next = 0;
        self.list.last_mut().map(|choice| choice.taken += 1).is_some()
    }
}

/// Calls `read` for each combination of choices. Exactly one must succeed.
pub fn only_reading<T>(mut read: impl FnMut(&mut Choices) -> Result<T, Failure>) -> Result<T, Failure> {
    let mut choices = Choices::default();
    let mut best = read(&mut choices).map(|game| (game, choices.list.clone()));
    let mut readings = 1;
    while choices.advance() {
        readings += 1;
        best = match (best, read(&mut choices)) {
            (Ok((_, first)), Ok(_)) => {
                let same = first.iter().zip(&choices.list).take_while(|(a, b)| a.taken == b.taken).count();
                return Err(Failure::ambiguous(first[same].fault.clone()));
            }
            _ if readings > MAX_READINGS => {
                return Err(Failure::ambiguous(choices.list.swap_remove(0).fault));
            }
            (Err(_), Ok(game)) => Ok((game, choices.list.clone())),
            (Err(first), Err(second)) if second.moves > first.moves => Err(second),
            (best, Err(_)) => best,
        };
    }
    best.map(|(game, _)| game)
}
