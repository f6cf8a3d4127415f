//! The engine in table endings, with random histories and no-capture counts.

use super::*;
use crate::engine::Engine;
use crate::game::{History, Ranks, Rules};
use crate::search::{Control, Limits, Request};
use crate::xiangqi::Move;

/// 1, 0 or -1 for the side to move, by every line up to the move limit. The tables judge only a capture's result.
fn brute_force(tables: &Snapshot, game: &mut History<Position>) -> i32 {
    let position = *game.current();
    if let Some(outcome) = game.outcome(Rules::default()) {
        return outcome.winner.map_or(0, |winner| if winner == position.side { 1 } else { -1 });
    } else if position.halfmove_clock == 0 {
        return value(tables, &position).score().get().signum();
    }
    let mut best = -1;
    for mv in position.legal_moves() {
        game.play(mv);
        best = best.max(-brute_force(tables, game));
        game.undo();
        if best == 1 {
            break;
        }
    }
    best
}

/// A game of `ending` that is not drawn by the tables, has gone to and fro, and has about `plies_left` to the limit.
fn shuffled_game(
    tables: &Snapshot,
    ending: Material,
    plies_left: u16,
    rng: &mut fastrand::Rng,
) -> History<Position> {
    loop {
        let (mut start, length) = (random_position(ending, rng), [0, 3, 5, 6, 7, 7][rng.usize(..6)]);
        start.halfmove_clock = 120 - plies_left - length as u16;
        let best = |position: &Position| {
            let quiet = position.legal_moves().into_iter().filter(|mv| position.piece_at(mv.to()).is_none());
            quiet.min_by_key(|&mv| value(tables, &position.after(mv)))
        };
        let Some((first, second)) = best(&start).and_then(|first| Some((first, best(&start.after(first))?)))
        else {
            continue;
        };
        let back = |mv: Move| Move::new(mv.to(), mv.from());
        let mut game = History::new(start);
        let is_legal =
            [first, second, back(first), back(second)].into_iter().cycle().take(length).all(|mv| {
                game.current().legal_moves().contains(&mv) && {
                    game.play(mv);
                    true
                }
            });
        if is_legal && game.outcome(Rules::default()).is_none() && value(tables, game.current()) != Dtm::Draw
        {
            return game;
        }
    }
}

/// Plays `game` out, with a random move now and then by the side that is not winning. Returns how often the game's
/// value was not the tables'.
fn play_out(
    engine: &mut Engine,
    tables: &Snapshot,
    mut game: History<Position>,
    rng: &mut fastrand::Rng,
) -> u32 {
    let (mut differences, mut promises) = (0, Vec::new());
    while game.outcome(Rules::default()).is_none() && value(tables, game.current()) != Dtm::Draw {
        let (position, command) = (*game.current(), game.position_command(Ranks::FromZero));
        let report = engine.think(Request::new(&game, Limits::depth(1)), &Control::default(), &mut |_| {});
        let (score, mut mv) = (report.score(), report.best_move().unwrap());
        assert!(report.is_exact, "{command}");
        differences += u32::from(score != value(tables, &position).score());
        if position.halfmove_clock >= 115 {
            assert_eq!(score.get().signum(), brute_force(tables, &mut game), "{command}");
            game.play(mv);
            assert_eq!(score.get().signum(), -brute_force(tables, &mut game), "{command}");
            game.undo();
        }
        if score.get() > 0 {
            promises.push((
                position.side,
                score.mate_plies().map(|plies| game.moves().len() + plies),
                command,
            ));
        } else if rng.u32(..4) == 0 {
            mv = rng.choice(position.legal_moves()).unwrap();
        }
        game.play(mv);
    }
    for (winner, deadline, command) in promises {
        assert_eq!(
            game.outcome(Rules::default()).and_then(|outcome| outcome.winner),
            Some(winner),
            "{command}"
        );
        assert!(deadline.is_none_or(|deadline| game.moves().len() <= deadline), "{command}");
    }
    differences
}

#[test]
fn no_win_or_draw_is_given_up_and_every_announced_mate_comes() {
    let mut rng = fastrand::Rng::with_seed(8);
    for name in ["KNvKA", "KRvKAB", "KCAvKA"] {
        let (tables, mut engine) = (Snapshot::of(&build(name, 1)), Engine::new().unwrap());
        // A search this deep builds the engine's own tables, which then stay.
        let first = shuffled_game(&tables, material(name), 100, &mut rng);
        engine.think(Request::new(&first, Limits::depth(10)), &Control::default(), &mut |_| {});
        for plies_left in [1..=5, 6..=12, 80..=100] {
            let mut differences = 0;
            for _ in 0..30 {
                let game = shuffled_game(&tables, material(name), rng.u16(plies_left.clone()), &mut rng);
                differences += play_out(&mut engine, &tables, game, &mut rng);
            }
            assert!(differences > 0, "{name} with {plies_left:?} plies left never differs from its table");
        }
    }
}
