//! One training run, from its input files to its output files.

use std::fs;
use std::path::{Path, PathBuf};

use super::corpus::{Corpus, Split};
use super::error::{InFile, LearnError};
use super::labelled::GameResult;
use super::shard::ShardError;
use super::{Observer, Schedule, Trainer, plot};
use crate::nnue::Network;
use crate::platform::Output;
use crate::playable::Playable;

/// The network at `path`, if a run of `schedule` can start from it.
pub fn read_init_network<G: Playable>(
    path: &Path,
    start: &G,
    schedule: Schedule,
) -> Result<Network, LearnError> {
    let network = Network::from_bytes(&fs::read(path).in_file(path)?, start).in_file(path)?;
    if network.width() > schedule.width {
        Err(LearnError::TooWide(path.to_owned(), schedule.width))
    } else if network.has_contacts && !schedule.with_contacts {
        Err(LearnError::HasContacts(path.to_owned()))
    } else {
        Ok(network)
    }
}

/// Adds a shard to `corpus` and returns its new positions. One with an error that `is_tolerated` is left out.
pub fn add_shard<G: Playable>(
    corpus: &mut Corpus<G>,
    path: &Path,
    is_tolerated: fn(&ShardError) -> bool,
    observer: &dyn Observer,
) -> Result<usize, LearnError> {
    let name = path.display();
    let added = match corpus.add(path) {
        Err(error) if is_tolerated(&error) => {
            observer.warn(&format!("{name} is left out: {error}"));
            return Ok(0);
        }
        added => added.in_file(path)?,
    };
    if added.is_torn {
        observer.warn(&format!("{name}: its end is cut short or blank; the games before it are used"));
    }
    if added.duplicates > 0 {
        observer.warn(&format!("{name}: {} games are copies of others, and count once", added.duplicates));
    }
    Ok(added.positions)
}

/// What a training run writes.
pub struct Files {
    network: Output,
    checkpoint: Output,
    plot: Output,
}

impl Files {
    pub fn new(network: &Path, shards: &[PathBuf]) -> Result<Self, LearnError> {
        let output = |path: &Path| Output::new(path, shards);
        Ok(Self {
            network: output(network)?,
            checkpoint: output(&checkpoint_path(network))?,
            plot: output(&network.with_added_extension("svg"))?,
        })
    }
}

pub fn checkpoint_path(network: &Path) -> PathBuf {
    network.with_added_extension("checkpoint")
}

/// Trains the epochs that are left, and writes the network. `report` gets a line on the data and one for each epoch.
pub fn fit<G: Playable>(
    trainer: &mut Trainer<G>,
    start: &G,
    files: &Files,
    observer: &dyn Observer,
    report: impl Fn(&str),
) -> Result<Network, LearnError> {
    let [training, held_out] = [Split::Training, Split::HeldOut].map(|split| trainer.corpus.samples(split));
    if training == 0 || held_out == 0 {
        return Err(LearnError::TooFewGames);
    }
    observer.begin((training * trainer.epochs_left()) as u64, "positions");
    let [losses, draws, wins, unfinished] = GameResult::ALL.map(|result| trainer.corpus.games(result));
    let others = if unfinished > 0 { format!(", and {unfinished} unfinished") } else { String::new() };
    report(&format!(
        "{training} training and {held_out} held-out positions; games +{wins} ={draws} -{losses}{others}"
    ));
    while trainer.epochs_left() > 0 {
        let loss = trainer.train_epoch(&mut |count| observer.advance(count as u64))?;
        files.checkpoint.replace(trainer.checkpoint())?;
        let losses: Vec<_> = trainer.losses.iter().map(|loss| [loss.training, loss.held_out]).collect();
        files.plot.replace(plot::losses(&losses)?)?;
        let epoch = trainer.losses.len();
        report(&format!(
            "epoch {epoch}: training loss {:.6}, held-out loss {:.6}",
            loss.training, loss.held_out
        ));
    }
    let network = trainer.model.quantised(start);
    files.network.replace(network.to_bytes())?;
    Ok(network)
}
