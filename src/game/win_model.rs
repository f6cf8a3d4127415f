//! What a score says about the result.

use super::Score;

/// A logistic model of one side's chances in one position, fitted to games on a clock.
#[derive(Clone, Copy, Debug)]
pub struct WinModel {
    /// The score at which half of the games are won.
    pub even: i32,
    /// Once a side is far ahead, the gain in score that multiplies its odds of winning by e.
    pub spread: i32,
    /// What a small lead adds to the score, at most. Where most games are drawn, the first small lead changes the
    /// odds far more than the same gain does later.
    pub boost: i32,
    /// Whether this side, and whether the other, has the material to win at all.
    pub can_win: [bool; 2],
}

/// The chances of each result in thousandths, which sum to 1,000.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chances {
    /// This side wins.
    pub win: u32,
    /// Neither side wins.
    pub draw: u32,
    /// This side loses.
    pub loss: u32,
}

impl Chances {
    /// A proved draw.
    pub const DRAW: Self = Self { win: 0, draw: 1000, loss: 0 };

    /// The expected points, from 0 to 1.
    pub fn expectation(self) -> f64 {
        f64::from(2 * self.win + self.draw) / 2000.0
    }
}

impl WinModel {
    /// The score as hosts see it: 100 is an even chance of winning, and a certain win 20,000.
    pub fn centipawns(self, score: Score) -> i32 {
        const CERTAIN: i32 = 20_000;
        if score.is_decisive() {
            CERTAIN * score.get().signum()
        } else {
            (score.get() * 100 / self.even).clamp(1 - CERTAIN, CERTAIN - 1)
        }
    }

    /// The chances of the side that has `score`.
    pub fn chances(self, score: Score) -> Chances {
        let [even, spread, boost] = [self.even, self.spread, self.boost].map(f64::from);
        let boosted = |score: f64| score + boost * (score / even).tanh();
        let wins = |score: Score, can_win: bool| {
            let odds_against = ((boosted(even) - boosted(score.get().into())) / spread).exp();
            match score.is_decisive() {
                true => 1000 * u32::from(score > Score::DRAW),
                false => u32::from(can_win) * (1000.0 / (1.0 + odds_against)).round() as u32,
            }
        };
        let (win, loss) = (wins(score, self.can_win[0]), wins(-score, self.can_win[1]));
        Chances { win, draw: 1000_u32.saturating_sub(win + loss), loss }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_hundred_is_an_even_chance_of_winning() {
        let model = WinModel { even: 240, spread: 90, boost: 200, can_win: [true; 2] };
        assert_eq!(model.centipawns(Score::new(240)), 100);
        assert_eq!(model.chances(Score::new(240)).win, 500);
        assert_eq!(model.chances(Score::mated_in(4)), Chances { win: 0, draw: 0, loss: 1000 });
        assert_eq!(model.chances(Score::DRAW).expectation(), 0.5);
    }
}
