//! The AdamW optimiser (Loshchilov and Hutter, 2019), with a cosine schedule for its rate.

const MOMENTUM_DECAY: f32 = 0.9;
const VARIANCE_DECAY: f32 = 0.999;

/// Running averages of each weight's gradient and of its square.
#[derive(Clone, Debug, PartialEq)]
pub struct Adam {
    pub momentum: Vec<f32>,
    pub variance: Vec<f32>,
    pub steps: u32,
}

impl Adam {
    pub fn new(weights: usize) -> Self {
        Self { momentum: vec![0.0; weights], variance: vec![0.0; weights], steps: 0 }
    }

    /// Moves `weights` against `gradient`, and shrinks them by `rate` x `decay`.
    #[inline(always)]
    pub fn step(&mut self, weights: &mut [f32], gradient: &[f32], rate: f32, decay: f32) {
        // Keeps the averages of weights that no sample touches out of the slow denormal range.
        const FLOOR: f32 = 1e-15;
        self.steps += 1;
        let unbiased = |decay: f32| 1.0 - decay.powf(self.steps as f32);
        let pace = rate * unbiased(VARIANCE_DECAY).sqrt() / unbiased(MOMENTUM_DECAY);
        let averages = self.momentum.iter_mut().zip(&mut self.variance);
        for ((weight, &slope), (momentum, variance)) in weights.iter_mut().zip(gradient).zip(averages) {
            *momentum = MOMENTUM_DECAY * *momentum + (1.0 - MOMENTUM_DECAY) * slope + FLOOR;
            *variance = VARIANCE_DECAY * *variance + (1.0 - VARIANCE_DECAY) * slope * slope + FLOOR * FLOOR;
            *weight -= pace * *momentum / (variance.sqrt() + 1e-8) + rate * decay * *weight;
        }
    }
}

/// The rate when `progress`, from 0 to 1, of the run is done: from `peak` down to a hundredth of it.
pub fn cosine_rate(peak: f32, progress: f32) -> f32 {
    peak * (0.01 + 0.99 * 0.5 * (1.0 + (progress * std::f32::consts::PI).cos()))
}

/// The logistic function.
pub fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + (-x).exp())
}
