//! The training loop: self-play, training and a gating match, one generation after another.
//!
//! Each step leaves its result in a file of the folder, and `generations.tsv` says which generation is under way.
//! So a run that is started again finds its place, and repeats at most an epoch or a match.

use std::fs;
use std::path::{Path, PathBuf};

use super::error::{InFile, LearnError};
use super::fit::{self, Files};
use super::generations::{Generation, Generations};
use super::selfplay::Settings;
use super::shard::ShardWriter;
use super::{Corpus, Filling, Observer, Schedule, Starts, Target, Trainer, gate, masters, plot};
use crate::eval::EvalConfig;
use crate::game::Key;
use crate::nnue::Network;
use crate::platform::{Lock, Output};
use crate::playable::Playable;
use crate::records::openings::Played;
use crate::tools::arena::statistics::Counts;

/// The shard of the masters' games, which no window leaves out.
const MASTERS: &str = "masters.shard";

/// A run of the loop.
pub struct Run<'a, G: Playable> {
    pub folder: &'a Path,
    pub start: G,
    pub starts: &'a Starts<G>,
    /// Games whose results and moves every generation learns from.
    pub masters: &'a [Played<G>],
    /// The games of a generation, the nodes of their moves, and the threads that play them.
    pub games: u32,
    pub nodes: u64,
    pub threads: usize,
    /// Training takes the new shards, and the older ones back to the one that reaches this many positions.
    pub window: usize,
    /// Its seed decides the openings too.
    pub schedule: Schedule,
    pub target: Target,
    /// The pairs of games of a gating match, and the nodes of their moves.
    pub test_pairs: u32,
    pub test_nodes: u64,
    pub observer: &'a dyn Observer,
}

impl<G: Playable> Run<'_, G> {
    /// Makes generations until the folder holds `wanted`, if that is given. A new folder starts `from` a network, or
    /// from the built-in one.
    pub fn improve(&self, from: Option<&Path>, wanted: Option<usize>) -> Result<(), LearnError> {
        let built_in =
            self.start.built_in_network().ok_or_else(|| LearnError::NoNetwork(self.start.name()))?;
        let from = from.map(|path| fit::read_init_network(path, &self.start, self.schedule)).transpose()?;
        fs::create_dir_all(self.folder.join("incoming")).in_file(self.folder)?;
        let _lock = self.output("lock")?.append(Lock::Exclusive)?;
        if !self.path(0, "nnue").exists() {
            self.output("0.nnue")?.replace(from.as_ref().unwrap_or(built_in).to_bytes())?;
        }
        let first = self.network(0)?;
        if from.is_some_and(|from| from != first) {
            return Err(LearnError::OtherStart(self.folder.to_owned()));
        }
        // A run that goes on from another's result must not play that run's openings again.
        let seed = Key::of_game(self.schedule.seed, crc32fast::hash(&first.to_bytes()).into()).0;

        let mut generations = self.read_generations()?;
        loop {
            let best = self.network(generations.best())?;
            self.output("best.nnue")?.replace(best.to_bytes())?;
            self.output("elo.svg")?.replace(plot::elo(&generations)?)?;
            if wanted.is_some_and(|wanted| generations.0.len() >= wanted) {
                return Ok(());
            }
            let number = generations.0.len() + 1;
            let generation = self.generation(number, seed.wrapping_add(number as u64), best)?;
            generations.0.push(generation);
            self.output("generations.tsv")?.replace(generations.to_string())?;
            let _ = fs::remove_file(fit::checkpoint_path(&self.path(number, "nnue")));
            let [low, high] = Counts(&generation.pairs).elo().map_or([0.0; 2], |elo| elo.interval);
            self.observer.report(&format!(
                "generation {number}: {} new positions, held-out loss {:.6}, {:+.0} Elo [{low:+.0}, {high:+.0}]; \
                 the best is {}",
                generation.positions,
                generation.held_out_loss,
                generation.elo(),
                generations.best()
            ));
        }
    }

    fn path(&self, generation: usize, extension: &str) -> PathBuf {
        self.folder.join(format!("{generation}.{extension}"))
    }

    fn output(&self, name: &str) -> Result<Output, LearnError> {
        Ok(Output::new(&self.folder.join(name), None::<&Path>)?)
    }

    fn network(&self, generation: usize) -> Result<Network, LearnError> {
        fit::read_init_network(&self.path(generation, "nnue"), &self.start, self.schedule)
    }

    fn read_generations(&self) -> Result<Generations, LearnError> {
        let path = &self.folder.join("generations.tsv");
        if !path.exists() {
            return Ok(Generations::default());
        }
        encoding_rs::UTF_8.decode(&fs::read(path).in_file(path)?).0.parse().in_file(path)
    }

    fn generation(&self, number: usize, seed: u64, best: Network) -> Result<Generation, LearnError> {
        let best = &EvalConfig::with_network(best);
        if !self.masters.is_empty() {
            self.fill(MASTERS, |filling| masters::fill(filling, self.masters, masters::DEPTH, best))?;
        }
        let settings = Settings { starts: self.starts, nodes: self.nodes, eval_config: best };
        self.fill(&format!("{number}.shard"), |filling| settings.fill(filling, seed, self.games))?;
        self.take_incoming(number)?;
        let (corpus, positions) = self.corpus(number)?;
        let (candidate, held_out_loss) = self.train(number, seed, &corpus)?;
        self.observer.begin(self.test_pairs.into(), "test pairs");
        let (players, on_pair) = ([&EvalConfig::with_network(candidate), best], || self.observer.advance(1));
        let pairs = gate::play(players, self.starts, self.test_nodes, !seed, self.test_pairs, on_pair)?;
        Ok(Generation { positions, held_out_loss, pairs })
    }

    /// Opens the shard of this `name` for `job`, after setting a damaged one aside.
    fn fill<T>(&self, name: &str, job: impl Fn(Filling) -> Result<T, LearnError>) -> Result<T, LearnError> {
        let (path, output) = (&self.folder.join(name), self.output(name)?);
        let shard = match ShardWriter::open(&output, &self.start) {
            Err(error) if error.is_damage() => {
                self.observer.warn(&format!("{} is left out: {error}", path.display()));
                fs::rename(path, path.with_extension("damaged")).in_file(path)?;
                ShardWriter::open(&output, &self.start)
            }
            opened => opened,
        };
        job(Filling { shard: shard.in_file(path)?, path, threads: self.threads, observer: self.observer })
    }

    /// Gives the shards in `incoming` to the generation `number`.
    fn take_incoming(&self, number: usize) -> Result<(), LearnError> {
        for path in shards_in(&self.folder.join("incoming"))? {
            let target = self.path(number, &path.file_name().unwrap_or_default().to_string_lossy());
            // If one of that name came earlier in this generation, this one waits for the next.
            if !target.exists() {
                fs::rename(&path, target).in_file(&path)?;
            }
        }
        Ok(())
    }

    /// The window of shards, and the positions that are new in it.
    fn corpus(&self, number: usize) -> Result<(Corpus<G>, usize), LearnError> {
        let generation = |path: &Path| path.file_prefix()?.to_str()?.parse::<usize>().ok();
        let mut shards: Vec<_> =
            shards_in(self.folder)?.into_iter().map(|path| (generation(&path), path)).collect();
        shards.sort_unstable();
        let (new, old): (Vec<_>, Vec<_>) = shards.into_iter().partition(|shard| shard.0 == Some(number));
        let mut corpus = Corpus::new(self.start, self.target);
        let mut add = |path| fit::add_shard(&mut corpus, path, |_| true, self.observer);
        // The old shards go in first, so that a copy of one does not count as new.
        let mut total = 0;
        for (_, path) in old.iter().rev() {
            if total < self.window || path.ends_with(MASTERS) {
                total += add(path)?;
            }
        }
        let new_positions = new.iter().map(|(_, path)| add(path)).sum::<Result<_, _>>()?;
        Ok((corpus, new_positions))
    }

    /// Trains on from the last generation, promoted or not: a gating match is too short to see most gains.
    fn train(&self, number: usize, seed: u64, corpus: &Corpus<G>) -> Result<(Network, f32), LearnError> {
        let (path, schedule) = (self.path(number, "nnue"), Schedule { seed, ..self.schedule });
        let mut trainer = Trainer::new(corpus, schedule, Some(&self.network(number - 1)?));
        // Without a checkpoint that fits, as when shards have come in since, the training starts again.
        if let Ok(checkpoint) = fs::read(fit::checkpoint_path(&path)) {
            let _ = trainer.resume(&checkpoint);
        }
        let network = fit::fit(&mut trainer, &self.start, &Files::new(&path, &[])?, self.observer, |_| {})?;
        Ok((network, trainer.losses.last().map_or(0.0, |loss| loss.held_out)))
    }
}

fn shards_in(folder: &Path) -> Result<Vec<PathBuf>, LearnError> {
    let paths = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<_> = paths.in_file(folder)?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "shard"));
    Ok(paths)
}
