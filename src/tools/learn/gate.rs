//! The gating match: a new network against the best so far, at fixed nodes and inside the process.

use rayon::prelude::*;

use super::labelled::GameId;
use super::selfplay::{Player, play_out};
use super::starts::{StartKind, Starts};
use crate::eval::EvalConfig;
use crate::game::{Key, Side};
use crate::platform::OutOfMemory;
use crate::variants::Playable;

/// From an opening further from equal than this, the better side tends to win both games of the pair.
const MAX_START_SCORE: i32 = 200;

/// Plays `pairs` openings with both colours, and counts the pairs by the first evaluation's half-points.
pub fn play<G: Playable>(
    eval_configs: [&EvalConfig; 2],
    starts: &Starts<G>,
    nodes: u64,
    seed: u64,
    pairs: u32,
    on_pair: impl Fn() + Sync,
) -> Result<[u64; 5], OutOfMemory> {
    let pair = |number: u32| {
        let mut players = [Player::new(nodes, eval_configs[0])?, Player::new(nodes, eval_configs[1])?];
        let mut rng = fastrand::Rng::with_seed(Key::of_game(seed, number.into()).0);
        let start = players[1].undecided(MAX_START_SCORE, || starts.choose(StartKind::Opening, &mut rng));
        let half_points = |side: Side| {
            players.iter_mut().for_each(Player::new_game);
            let game =
                play_out(GameId { seed, number }, start.unwrap_or(starts.openings[0]), None, |history| {
                    players[usize::from(history.current().side_to_move() != side)].think(history)
                });
            game.result.half_points(side).map_or(1, usize::from)
        };
        let half_points: usize = Side::BOTH.map(half_points).into_iter().sum();
        on_pair();
        Ok(half_points)
    };
    let results = (0..pairs).into_par_iter().map(pair).collect::<Result<Vec<_>, _>>()?;
    Ok(std::array::from_fn(|points| results.iter().filter(|&&result| result == points).count() as u64))
}
