//! Positions as the trainer wants them.

use std::ops::Range;

use super::loss::Label;
use crate::game::Side;
use crate::nnue::{ContactPlanes, Features, Input};
use crate::platform::cpu::prefetch;

struct Sample {
    inputs: Range<u32>,
    label: Label,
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
    pub fn push<G: Features>(&mut self, position: &G, with_contacts: bool, label: Label) {
        let start = self.inputs.len() as u32;
        position.inputs(|input| self.inputs.push(input));
        if with_contacts {
            position.contacts(None, &mut ContactPlanes::default(), |_, input| self.inputs.push(input));
        }
        let (inputs, side_to_move) = (start..self.inputs.len() as u32, position.side_to_move());
        self.samples.push(Sample { inputs, label, side_to_move, bucket: position.bucket() as u8 });
    }

    pub fn len(&self) -> usize {
        self.samples.len()
    }

    pub fn shrink_to_fit(&mut self) {
        self.inputs.shrink_to_fit();
        self.samples.shrink_to_fit();
    }
}

/// One sample among several [`Samples`], with its rivals if it has any, and whether to reflect it.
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
        let is_own = |pick: &Self| !parts[pick.part as usize].samples[pick.index as usize].label.is_rival();
        (0..).zip(parts).flat_map(picks).filter(is_own).collect()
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
    pub labels: Vec<Label>,
}

impl Batch {
    /// Replaces the samples by `picks`.
    pub fn gather(&mut self, parts: &[Samples], picks: &[Pick], views: &Views) {
        const AHEAD: usize = 8;
        self.inputs.clear();
        self.samples.clear();
        self.labels.clear();
        let from = |pick: &Pick| &parts[pick.part as usize].samples[pick.index as usize..];
        let inputs = |pick: &Pick, sample: &Sample| {
            &parts[pick.part as usize].inputs[sample.inputs.start as usize..sample.inputs.end as usize]
        };
        for (number, pick) in picks.iter().enumerate() {
            if let Some(later) = picks.get(number + 2 * AHEAD) {
                prefetch(&from(later)[0]);
                let sooner = inputs(&picks[number + AHEAD], &from(&picks[number + AHEAD])[0]);
                sooner.iter().step_by(32).chain(sooner.last()).for_each(prefetch);
            }
            for sample in from(pick).chunk_by(|_, next| next.label.is_rival()).next().unwrap_or_default() {
                let (views, start) =
                    (&views.0[usize::from(pick.is_mirrored)][sample.side_to_move], self.inputs.len());
                self.inputs.extend(inputs(pick, sample).iter().map(|&input| views[usize::from(input)]));
                self.samples.push((start as u32..self.inputs.len() as u32, sample.bucket));
                self.labels.push(sample.label);
            }
        }
    }

    /// Each sample's inputs, as the side to move and the other see them, and its bucket.
    pub fn samples(&self) -> impl Iterator<Item = (&[[Input; 2]], usize)> {
        let inputs = |range: &Range<u32>| &self.inputs[range.start as usize..range.end as usize];
        self.samples.iter().map(move |(range, bucket)| (inputs(range), usize::from(*bucket)))
    }
}
