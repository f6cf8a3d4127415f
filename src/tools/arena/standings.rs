//! Adds finished games up.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::referee::Termination;
use super::statistics::{Counts, Elo};
use crate::game::{Game, Move, Side};
use crate::records::{Record, Tags};

/// What the standings need of one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finished {
    /// The first player and the second.
    pub players: [String; 2],
    /// `None` for a draw.
    pub winner: Option<Side>,
    /// Why the game ended, in words.
    pub reason: String,
    /// The game's number in its event.
    pub number: Option<u64>,
    pub(super) event_id: String,
    pair: Option<u64>,
    fault: Option<Termination>,
    /// A hash of the players, the start and the moves, if there are any.
    course: Option<u64>,
}

impl Finished {
    /// The game of `record`, if it has two different players and a result.
    pub fn of<G: Game>(record: &Record<G>) -> Option<Self> {
        let game = Self::from_tags(&record.tags)?;
        let moves: Vec<_> = record.main_line.nodes.iter().map(|node| node.mv.code()).collect();
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one((
            &game.players,
            record.start.key().0,
            &moves,
        ));
        Some(Self { course: (!moves.is_empty()).then_some(hash), ..game })
    }

    fn from_tags(tags: &Tags) -> Option<Self> {
        let name = |side| Some(tags.player(side)?.replace(char::is_control, " "));
        let (text, number) = (|tag| tags.get(tag).unwrap_or_default(), |tag| tags.get(tag)?.parse().ok());
        Some(Self {
            players: Some([name(Side::First)?, name(Side::Second)?])
                .filter(|[first, second]| first != second)?,
            winner: tags.winner()?,
            reason: text("Reason").to_owned(),
            number: number("GameNumber"),
            event_id: text("EventId").to_owned(),
            pair: number("GamePair"),
            fault: Termination::FAULTS.into_iter().find(|fault| fault.name() == text("Termination")),
            course: None,
        })
    }

    /// Whether the game was lost by a crash, a hang, an illegal move, the clock or an unlawful repetition.
    pub fn is_fault(&self) -> bool {
        self.fault.is_some()
    }

    /// Whether an engine crashed, hung or made an illegal move.
    pub fn is_breakdown(&self) -> bool {
        self.fault.is_some_and(Termination::is_breakdown)
    }
}

/// One player's results against another, or against several.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Losses, draws and wins.
    pub games: [u64; 3],
    /// Pairs by their half-points.
    pub pairs: [u64; 5],
}

impl Tally {
    pub fn count(&self) -> u64 {
        self.games.iter().sum()
    }

    pub fn half_points(&self) -> u64 {
        self.games[1] + 2 * self.games[2]
    }

    pub fn points(&self) -> f64 {
        self.half_points() as f64 / 2.0
    }

    /// From the pairs, unless most games are in none.
    pub fn elo(&self) -> Option<Elo> {
        let is_paired = 4 * self.pairs.iter().sum::<u64>() >= self.count();
        Counts(if is_paired { &self.pairs } else { &self.games }).elo()
    }
}

/// The results of an event so far. It prints as a match's score or a tournament's cross table.
#[derive(Debug, Default)]
pub struct Standings {
    pub(super) names: Vec<String>,
    tallies: HashMap<(usize, usize), Tally>,
    /// Losses by player and by fault.
    pub(super) faults: BTreeMap<(usize, &'static str), u64>,
    /// For each pair with one game played, by event, pair and that game's players: the first player's half-points.
    unpaired: HashMap<(String, u64, [usize; 2]), usize>,
    courses: HashSet<u64>,
    /// The games that went as an earlier one of the same players with the same colours.
    repeats: u64,
}

impl Standings {
    /// Standings that list these players first, whether or not they have played.
    pub fn new(names: Vec<String>) -> Self {
        Self { names, ..Self::default() }
    }

    /// Counts one game.
    pub fn add(&mut self, game: &Finished) {
        let [first, second] = game.players.each_ref().map(|name| {
            self.names.iter().position(|known| known == name).unwrap_or_else(|| {
                self.names.push(name.clone());
                self.names.len() - 1
            })
        });
        self.repeats += u64::from(game.course.is_some_and(|course| !self.courses.insert(course)));
        let points = game.winner.map_or(1, |winner| (1 + winner.sign()) as usize);
        let pair_points = game.pair.and_then(|pair| {
            let opponents_points = self.unpaired.remove(&(game.event_id.clone(), pair, [second, first]));
            if opponents_points.is_none() {
                self.unpaired.insert((game.event_id.clone(), pair, [first, second]), points);
            }
            opponents_points.map(|theirs| points + 2 - theirs)
        });
        let views = [
            ((first, second), points, pair_points),
            ((second, first), 2 - points, pair_points.map(|own| 4 - own)),
        ];
        for (players, points, pair_points) in views {
            let tally = self.tallies.entry(players).or_default();
            tally.games[points] += 1;
            pair_points.into_iter().for_each(|points| tally.pairs[points] += 1);
        }
        if let Some((fault, winner)) = game.fault.zip(game.winner) {
            *self.faults.entry(([first, second][!winner], fault.name())).or_default() += 1;
        }
    }

    /// A warning if the games are not all independent trials.
    pub fn repeat_warning(&self) -> Option<String> {
        let games = self.tallies.values().map(Tally::count).sum::<u64>() / 2;
        (self.repeats > 0).then(|| {
            format!(
                "{} of {games} games repeat an earlier one move for move, so the interval is too narrow: use more \
                 openings",
                self.repeats
            )
        })
    }

    /// `player`'s results against all of `opponents`.
    pub(super) fn against(&self, player: usize, opponents: impl IntoIterator<Item = usize>) -> Tally {
        opponents.into_iter().filter_map(|opponent| self.tallies.get(&(player, opponent))).fold(
            Tally::default(),
            |sum, tally| Tally {
                games: std::array::from_fn(|i| sum.games[i] + tally.games[i]),
                pairs: std::array::from_fn(|i| sum.pairs[i] + tally.pairs[i]),
            },
        )
    }

    /// The first player's pairs against the second, by their half-points.
    pub fn pairs(&self) -> [u64; 5] {
        self.against(0, [1]).pairs
    }

    /// The players from first to last: by points, and the tied by their points against each other.
    pub(super) fn ranking(&self) -> Vec<usize> {
        let everyone = || 0..self.names.len();
        let points: Vec<_> =
            everyone().map(|player| self.against(player, everyone()).half_points()).collect();
        let among_tied = |player: usize| {
            self.against(player, everyone().filter(|&other| points[other] == points[player])).half_points()
        };
        let mut ranking: Vec<_> = everyone().collect();
        ranking.sort_by_cached_key(|&player| std::cmp::Reverse((points[player], among_tied(player))));
        ranking
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn standings(games: &[(&str, &str, &str, u64)]) -> Standings {
        let mut standings = Standings::default();
        for &(red, black, result, pair) in games {
            let tags = [("Red", red), ("Black", black), ("Result", result), ("GamePair", &pair.to_string())];
            standings.add(
                &Finished::from_tags(&Tags(tags.map(|(name, value)| (name.into(), value.into())).into()))
                    .unwrap(),
            );
        }
        standings
    }

    #[test]
    fn pairs_are_found_in_any_order() {
        let games = [
            ("A", "B", "1-0", 1),
            ("B", "A", "1-0", 2),
            ("A", "B", "1-0", 3),
            ("B", "A", "1/2-1/2", 1),
            ("A", "B", "0-1", 2),
        ];
        assert_eq!(standings(&games).pairs(), [1, 0, 0, 1, 0]);
    }

    #[test]
    fn the_games_between_the_tied_break_the_tie() {
        let games = [
            ("A", "B", "0-1", 1),
            ("A", "C", "1-0", 2),
            ("A", "D", "1-0", 3),
            ("B", "C", "1-0", 4),
            ("B", "D", "0-1", 5),
            ("C", "D", "1-0", 6),
        ];
        assert_eq!(standings(&games).ranking(), [1, 0, 2, 3]);
    }
}
