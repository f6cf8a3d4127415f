//! `wuxiang improve`: self-play, training and a test, round and round.
//!
//! Each step leaves its result in a file of the folder, and the ledger says which generation is under way. So a
//! run that is started again finds its place, and repeats at most an epoch or a test.

use std::fs;
use std::io::{self, Write};
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::common::{save, thread_count};
use super::progress::Progress;
use super::selfplay::{self, StartArguments};
use super::train::{self, Files};
use crate::eval::{AnyEvaluator, EvalConfig};
use crate::game::Key;
use crate::nnue::Network;
use crate::platform::{Lock, Output};
use crate::tools::arena::statistics::Counts;
use crate::tools::learn::ledger::{Generation, Ledger};
use crate::tools::learn::selfplay::{Settings, Starts};
use crate::tools::learn::shard::ShardWriter;
use crate::tools::learn::{Corpus, Schedule, Target, Trainer, duel, plot};
use crate::variants::{Playable, Variant, with_game};

/// Make a network stronger: play, train, test and promote, until stopped; run it again to go on
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wuxiang improve run --openings masters.pgn.gz --random-plies 4")]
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
    #[arg(long, default_value_t = 200)]
    nodes: u64,
    #[command(flatten)]
    starts: StartArguments,
    /// Train on the newest shards, back to the one that reaches this many positions
    #[arg(long, value_name = "POSITIONS", default_value = "30000000")]
    window: NonZeroUsize,
    /// As for `train`; it may grow from one generation to the next
    #[arg(long, default_value_t = 256)]
    width: usize,
    /// Passes over the window in a generation
    #[arg(long, default_value = "1")]
    epochs: NonZeroUsize,
    /// As for `train`
    #[arg(long, default_value_t = 0.002)]
    rate: f32,
    /// As for `train`
    #[arg(long, default_value_t = 0.5)]
    result_share: f32,
    /// As for `train`
    #[arg(long, default_value_t = 0.8)]
    decay: f32,
    /// Pairs of games in which a new network must beat the best
    #[arg(long, default_value = "200")]
    test_pairs: NonZeroU32,
    /// Nodes of a move in those games
    #[arg(long, default_value_t = 500)]
    test_nodes: u64,
    /// Decides the openings, together with the first network
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// [default: one for each core]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    train::check(arguments.width, arguments.rate, arguments.target())?;
    train::start_threads(arguments.threads)?;
    with_game!(arguments.game, start => improve(start, arguments))
}

impl Arguments {
    fn target(&self) -> Target {
        Target { result_share: self.result_share, decay: self.decay }
    }

    fn schedule(&self, seed: u64) -> Schedule {
        Schedule { width: self.width, with_contacts: true, epochs: self.epochs.get(), rate: self.rate, seed }
    }

    fn file(&self, generation: usize, extension: &str) -> PathBuf {
        self.folder.join(format!("{generation}.{extension}"))
    }

    fn network<G: Playable>(&self, generation: usize, start: &G) -> anyhow::Result<Network> {
        train::read_init_network(&self.file(generation, "nnue"), start, self.schedule(0))
    }
}

fn improve<G: Playable>(start: G, arguments: &Arguments) -> anyhow::Result<()> {
    let AnyEvaluator::Network(built_in) = start.evaluator(&EvalConfig::default()) else {
        anyhow::bail!("only xiangqi and connect5 can have a network, not {}", start.name());
    };
    let from =
        arguments.from.as_ref().map(|path| train::read_init_network(path, &start, arguments.schedule(0)));
    let (from, starts, folder) = (from.transpose()?, arguments.starts.starts(start)?, &arguments.folder);
    fs::create_dir_all(folder.join("incoming")).with_context(|| folder.display().to_string())?;
    let _lock = Output::new(&folder.join("lock"), None::<&Path>)?.append(Lock::Exclusive)?;
    if !arguments.file(0, "nnue").exists() {
        save(&arguments.file(0, "nnue"), from.as_ref().unwrap_or(built_in.network()).to_bytes())?;
    }
    let first = arguments.network(0, &start)?;
    ensure!(
        from.is_none_or(|from| from == first),
        "{} was started from another network than --from",
        folder.display()
    );
    // A run that goes on from another's result must not play that run's openings again.
    let seed = Key::of_game(arguments.seed, crc32fast::hash(&first.to_bytes()).into()).0;

    let ledger_path = folder.join("generations.tsv");
    let read = || anyhow::Ok(encoding_rs::UTF_8.decode(&fs::read(&ledger_path)?).0.parse::<Ledger>()?);
    let ledger = ledger_path.exists().then(read).transpose();
    let mut ledger = ledger.with_context(|| ledger_path.display().to_string())?.unwrap_or_default();
    loop {
        let best = arguments.network(ledger.best(), &start)?;
        save(&folder.join("best.nnue"), best.to_bytes())?;
        save(&folder.join("elo.svg"), plot::elo(&ledger)?)?;
        if arguments.generations.is_some_and(|wanted| ledger.0.len() >= wanted) {
            return Ok(());
        }
        let number = ledger.0.len() + 1;
        let round =
            Round { arguments, start, starts: &starts, number, seed: seed.wrapping_add(number as u64) };
        let generation = round.run(&EvalConfig::with_network(best))?;
        ledger.0.push(generation);
        save(&ledger_path, ledger.to_string())?;
        let _ = fs::remove_file(arguments.file(number, "nnue.checkpoint"));
        let [low, high] = Counts(&generation.pairs).elo().map_or([0.0; 2], |elo| elo.interval);
        // The results are on disk, so a closed output is no reason to stop.
        let _ = writeln!(
            io::stdout(),
            "generation {number}: {} new positions, held-out loss {:.6}, {:+.0} Elo [{low:+.0}, {high:+.0}]; the best is {}",
            generation.positions,
            generation.held_out_loss,
            generation.elo(),
            ledger.best()
        );
    }
}

/// The making of one generation.
struct Round<'a, G> {
    arguments: &'a Arguments,
    start: G,
    starts: &'a Starts<G>,
    number: usize,
    seed: u64,
}

impl<G: Playable> Round<'_, G> {
    fn run(&self, best: &EvalConfig) -> anyhow::Result<Generation> {
        self.play(best)?;
        let (corpus, positions) = self.corpus()?;
        let (candidate, held_out_loss) = self.train(&corpus)?;
        let (candidate, pairs) = (EvalConfig::with_network(candidate), self.arguments.test_pairs.get());
        let progress = Progress::new(pairs.into(), "test pairs");
        let on_pair = || progress.advance(1, String::new);
        let pairs = duel::play(
            [&candidate, best],
            self.starts,
            self.arguments.test_nodes,
            !self.seed,
            pairs,
            on_pair,
        )?;
        Ok(Generation { positions, held_out_loss, pairs })
    }

    fn play(&self, eval_config: &EvalConfig) -> anyhow::Result<()> {
        let (&Arguments { nodes, games, threads, .. }, path) =
            (self.arguments, self.arguments.file(self.number, "shard"));
        let output = Output::new(&path, None::<&Path>)?;
        let shard = match ShardWriter::open(&output, &self.start) {
            Err(error) if error.is_damage() => {
                let _ = writeln!(io::stderr(), "warning: {} is left out: {error}", path.display());
                fs::rename(&path, path.with_extension("damaged"))
                    .with_context(|| path.display().to_string())?;
                ShardWriter::open(&output, &self.start)
            }
            opened => opened,
        };
        let shard = shard.with_context(|| path.display().to_string())?;
        let settings = Settings { starts: self.starts, nodes, eval_config };
        selfplay::fill(shard, &path, &settings, self.seed, games, thread_count(threads)).map(drop)
    }

    /// The window of shards, with those that have come in, and the positions that are new in it.
    fn corpus(&self) -> anyhow::Result<(Corpus<G>, usize)> {
        let folder = &self.arguments.folder;
        for path in shards_in(&folder.join("incoming"))? {
            let name = path.file_name().unwrap_or_default().display();
            let home = folder.join(format!("{}.{name}", self.number));
            // A namesake that came earlier in this generation stays; this one waits for the next.
            if !home.exists() {
                fs::rename(&path, home).with_context(|| path.display().to_string())?;
            }
        }
        let generation = |path: &Path| path.file_prefix()?.to_str()?.parse::<usize>().ok();
        let mut shards: Vec<_> =
            shards_in(folder)?.into_iter().map(|path| (generation(&path), path)).collect();
        shards.sort_unstable();
        let (mut corpus, mut total, mut new) = (Corpus::new(self.start, self.arguments.target()), 0, 0);
        for (generation, path) in shards.iter().rev() {
            let is_new = *generation == Some(self.number);
            if is_new || total < self.arguments.window.get() {
                let positions = train::add_shard(&mut corpus, path, |_| true)?;
                (total, new) = (total + positions, new + usize::from(is_new) * positions);
            }
        }
        Ok((corpus, new))
    }

    /// Trains on from the last generation, promoted or not: a test is too short to see most gains.
    fn train(&self, corpus: &Corpus<G>) -> anyhow::Result<(Network, f32)> {
        let init_network = self.arguments.network(self.number - 1, &self.start)?;
        let mut trainer = Trainer::new(corpus, self.arguments.schedule(self.seed), Some(&init_network));
        // Without a checkpoint that fits, as when shards have come in since, the training starts afresh.
        if let Ok(checkpoint) = fs::read(self.arguments.file(self.number, "nnue.checkpoint")) {
            let _ = trainer.resume(&checkpoint);
        }
        let files = Files::new(&self.arguments.file(self.number, "nnue"), &[])?;
        let network = train::fit(&mut trainer, &self.start, &files, false)?;
        Ok((network, trainer.losses.last().map_or(0.0, |loss| loss.held_out)))
    }
}

fn shards_in(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<_> = paths.with_context(|| folder.display().to_string())?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "shard"));
    Ok(paths)
}
