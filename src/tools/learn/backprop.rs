//! The float network's forward and backward pass over sparse inputs.
//!
//! With one hidden layer, the output is a sum over the units. So the network is cut into parts that each have
//! their own weights and optimiser: a part's weights stay in one core's cache, threads share no gradient, and
//! the result does not depend on how many there are.

use super::adam::Adam;
use super::samples::Batch;
use crate::nnue::{FloatNetwork, Shape};
use crate::platform::cpu::accelerated;

const LANES: usize = Shape::WIDTH_STEP;
const WEIGHT_DECAY: f32 = 0.05;

/// The weights from one input to a slice's units.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Row([f32; LANES]);

/// Which inputs share a part of their weights (factorisation). The shared part of a group is learned as if
/// it were one more input, active with each member, and is added to the members' own for play.
pub struct Groups {
    /// Each input's group, if it has one.
    pub of_input: Vec<Option<usize>>,
    pub count: usize,
    /// The inputs from this one on are contacts.
    pub first_contact: usize,
}

impl Groups {
    /// Each member's row with its group's, which follow those of the inputs.
    pub fn rows(&self) -> impl Iterator<Item = [usize; 2]> {
        let row = |(input, group): (usize, &Option<usize>)| Some([input, self.of_input.len() + (*group)?]);
        self.of_input.iter().enumerate().filter_map(row)
    }

    /// The rows of inputs and of groups.
    pub fn end(&self) -> usize {
        self.of_input.len() + self.count
    }
}

/// How one step changes the weights.
#[derive(Clone, Copy)]
pub struct Step {
    pub rate: f32,
    /// A further decay, for the contacts' own hidden weights.
    pub contact_decay: f32,
    /// Whether the output weights are rounded as for play, and then stay as they are.
    pub fixes_output: bool,
}

/// A share of the network's output, with the weights that make it.
pub struct Part {
    /// The first hidden unit of a slice, or `None` for the direct weights and the output biases.
    first_unit: Option<usize>,
    /// What is learned. A slice has a row for each input and each group, one of biases, and two of output
    /// weights for each bucket. The direct part has a number for each input, group and bucket.
    pub parameters: Vec<f32>,
    pub adam: Adam,
    /// The parameters with each group's added to its members'.
    weights: Vec<Row>,
    gradient: Vec<Row>,
    /// A slice's clipped units for each sample of the last batch, those of the side to move first.
    units: Vec<[Row; 2]>,
    /// This part's share of each sample's output.
    pub outputs: Vec<f32>,
}

impl Part {
    /// The parts, still blank, of a network of `shape`, which counts the groups as inputs.
    pub fn all(shape: Shape) -> Vec<Self> {
        let part = |first_unit| {
            let length = Self::places_of(first_unit, shape).len();
            let rows = vec![Row([0.0; LANES]); length.div_ceil(LANES)];
            let (parameters, adam, weights) = (vec![0.0; length], Adam::new(length), rows.clone());
            Self {
                first_unit,
                parameters,
                adam,
                weights,
                gradient: rows,
                units: Vec::new(),
                outputs: Vec::new(),
            }
        };
        (0..shape.width).step_by(LANES).map(Some).chain([None]).map(part).collect()
    }

    /// Where each parameter lies among the weights of a [`FloatNetwork`] of `shape`.
    pub fn places(&self, shape: Shape) -> Vec<usize> {
        Self::places_of(self.first_unit, shape)
    }

    fn places_of(first_unit: Option<usize>, shape: Shape) -> Vec<usize> {
        let rows = shape.inputs + 1 + 2 * shape.buckets;
        let (biases, direct) = (rows * shape.width, rows * shape.width + shape.buckets);
        match first_unit {
            Some(unit) => (0..rows).flat_map(|row| (row * shape.width + unit..).take(LANES)).collect(),
            None => (direct..direct + shape.inputs).chain(biases..direct).collect(),
        }
    }

    fn lanes(&self) -> usize {
        if self.first_unit.is_some() { LANES } else { 1 }
    }

    /// The weights that play, in the order of the parameters.
    pub fn weights(&self) -> &[f32] {
        &bytemuck::cast_slice(&self.weights)[..self.parameters.len()]
    }

    /// Brings the weights up to date with the parameters.
    #[inline(always)]
    pub fn refresh(&mut self, groups: &Groups) {
        let (lanes, weights) = (self.lanes(), bytemuck::cast_slice_mut::<_, f32>(&mut self.weights));
        let limit = if self.first_unit.is_some() { FloatNetwork::WEIGHT_LIMIT } else { f32::MAX };
        for (weight, parameter) in weights.iter_mut().zip(&mut self.parameters) {
            *parameter = parameter.clamp(-limit, limit);
            *weight = *parameter;
        }
        for [member, group] in groups.rows() {
            let shared = &self.parameters[group * lanes..][..lanes];
            weights[member * lanes..].iter_mut().zip(shared).for_each(|(weight, shared)| *weight += shared);
        }
    }

    /// Sets [`Part::outputs`] for `batch`.
    pub fn forward(&mut self, batch: &Batch, groups: &Groups) {
        self.outputs.clear();
        self.units.clear();
        let end = groups.end();
        if self.first_unit.is_none() {
            let weights: &[f32] = bytemuck::cast_slice(&self.weights);
            let direct = |&[own, other]: &[u16; 2]| weights[usize::from(own)] - weights[usize::from(other)];
            let output = |(inputs, bucket): (&[_], usize)| {
                weights[end + bucket] + inputs.iter().map(direct).sum::<f32>()
            };
            return self.outputs.extend(batch.samples().map(output));
        }
        let weights = &self.weights[..];
        accelerated!(for (inputs, bucket) in batch.samples() {
            let [mut own, mut other] = [weights[end]; 2];
            for input in inputs {
                add(&mut own, &weights[usize::from(input[0])]);
                add(&mut other, &weights[usize::from(input[1])]);
            }
            let (mut units, mut sums) = ([own, other], [0.0; LANES]);
            for (units, weights) in units.iter_mut().zip(&weights[end + 1 + 2 * bucket..]) {
                for (lane, sum) in sums.iter_mut().enumerate() {
                    units.0[lane] = units.0[lane].clamp(0.0, 1.0);
                    *sum += units.0[lane] * units.0[lane] * weights.0[lane];
                }
            }
            self.units.push(units);
            // Halving keeps the sum in vector registers.
            for half in [16, 8, 4, 2, 1] {
                (0..half).for_each(|lane| sums[lane] += sums[lane + half]);
            }
            self.outputs.push(sums[0]);
        });
    }

    /// The parameters' gradient, given the loss's slope by each output of the last [`Part::forward`].
    pub fn backward(&mut self, batch: &Batch, output_gradients: &[f32], groups: &Groups) -> &[f32] {
        let (end, lanes, gradient) = (groups.end(), self.lanes(), &mut self.gradient[..]);
        gradient.fill(Row([0.0; LANES]));
        if self.first_unit.is_none() {
            let gradient: &mut [f32] = bytemuck::cast_slice_mut(gradient);
            for ((inputs, bucket), slope) in batch.samples().zip(output_gradients) {
                gradient[end + bucket] += slope;
                for &[own, other] in inputs {
                    gradient[usize::from(own)] += slope;
                    gradient[usize::from(other)] -= slope;
                }
            }
        } else {
            accelerated!(for (((inputs, bucket), slope), units) in
                batch.samples().zip(output_gradients).zip(&self.units)
            {
                let mut deltas = *units;
                for (deltas, row) in deltas.iter_mut().zip(end + 1 + 2 * bucket..) {
                    let (weights, mut output) = (&self.weights[row], *deltas);
                    for lane in 0..LANES {
                        let unit = deltas.0[lane];
                        output.0[lane] = slope * unit * unit;
                        deltas.0[lane] = 2.0 * slope * weights.0[lane] * if unit < 1.0 { unit } else { 0.0 };
                    }
                    add(&mut gradient[row], &output);
                    add(&mut gradient[end], deltas);
                }
                let [own, other] = deltas;
                for input in inputs {
                    add(&mut gradient[usize::from(input[0])], &own);
                    add(&mut gradient[usize::from(input[1])], &other);
                }
            });
        }
        let gradient = &mut bytemuck::cast_slice_mut::<_, f32>(gradient)[..self.parameters.len()];
        for [member, group] in groups.rows() {
            let (members, shared) = gradient.split_at_mut(group * lanes);
            shared.iter_mut().zip(&members[member * lanes..][..lanes]).for_each(|(sum, term)| *sum += term);
        }
        gradient
    }

    /// Moves the parameters against the gradient of the last [`Part::backward`].
    pub fn step(&mut self, Step { rate, contact_decay, fixes_output }: Step, groups: &Groups) {
        let output = (groups.end() + 1) * LANES..;
        let rounded = |output: &[f32]| output.iter().copied().map(FloatNetwork::rounded_output).collect();
        let fixed: Option<Vec<_>> =
            (fixes_output && self.first_unit.is_some()).then(|| rounded(&self.parameters[output.clone()]));
        accelerated!({
            self.adam.step(&mut self.parameters, bytemuck::cast_slice(&self.gradient), rate, WEIGHT_DECAY);
            if self.first_unit.is_some() {
                let contacts =
                    &mut self.parameters[groups.first_contact * LANES..groups.of_input.len() * LANES];
                contacts.iter_mut().for_each(|weight| *weight *= 1.0 - rate * contact_decay);
            }
            if let Some(fixed) = &fixed {
                self.parameters[output].copy_from_slice(fixed);
            }
            self.refresh(groups);
        });
    }
}

#[inline(always)]
fn add(sums: &mut Row, terms: &Row) {
    for lane in 0..LANES {
        sums.0[lane] += terms.0[lane];
    }
}
