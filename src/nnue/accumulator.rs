//! Evaluation that updates the hidden layer move by move, and only when a score is wanted.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::kernels::{self, ACTIVATION_ONE, Block, LANES};
use super::network::{DIRECT_ONE, OUTPUT_ONE};
use super::{Change, Features, FloatNetwork, Input, Network};
use crate::cpu::accelerated;
use crate::game::{Evaluator, Key, MAX_PLY, Score, Side};

/// Hidden layers kept; a longer line wraps round.
const LEVELS: usize = MAX_PLY;
/// Beyond this many moves, summing the inputs afresh is cheaper than following them.
const LONGEST_CATCH_UP: usize = 8;

/// What is known about one level besides its hidden units.
#[derive(Clone, Copy, Default)]
struct Level {
    /// The position that the level holds.
    key: Option<Key>,
    /// The direct weights' sum, for the first player.
    direct: i32,
}

/// A network with the hidden layers of the line it last evaluated.
#[derive(Clone)]
pub struct NetworkEvaluator {
    network: Arc<Network>,
    /// Blocks in one view.
    blocks: usize,
    levels: Box<[Level; LEVELS]>,
    /// By level, then view.
    units: Vec<Block>,
}

impl NetworkEvaluator {
    /// An evaluator for the game that `network` was trained for.
    pub fn new(network: Arc<Network>) -> Self {
        let blocks = network.shape.width / LANES;
        let units = vec![Block::default(); LEVELS * 2 * blocks];
        Self { network, blocks, levels: Box::new([Level::default(); LEVELS]), units }
    }

    #[inline(always)]
    fn view_range(&self, level: usize, view: Side) -> std::ops::Range<usize> {
        let start = (level % LEVELS * 2 + view as usize) * self.blocks;
        start..start + self.blocks
    }

    #[inline(always)]
    fn refresh<G: Features>(&mut self, level: usize, position: &G) {
        for view in Side::BOTH {
            let range = self.view_range(level, view);
            self.units[range].copy_from_slice(&self.network.hidden_bias);
        }
        self.levels[level % LEVELS] = Level { key: Some(position.key()), direct: 0 };
        position.inputs(
            #[inline(always)]
            |input| self.apply::<G>(level, Change::Added, input),
        );
    }

    /// Derives `level` from the one before.
    #[inline(always)]
    fn advance<G: Features>(&mut self, level: usize, parent: &G, position: &G) {
        // Nearly every move adds one input and removes one, and that pair is applied while copying.
        let (mut added, mut removed) = (None, None);
        let mut others = ArrayVec::<_, 256>::new();
        position.changes(
            parent,
            #[inline(always)]
            |change, input| match change {
                Change::Added if added.is_none() => added = Some(input),
                Change::Removed if removed.is_none() => removed = Some(input),
                _ => others.push((change, input)),
            },
        );
        let mut direct = self.levels[(level - 1) % LEVELS].direct;
        for view in Side::BOTH {
            let ranges = [self.view_range(level - 1, view), self.view_range(level, view)];
            let Ok([before, after]) = self.units.get_disjoint_mut(ranges) else {
                unreachable!("levels differ")
            };
            let (Some(added), Some(removed)) = (added, removed) else {
                after.copy_from_slice(before);
                continue;
            };
            let (plus, plus_direct) = self.network.row::<G>(view, added);
            let (minus, minus_direct) = self.network.row::<G>(view, removed);
            direct += plus_direct - minus_direct;
            for (((after, before), plus), minus) in after.iter_mut().zip(before).zip(plus).zip(minus) {
                *after = before.plus(plus).minus(minus);
            }
        }
        self.levels[level % LEVELS] = Level { key: Some(position.key()), direct };
        match (added, removed) {
            (Some(input), None) => others.push((Change::Added, input)),
            (None, Some(input)) => others.push((Change::Removed, input)),
            _ => {}
        }
        for &(change, input) in &others {
            self.apply::<G>(level, change, input);
        }
    }

    #[inline(always)]
    fn apply<G: Features>(&mut self, level: usize, change: Change, input: Input) {
        for view in Side::BOTH {
            let range = self.view_range(level, view);
            let (row, direct) = self.network.row::<G>(view, input);
            let pairs = self.units[range].iter_mut().zip(row);
            if change == Change::Added {
                for (units, weights) in pairs {
                    *units = units.plus(weights);
                }
                self.levels[level % LEVELS].direct += direct;
            } else {
                for (units, weights) in pairs {
                    *units = units.minus(weights);
                }
                self.levels[level % LEVELS].direct -= direct;
            }
        }
    }

    #[inline(always)]
    fn output<G: Features>(&self, level: usize, position: &G) -> Score {
        let (mover, bucket) = (position.side_to_move(), position.bucket());
        let weights = &self.network.output[bucket * 2 * self.blocks..];
        let own = kernels::activate(&self.units[self.view_range(level, mover)], weights);
        let other = kernels::activate(&self.units[self.view_range(level, !mover)], &weights[self.blocks..]);
        let hidden = (i64::from(own) + i64::from(other)) * i64::from(FloatNetwork::SCALE)
            / i64::from(ACTIVATION_ONE * ACTIVATION_ONE * OUTPUT_ONE);
        let direct = self.levels[level % LEVELS].direct * mover.sign() / DIRECT_ONE;
        Score::estimate(hidden as i32 + direct + i32::from(self.network.output_bias[bucket]))
    }
}

impl Network {
    /// The hidden weights of `input` in `view`, and what it adds directly to the first player's score.
    #[inline(always)]
    fn row<G: Features>(&self, view: Side, input: Input) -> (&[Block], i32) {
        let index = usize::from(if view == Side::First { input } else { G::flipped(input) });
        let blocks = self.hidden_bias.len();
        (&self.hidden[index * blocks..][..blocks], i32::from(self.direct[index]) * view.sign())
    }
}

impl<G: Features> Evaluator<G> for NetworkEvaluator {
    fn evaluate(&mut self, line: &[G]) -> Score {
        accelerated(
            #[inline(always)]
            || {
                let last = line.len() - 1;
                let is_known = |&level: &usize| self.levels[level % LEVELS].key == Some(line[level].key());
                match (last.saturating_sub(LONGEST_CATCH_UP)..last + 1).rfind(is_known) {
                    Some(known) => {
                        for level in known + 1..last + 1 {
                            self.advance(level, &line[level - 1], &line[level]);
                        }
                    }
                    None => self.refresh(last, &line[last]),
                }
                self.output(last, &line[last])
            },
        )
    }
}
