//! `wuxiang train`.

use std::fs::{self, File};
use std::io::{self, BufReader, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::common::{thread_count, with_suffix};
use super::progress::Progress;
use crate::nnue::{Network, Shape};
use crate::platform::Output;
use crate::search::Searcher;
use crate::tools::learn::shard::{Mark, ShardError, ShardReader};
use crate::tools::learn::{Corpus, Schedule, Split, Target, Trainer, plot};
use crate::variants::{Playable, Variant, with_game};

/// Fit a network to self-play shards
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wuxiang train *.shard --width 128 --out mine.nnue")]
pub struct Arguments {
    /// Shards of one game, from `wuxiang selfplay`
    #[arg(required = true, value_name = "SHARD")]
    shards: Vec<PathBuf>,
    /// The network to write; FILE.checkpoint and the loss plot FILE.svg go beside it
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Hidden units for each side: a multiple of 32, up to 1024
    #[arg(long, default_value_t = 128)]
    width: usize,
    /// Xiangqi: only the placements as inputs, without threats, danger to the generals and material
    #[arg(long)]
    plain: bool,
    /// Start from this network, which may be narrower, instead of from random weights
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Passes over the data
    #[arg(long, default_value = "10")]
    epochs: NonZeroUsize,
    /// The learning rate at the start
    #[arg(long, default_value_t = 0.003)]
    rate: f32,
    /// The share of the target that is the game's outcome; the rest is the search's score
    #[arg(long, default_value_t = 0.25)]
    result_share: f32,
    /// The lambda of TD(λ): the outcome is blended with the later scores, each weighed this much less; 1 is the outcome alone
    #[arg(long, default_value_t = 1.0)]
    decay: f32,
    /// Decides the first weights and the order of the data
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Continue from FILE.checkpoint
    #[arg(long)]
    resume: bool,
    /// [default: one for each core]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let &Arguments { width, rate, result_share, decay, .. } = arguments;
    check(width, rate, Target { result_share, decay })?;
    start_threads(arguments.threads)?;
    let game = |path: &PathBuf| {
        let read = || -> Result<_, ShardError> {
            ShardReader::new(BufReader::new(File::open(path)?), Mark::default()).next_body()
        };
        match read() {
            Ok(first) => Some(first?.0.parse::<Variant>().map_err(anyhow::Error::from)),
            Err(error) => (!error.is_damage()).then(|| Err(error.into())),
        }
        .map(|game| game.with_context(|| path.display().to_string()))
    };
    // If no shard has a sound game to name one, reading them for any game says what is wrong.
    let game = arguments.shards.iter().find_map(game).unwrap_or(Ok(Variant::Xiangqi))?;
    with_game!(game, start => train(&start, arguments))
}

pub fn check(width: usize, rate: f32, Target { result_share, decay }: Target) -> anyhow::Result<()> {
    ensure!(
        Shape { inputs: 0, width, buckets: 0 }.is_supported(),
        "--width {width} is not a multiple of {} up to {}",
        Shape::WIDTH_STEP,
        Shape::MAX_WIDTH
    );
    ensure!(rate > 0.0 && rate <= 1.0, "--rate {rate} is not above 0 and at most 1");
    ensure!((0.0..=1.0).contains(&result_share), "--result-share {result_share} is not from 0 to 1");
    ensure!((0.0..=1.0).contains(&decay), "--decay {decay} is not from 0 to 1");
    Ok(())
}

/// Starts the process's rayon pool, with stacks that can hold a search.
pub fn start_threads(asked: Option<NonZeroUsize>) -> anyhow::Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(thread_count(asked));
    pool.stack_size(Searcher::STACK_BYTES).build_global().context("cannot start the threads")
}

fn train<G: Playable>(start: &G, arguments: &Arguments) -> anyhow::Result<()> {
    let &Arguments { width, epochs, rate, seed, result_share, decay, ref out, .. } = arguments;
    ensure!(
        start.built_in_network().is_some(),
        "only xiangqi and connect5 can have a network, not {}",
        start.name()
    );
    let files = Files::new(out, &arguments.shards)?;
    let schedule = Schedule { width, with_contacts: !arguments.plain, epochs: epochs.get(), rate, seed };
    let init_network =
        arguments.from.as_ref().map(|path| read_init_network(path, start, schedule)).transpose()?;
    let mut corpus = Corpus::new(*start, Target { result_share, decay });
    for path in &arguments.shards {
        add_shard(&mut corpus, path, ShardError::is_damage)?;
    }
    let mut trainer = Trainer::new(&corpus, schedule, init_network.as_ref());
    if arguments.resume {
        let path = with_suffix(out, ".checkpoint");
        let mut resume = || {
            let checkpoint = fs::read(&path)?;
            let Err(error) = trainer.resume(&checkpoint) else { return anyhow::Ok(()) };
            // A run of the first release has no contacts, and had no flag to say so.
            trainer = Trainer::new(&corpus, Schedule { with_contacts: false, ..schedule }, None);
            Ok(trainer.resume(&checkpoint).map_err(|_| error)?)
        };
        resume().with_context(|| path.display().to_string())?;
    }
    fit(&mut trainer, start, &files, true).map(drop)
}

/// The network at `path`, if a run of `schedule` can start from it.
pub fn read_init_network<G: Playable>(path: &Path, start: &G, schedule: Schedule) -> anyhow::Result<Network> {
    let read = || anyhow::Ok(Network::from_bytes(&fs::read(path)?, start)?);
    let init_network = read().with_context(|| path.display().to_string())?;
    ensure!(
        init_network.width() <= schedule.width,
        "{} is wider than --width {}",
        path.display(),
        schedule.width
    );
    ensure!(
        schedule.with_contacts || !init_network.has_contacts,
        "{} has more inputs than --plain",
        path.display()
    );
    Ok(init_network)
}

/// Adds a shard to `corpus` and returns its positions. One with an error that `is_tolerated` is left out.
pub fn add_shard<G: Playable>(
    corpus: &mut Corpus<G>,
    path: &Path,
    is_tolerated: fn(&ShardError) -> bool,
) -> anyhow::Result<usize> {
    let warn = |text: &str| drop(writeln!(io::stderr(), "warning: {}{text}", path.display()));
    match corpus.add(path) {
        Ok(added) => {
            if added.is_torn {
                warn(": its end is cut short or blank; the games before it are used");
            }
            Ok(added.positions)
        }
        Err(error) if is_tolerated(&error) => {
            warn(&format!(" is left out: {error}"));
            Ok(0)
        }
        Err(error) => Err(error).with_context(|| path.display().to_string()),
    }
}

/// What a training run writes.
pub struct Files {
    network: Output,
    checkpoint: Output,
    plot: Output,
}

impl Files {
    pub fn new(network: &Path, shards: &[PathBuf]) -> anyhow::Result<Self> {
        let output = |suffix| Output::new(&with_suffix(network, suffix), shards);
        Ok(Self { network: output("")?, checkpoint: output(".checkpoint")?, plot: output(".svg")? })
    }
}

/// Trains the epochs that are left, and writes the network.
pub fn fit<G: Playable>(
    trainer: &mut Trainer<G>,
    start: &G,
    files: &Files,
    is_verbose: bool,
) -> anyhow::Result<Network> {
    let [training, held_out] = [Split::Training, Split::HeldOut].map(|split| trainer.corpus.samples(split));
    ensure!(training > 0 && held_out > 0, "too few games: one in fifty is held out, so play a few hundred");
    let progress = Progress::new((training * trainer.epochs_left()) as u64, "positions");
    let log = |line: String| is_verbose.then(|| progress.log(&line));
    let [wins, draws, losses] = trainer.corpus.results();
    log(format!("{training} training and {held_out} held-out positions; games +{wins} ={draws} -{losses}"));
    while trainer.epochs_left() > 0 {
        let loss = trainer.train_epoch(&mut |count| progress.advance(count as u64, String::new))?;
        files.checkpoint.replace(trainer.checkpoint())?;
        files.plot.replace(plot::losses(&trainer.losses)?)?;
        let epoch = trainer.losses.len();
        log(format!("epoch {epoch}: training loss {:.6}, held-out loss {:.6}", loss.training, loss.held_out));
    }
    let network = trainer.model.quantised(start);
    files.network.replace(network.to_bytes())?;
    Ok(network)
}
