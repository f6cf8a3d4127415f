//! Fits every weight by gradient descent, to the games' results and to the masters' moves.
//!
//! Moves are compared where their captures end, as in Kunihito Hoki's Bonanza method, so that the weights
//! learn positional judgement and leave tactics to the search.

use super::MasterGame;
use super::ranking::settle;
use super::slopes::{add_slopes, place};
use crate::game::{Game, Side};
use crate::tools::learn::adam::{Adam, cosine_rate, sigmoid};
use crate::xiangqi::eval::{Tapered, WeightId, Weights};
use crate::xiangqi::{Move, Position};

const GAMES_PER_STEP: usize = 24;
/// In evaluation units.
const PEAK_RATE: f32 = 2.0;
/// The score that stands for odds of e to 1 in the result, and the gap between two moves that does in the
/// master's choice.
const RESULT_SPAN: f32 = 330.0;
const CHOICE_SPAN: f32 = 28.0;
/// A choice costs as much as forty results to learn from, so only one in this many is used each time.
const CHOICE_SAMPLING: u32 = 12;
/// The weight of a choice's cross-entropy beside a result's.
const CHOICE_WEIGHT: f32 = 0.5;
/// Openings are played from memory, and say little of the result.
const OPENING_PLIES: usize = 8;
/// Draws the weights that the games say little about back to their guesses.
const PULL: f32 = 2e-5;

/// Which weights to fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Scope {
    /// Every weight, for each phase.
    All,
    /// Only the paper's terms, and the same in every phase: the baseline for our additions.
    Paper,
}

/// Weights fitted to `games` in `epochs` passes. `on_games` is told of each batch's size.
pub fn fit(
    games: &[MasterGame],
    scope: Scope,
    epochs: usize,
    seed: u64,
    mut on_games: impl FnMut(usize),
) -> Weights {
    let (mut weights, mut rng) = (Weights::guessed(), fastrand::Rng::with_seed(seed));
    let guesses: Vec<_> =
        WeightId::all().flat_map(|id| [weights[id].opening as f32, weights[id].ending as f32]).collect();
    let (mut values, mut adam) = (guesses.clone(), Adam::new(guesses.len()));
    let (mut order, mut done): (Vec<_>, _) = (games.iter().collect(), 0);
    for _ in 0..epochs {
        rng.shuffle(&mut order);
        for batch in order.chunks(GAMES_PER_STEP) {
            let mut gradient: Vec<_> =
                values.iter().zip(&guesses).map(|(value, guess)| PULL * (value - guess)).collect();
            for game in batch {
                for (position, played) in game.turns().skip(OPENING_PLIES) {
                    if let Some(winner) = game
                        .result
                        .filter(|_| !position.in_check() && position.piece_at(played.to()).is_none())
                    {
                        learn_result(&weights, &position, winner, &mut gradient);
                    }
                    if rng.u32(..CHOICE_SAMPLING) == 0 {
                        learn_choice(&weights, &position, played, &mut gradient);
                    }
                }
            }
            if scope == Scope::Paper {
                for (id, pair) in WeightId::all().zip(gradient.chunks_mut(2)) {
                    pair.fill(if id.is_in_paper() { pair[0] + pair[1] } else { 0.0 });
                }
            }
            adam.step(
                &mut values,
                &gradient,
                cosine_rate(PEAK_RATE, done as f32 / (epochs * games.len()) as f32),
                0.0,
            );
            // The engine's own integer evaluation does the judging, so the two cannot drift apart.
            for id in WeightId::all() {
                weights[id] = Tapered {
                    opening: values[place(id)].round() as i32,
                    ending: values[place(id) + 1].round() as i32,
                };
            }
            done += batch.len();
            on_games(batch.len());
        }
    }
    weights
}

/// Adds the slopes of the score that [`settle`] found at `leaf`, for the side `viewer`.
fn add_for(viewer: Side, leaf: &Position, weights: &Weights, factor: f32, gradient: &mut [f32]) {
    add_slopes(leaf, weights, if leaf.side_to_move() == viewer { factor } else { -factor }, gradient);
}

fn learn_result(weights: &Weights, position: &Position, winner: Option<Side>, gradient: &mut [f32]) {
    let (mover, (score, leaf)) = (position.side_to_move(), settle(weights, position));
    let points = winner.map_or(0.5, |winner| f32::from(winner == mover));
    add_for(
        mover,
        &leaf,
        weights,
        (sigmoid(score.get() as f32 / RESULT_SPAN) - points) / RESULT_SPAN,
        gradient,
    );
}

fn learn_choice(weights: &Weights, position: &Position, played: Move, gradient: &mut [f32]) {
    /// A master's move that looks this much worse than another is a combination, which no weight explains.
    const COMBINATION: i32 = 150;
    const NEGLIGIBLE: f32 = 0.004;
    let options: Vec<_> =
        position.legal_moves().into_iter().map(|mv| (mv, settle(weights, &position.after(mv)))).collect();
    let Some(best) = options.iter().map(|(_, (reply, _))| *reply).min() else { return };
    if options.iter().any(|&(mv, (reply, _))| mv == played && reply - best > COMBINATION) {
        return;
    }
    let appeal = |reply| ((best - reply) as f32 / CHOICE_SPAN).exp();
    let total: f32 = options.iter().map(|&(_, (reply, _))| appeal(reply)).sum();
    for (mv, (reply, leaf)) in &options {
        let error = appeal(*reply) / total - f32::from(*mv == played);
        if error.abs() > NEGLIGIBLE {
            add_for(position.side_to_move(), leaf, weights, CHOICE_WEIGHT * error / CHOICE_SPAN, gradient);
        }
    }
}
