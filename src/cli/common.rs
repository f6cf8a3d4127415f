//! Arguments and helpers that several subcommands share.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Context;

use crate::eval::{EvalConfig, Evaluation};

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
