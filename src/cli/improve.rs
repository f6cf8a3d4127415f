//! `wuxiang improve`.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use super::common::thread_count;
use super::games::read_played;
use super::progress::Console;
use super::selfplay::StartArguments;
use super::train;
use crate::tools::learn::improve::Run;
use crate::tools::learn::{Schedule, Target};
use crate::variants::{Variant, with_game};

/// Make a network stronger: play, train, test and promote, until stopped; run it again to go on
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wuxiang improve run --openings masters.pgn.gz --random-plies 3")]
pub struct Arguments {
    /// Holds the run: best.nnue is the result, and shards from other machines go in incoming/
    folder: PathBuf,
    /// xiangqi or connect5
    #[arg(long, default_value = "xiangqi")]
    game: Variant,
    /// The network that a new run starts from [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Stop once the folder holds this many generations
    #[arg(long)]
    generations: Option<usize>,
    /// Games of a generation
    #[arg(long, default_value_t = 30_000)]
    games: u32,
    /// No iteration starts after this many nodes of a move
    #[arg(long, default_value_t = 3000)]
    nodes: u64,
    #[command(flatten)]
    starts: StartArguments,
    /// Also learn the results and the moves of these games, as `label` writes them
    #[arg(long, value_name = "FILE")]
    masters: Option<PathBuf>,
    /// Train on the new shards, and on the older ones back to the one that reaches this many positions
    #[arg(long, value_name = "POSITIONS", default_value = "100000000")]
    window: NonZeroUsize,
    /// As for `train`; it may grow from one generation to the next
    #[arg(long, default_value_t = 256)]
    width: usize,
    /// Passes over the window in a generation
    #[arg(long, default_value = "1")]
    epochs: NonZeroUsize,
    /// As for `train`
    #[arg(long, default_value_t = 0.00007)]
    rate: f32,
    /// As for `train`
    #[arg(long, default_value_t = 1.0)]
    result_share: f32,
    /// As for `train`
    #[arg(long, default_value_t = 0.98)]
    decay: f32,
    /// Pairs of games in which a new network must beat the best
    #[arg(long, default_value = "200")]
    test_pairs: NonZeroU32,
    /// Nodes of a move in those games
    #[arg(long, default_value_t = 30_000)]
    test_nodes: u64,
    /// Decides the openings, together with the first network
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// [default: one for each core]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let &Arguments { width, epochs, rate, seed, result_share, decay, threads, .. } = arguments;
    let target = Target { result_share, decay };
    train::check(width, rate, target)?;
    train::start_threads(threads)?;
    with_game!(arguments.game, start => {
        let masters = arguments.masters.as_ref().map(|path| read_played(path, &start)).transpose()?;
        let run = Run {
            folder: &arguments.folder,
            start,
            starts: &arguments.starts.starts(start)?,
            masters: &masters.unwrap_or_default(),
            games: arguments.games,
            nodes: arguments.nodes,
            threads: thread_count(threads),
            window: arguments.window.get(),
            schedule: Schedule { width, with_contacts: true, epochs: epochs.get(), rate, seed },
            target,
            test_pairs: arguments.test_pairs.get(),
            test_nodes: arguments.test_nodes,
            observer: &Console::default(),
        };
        Ok(run.improve(arguments.from.as_deref(), arguments.generations)?)
    })
}
