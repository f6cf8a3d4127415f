//! Ends games early on the engines' own scores.

use crate::game::Side;

/// Draw once, from move `move_number`, both sides have scored within `score` for `move_count` moves each.
/// A capture starts the count again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrawRule {
    pub move_number: usize,
    pub move_count: usize,
    pub score: i32,
}

/// A side loses once it has scored `score` or more behind for `move_count` moves; if `two_sided`, only when
/// the opponent agrees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ResignRule {
    pub move_count: usize,
    pub score: i32,
    pub two_sided: bool,
}

/// The rules of adjudication in force; none by default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Adjudication {
    /// `-draw`.
    pub draw: Option<DrawRule>,
    /// `-resign`.
    pub resign: Option<ResignRule>,
    /// `-maxmoves`: draw after this many moves of each side.
    pub max_moves: Option<usize>,
}

impl Adjudication {
    /// The winner, or `Some(None)` for a draw. `scores` has each ply's in centipawns for the side to move, and
    /// `quiet_plies` counts those after the latest capture.
    pub(super) fn decision(
        &self,
        scores: &[Option<i32>],
        quiet_plies: usize,
        just_moved: Side,
    ) -> Option<Option<Side>> {
        // Whether the latest `count` scores of `just_moved` (`skip` 0) or of the other side (1) all pass `test`.
        let hold = |skip: usize, count: usize, test: &dyn Fn(i32) -> bool| {
            scores
                .iter()
                .rev()
                .skip(skip)
                .step_by(2)
                .take(count)
                .filter(|score| score.is_some_and(test))
                .count()
                == count
        };
        if let Some(ResignRule { move_count, score, two_sided }) = self.resign
            && hold(0, move_count, &|own| own <= -score)
            && (!two_sided || hold(1, move_count, &|other| other >= score))
        {
            return Some(Some(!just_moved));
        }
        let is_level = self.draw.is_some_and(|DrawRule { move_number, move_count, score }| {
            scores.len() / 2 >= move_number
                && quiet_plies.div_ceil(2) >= move_count
                && (0..2).all(|skip| hold(skip, move_count, &|either| either.abs() <= score))
        });
        (is_level || self.max_moves.is_some_and(|moves| scores.len() / 2 >= moves)).then_some(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rules_wait_for_their_counts_and_for_real_scores() {
        let resign = Some(ResignRule { move_count: 2, score: 500, two_sided: true });
        let draw = Some(DrawRule { move_number: 2, move_count: 1, score: 10 });
        let rules = Adjudication { resign, draw, max_moves: None };
        let decision = |scores: &[Option<i32>]| rules.decision(scores, 1, Side::Second);
        assert_eq!(rules.decision(&[Some(0); 4], 0, Side::Second), None);
        assert_eq!(decision(&[600, -600, 700, -500].map(Some)), Some(Some(Side::First)));
        assert_eq!(decision(&[400, -600, 700, -500].map(Some)), None);
        assert_eq!(decision(&[Some(0), Some(0)]), None);
        assert_eq!(decision(&[Some(90), Some(0), Some(10), Some(-10)]), Some(None));
        assert_eq!(decision(&[Some(0), Some(0), None, Some(0)]), None);
    }
}
