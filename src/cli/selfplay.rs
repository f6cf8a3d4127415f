//! `wuxiang selfplay`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::common::{EvaluationArguments, thread_count};
use super::games::read_book;
use super::progress::Console;
use crate::platform::Output;
use crate::tools::learn::selfplay::Settings;
use crate::tools::learn::shard::ShardWriter;
use crate::tools::learn::{Filled, Filling, Starts};
use crate::variants::{Playable, Variant, with_game};

/// Write training games to a shard; run it again to finish an interrupted one
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wuxiang selfplay --games 1000 --seed 7 --out 7.shard")]
pub struct Arguments {
    /// xiangqi, connect5, cfour, or a board such as connect4-8x7
    #[arg(long, default_value = "xiangqi")]
    game: Variant,
    /// The shard to append to
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// How many games of this seed the shard should hold
    #[arg(long, default_value_t = 1000)]
    games: u32,
    /// Decides the openings; give each machine its own
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// No iteration starts after this many nodes of a move
    #[arg(long, default_value_t = 1000)]
    nodes: u64,
    #[command(flatten)]
    starts: StartArguments,
    /// [default: one for each core]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    evaluation: EvaluationArguments,
}

#[derive(clap::Args)]
pub struct StartArguments {
    /// Start within the first 40 plies of one of these game records or EPD lines
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Random moves at the start of a game: this many, or one more
    #[arg(long, default_value_t = 8)]
    random_plies: u32,
    /// Xiangqi: the share of games that start with one to three pieces taken off
    #[arg(long, value_name = "SHARE", default_value_t = 0.0)]
    odds: f32,
    /// Xiangqi: the share of games that start from an ending: a random one, or one from a game in --openings
    #[arg(long, value_name = "SHARE", default_value_t = 0.0)]
    endings: f32,
    /// Xiangqi: stop the other games once their ending has lasted this long, to leave more time for middlegames
    #[arg(long, value_name = "PLIES")]
    ending_plies: Option<usize>,
}

impl StartArguments {
    pub fn starts<G: Playable>(&self, start: G) -> anyhow::Result<Starts<G>> {
        let &Self { random_plies, odds, endings, ending_plies, .. } = self;
        ensure!(
            odds >= 0.0 && endings >= 0.0 && odds + endings <= 1.0,
            "--odds {odds} and --endings {endings} are not shares that add up to 1 at most"
        );
        let has_material = (0..100).any(|seed| start.at_odds(seed).is_some());
        let needs_material = odds + endings > 0.0 || ending_plies.is_some();
        ensure!(
            has_material || !needs_material,
            "{} has no --odds or --endings, and no --ending-plies",
            start.name()
        );
        let records = self.openings.as_ref().map(|path| read_book(path, &start)).transpose()?;
        let mut starts = Starts::new(start, &records.unwrap_or_default(), random_plies);
        (starts.odds, starts.endings, starts.ending_plies) = (odds, endings, ending_plies);
        Ok(starts)
    }
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    with_game!(arguments.game, start => generate(start, arguments))
}

fn generate<G: Playable>(start: G, arguments: &Arguments) -> anyhow::Result<()> {
    let &Arguments { games, seed, nodes, ref out, .. } = arguments;
    let output = Output::new(out, &arguments.starts.openings)?;
    let (starts, eval_config) = (&arguments.starts.starts(start)?, &arguments.evaluation.eval_config()?);
    let shard = ShardWriter::open(&output, &start).with_context(|| out.display().to_string())?;
    let filling =
        Filling { shard, path: out, threads: thread_count(arguments.threads), observer: &Console::default() };
    report(Settings { starts, nodes, eval_config }.fill(filling, seed, games)?, out)
}

pub fn report(Filled { games, positions }: Filled, shard: &Path) -> anyhow::Result<()> {
    Ok(writeln!(io::stdout(), "{games} games with {positions} positions added to {}", shard.display())?)
}
