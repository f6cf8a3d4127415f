//! How an evaluation ranks a position's moves, without any search but of captures.

use super::MasterGame;
use crate::game::{Game, MoveList, Score};
use crate::search::SearchHooks;
use crate::xiangqi::eval::Weights;
use crate::xiangqi::{Move, Position};

/// Where the position after a move is evaluated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Horizon {
    /// At once, as in the paper.
    Immediate,
    /// Once the captures that it allows have been played out.
    AfterCaptures,
}

/// The score of `position` once neither side gains by capturing, and the position in which that is so.
pub(super) fn settle(weights: &Weights, position: &Position) -> (Score, Position) {
    const MAX_CAPTURES: u32 = 6;
    captures(weights, position, -Score::INFINITE, Score::INFINITE, MAX_CAPTURES)
}

fn captures(
    weights: &Weights,
    position: &Position,
    alpha: Score,
    beta: Score,
    left: u32,
) -> (Score, Position) {
    let mut best = (weights.score(position), *position);
    if left == 0 || best.0 >= beta {
        return best;
    }
    let mut moves = MoveList::new();
    position.noisy_moves(|mv, rank| moves.push((rank, mv)));
    moves.sort_by_key(|&(rank, _)| -rank);
    for (_, mv) in moves {
        if best.0 < beta && position.is_legal(mv) && position.see_ge(mv, 0) {
            let (score, leaf) = captures(weights, &position.after(mv), -beta, -alpha.max(best.0), left - 1);
            if -score > best.0 {
                best = (-score, leaf);
            }
        }
    }
    best
}

/// The place of `played`, from 1, among the legal moves. A move that scores the same counts against it.
pub fn rank(weights: &Weights, position: &Position, played: Move, horizon: Horizon) -> usize {
    let score = |mv| match horizon {
        Horizon::Immediate => -weights.score(&position.after(mv)),
        Horizon::AfterCaptures => -settle(weights, &position.after(mv)).0,
    };
    let bar = score(played);
    position.legal_moves().into_iter().filter(|&mv| score(mv) >= bar).count()
}

/// How often an evaluation agrees with the masters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Agreement {
    /// Positions with a choice of moves.
    pub positions: usize,
    /// Those in which the master's move ranks first.
    pub first: usize,
    /// Those in which it is among the first three.
    pub top_three: usize,
}

impl Agreement {
    /// The agreement of `weights` with every move of `games`.
    pub fn measure(weights: &Weights, games: &[MasterGame], horizon: Horizon) -> Self {
        let mut agreement = Self::default();
        for (position, played) in
            games.iter().flat_map(MasterGame::turns).filter(|turn| turn.0.count_moves() > 1)
        {
            let rank = rank(weights, &position, played, horizon);
            agreement.positions += 1;
            agreement.first += usize::from(rank == 1);
            agreement.top_three += usize::from(rank <= 3);
        }
        agreement
    }
}
