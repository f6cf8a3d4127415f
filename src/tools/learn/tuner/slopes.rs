//! The gradient of the evaluation, as one more trace for its entries.

use crate::game::{Game, Side};
use crate::xiangqi::eval::{Blend, COEFFICIENT_ONE, EvalTrace, Term, WeightId, Weights, trace};
use crate::xiangqi::{Position, Square};

/// Where the opening value of `id` is in a flat list of weights. The ending value follows it.
pub fn place(id: WeightId) -> usize {
    2 * usize::from(id.0)
}

struct Slopes<'a> {
    weights: &'a Weights,
    gradient: &'a mut [f32],
    /// The shares of the opening and the ending value.
    phases: [f32; 2],
    /// What a point for each side adds to the result.
    by_side: [f32; 2],
    /// What a point of each piece's worth adds to it.
    by_worth: [f32; Square::COUNT],
    worth_parts: Vec<(Square, WeightId)>,
}

/// Adds to `gradient` the slopes of `factor` x the score of `position`.
pub fn add_slopes(position: &Position, weights: &Weights, factor: f32, gradient: &mut [f32]) {
    let (blend, mover) = (Blend::of(position), position.side_to_move());
    let share = |amount: i32| amount as f32 / Blend::WHOLE as f32;
    let leader = if blend.winnable[0] == blend.winnable[1] || weights.score(position).get() > 0 {
        mover
    } else {
        !mover
    };
    let mut slopes = Slopes {
        weights,
        gradient,
        phases: [share(blend.phase), 1.0 - share(blend.phase)],
        by_side: Side::BOTH
            .map(|side| factor * share(blend.winnable[leader]) * (side.sign() * mover.sign()) as f32),
        by_worth: [0.0; Square::COUNT],
        worth_parts: Vec::with_capacity(96),
    };
    trace(position, weights, blend, &mut slopes);
    for (square, id) in std::mem::take(&mut slopes.worth_parts) {
        slopes.add(id, slopes.by_worth[square.index()]);
    }
}

impl Slopes<'_> {
    fn add(&mut self, id: WeightId, slope: f32) {
        self.gradient[place(id)] += slope * self.phases[0];
        self.gradient[place(id) + 1] += slope * self.phases[1];
    }
}

impl EvalTrace for Slopes<'_> {
    fn worth_includes(&mut self, square: Square, weight: WeightId) {
        self.worth_parts.push((square, weight));
    }

    fn material(&mut self, side: Side, square: Square, _: i32) {
        self.by_worth[square.index()] += self.by_side[side];
    }

    fn share(&mut self, side: Side, _: Term, coefficient: WeightId, sign: i32, square: Square, worth: i32) {
        let (slope, value) =
            (self.by_side[side] * sign as f32 / COEFFICIENT_ONE as f32, self.weights[coefficient]);
        self.add(coefficient, slope * worth as f32);
        self.by_worth[square.index()] +=
            slope * (value.opening as f32 * self.phases[0] + value.ending as f32 * self.phases[1]);
    }

    fn count(&mut self, side: Side, _: Term, weight: WeightId, times: i32) {
        self.add(weight, self.by_side[side] * times as f32);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slopes_match_the_engines_own_differences() {
        const STEP: i32 = 32;
        let position = Position::from_fen("2bak4/4a4/4b1n2/2R1p3p/p1c3r2/9/P3P3P/N3C4/4A4/2BAK4 b").unwrap();
        let (weights, mut gradient) = (Weights::guessed(), vec![0.0; 2 * WeightId::COUNT]);
        add_slopes(&position, &weights, 1.0, &mut gradient);
        assert!(gradient.iter().filter(|slope| slope.abs() > 0.1).count() > 50);
        for id in WeightId::all() {
            let mut nudged = weights.clone();
            nudged[id].opening += STEP;
            let rise = nudged.score(&position) - weights.score(&position);
            assert!((rise as f32 - gradient[place(id)] * STEP as f32).abs() <= 3.0, "{id:?}: {rise}");
        }
    }
}
