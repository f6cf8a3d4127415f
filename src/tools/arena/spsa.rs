//! Tunes an engine's numeric options together, by simultaneous perturbation stochastic approximation (Spall).
//!
//! In each pair of games, every option is a step above its value for one side and a step below for the other,
//! at random. All values then move towards the winner's.

use std::collections::HashMap;
use std::fmt;
use std::str::FromStr;
use std::sync::atomic::AtomicBool;

use super::event::{EventError, EventSettings, Run};
use super::{EngineSpec, Event, Finished, Openings, Schedule};
use crate::game::Key;
use crate::platform::lines;
use crate::variants::Playable;

/// Why a text is not a list of options to tune.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum TuningError {
    #[error("line {0}: expected NAME VALUE MIN MAX STEP, with VALUE from MIN to MAX and STEP above 0")]
    Line(usize),
    #[error("line {0}: {1} is named twice")]
    Twice(usize, String),
    #[error("it names no option")]
    Empty,
    #[error("the engine's option {0} is not a number, so it cannot be tuned")]
    NotANumber(String),
    #[error("the engine takes {name} from {} to {}: keep MIN and MAX within that", .range[0], .range[1])]
    OutOfRange { name: String, range: [i64; 2] },
}

#[derive(Clone, Debug, PartialEq)]
struct Parameter {
    name: String,
    value: f64,
    range: [i32; 2],
    step: f64,
}

impl Parameter {
    fn read(line: &str) -> Option<Self> {
        let words: Vec<_> = line.split_whitespace().collect();
        let (name, &[value, min, max, step]) =
            words.split_last_chunk().filter(|(name, _)| !name.is_empty())?;
        let (value, step, [min, max]) =
            (value.parse().ok()?, step.parse().ok()?, [min, max].map(str::parse::<i32>));
        let range = [min.ok()?, max.ok()?];
        let is_sound =
            (f64::from(range[0])..=f64::from(range[1])).contains(&value) && step > 0.0 && step < 1e9;
        is_sound.then(|| Self { name: name.join(" "), value, range, step })
    }

    fn moved_by(&self, steps: f64) -> f64 {
        (self.value + steps * self.step).clamp(self.range[0].into(), self.range[1].into())
    }
}

/// The options under tuning, with their values so far.
#[derive(Clone, Debug, PartialEq)]
pub struct Tuning(Vec<Parameter>);

impl Tuning {
    /// For each option, 1 if it is raised for the first engine of `pair`, or else -1.
    fn signs(pair: u64) -> impl Iterator<Item = f64> {
        let mut rng = fastrand::Rng::with_seed(Key::mix(pair).0);
        std::iter::repeat_with(move || if rng.bool() { 1.0 } else { -1.0 })
    }

    /// Checks that each option is a number whose range, among the engine's `ranges`, holds ours.
    pub fn check(&self, ranges: &HashMap<String, [i64; 2]>) -> Result<(), TuningError> {
        self.0.iter().try_for_each(|Parameter { name, range: [min, max], .. }| {
            let &range = ranges
                .get(&name.to_ascii_lowercase())
                .ok_or_else(|| TuningError::NotANumber(name.clone()))?;
            let fits = range[0] <= i64::from(*min) && i64::from(*max) <= range[1];
            fits.then_some(()).ok_or_else(|| TuningError::OutOfRange { name: name.clone(), range })
        })
    }

    /// The two engines of `pair`.
    pub fn engines(&self, base: &EngineSpec, pair: u64) -> [EngineSpec; 2] {
        // Rounding at random lets a value between two whole numbers count.
        let mut rng = fastrand::Rng::with_seed(!pair);
        [1.0, -1.0].map(|direction| {
            let mut spec = base.clone();
            spec.name += if direction > 0.0 { " plus" } else { " minus" };
            for (parameter, sign) in self.0.iter().zip(Self::signs(pair)) {
                let value = (parameter.moved_by(direction * sign) + rng.f64()).floor();
                spec.options.push((parameter.name.clone(), (value as i64).to_string()));
            }
            spec
        })
    }

    /// Moves each value by `rate` steps for each of the first engine's wins less its losses in `pair`.
    pub fn learn(&mut self, pair: u64, lead: i8, rate: f64) {
        for (parameter, sign) in self.0.iter_mut().zip(Self::signs(pair)) {
            parameter.value = parameter.moved_by(rate * f64::from(lead) * sign);
        }
    }
}

impl FromStr for Tuning {
    type Err = TuningError;

    fn from_str(text: &str) -> Result<Self, TuningError> {
        let mut parameters: Vec<Parameter> = Vec::new();
        for (number, line) in (1..).zip(lines(text.as_bytes(), text.len() + 1).flatten()) {
            let line = line.text.split('#').next().unwrap_or_default();
            if line.trim().is_empty() {
                continue;
            }
            let parameter = Parameter::read(line).ok_or(TuningError::Line(number))?;
            if parameters.iter().any(|earlier| earlier.name.eq_ignore_ascii_case(&parameter.name)) {
                return Err(TuningError::Twice(number, parameter.name));
            }
            parameters.push(parameter);
        }
        if parameters.is_empty() { Err(TuningError::Empty) } else { Ok(Self(parameters)) }
    }
}

impl fmt::Display for Tuning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|Parameter { name, value, range: [min, max], step }| {
            writeln!(f, "{name} {value:.2} {min} {max} {step}")
        })
    }
}

impl<G: Playable> Event<G> {
    /// Plays this event's opening number `pair` between `engines`, with the first engine moving first and then
    /// second.
    pub fn play_pair(&self, engines: [EngineSpec; 2], pair: u64) -> Result<Vec<Finished>, EventError> {
        let settings =
            EventSettings { engines: engines.into(), schedule: Schedule::default(), ..self.settings.clone() };
        let openings = Openings::Book(vec![self.openings.get(pair)]);
        let event = Self { settings, openings, log: self.log.clone() };
        let never = AtomicBool::new(false);
        let (mut clients, mut games) = ([None, None], Vec::new());
        for pairing in event.pairings() {
            // A game during which the arbiter was held up is played again.
            let record = loop {
                if let Some(record) = event.game(pairing, &Run::default(), &mut clients, &never)? {
                    break record;
                }
            };
            games.extend(Finished::of(&record));
        }
        Ok(games)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_climb_a_noisy_hill_and_stay_in_range() {
        let mut tuning: Tuning =
            "low 20 0 100 10\nhigh one 90 0 100 10 # a note\redge 5 0 9 3".parse().unwrap();
        let strength = |spec: &EngineSpec| -> f64 {
            let values = spec.options.iter().map(|(_, value)| value.parse::<f64>().unwrap());
            values.zip([60.0, 40.0, 30.0]).map(|(value, best)| -(value - best).powi(2)).sum()
        };
        let mut rng = fastrand::Rng::with_seed(1);
        for pair in 0..4000 {
            let [first, second] = tuning.engines(&EngineSpec::default(), pair);
            assert!([&first, &second].iter().all(|spec| spec.options[2].1.parse::<u8>().unwrap() <= 9));
            let chance = 0.5 + (strength(&first) - strength(&second)) / 4000.0;
            tuning.learn(pair, if rng.f64() < chance { 1 } else { -1 }, 0.02);
        }
        let [low, high, edge] = [0, 1, 2].map(|index| tuning.0[index].value);
        assert!((low - 60.0).abs() < 6.0 && (high - 40.0).abs() < 6.0 && edge > 7.0, "{tuning}");
        assert_eq!(tuning.to_string().parse::<Tuning>().unwrap().0[1].name, "high one");
    }

    #[test]
    fn a_wrong_line_is_named() {
        for line in ["1 0 9 1", "a 10 0 9 1", "a 1 0 9 0", "a nan 0 9 1", "a 1 0 9 inf", "a 1 0.5 9 1"] {
            assert_eq!(format!("# note\n{line}").parse::<Tuning>(), Err(TuningError::Line(2)));
        }
        assert_eq!("a 1 0 9 1\nA 1 0 9 1".parse::<Tuning>(), Err(TuningError::Twice(2, "A".into())));
        assert_eq!("# note".parse::<Tuning>(), Err(TuningError::Empty));
    }
}
