//! Fills a shard with games on several threads, and goes on where a kill left off.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Mutex;
use std::thread;

use super::Observer;
use super::error::LearnError;
use super::labelled::{GameId, LabelledGame};
use super::shard::ShardWriter;
use crate::game::Game;
use crate::platform::OutOfMemory;
use crate::search::Searcher;

/// A shard that is about to be filled.
pub struct Filling<'a> {
    pub shard: ShardWriter,
    pub path: &'a Path,
    pub threads: usize,
    pub observer: &'a dyn Observer,
}

/// What was added to a shard.
pub struct Filled {
    pub games: usize,
    pub positions: usize,
}

impl Filling<'_> {
    /// Adds what the shard lacks of the first `games` of `seed`. Each thread makes its games with a `new_worker`,
    /// whose `settings` go into the shard.
    pub(super) fn fill<G: Game, W: FnMut(GameId) -> LabelledGame<G> + Send>(
        mut self,
        settings: &str,
        seed: u64,
        games: u32,
        new_worker: impl Fn() -> Result<W, OutOfMemory>,
    ) -> Result<Filled, LearnError> {
        self.warn_of_contents(settings);
        let held: HashSet<_> =
            self.shard.held.iter().copied().filter(|id| id.seed == seed && id.number < games).collect();
        let mut filled = Filled { games: games as usize - held.len(), positions: 0 };
        self.observer.begin(filled.games as u64, "games");
        let missing = (0..games).map(|number| GameId { seed, number }).filter(|id| !held.contains(id));
        let missing = Mutex::new(missing);
        let next = || missing.lock().ok()?.next();
        thread::scope(|scope| {
            let (sender, finished) = crossbeam_channel::unbounded();
            for _ in 0..self.threads {
                let (mut worker, sender) = (new_worker()?, sender.clone());
                let work = move || std::iter::from_fn(next).try_for_each(|id| sender.send(worker(id)).ok());
                let thread = thread::Builder::new().stack_size(Searcher::STACK_BYTES);
                thread.spawn_scoped(scope, work).map_err(LearnError::Thread)?;
            }
            drop(sender);
            for game in finished {
                filled.positions += game.plies.len();
                self.observer.advance(1);
                self.shard.append(&game, settings)?;
            }
            Ok(filled)
        })
    }

    fn warn_of_contents(&self, settings: &str) {
        let warn = |text: &str| self.observer.warn(&format!("{}: {text}", self.path.display()));
        if self.shard.was_torn {
            warn("its end was cut short, and has been dropped");
        }
        match &self.shard.settings {
            Some(before) if before != settings => {
                warn(&format!("its games have other settings ({before}) than these ({settings})"));
            }
            None if !self.shard.held.is_empty() => warn("it does not say which settings its games have"),
            _ => {}
        }
    }
}
