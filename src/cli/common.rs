//! Arguments and helpers that several subcommands share.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::eval::{EvalConfig, Evaluation};
use crate::platform::Output;

#[derive(clap::Args)]
pub struct EvaluationArguments {
    /// The built-in evaluation to use
    #[arg(long, value_enum, default_value_t)]
    evaluation: Evaluation,
    /// A network or weights file to use instead
    #[arg(long, value_name = "FILE")]
    eval_file: Option<PathBuf>,
}

impl EvaluationArguments {
    pub fn eval_config(&self) -> anyhow::Result<EvalConfig> {
        let mut eval_config = EvalConfig::built_in(self.evaluation);
        if let Some(path) = &self.eval_file {
            eval_config.load(path).with_context(|| path.display().to_string())?;
        }
        Ok(eval_config)
    }
}

/// `asked`, or else one for each core.
pub fn thread_count(asked: Option<NonZeroUsize>) -> usize {
    asked.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from)
}

/// Replaces the file at `path`, for a tool that reads no file.
pub fn save(path: &Path, contents: impl AsRef<[u8]>) -> anyhow::Result<()> {
    Ok(Output::new(path, None::<&Path>)?.replace(contents)?)
}

pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
