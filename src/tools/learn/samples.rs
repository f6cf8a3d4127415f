//! Positions as the trainer wants them.

use std::ops::Range;

use super::Target;
use super::shard::LabelledGame;
use crate::game::Side;
use crate::nnue::{ContactPlanes, Features, Input};
use crate::platform::cpu::prefetch;
use crate::search::SearchHooks;

/// Calls `visit` with the quiet positions of `game` and their targets: an evaluation is never trusted in the
/// others. Returns whether every move was legal.
pub fn for_each_quiet<G: SearchHooks + Features>(
    game: &LabelledGame<G>,
    target: Target,
    mut visit: impl FnMut(&G, f32),
) -> bool {
    let (mut position, mut clocks, mut quiet) =
        (game.start, Vec::new(), Vec::with_capacity(game.plies.len()));
    for (ply, &(mv, score)) in game.plies.iter().enumerate() {
        let is_generated = position.is_pseudo_legal(mv) && position.is_legal(mv);
        if !is_generated && !position.legal_moves().contains(&mv) {
            return false;
        }
        let is_tactical = position.in_check() || position.is_noisy(mv) || score.is_by_rule();
        if is_generated && !is_tactical && (G::LEARNS_FROM_PROOFS || !score.is_decisive()) {
            quiet.push((ply, position));
        }
        clocks.push(position.halfmove_clock());
        position.play(mv);
    }
    let targets = target.for_each_ply(game, &clocks);
    quiet.iter().for_each(|(ply, position)| visit(position, targets[*ply]));
    true
}

struct Sample {
    inputs: Range<u32>,
    target: f32,
    side_to_move: Side,
    bucket: u8,
}

/// Positions with their inputs from the first player's view.
#[derive(Default)]
pub struct Samples {
    inputs: Vec<Input>,
    samples: Vec<Sample>,
}

impl Samples {
    pub fn push<G: Features>(&mut self, position: &G, with_contacts: bool, target: f32) {
        let start = self.inputs.len() as u32;
        position.inputs(|input| self.inputs.push(input));
        if with_contacts {
            position.contacts(None, &mut ContactPlanes::default(), |_, input| self.inputs.push(input));
        }
        let (inputs, side_to_move) = (start..self.inputs.len() as u32, position.side_to_move());
        self.samples.push(Sample { inputs, target, side_to_move, bucket: position.bucket() as u8 });
    }

    pub fn len(&self) -> usize {
        self.samples.len()
    }

    pub fn shrink_to_fit(&mut self) {
        self.inputs.shrink_to_fit();
        self.samples.shrink_to_fit();
    }
}

/// One sample among several [`Samples`], and whether to reflect it.
#[derive(Clone, Copy)]
pub struct Pick {
    pub part: u32,
    pub index: u32,
    pub is_mirrored: bool,
}

impl Pick {
    /// Every sample of `parts`, unreflected.
    pub fn all(parts: &[Samples]) -> Vec<Self> {
        let picks = |(part, samples): (u32, &Samples)| {
            (0..samples.len() as u32).map(move |index| Self { part, index, is_mirrored: false })
        };
        (0..).zip(parts).flat_map(picks).collect()
    }
}

/// What each input becomes in the view of the side to move and of the other, by reflection and side to move.
pub struct Views([[Vec<[Input; 2]>; 2]; 2]);

impl Views {
    pub fn new<G: Features>(inputs: usize) -> Self {
        let mirrors: [fn(Input) -> Input; 2] = [|input| input, G::mirrored];
        Self(mirrors.map(|mirror| {
            let first: Vec<_> =
                (0..inputs as Input).map(mirror).map(|input| [input, G::flipped(input)]).collect();
            let second = first.iter().map(|&[own, other]| [other, own]).collect();
            [first, second]
        }))
    }
}

/// The samples of one step, side by side in memory.
#[derive(Default)]
pub struct Batch {
    inputs: Vec<[Input; 2]>,
    /// Each sample's share of `inputs`, and its bucket.
    samples: Vec<(Range<u32>, u8)>,
    /// The points that the side to move should expect, from 0 to 1.
    pub targets: Vec<f32>,
}

impl Batch {
    /// Replaces the samples by `picks`.
    pub fn gather(&mut self, parts: &[Samples], picks: &[Pick], views: &Views) {
        const AHEAD: usize = 8;
        self.inputs.clear();
        self.samples.clear();
        self.targets.clear();
        let sample = |pick: &Pick| &parts[pick.part as usize].samples[pick.index as usize];
        let inputs = |pick: &Pick| {
            let Range { start, end } = sample(pick).inputs;
            &parts[pick.part as usize].inputs[start as usize..end as usize]
        };
        for (number, pick) in picks.iter().enumerate() {
            if let Some(later) = picks.get(number + 2 * AHEAD) {
                prefetch(sample(later));
                let sooner = inputs(&picks[number + AHEAD]);
                sooner.iter().step_by(32).chain(sooner.last()).for_each(prefetch);
            }
            let (&Sample { target, side_to_move, bucket, .. }, start) = (sample(pick), self.inputs.len());
            let views = &views.0[usize::from(pick.is_mirrored)][side_to_move];
            self.inputs.extend(inputs(pick).iter().map(|&input| views[usize::from(input)]));
            self.samples.push((start as u32..self.inputs.len() as u32, bucket));
            self.targets.push(target);
        }
    }

    /// Each sample's inputs, as the side to move and the other see them, and its bucket.
    pub fn samples(&self) -> impl Iterator<Item = (&[[Input; 2]], usize)> {
        let inputs = |range: &Range<u32>| &self.inputs[range.start as usize..range.end as usize];
        self.samples.iter().map(move |(range, bucket)| (inputs(range), usize::from(*bucket)))
    }
}
