//! Arguments and helpers that several subcommands share.

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};

use crate::catalog::{Evaluation, Knowledge};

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
    pub fn knowledge(&self) -> anyhow::Result<Knowledge> {
        let mut knowledge = Knowledge::built_in(self.evaluation);
        if let Some(path) = &self.eval_file {
            knowledge.load(path).with_context(|| path.display().to_string())?;
        }
        Ok(knowledge)
    }
}

/// `asked`, or else one for each core.
pub fn thread_count(asked: Option<NonZeroUsize>) -> usize {
    asked.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from)
}

/// Replaces the file at `path` in one step, so that a kill leaves either the old contents or the new.
pub fn save(path: &Path, contents: impl AsRef<[u8]>) -> anyhow::Result<()> {
    // A device, a pipe or a link must be written through, not replaced.
    let is_special = path.symlink_metadata().is_ok_and(|metadata| !metadata.is_file());
    let draft = with_suffix(path, ".part");
    let written = if is_special {
        std::fs::write(path, contents)
    } else {
        std::fs::write(&draft, contents).and_then(|()| std::fs::rename(&draft, path))
    };
    written.with_context(|| format!("cannot write {}", path.display()))
}

pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Progress on stderr: a bar on a terminal, and otherwise a plain line now and then.
pub struct Progress {
    bar: ProgressBar,
    unit: &'static str,
    last_line: Mutex<Instant>,
}

impl Progress {
    pub fn new(total: u64, unit: &'static str) -> Self {
        let template = format!("{{bar:30}} {{pos}}/{{len}} {unit}, {{eta}} left {{wide_msg}}");
        let style = ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
        Self { bar: ProgressBar::new(total).with_style(style), unit, last_line: Mutex::new(Instant::now()) }
    }

    pub fn advance(&self, amount: u64, note: impl FnOnce() -> String) {
        const LINE_INTERVAL: Duration = Duration::from_secs(20);
        self.bar.inc(amount);
        if io::stderr().is_terminal() {
            self.bar.set_message(note());
        } else if let Some(mut last) =
            self.last_line.lock().ok().filter(|last| last.elapsed() >= LINE_INTERVAL)
        {
            *last = Instant::now();
            let (done, total) = (self.bar.position(), self.bar.length().unwrap_or(0));
            let _ = writeln!(io::stderr(), "{done}/{total} {} {}", self.unit, note());
        }
    }

    /// Prints a line on stdout without tearing the bar.
    pub fn print(&self, line: &str) -> io::Result<()> {
        self.bar.suspend(|| writeln!(io::stdout(), "{line}"))
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
