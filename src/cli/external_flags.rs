//! The flags that name another program's engine.

use std::io::{self, Write};

use anyhow::Context;

use super::engine_flags::EngineFlags;
use crate::tools::arena::{EngineSpec, ExternalEngine};

#[derive(clap::Args)]
pub struct ExternalFlags {
    /// Another UCI or UCCI engine: its program, with any arguments
    #[arg(long, value_name = "PATH")]
    engine: Option<String>,
    /// A setting of that engine as `match` takes it, such as option.Hash=256, proto=ucci or timeout=60
    #[arg(long, value_name = "KEY=VALUE", requires = "engine")]
    engine_setting: Vec<String>,
}

impl ExternalFlags {
    /// The engine, if one is named. It has answered a greeting.
    pub fn greet(&self, size: &EngineFlags) -> anyhow::Result<Option<ExternalEngine>> {
        let Some(command) = &self.engine else { return Ok(None) };
        let mut spec = EngineSpec::default();
        spec.command.clone_from(command);
        // A move from a book comes without a score.
        spec.defaults = vec![("OwnBook", false.to_string()), ("usebook", false.to_string())];
        spec.defaults.extend([("Threads", size.threads().to_string()), ("Hash", size.hash.to_string())]);
        self.engine_setting.iter().try_for_each(|setting| spec.set(setting)).context("--engine-setting")?;
        let knows_protocol = self.engine_setting.iter().any(|setting| setting.starts_with("proto="));
        let (engine, unlisted) = ExternalEngine::greet(spec, knows_protocol)?;
        for option in unlisted {
            let _ = writeln!(io::stderr(), "warning: {} lists no option {option}", engine.name());
        }
        Ok(Some(engine))
    }
}
