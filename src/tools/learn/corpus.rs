//! The shards of a training run. Only an index stays in memory; blocks of games are read when they are wanted.

use std::collections::HashSet;
use std::fs::File;
use std::hash::{DefaultHasher, Hasher};
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::Target;
use super::error::{InFile, LearnError};
use super::labelled::{GameId, GameResult, LabelledGame};
use super::lessons::for_each_sample;
use super::loss::Label;
use super::samples::Samples;
use super::shard::{Cursor, ShardError, ShardReader};
use crate::game::Key;
use crate::nnue::Features;
use crate::search::SearchHooks;

/// One game in this many is held out.
const HELD_OUT_SHARE: u64 = 50;
/// Games that are read together. Their slices are shuffled, and then the positions of many slices.
const BLOCK_GAMES: usize = u128::BITS as usize;

/// The two uses of a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Split {
    Training,
    HeldOut,
}

impl Split {
    fn of(GameId { seed, number }: GameId) -> Self {
        let is_held_out = Key::mix(seed ^ Key::mix(number.into()).0).0 % HELD_OUT_SHARE == 1;
        if is_held_out { Self::HeldOut } else { Self::Training }
    }
}

/// A run of games in one shard.
#[derive(Clone, Copy)]
pub struct Block {
    shard: usize,
    start: Cursor,
    bytes: u64,
    /// A bit for each game that the corpus had already.
    duplicates: u128,
    /// Samples, by [`Split`].
    pub samples: [usize; 2],
    /// Positions of every kind.
    positions: usize,
    /// Games, by [`GameResult`].
    results: [usize; 4],
}

/// Every `stride`th sample of a block, from number `first`. Rivals stay with their move.
#[derive(Clone, Copy)]
pub struct Slice {
    block: Block,
    first: usize,
    stride: usize,
}

impl Block {
    /// The block's positions, dealt into `count` slices.
    pub fn slices(self, count: usize) -> impl Iterator<Item = Slice> {
        (0..count).map(move |first| Slice { block: self, first, stride: count })
    }
}

/// What [`Corpus::add`] found in a shard.
pub struct Added {
    pub positions: usize,
    /// The games that were left out as copies.
    pub duplicates: usize,
    /// Whether a torn end was left out.
    pub is_torn: bool,
}

pub struct Corpus<G> {
    start: G,
    pub target: Target,
    shards: Vec<PathBuf>,
    /// A hash of every game.
    games: HashSet<u64>,
    pub(super) blocks: Vec<Block>,
}

impl<G: SearchHooks + Features> Corpus<G> {
    /// An empty corpus of games like `start`.
    pub fn new(start: G, target: Target) -> Self {
        Self { start, target, shards: Vec::new(), games: HashSet::new(), blocks: Vec::new() }
    }

    /// Checks every game of a shard and adds those that are new, or on an error none.
    pub fn add(&mut self, path: &Path) -> Result<Added, ShardError> {
        let mut reader = ShardReader::new(BufReader::new(File::open(path)?), Cursor::default());
        let (mut cursors, mut games, mut duplicates) = (vec![reader.cursor], HashSet::new(), vec![0_u128]);
        while let Some((_, body)) = reader.next_body()? {
            let (mut hasher, index) = (DefaultHasher::new(), reader.cursor.games - 1);
            hasher.write(&body);
            let is_copy = self.games.contains(&hasher.finish()) || !games.insert(hasher.finish());
            duplicates[index / BLOCK_GAMES] |= u128::from(is_copy) << (index % BLOCK_GAMES);
            if reader.cursor.games.is_multiple_of(BLOCK_GAMES) {
                cursors.push(reader.cursor);
                duplicates.push(0);
            }
        }
        cursors.push(reader.cursor);
        let survey = |(cursors, &duplicates): (&[Cursor], _)| {
            let (shard, start, bytes) =
                (self.shards.len(), cursors[0], cursors[1].offset - cursors[0].offset);
            let mut block =
                Block { shard, start, bytes, duplicates, samples: [0; 2], positions: 0, results: [0; 4] };
            self.for_each_game(path, block, |game| {
                block.positions += game.plies.len();
                block.results[game.result as usize] += 1;
                for_each_sample(game, self.target, |_, _| block.samples[Split::of(game.id) as usize] += 1)
            })?;
            Ok(block)
        };
        let blocks: Vec<Result<_, ShardError>> =
            cursors.par_windows(2).zip(&duplicates).map(survey).collect();
        let blocks = blocks.into_iter().collect::<Result<Vec<_>, _>>()?;
        let positions = blocks.iter().map(|block| block.positions).sum();
        let duplicates = reader.cursor.games - games.len();
        self.blocks.extend(blocks.into_iter().filter(|block| block.positions > 0));
        self.games.extend(games);
        self.shards.push(path.to_owned());
        Ok(Added { positions, duplicates, is_torn: reader.is_torn })
    }

    /// `visit` returns whether the game was legal.
    fn for_each_game(
        &self,
        path: &Path,
        block: Block,
        mut visit: impl FnMut(&LabelledGame<G>) -> bool,
    ) -> Result<(), ShardError> {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start(block.start.offset))?;
        let mut reader = ShardReader::new(BufReader::new(file.take(block.bytes)), block.start);
        while let Some(game) = reader.next_game(&self.start)? {
            let is_copy = block.duplicates >> ((reader.cursor.games - 1) % BLOCK_GAMES) & 1 != 0;
            if !is_copy && !visit(&game) {
                return Err(ShardError::Malformed(reader.cursor.games));
            }
        }
        Ok(())
    }

    /// How many samples `split` has.
    pub fn samples(&self, split: Split) -> usize {
        self.blocks.iter().map(|block| block.samples[split as usize]).sum()
    }

    /// The games with `result`.
    pub fn games(&self, result: GameResult) -> usize {
        self.blocks.iter().map(|block| block.results[result as usize]).sum()
    }

    /// The samples of `split` in each of `slices`.
    pub(super) fn load(
        &self,
        slices: &[Slice],
        split: Split,
        with_contacts: bool,
    ) -> Result<Vec<Samples>, LearnError> {
        let load = |&Slice { block, first, stride }: &Slice| {
            let (path, mut samples, mut number) = (&self.shards[block.shard], Samples::default(), 0);
            let mut push = |position: &G, label: Label| {
                number += usize::from(!label.is_rival());
                if (number - 1) % stride == first {
                    samples.push(position, with_contacts, label);
                }
            };
            self.for_each_game(path, block, |game| {
                Split::of(game.id) != split || for_each_sample(game, self.target, &mut push)
            })
            .in_file(path)?;
            samples.shrink_to_fit();
            Ok(samples)
        };
        slices.par_iter().map(load).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Game, Score};
    use crate::tools::learn::samples::{Batch, Pick, Views};
    use crate::tools::learn::shard::frame_of;
    use crate::xiangqi::Position;

    #[test]
    fn slices_deal_out_every_position_once() {
        let (start, file) = (Position::start(), tempfile::NamedTempFile::new().unwrap());
        let (mut position, mut rng) = (start, fastrand::Rng::with_seed(3));
        // Each ply has a score of its own, by which its sample is known.
        let ply = |number| {
            let mv = rng.choice(position.legal_moves()).unwrap();
            position.play(mv);
            (mv, Score::new(number))
        };
        let game = LabelledGame {
            id: GameId { seed: 1, number: 0 },
            start,
            plies: (0..40).map(ply).collect(),
            choices: Vec::new(),
            result: GameResult::Draw,
        };
        std::fs::write(&file, frame_of(&game)).unwrap();
        let mut corpus = Corpus::new(start, Target { result_share: 0.0, decay: 1.0 });
        corpus.add(file.path()).unwrap();
        let targets = |slice| {
            let (parts, mut batch) =
                (corpus.load(&[slice], Split::of(game.id), false).unwrap(), Batch::default());
            batch.gather(&parts, &Pick::all(&parts), &Views::new::<Position>(Position::INPUTS));
            batch.labels
        };
        let whole: Vec<_> = corpus.blocks[0].slices(1).flat_map(targets).collect();
        let dealt: Vec<_> = corpus.blocks[0].slices(3).map(targets).collect();
        assert!(whole.len() > 20 && whole.len() == corpus.samples(Split::of(game.id)));
        assert_eq!(dealt.concat().len(), whole.len());
        assert_eq!((0..whole.len()).map(|index| dealt[index % 3][index / 3]).collect::<Vec<_>>(), whole);
    }
}
