//! An engine for each search under way. One that is free is used again, with what its table has learnt.

use std::sync::{Mutex, PoisonError};

use super::error::CallError;
use crate::engine::Engine;

/// More would only hold memory after a busy moment.
const MAX_FREE_ENGINES: usize = 2;

pub type MakeEngine = Box<dyn Fn() -> anyhow::Result<Engine> + Send + Sync>;

pub struct Engines {
    make: MakeEngine,
    /// Each with the game that it last searched, the latest last.
    free: Mutex<Vec<(String, Engine)>>,
}

impl Engines {
    /// The first engine is made at once, so that one that cannot be is reported at the command line.
    pub fn new(make: MakeEngine) -> anyhow::Result<Self> {
        Ok(Self { free: Mutex::new(vec![(String::new(), make()?)]), make })
    }

    /// Lends `work` an engine for `variant` at the level `skill`.
    pub fn lend<T>(
        &self,
        variant: String,
        skill: u32,
        work: impl FnOnce(&mut Engine) -> T,
    ) -> Result<T, CallError> {
        let free = || self.free.lock().unwrap_or_else(PoisonError::into_inner);
        let latest = free().pop();
        let (searched, mut engine) = match latest {
            Some(latest) => latest,
            None => (String::new(), (self.make)().map_err(|error| CallError::new(format!("{error:#}")))?),
        };
        // A weak level must not profit from what a hint has found.
        if searched != variant || engine.handicap.skill != skill {
            engine.clear();
        }
        engine.handicap.skill = skill;
        let result = work(&mut engine);
        let mut free = free();
        free.push((variant, engine));
        if free.len() > MAX_FREE_ENGINES {
            free.remove(0);
        }
        Ok(result)
    }
}
