//! Adds the evaluation's entries up: into a score, or term by term.

use std::sync::{Arc, LazyLock};

use super::{Blend, COEFFICIENT_ONE, EvalTrace, Term, WeightId, Weights, trace};
use crate::eval::{Evaluation, Hce};
use crate::game::{Evaluator, Game, Ranks, Score, Side};
use crate::platform::cpu::accelerated;
use crate::xiangqi::{Position, Square};

const TERMS: [&str; 7] = ["material", "attack", "attacked", "safety", "coordination", "threats", "assault"];

/// Opening and ending sums in 1/[`COEFFICIENT_ONE`], for each side. With one row, all terms share it.
struct Sums<'a, const ROWS: usize> {
    weights: &'a Weights,
    rows: [[[i64; 2]; 2]; ROWS],
}

impl<'a, const ROWS: usize> Sums<'a, ROWS> {
    #[inline(always)]
    fn of(position: &Position, weights: &'a Weights, blend: Blend) -> [[i32; 2]; ROWS] {
        let mut sums = Self { weights, rows: [[[0; 2]; 2]; ROWS] };
        trace(position, weights, blend, &mut sums);
        let whole = |sum: i64| (sum / i64::from(COEFFICIENT_ONE)) as i32;
        sums.rows.map(|row| row.map(|[opening, ending]| blend.mix(whole(opening), whole(ending))))
    }

    fn add(&mut self, side: Side, term: Term, values: [i32; 2], factor: i32) {
        let sums = &mut self.rows[term as usize % ROWS][side];
        *sums = [0, 1].map(|phase| sums[phase] + i64::from(values[phase]) * i64::from(factor));
    }
}

impl<const ROWS: usize> EvalTrace for Sums<'_, ROWS> {
    fn worth_includes(&mut self, _: Square, _: WeightId) {}

    fn material(&mut self, side: Side, _: Square, worth: i32) {
        self.add(side, Term::Material, [worth; 2], COEFFICIENT_ONE);
    }

    fn share(&mut self, side: Side, term: Term, coefficient: WeightId, sign: i32, _: Square, worth: i32) {
        let weight = self.weights[coefficient];
        self.add(side, term, [weight.opening, weight.ending], sign * worth);
    }

    fn count(&mut self, side: Side, term: Term, weight: WeightId, times: i32) {
        let weight = self.weights[weight];
        self.add(side, term, [weight.opening, weight.ending], times * COEFFICIENT_ONE);
    }
}

/// Evaluates with one set of [`Weights`].
#[derive(Clone)]
pub struct TermEvaluator(pub Arc<Weights>);

impl Evaluator<Position> for TermEvaluator {
    fn evaluate(&mut self, line: &[Position]) -> Score {
        self.0.score(&line[line.len() - 1])
    }
}

impl Hce<Position> for TermEvaluator {
    fn built_in(evaluation: Evaluation) -> Self {
        /// Learned from the Chinese Chess Practical Dataset by Yu-Han Tseng (CC BY 4.0).
        static LEARNED: LazyLock<Arc<Weights>> = LazyLock::new(|| {
            Arc::new(include_str!("dynamic.weights").parse().expect("the built-in weights are valid"))
        });
        Self(if evaluation == Evaluation::Static {
            Arc::new(Weights::guessed())
        } else {
            Arc::clone(&LEARNED)
        })
    }

    fn explain(&self, position: &Position, _: Ranks) -> Vec<String> {
        let blend = Blend::of(position);
        let terms = Sums::<{ TERMS.len() }>::of(position, &self.0, blend);
        let totals = Side::BOTH.map(|side| terms.iter().map(|term| term[side]).sum());
        let winnable = blend.winnable.map(|share| 100 * share / Blend::WHOLE);
        let rows = TERMS.into_iter().zip(terms).chain([("total", totals), ("winnable %", winnable)]);
        let mut lines = vec![format!("{:<14}{:>7}{:>7}", "term", "Red", "Black")];
        lines.extend(rows.map(|(name, [red, black])| format!("{name:<14}{red:>7}{black:>7}")));
        lines.push(format!("phase {} of {}", blend.phase, Blend::WHOLE));
        lines
    }
}

impl Weights {
    /// The score of `position` for the side to move.
    pub fn score(&self, position: &Position) -> Score {
        accelerated!({
            let (mover, blend) = (position.side_to_move(), Blend::of(position));
            let [sums] = Sums::<1>::of(position, self, blend);
            let lead = sums[mover] - sums[!mover];
            Score::estimate(lead * blend.winnable[if lead > 0 { mover } else { !mover }] / Blend::WHOLE)
        })
    }
}
