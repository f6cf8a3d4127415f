//! The paper's method: the position after a winner's turning move must score at least as high as that after
//! any other move. With the pieces' worths held fixed, that is linear in the coefficients.
//!
//! Real games contradict each other, so each inequality gets a slack and the total is minimised. The linear
//! program has a row for each, but only a few sums of rows ever bind; they are added as they are found
//! violated (Kelley's cutting planes), which keeps it small however many games there are.

use microlp::{ComparisonOp, OptimizationDirection, Problem};

use super::MasterGame;
use super::ranking::settle;
use super::slopes::{add_slopes, place};
use crate::game::Game;
use crate::xiangqi::eval::{COEFFICIENT_ONE, Tapered, WeightId, Weights};
use crate::xiangqi::{Move, Position};

/// A move's effect is measured over this many plies.
const OUTLOOK_PLIES: usize = 8;
/// A game this far from equal has already turned.
const LEVEL: i32 = 150;
/// A coefficient's range is where the total slack stays within this factor of its least.
const RANGE_TOLERANCE: f64 = 1.01;
/// The planes may fall short of the true mean slack by this much, in evaluation units.
const PRECISION: f64 = 1e-3;
/// In evaluation units: more than rounding the coefficients can take away.
const CLEAR_LEAD: f64 = 3.0;
const MAX_PLANES: usize = 5_000;

/// The linear program could not be solved.
#[derive(Debug, thiserror::Error)]
#[error("the inequalities could not be solved: {0}")]
pub struct Unsolved(String);

/// A constant and one factor for each coefficient.
#[derive(Clone, Debug)]
struct Linear {
    constant: f64,
    factors: Vec<f64>,
}

impl Linear {
    fn at(&self, point: &[f64]) -> f64 {
        self.constant + self.factors.iter().zip(point).map(|(factor, value)| factor * value).sum::<f64>()
    }

    fn add(&mut self, other: &Self, times: f64) {
        self.constant += times * other.constant;
        self.factors.iter_mut().zip(&other.factors).for_each(|(sum, factor)| *sum += times * factor);
    }
}

/// One coefficient as the games determine it.
#[derive(Clone, Debug, PartialEq)]
pub struct Coefficient {
    /// What it weighs.
    pub name: String,
    /// Its value at the least total slack.
    pub value: f64,
    /// How far it can move while the others keep the slack within 1% of that.
    pub range: [f64; 2],
}

/// The inequalities of the games so far.
pub struct System {
    coefficients: Vec<(String, WeightId)>,
    /// By how much another move outscores the master's: each should be at most 0.
    excesses: Vec<Linear>,
}

impl Default for System {
    fn default() -> Self {
        Self { coefficients: WeightId::coefficients(), excesses: Vec::new() }
    }
}

/// The winner's quiet move, from an equal position, after which its score rose the most.
fn turning_move(game: &MasterGame, weights: &Weights) -> Option<(Position, Move)> {
    let winner = game.result??;
    let turns: Vec<_> = game.turns().collect();
    let score = |position: &Position| settle(weights, position).0.get();
    let windows = turns.iter().zip(turns.iter().skip(OUTLOOK_PLIES)).filter(|&(&(position, mv), _)| {
        let is_quiet = !position.in_check() && position.piece_at(mv.to()).is_none();
        position.side_to_move() == winner && is_quiet && score(&position).abs() <= LEVEL
    });
    windows.max_by_key(|(now, later)| score(&later.0) - score(&now.0)).map(|(&turn, _)| turn)
}

impl System {
    /// Adds the inequalities of `game`'s turning move, and says whether it has one.
    pub fn add(&mut self, game: &MasterGame) -> bool {
        let turn = turning_move(game, &Weights::guessed());
        turn.inspect(|(position, played)| self.add_move(position, *played, 0.0)).is_some()
    }

    /// Adds the inequalities that rank `played` first in `position`, with no tie.
    pub fn add_given(&mut self, position: &Position, played: Move) {
        self.add_move(position, played, CLEAR_LEAD);
    }

    /// The inequalities that `values` violate: the index of each in the order added, and the lead that it lacks.
    pub fn violations(&self, values: &[f64]) -> Vec<(usize, f64)> {
        let excesses = self.excesses.iter().map(|excess| excess.at(values)).enumerate();
        excesses.filter(|&(_, excess)| excess > PRECISION * self.count() as f64).collect()
    }

    /// Adds an inequality for each other legal move, in their order: `played` must outscore it by `lead`.
    fn add_move(&mut self, position: &Position, played: Move, lead: f64) {
        let guessed = Weights::guessed();
        let worths_only = self.weights_at(&vec![0.0; self.coefficients.len()]);
        let opponents_score = |mv| {
            let (next, mut slopes) = (position.after(mv), vec![0.0; 2 * WeightId::COUNT]);
            add_slopes(&next, &guessed, COEFFICIENT_ONE as f32, &mut slopes);
            let factors =
                self.coefficients.iter().map(|&(_, id)| f64::from(slopes[place(id)] + slopes[place(id) + 1]));
            Linear { constant: worths_only.score(&next).get().into(), factors: factors.collect() }
        };
        let after_played = opponents_score(played);
        for other in position.legal_moves().into_iter().filter(|&mv| mv != played) {
            let mut excess = after_played.clone();
            excess.add(&opponents_score(other), -1.0);
            excess.constant += lead;
            self.excesses.push(excess);
        }
    }

    /// The number of inequalities.
    pub fn count(&self) -> usize {
        self.excesses.len()
    }

    /// The guessed worths with the coefficients at `values`.
    pub fn weights_at(&self, values: &[f64]) -> Weights {
        let mut weights = Weights::guessed();
        for (&(_, id), value) in self.coefficients.iter().zip(values) {
            let value = (value * f64::from(COEFFICIENT_ONE)).round() as i32;
            weights[id] = Tapered { opening: value, ending: value };
        }
        weights
    }

    /// Each coefficient's value and range. All lie from 0 to 1.
    pub fn solve(&self) -> Result<Vec<Coefficient>, Unsolved> {
        let mut planes = Vec::new();
        let best = self.optimise(None, &mut planes)?;
        let allowed = self.plane_at(&best).at(&best) * RANGE_TOLERANCE;
        let coefficient = |(index, (name, _)): (usize, &(String, _))| {
            let mut extreme = |sign| Ok(self.optimise(Some((index, sign, allowed)), &mut planes)?[index]);
            Ok(Coefficient { name: name.clone(), value: best[index], range: [extreme(1.0)?, extreme(-1.0)?] })
        };
        self.coefficients.iter().enumerate().map(coefficient).collect()
    }

    /// The mean of the inequalities that `point` violates: the plane that touches the mean slack there.
    fn plane_at(&self, point: &[f64]) -> Linear {
        let mut plane = Linear { constant: 0.0, factors: vec![0.0; point.len()] };
        self.excesses
            .iter()
            .filter(|excess| excess.at(point) > 0.0)
            .for_each(|excess| plane.add(excess, 1.0 / self.count() as f64));
        plane
    }

    /// The point of least mean slack; or, given a coefficient, a sign and an allowed slack, the point at which
    /// sign x that coefficient is least.
    fn optimise(
        &self,
        extreme: Option<(usize, f64, f64)>,
        planes: &mut Vec<Linear>,
    ) -> Result<Vec<f64>, Unsolved> {
        while planes.len() < MAX_PLANES {
            let mut problem = Problem::new(OptimizationDirection::Minimize);
            let cost = |index| extreme.filter(|extreme| extreme.0 == index).map_or(0.0, |extreme| extreme.1);
            let variables: Vec<_> =
                (0..self.coefficients.len()).map(|index| problem.add_var(cost(index), (0.0, 1.0))).collect();
            let slack = problem.add_var(
                f64::from(extreme.is_none()),
                (0.0, extreme.map_or(f64::INFINITY, |extreme| extreme.2)),
            );
            for plane in &*planes {
                let terms: Vec<_> = variables
                    .iter()
                    .copied()
                    .zip(plane.factors.iter().copied())
                    .chain([(slack, -1.0)])
                    .collect();
                problem.add_constraint(&terms[..], ComparisonOp::Le, -plane.constant);
            }
            let outcome = problem.solve().map_err(|error| Unsolved(error.to_string()))?;
            let solution =
                outcome.into_solution().map_err(|_| Unsolved("the solver stopped early".to_owned()))?;
            let point: Vec<_> =
                variables.iter().map(|&variable| solution.var_value(variable).clamp(0.0, 1.0)).collect();
            let plane = self.plane_at(&point);
            if plane.at(&point) <= extreme.map_or(solution.var_value(slack), |extreme| extreme.2) + PRECISION
            {
                return Ok(point);
            }
            planes.push(plane);
        }
        Err(Unsolved(format!("no convergence in {MAX_PLANES} steps")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn contradicting_inequalities_meet_at_their_median() {
        // x >= 0.2, x >= 0.5, x >= 0.6, x <= 0.3 and x <= 0.4: the least slack is 0.4, from x = 0.4 to 0.5.
        // Within 1% of it x reaches 0.004 further, where one more inequality fails than holds.
        let row = |&(constant, factor): &(f64, f64)| Linear {
            constant: 100.0 * constant,
            factors: vec![100.0 * factor],
        };
        let excesses =
            [(0.2, -1.0), (0.5, -1.0), (0.6, -1.0), (-0.3, 1.0), (-0.4, 1.0)].iter().map(row).collect();
        let system = System { coefficients: vec![("x".to_owned(), WeightId(0))], excesses };
        let Coefficient { value, range, .. } = system.solve().unwrap().remove(0);
        assert!((0.399..0.501).contains(&value), "{value}");
        assert_eq!(format!("{range:.3?}"), "[0.396, 0.504]");
    }
}
