//! `wuxiang label`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Context;

use super::common::{EvaluationArguments, thread_count};
use super::games::read_played;
use super::progress::Console;
use super::selfplay::report;
use crate::platform::Output;
use crate::tools::learn::shard::ShardWriter;
use crate::tools::learn::{Filling, masters};
use crate::variants::{Playable, Variant, with_game};

/// Write masters' games to a shard, for a network to learn their results and moves; run it again to finish
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wuxiang label masters.pgn.gz --out masters.shard")]
pub struct Arguments {
    /// Games in any format that `convert` reads
    file: PathBuf,
    /// xiangqi or connect5
    #[arg(long, default_value = "xiangqi")]
    game: Variant,
    /// The shard to append to
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Plies of the search of each move and its rivals
    #[arg(long, default_value_t = masters::DEPTH, value_parser = clap::value_parser!(u32).range(1..=20))]
    depth: u32,
    /// [default: one for each core]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    evaluation: EvaluationArguments,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    with_game!(arguments.game, start => label(&start, arguments))
}

fn label<G: Playable>(start: &G, arguments: &Arguments) -> anyhow::Result<()> {
    let &Arguments { ref file, ref out, depth, threads, .. } = arguments;
    let output = Output::new(out, [file])?;
    let (games, eval_config) = (read_played(file, start)?, arguments.evaluation.eval_config()?);
    let shard = ShardWriter::open(&output, start).with_context(|| out.display().to_string())?;
    let filling = Filling { shard, path: out, threads: thread_count(threads), observer: &Console::default() };
    report(masters::fill(filling, &games, depth, &eval_config)?, out)
}
