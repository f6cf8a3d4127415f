//! Finds whether a table's mate still comes under the move limit and the rules on repetition, and how soon.
//!
//! It is an exhaustive search in which the tables cut off nearly everything: a position that they draw stays a draw,
//! no mate is shorter than theirs, and a mate of theirs that is safe needs no search.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::game_tables::GameTables;
use super::tablebase::Dtm;
use super::{Move, Position, repetition};
use crate::game::{Game, Key, Score, Side};

/// Longer than any table's mate.
const MAX_PLIES: u16 = 600;
/// The positions that one search may generate: about a third of a second, and 20 MB at most.
const MAX_NODES: u64 = 3_000_000;

/// The search ran out of nodes or time.
pub struct Unsolved;

/// A position, and if the move limit matters, how it stands to the plies that are allowed.
type State = (Key, Side, Option<(u16, [u8; 2])>);

/// What is known of a state: there is no mate in fewer plies than the first, and there is one within the second.
type Bounds = [u16; 2];

pub struct EndingSolver<'a> {
    tables: &'a GameTables,
    /// The game, and then the line under search.
    path: Vec<Position>,
    known: HashMap<State, Bounds>,
    has_time: &'a dyn Fn() -> bool,
    pub nodes: u64,
}

impl<'a> EndingSolver<'a> {
    /// For the last position of `game`.
    pub fn new(tables: &'a GameTables, game: &[Position], has_time: &'a dyn Fn() -> bool) -> Self {
        Self { tables, path: game.to_vec(), known: HashMap::new(), has_time, nodes: 0 }
    }

    /// The score of the move to `next`, whose value in the tables is `dtm` for the side that makes it.
    pub fn score(&mut self, next: &Position, dtm: Dtm) -> Result<Score, Unsolved> {
        let Some(shortest) = dtm.plies().map(|plies| plies - 1) else { return Ok(Score::DRAW) };
        let (winner, sign) = if dtm > Dtm::Draw { (!next.side, 1) } else { (next.side, -1) };
        let left = self.tables.plies_left(next);
        let mut is_proved = false;
        for plies in (shortest..MAX_PLIES).step_by(2) {
            // Beyond the move limit, one search shows whether there is any mate.
            if plies > left && !is_proved {
                is_proved = self.mates_within(next, winner, MAX_PLIES)?;
                if !is_proved {
                    break;
                }
            }
            match self.mates_within(next, winner, plies) {
                Ok(true) => return Ok(Score::new(sign * Score::mate_in(usize::from(plies) + 1).get())),
                Ok(false) => {}
                Err(Unsolved) if is_proved => return Ok(Score::new(sign * Score::PROVED_WIN.get())),
                Err(Unsolved) => return Err(Unsolved),
            }
        }
        Ok(Score::DRAW)
    }

    /// `first`, whose score is `score`, and if that is a mate, the best play down to it.
    pub fn line(&mut self, first: Move, score: Score) -> Vec<Move> {
        let (root, mut line) = (self.path.len() - 1, vec![first]);
        let winner = if score > Score::DRAW { self.path[root].side } else { !self.path[root].side };
        for plies in (0..score.mate_plies().unwrap_or(0) as u16).rev().skip(1) {
            let position = self.path[self.path.len() - 1].after(line[line.len() - 1]);
            self.path.push(position);
            let mut keeps_distance = |next: &Position| match position.side == winner {
                true => matches!(self.mates_within(next, winner, plies), Ok(true)),
                false => matches!(self.mates_within(next, winner, plies.saturating_sub(2)), Ok(false)),
            };
            let Some(mv) = position.legal_moves().into_iter().find(|&mv| keeps_distance(&position.after(mv)))
            else {
                break;
            };
            line.push(mv);
        }
        self.path.truncate(root + 1);
        line
    }

    /// The tables' distance, if they have `winner` mate.
    fn table_distance(&self, position: &Position, winner: Side) -> Option<u16> {
        let dtm = self.tables.probe(position)?;
        dtm.plies().filter(|_| (dtm > Dtm::Draw) == (position.side == winner))
    }

    /// Whether `winner` mates within `plies` from `position`, which follows the last of the path.
    fn mates_within(&mut self, position: &Position, winner: Side, plies: u16) -> Result<bool, Unsolved> {
        let Some(shortest) = self.table_distance(position, winner).filter(|&shortest| shortest <= plies)
        else {
            return Ok(false);
        };
        let (left, is_repeated) = (self.tables.plies_left(position), self.tables.is_repeated(position));
        if !is_repeated && self.tables.is_mate_safe(position, shortest) {
            return Ok(true);
        }
        self.path.push(*position);
        let mates = if is_repeated {
            Ok(repetition::ruling(&self.path, 0).is_some_and(|outcome| outcome.winner == Some(winner)))
        } else if left == 0 {
            Ok(false)
        } else {
            let limit = (plies > left).then(|| (plies - left, position.counted_checks()));
            self.search((position.key, winner, limit), plies)
        };
        self.path.pop();
        mates
    }

    /// [`EndingSolver::mates_within`] for the last position of the path, by its moves.
    fn search(&mut self, state: State, plies: u16) -> Result<bool, Unsolved> {
        let [too_few, enough] = self.known.get(&state).copied().unwrap_or([0, u16::MAX]);
        if plies < too_few || plies >= enough {
            return Ok(plies >= enough);
        } else if self.nodes >= MAX_NODES || !(self.has_time)() {
            return Err(Unsolved);
        }
        let (position, winner) = (self.path[self.path.len() - 1], state.1);
        let is_attacking = position.side == winner;
        // The winner tries its shortest mates first. The defender tries repetitions, and then its longest defences.
        let distance = |mv: Move| {
            let next = position.after(mv);
            Some((
                if self.tables.is_repeated(&next) { u16::MAX } else { self.table_distance(&next, winner)? },
                mv,
            ))
        };
        let legal = position.legal_moves();
        let mut moves: Vec<_> = legal.iter().copied().filter_map(distance).collect();
        if is_attacking {
            moves.sort_by_key(|&(distance, _)| distance);
        } else {
            moves.sort_by_key(|&(distance, _)| Reverse(distance));
        }
        self.nodes += legal.len() as u64;
        let mut mates = !is_attacking;
        for (_, mv) in moves {
            if self.mates_within(&position.after(mv), winner, plies - 1)? == is_attacking {
                mates = is_attacking;
                break;
            }
        }
        let bounds = self.known.entry(state).or_insert([0, u16::MAX]);
        *bounds =
            if mates { [bounds[0], bounds[1].min(plies)] } else { [bounds[0].max(plies + 1), bounds[1]] };
        Ok(mates)
    }
}
