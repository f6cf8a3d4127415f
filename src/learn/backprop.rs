//! The float network's forward and backward pass over sparse inputs.

use super::adam::sigmoid;
use super::dataset::{Dataset, Sample};
use crate::cpu::{accelerated, prefetch};
use crate::nnue::{FloatNetwork, Shape};

/// The score that stands for odds of e to 1, as a share of [`FloatNetwork::SCALE`].
const LOGISTIC_SPAN: f32 = 0.75;
const STEP: usize = Shape::WIDTH_STEP;

/// One thread's pass over samples.
pub struct Pass<'a> {
    network: &'a FloatNetwork,
    data: &'a Dataset,
    /// The share of the target that comes from the result rather than the score.
    result_share: f32,
    /// The active inputs in the mover's view and in the other's.
    active: [Vec<usize>; 2],
    /// The clipped hidden units, the mover's first; after the backward pass, their gradients.
    units: Vec<f32>,
}

impl<'a> Pass<'a> {
    pub fn new(network: &'a FloatNetwork, data: &'a Dataset, result_share: f32) -> Self {
        Self {
            network,
            data,
            result_share,
            active: Default::default(),
            units: vec![0.0; 2 * network.shape.width],
        }
    }

    /// The summed squared error of `samples`. With a `gradient`, adds that of the error to it, and reflects
    /// the samples that the bits of `mirrors` pick.
    pub fn run(&mut self, samples: &[Sample], mirrors: u64, mut gradient: Option<&mut [f32]>) -> f64 {
        accelerated(
            #[inline(always)]
            || {
                let mut loss = 0.0;
                for (index, sample) in samples.iter().enumerate() {
                    if let Some(inputs) = samples.get(index + 2).map(|ahead| self.data.inputs(ahead)) {
                        inputs.iter().step_by(32).chain(inputs.last()).for_each(prefetch);
                    }
                    let expectation =
                        sigmoid(self.forward(sample, mirrors >> (index % 64) & 1 != 0) / LOGISTIC_SPAN);
                    let error = expectation - self.target(sample);
                    loss += f64::from(error * error);
                    if let Some(gradient) = gradient.as_deref_mut() {
                        self.backward(
                            sample,
                            2.0 * error * expectation * (1.0 - expectation) / LOGISTIC_SPAN,
                            gradient,
                        );
                    }
                }
                loss
            },
        )
    }

    #[inline(always)]
    fn target(&self, sample: &Sample) -> f32 {
        let by_score = sigmoid(f32::from(sample.score) / (LOGISTIC_SPAN * FloatNetwork::SCALE as f32));
        by_score + self.result_share * (f32::from(sample.points) / 2.0 - by_score)
    }

    /// The network's output for `sample`.
    #[inline(always)]
    pub fn forward(&mut self, sample: &Sample, mirrored: bool) -> f32 {
        let width = self.network.shape.width;
        let [hidden, hidden_bias, output, output_bias, direct] =
            self.network.shape.split(&self.network.weights);
        let (bucket, views) = (usize::from(sample.bucket), &self.data.views[usize::from(mirrored)]);
        let mut sum = output_bias[bucket];
        for (half, (view, sign)) in [(sample.mover, 1.0), (!sample.mover, -1.0)].into_iter().enumerate() {
            let active = &mut self.active[half];
            active.clear();
            active.extend(
                self.data.inputs(sample).iter().map(|&input| usize::from(views[usize::from(input)][view])),
            );
            sum += sign * active.iter().map(|&input| direct[input]).sum::<f32>();
            // A block at a time, so that its sums stay in registers over all the inputs.
            for block in (0..width).step_by(STEP) {
                let mut units = [0.0; STEP];
                add(&mut units, &hidden_bias[block..]);
                for &input in &*active {
                    add(&mut units, &hidden[input * width + block..]);
                }
                self.units[half * width + block..][..STEP]
                    .copy_from_slice(&units.map(|unit| unit.clamp(0.0, 1.0)));
            }
        }
        let mut lanes = [0.0; STEP];
        let weights = output[bucket * 2 * width..].as_chunks::<STEP>().0;
        for (units, weights) in self.units.as_chunks::<STEP>().0.iter().zip(weights) {
            (0..STEP).for_each(|lane| lanes[lane] += units[lane] * units[lane] * weights[lane]);
        }
        sum + lanes.iter().sum::<f32>()
    }

    /// Adds `slope` times the gradient of the last output.
    #[inline(always)]
    fn backward(&mut self, sample: &Sample, slope: f32, gradient: &mut [f32]) {
        let (shape, bucket) = (self.network.shape, usize::from(sample.bucket));
        let weights = &shape.split(&self.network.weights)[2][bucket * 2 * shape.width..];
        let [hidden, hidden_bias, output, output_bias, direct] = shape.split_mut(gradient);
        output_bias[bucket] += slope;
        for ((unit, weight), output) in
            self.units.iter_mut().zip(weights).zip(&mut output[bucket * 2 * shape.width..])
        {
            *output += slope * *unit * *unit;
            *unit = if *unit < 1.0 { 2.0 * slope * weight * *unit } else { 0.0 };
        }
        for ((active, units), sign) in self.active.iter().zip(self.units.chunks(shape.width)).zip([1.0, -1.0])
        {
            active.iter().for_each(|&input| direct[input] += sign * slope);
            for (block, &units) in (0..).step_by(STEP).zip(units.as_chunks::<STEP>().0) {
                add(&mut hidden_bias[block..], &units);
                for &input in active {
                    add(&mut hidden[input * shape.width + block..], &units);
                }
            }
        }
    }
}

/// Adds the first block of `terms` to that of `sums`.
#[inline(always)]
fn add(sums: &mut [f32], terms: &[f32]) {
    for (sum, term) in sums[..STEP].iter_mut().zip(&terms[..STEP]) {
        *sum += term;
    }
}
