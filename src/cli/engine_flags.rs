//! The flags that set the engine up.

use anyhow::{Context, bail};

use crate::engine::Engine;
use crate::xiangqi;

#[derive(clap::Args, Clone)]
pub struct EngineFlags {
    /// Threads for a search; 0 is one for each core
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(..=512))]
    threads: u32,
    /// The transposition table's size
    #[arg(long, value_name = "MB", default_value_t = Engine::DEFAULT_HASH as u32, value_parser = clap::value_parser!(u32).range(1..=1 << 20))]
    pub hash: u32,
    /// Xiangqi endgame tables that `wuxiang tables` made: folders or files, separated by ;
    #[arg(long, value_name = "PATHS")]
    pub tables: Option<String>,
}

impl EngineFlags {
    pub fn threads(&self) -> usize {
        super::common::thread_count(std::num::NonZeroUsize::new(self.threads as usize))
    }

    pub fn engine(&self) -> anyhow::Result<Engine> {
        let mut engine = Engine::new()?;
        engine.searcher.resize(self.hash as usize).context("--hash")?;
        engine.searcher.set_threads(self.threads());
        if let Some(paths) = &self.tables
            && let Some(error) = engine.prover(&xiangqi::Position::start()).load_tables(paths).first()
        {
            bail!("--tables: {error}");
        }
        Ok(engine)
    }
}
