//! `wuxiang cfour-table`.

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};

use super::common::thread_count;
use super::interrupt;
use super::progress::Progress;
use crate::connect::solver::Solver;
use crate::connect::{Geometry, OpeningTable, Position};
use crate::platform::Output;

const SAVE_INTERVAL: Duration = Duration::from_secs(5);

/// Solve Connect Four's first eight plies, as for the built-in opening table
#[derive(clap::Args)]
#[command(after_help = "\
The file is saved every few seconds, and the same command resumes a run.

Example:
  wuxiang cfour-table cfour.table --hash 4096")]
pub struct Arguments {
    /// The file to write or complete
    file: PathBuf,
    /// Threads that work on each position [default: one for each core]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
    /// The size of the solver's table
    #[arg(long, value_name = "MB", default_value_t = 1024)]
    hash: usize,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let path = &arguments.file;
    let output = Output::new(path, None::<&Path>)?;
    let resumed = || anyhow::Ok(OpeningTable::from_bytes(&fs::read(path)?)?);
    let mut table = if path.exists() {
        resumed().with_context(|| format!("cannot go on with {}", path.display()))?
    } else {
        OpeningTable::default()
    };
    let mut solver = Solver::new(arguments.hash, thread_count(arguments.threads))?;
    let (interrupted, empty) = (interrupt::flag()?, Position::empty(Geometry::CFOUR));
    let (progress, mut counted) = (Progress::new(OpeningTable::POSITIONS, "positions"), 0);
    while table.get(&empty).is_none() {
        ensure!(!interrupted.load(Relaxed), "interrupted: the same command goes on from here");
        let started = Instant::now();
        // The solver's table keeps the work on a position that a save interrupts.
        let _ = table
            .fill(&empty, &mut solver, &|_| started.elapsed() < SAVE_INTERVAL && !interrupted.load(Relaxed));
        output.replace(table.to_bytes())?;
        progress.advance(table.known() - counted, String::new);
        counted = table.known();
    }
    progress.log(&format!("{} holds all {} positions", path.display(), table.known()));
    Ok(())
}
