//! An engine for each search under way. One that is free is used again, with what its table has learnt.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::chinese;
use super::error::{CallError, translated};
use crate::engine::Engine;
use crate::tools::arena::{EngineError, ExternalEngine, GameSettings};

/// More would only hold memory after a busy moment.
const MAX_FREE_ENGINES: usize = 2;

pub type MakeEngine = Box<dyn Fn() -> anyhow::Result<Engine> + Send + Sync>;

pub struct Engines {
    make: MakeEngine,
    /// Each with the game that it last searched, the latest last.
    free: Mutex<Vec<(String, Engine)>>,
    /// The engine that the command line named, and its free processes. No call can name a program.
    pub external: Option<ExternalEngine>,
    free_external: Mutex<Vec<ExternalEngine>>,
}

impl Engines {
    /// The first engine is made at once, so that one that cannot be is reported at the command line.
    pub fn new(make: MakeEngine, external: Option<ExternalEngine>) -> anyhow::Result<Self> {
        let free = Mutex::new(vec![(String::new(), make()?)]);
        Ok(Self { free, make, external, free_external: Mutex::default() })
    }

    /// Lends `work` an engine for `variant` at the level `skill`.
    pub fn lend<T>(
        &self,
        variant: String,
        skill: u32,
        work: impl FnOnce(&mut Engine) -> T,
    ) -> Result<T, CallError> {
        let latest = locked(&self.free).pop();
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
        put_back(&self.free, (variant, engine));
        Ok(result)
    }

    /// Lends `work` the engine that the command line named.
    pub fn lend_external<T>(
        &self,
        game_settings: GameSettings,
        work: impl FnOnce(&mut ExternalEngine) -> Result<T, EngineError>,
    ) -> Result<T, CallError> {
        let named = self.external.as_ref().ok_or_else(|| {
            CallError::new("there is no other engine: start wuxiang board with --engine")
                .or_in_chinese("没有其他引擎。请在启动 wuxiang board 时加上 --engine")
        })?;
        let mut engine = locked(&self.free_external).pop().unwrap_or_else(|| named.another());
        engine.game_settings = game_settings;
        let result = work(&mut engine);
        put_back(&self.free_external, engine);
        result.map_err(translated(chinese::engine))
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn put_back<T>(free: &Mutex<Vec<T>>, engine: T) {
    let mut free = locked(free);
    free.push(engine);
    if free.len() > MAX_FREE_ENGINES {
        free.remove(0);
    }
}
