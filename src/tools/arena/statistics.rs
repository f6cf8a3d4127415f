//! Elo with its interval, and the sequential probability ratio test, from game pairs.
//!
//! The two games of an opening are not independent, so a pair is the unit (the pentanomial model). The test
//! is the normal approximation in Michel Van den Bergh's notes on the generalised SPRT.

use std::f64::consts::{LN_10, SQRT_2};

/// Standard deviations on either side of a 95% interval.
const Z_95: f64 = 1.959_964;

/// How often each result of a trial occurred, from no points to all, in equal steps. Five counts are game
/// pairs; three are single games.
#[derive(Clone, Copy, Debug)]
pub struct Counts<'a>(pub &'a [u64]);

/// An Elo difference with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Elo {
    /// The estimate; infinite if one side has every point.
    pub difference: f64,
    /// The ends of the interval.
    pub interval: [f64; 2],
}

fn elo(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

impl Counts<'_> {
    /// The number of trials, and the mean and variance of a trial's score, with `padding` added to each count.
    fn moments(self, padding: f64) -> (f64, f64, f64) {
        let cells = || {
            self.0
                .iter()
                .enumerate()
                .map(|(i, &count)| (i as f64 / (self.0.len() - 1) as f64, count as f64 + padding))
        };
        let trials: f64 = cells().map(|(_, count)| count).sum();
        let mean = cells().map(|(score, count)| score * count).sum::<f64>() / trials;
        (trials, mean, cells().map(|(score, count)| (score - mean).powi(2) * count).sum::<f64>() / trials)
    }

    /// The Elo difference, unless there is no trial.
    pub fn elo(self) -> Option<Elo> {
        let (trials, mean, mut variance) = self.moments(0.0);
        // Trials that all ended alike have no spread to measure, which must not read as certainty.
        if variance == 0.0 {
            variance = self.moments(0.5).2;
        }
        let margin = Z_95 * (variance / trials).sqrt();
        (trials > 0.0)
            .then(|| Elo { difference: elo(mean), interval: [elo(mean - margin), elo(mean + margin)] })
    }
}

/// A sequential test of "the difference is `elo1`" against "it is `elo0`".
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    /// The difference under the null hypothesis, H0.
    pub elo0: f64,
    /// The difference under the alternative, H1.
    pub elo1: f64,
    /// The chance of accepting H1 when H0 is true.
    pub alpha: f64,
    /// The chance of accepting H0 when H1 is true.
    pub beta: f64,
    /// Whether the differences are in normalised Elo, which counts in standard deviations.
    pub normalized: bool,
}

impl Sprt {
    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub fn bounds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    /// The log-likelihood ratio of H1 to H0, from the counts of pairs.
    pub fn ratio(&self, pairs: &[u64; 5]) -> f64 {
        let (trials, mean, _) = Counts(pairs).moments(0.0);
        if trials == 0.0 {
            return 0.0;
        }
        // The padding keeps the first few pairs, whose spread may be none, from deciding the test.
        let (_, _, variance) = Counts(pairs).moments(0.25);
        let [s0, s1] = [self.elo0, self.elo1].map(|elo| match self.normalized {
            true => 0.5 + elo * LN_10 / 800.0 * SQRT_2 * variance.sqrt(),
            false => expected_score(elo),
        });
        trials * (s1 - s0) * (2.0 * mean - s0 - s1) / (2.0 * variance)
    }

    /// Whether H1 is accepted, once either hypothesis is.
    pub fn decision(&self, pairs: &[u64; 5]) -> Option<bool> {
        let (ratio, [lower, upper]) = (self.ratio(pairs), self.bounds());
        (ratio <= lower || ratio >= upper).then_some(ratio >= upper)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEST: Sprt = Sprt { elo0: 0.0, elo1: 20.0, alpha: 0.05, beta: 0.10, normalized: false };

    #[test]
    fn a_worked_example() {
        // 100 pairs: mean 0.5625, variance 0.06171875, standard error 0.024843, margin 0.048692.
        let pairs = [5, 15, 40, 30, 10];
        let Elo { difference, interval: [low, high] } = Counts(&pairs).elo().unwrap();
        assert_eq!(format!("{difference:.1} {low:.1} {high:.1}"), "43.7 9.6 78.6");
        // 20 Elo is a score of 0.528751, and the padded variance 0.062547:
        // 100 x 0.028751 x (1.125 - 1.028751) / (2 x 0.062547).
        assert_eq!(format!("{:.2}", TEST.ratio(&pairs)), "2.21");
        assert_eq!(format!("{:.3?}", TEST.bounds()), "[-2.251, 2.890]");
    }

    #[test]
    fn no_spread_is_not_certainty() {
        assert_eq!(Counts(&[0; 5]).elo(), None);
        assert!(Counts(&[0, 0, 3, 0, 0]).elo().unwrap().interval[1] > 100.0);
        assert_eq!(TEST.decision(&[0, 0, 0, 0, 3]), None);
    }

    /// The half-points of a pair between engines `elo` apart, from an opening that favours one colour.
    fn pair(elo: f64, rng: &mut fastrand::Rng) -> usize {
        let bias = (rng.f64() - 0.5) * 0.4;
        let mut game = |score: f64| {
            let (roll, draws) = (rng.f64(), 0.4);
            usize::from(roll < score - draws / 2.0) + usize::from(roll < score + draws / 2.0)
        };
        game(expected_score(elo) + bias) + game(expected_score(elo) - bias)
    }

    #[test]
    fn simulated_tests_err_at_the_stated_rates() {
        let mut rng = fastrand::Rng::with_seed(3);
        let mut acceptance = |elo| {
            let mut run = || {
                let mut pairs = [0; 5];
                loop {
                    pairs[pair(elo, &mut rng)] += 1;
                    if let Some(accepted) = TEST.decision(&pairs) {
                        return accepted;
                    }
                }
            };
            (0..2000).filter(|_| run()).count() as f64 / 2000.0
        };
        let (false_positives, false_negatives) = (acceptance(TEST.elo0), 1.0 - acceptance(TEST.elo1));
        assert!((0.035..0.062).contains(&false_positives), "{false_positives}");
        assert!((0.075..0.118).contains(&false_negatives), "{false_negatives}");
    }

    #[test]
    fn simulated_intervals_cover_the_truth_95_times_in_100() {
        let mut rng = fastrand::Rng::with_seed(4);
        let mut covers = || {
            let mut pairs = [0; 5];
            (0..100).for_each(|_| pairs[pair(30.0, &mut rng)] += 1);
            let [low, high] = Counts(&pairs).elo().unwrap().interval;
            (low..high).contains(&30.0)
        };
        assert!((1870..1930).contains(&(0..2000).filter(|_| covers()).count()));
    }
}
