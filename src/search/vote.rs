//! Chooses among the threads' results.

use super::Report;

/// What a thread's vote weighs beyond its lead in score, so that depth counts when the scores are close.
const BASE_WEIGHT: i32 = 20;

/// The index of the report to play from. Each thread votes for its move by its depth and its score; of the
/// threads behind the winning move the deepest speaks, and on a tie the first.
pub fn winner<M: Copy + PartialEq>(reports: &[Report<M>]) -> usize {
    let voters = || reports.iter().enumerate().filter(|(index, report)| *index == 0 || report.depth > 0);
    let lowest = voters().map(|(_, report)| report.score()).min();
    let weight = |report: &Report<M>| {
        i64::from(report.score() - lowest.unwrap_or_default() + BASE_WEIGHT) * i64::from(report.depth)
    };
    let votes = |mv| -> i64 {
        voters().filter(|(_, report)| report.best_move() == mv).map(|(_, report)| weight(report)).sum()
    };
    let rank = |(index, report): &(usize, &Report<M>)| {
        // A proved win needs no votes, and the shortest is the best.
        let win = Some(report.score()).filter(|score| (-*score).is_loss());
        (win, votes(report.best_move()), report.depth, std::cmp::Reverse(*index))
    };
    voters().max_by_key(rank).map_or(0, |(index, _)| index)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::game::Score;
    use crate::search::Line;

    fn winner_of(results: &[(char, i32, u32)]) -> usize {
        let report = |&(mv, score, depth)| Report {
            lines: vec![Line { moves: vec![mv], score: Score::new(score) }],
            is_exact: false,
            is_lower_bound: false,
            depth,
            seldepth: 0,
            nodes: 0,
            elapsed: Duration::ZERO,
            hashfull: 0,
        };
        winner(&results.iter().map(report).collect::<Vec<_>>())
    }

    #[test]
    fn numbers_depth_and_mates_decide() {
        assert_eq!(winner_of(&[('a', 10, 9), ('a', 10, 9)]), 0);
        assert_eq!(winner_of(&[('a', 12, 9), ('b', 10, 9), ('b', 10, 10)]), 2);
        assert_eq!(winner_of(&[('a', 0, 9), ('b', 500, 0)]), 0);
        let [short, long] = [3, 7].map(|plies| Score::mate_in(plies).get());
        assert_eq!(winner_of(&[('a', long, 20), ('a', long, 20), ('b', short, 4)]), 2);
    }
}
