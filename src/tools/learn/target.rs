//! What the network is taught to say of a position.

use super::adam::sigmoid;
use super::labelled::LabelledGame;
use crate::game::{Rules, Score, Side};
use crate::nnue::Features;

/// A mix of the search's score with the outcome.
///
/// The outcome is the later scores, each weighed `decay` times the one before, and in the end the result
/// (the lambda-return of temporal-difference learning). That sees further than the search did, yet is far
/// less noisy than the bare result, which a network learns by heart from a small set of games.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    /// The share of the outcome, from 0 to 1.
    pub result_share: f32,
    /// From 0, which takes only the next score, to 1, which takes only the result.
    pub decay: f32,
}

impl Target {
    /// The points that the side to move should expect at each ply of `game`, whose positions have these halfmove `clocks`.
    pub(super) fn for_each_ply<G: Features>(self, game: &LabelledGame<G>, clocks: &[u16]) -> Vec<f32> {
        let mover = |ply: usize| Side::BOTH[(game.start.side_to_move() as usize + ply) % 2];
        let last_mover = mover(game.plies.len() + 1);
        let searched: Vec<_> =
            game.plies.iter().zip(clocks).map(|(&(_, score), &clock)| points::<G>(score, clock)).collect();
        let mut later = match game.result.half_points(last_mover) {
            Some(half_points) => f32::from(half_points) / 2.0,
            None => searched.last().copied().unwrap_or(0.5),
        };
        let target = |searched: f32| {
            let target = searched + self.result_share * (later - searched);
            later = 1.0 - (searched + self.decay * (later - searched));
            target
        };
        let mut targets: Vec<_> = searched.into_iter().rev().map(target).collect();
        targets.reverse();
        targets
    }
}

/// The points that `score` stands for, without the fading that the search gave it at this halfmove `clock`. If that
/// were learned, each generation would fade the scores again, until slow wins looked like draws.
fn points<G: Features>(score: Score, clock: u16) -> f32 {
    sigmoid(Rules::default().unfaded(Score::estimate(score.get()), clock) / G::LOGISTIC_SPAN)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;
    use crate::tools::learn::labelled::{GameId, GameResult};
    use crate::xiangqi::Position;

    #[test]
    fn a_result_fades_with_each_ply_back() {
        let start = Position::from_fen("3k5/9/9/9/9/9/9/9/R8/4K4 b").unwrap();
        let plies = vec![(start.legal_moves()[0], Score::DRAW); 3];
        let game = LabelledGame {
            id: GameId { seed: 1, number: 0 },
            start,
            plies,
            choices: Vec::new(),
            result: GameResult::SecondWins,
        };
        let targets = |result_share, decay| Target { result_share, decay }.for_each_ply(&game, &[0; 3]);
        assert_eq!(targets(1.0, 0.5), [0.625, 0.25, 1.0]);
        assert_eq!(targets(0.5, 1.0), [0.75, 0.25, 0.75]);
    }

    #[test]
    fn a_score_is_learned_as_it_was_before_the_move_limit_faded_it() {
        let fresh = points::<Position>(Score::new(200), 0);
        assert!((0.78..0.8).contains(&fresh));
        assert_eq!(
            [(150, 60), (100, 120)].map(|(score, clock)| points::<Position>(Score::new(score), clock)),
            [fresh; 2]
        );
    }

    #[test]
    fn the_last_score_of_an_unfinished_game_stands_for_its_result() {
        let start = Position::start();
        let plies = [0, 0, 10_000].map(|score| (start.legal_moves()[0], Score::new(score))).to_vec();
        let game = LabelledGame {
            id: GameId { seed: 1, number: 0 },
            start,
            plies,
            choices: Vec::new(),
            result: GameResult::Unfinished,
        };
        assert_eq!(Target { result_share: 1.0, decay: 0.5 }.for_each_ply(&game, &[0; 3]), [0.75, 0.0, 1.0]);
    }
}
