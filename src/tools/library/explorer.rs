//! The moves that were played in a position, with their results.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::error::Result;
use super::file::Library;
use super::positions::{HashedBoard, MoveCode};
use super::query::Parameters;
use super::rows::GameResult;
use crate::game::Side;
use crate::variants::Playable;

/// Games by their result: won by the first player, drawn, won by the second, and unknown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Results(pub [u32; 4]);

impl Results {
    fn games(self) -> u32 {
        self.0.iter().sum()
    }

    fn plus(self, other: Self) -> Self {
        Self(std::array::from_fn(|result| self.0[result] + other.0[result]))
    }
}

pub struct Explored<M> {
    /// The most played first.
    pub moves: Vec<(M, Results)>,
    /// Every game that reached the position, those that ended in it included.
    pub total: Results,
}

impl Library {
    /// Counts all games, or those in which the name of one side's player contains a text.
    ///
    /// In a symmetric position a move and its mirror image count as one, under whichever was played more.
    pub fn explore<G: Playable>(
        &self,
        position: &G,
        player: Option<(Side, &str)>,
    ) -> Result<Explored<G::Move>> {
        let (board, mut parameters) = (HashedBoard::of(position), Parameters::default());
        let mut condition = parameters.position_is(board.key());
        if let Some((side, name)) = player {
            // The plus keeps SQLite from looking up each of the player's games in each segment.
            condition +=
                &format!(" AND +game IN (SELECT id FROM games WHERE {})", parameters.player_is(side, name));
        }
        // The groups are in the order of the table's key, so nothing is sorted.
        let mut statement = self.0.prepare(&format!(
            "SELECT move, result, count(*) FROM positions WHERE {condition} GROUP BY segment, move, result"
        ))?;
        let mut by_code = BTreeMap::<MoveCode, Results>::new();
        for group in statement.query_map(parameters.values(), |row| <(u16, u8, u32)>::try_from(row))? {
            let (code, result, games) = group?;
            if result < GameResult::Study as u8 {
                by_code.entry(MoveCode(code)).or_default().0[usize::from(result)] += games;
            }
        }
        let total = by_code.values().copied().fold(Results::default(), Results::plus);

        let mut legal: Vec<_> = position.legal_moves().iter().map(|&mv| (mv, position.route(mv))).collect();
        legal.sort_by_key(|&(_, route)| {
            Reverse(by_code.get(&board.code(route)).map(|results| results.games()))
        });
        let mut moves = Vec::new();
        for (mv, route) in legal {
            if let Some(own) = by_code.remove(&board.code(route)) {
                moves.push((mv, own.plus(by_code.remove(&board.twin_code(route)).unwrap_or_default())));
            }
        }
        moves.sort_by_key(|(_, results)| Reverse(results.games()));
        Ok(Explored { moves, total })
    }
}
