//! Playing below full strength, the way people do: by looking less far and misjudging close choices.

use super::{Line, Request};
use crate::game::Game;

/// A deliberate weakness.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handicap {
    /// From 0, a beginner, to [`Handicap::FULL_SKILL`].
    pub skill: u32,
    /// The largest error in judging a move at full skill, in evaluation units; it varies the games.
    pub randomness: i32,
}

impl Handicap {
    /// The level at which nothing is held back.
    pub const FULL_SKILL: u32 = 20;

    fn largest_error(self) -> i32 {
        let missing = Self::FULL_SKILL.saturating_sub(self.skill) as i32;
        self.randomness + 4 * missing + missing * missing * 2 / 3
    }

    /// Shortens `request`, and widens it to the lines that [`Handicap::choose`] picks from.
    pub fn restrict<G: Game>(self, request: &mut Request<G>) {
        if self.largest_error() > 0 {
            request.lines = request.lines.max(if self.skill < 10 { 6 } else { 4 });
        }
        if self.skill < Self::FULL_SKILL {
            let depth = 1 + self.skill / 2;
            request.limits.depth = Some(request.limits.depth.map_or(depth, |limit| limit.min(depth)));
        }
    }

    /// The index of the line that looks best once each score is misjudged at random.
    pub fn choose<M>(self, lines: &[Line<M>], rng: &mut fastrand::Rng) -> usize {
        let mut misjudged = |line: &Line<M>| match line.score {
            // A mate that has been seen is not let slip.
            score if score.is_decisive() => score,
            score => score + rng.i32(0..=self.largest_error()),
        };
        (0..lines.len()).min_by_key(|&index| -misjudged(&lines[index])).unwrap_or(0)
    }
}
