//! Who plays whom. A game's number alone decides its players and opening, on any machine.

/// Which engines meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Each meets every other.
    RoundRobin,
    /// Each of the first `seeds` meets every later one.
    Gauntlet {
        /// How many engines run the gauntlet.
        seeds: usize,
    },
}

/// The games of an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Schedule {
    /// Which engines meet.
    pub format: Format,
    /// How often they all meet.
    pub rounds: u64,
    /// Games each time two engines meet.
    pub games: u64,
    /// Whether colours alternate. If not, each game has an opening of its own.
    pub swaps: bool,
    /// Whether the later engine moves first in the first game.
    pub is_reversed: bool,
    /// This machine's share: its number from 0, and the number of shares.
    pub shard: (u64, u64),
}

/// One game of the schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pairing {
    /// From 1.
    pub number: u64,
    /// From 1.
    pub round: u64,
    /// The engines that move first and second.
    pub engines: [usize; 2],
    /// Two engines play each opening once with either colour. Those two games are a pair, with this number.
    pub pair: u64,
    pub opening: u64,
}

impl Default for Schedule {
    /// One opening with both colours.
    fn default() -> Self {
        Self {
            format: Format::RoundRobin,
            rounds: 1,
            games: 2,
            swaps: true,
            is_reversed: false,
            shard: (0, 1),
        }
    }
}

impl Schedule {
    /// This machine's games among `engines`, in order. A pair is never split between shards.
    pub(super) fn pairings(self, engines: usize) -> impl Iterator<Item = Pairing> + Clone + Send {
        let seeds = if let Format::Gauntlet { seeds } = self.format { seeds } else { engines };
        let meetings: Vec<_> =
            (0..seeds.min(engines)).flat_map(|a| (a + 1..engines).map(move |b| [a, b])).collect();
        let count = meetings.len() as u64;
        let pairing = move |index: u64| {
            let (round, meeting) = (index / self.games / count, index / self.games % count);
            // The game's place among all that these two engines play.
            let turn = round * self.games + index % self.games;
            let [a, b] = meetings[meeting as usize];
            let is_return = self.swaps && turn % 2 == 1;
            let engines = if is_return == self.is_reversed { [a, b] } else { [b, a] };
            Pairing {
                number: index + 1,
                round: round + 1,
                engines,
                pair: turn / 2 * count + meeting,
                opening: if self.swaps { turn / 2 } else { turn },
            }
        };
        (0..self.rounds * self.games * count)
            .map(pairing)
            .filter(move |pairing| pairing.pair % self.shard.1 == self.shard.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_share_out_whole_pairs_with_both_colours() {
        for (rounds, games) in [(3, 2), (6, 1), (1, 6)] {
            let shard =
                |index| Schedule { rounds, games, shard: (index, 4), ..Schedule::default() }.pairings(3);
            let mut numbers = Vec::new();
            for pairings in (0..4).map(shard) {
                for game in pairings.clone() {
                    let [a, b] = game.engines;
                    let is_return = |other: &Pairing| {
                        (other.pair, other.opening, other.engines) == (game.pair, game.opening, [b, a])
                    };
                    assert_eq!(pairings.clone().filter(is_return).count(), 1);
                    numbers.push(game.number);
                }
            }
            numbers.sort_unstable();
            assert_eq!(numbers, (1..=18).collect::<Vec<_>>());
        }
    }

    #[test]
    fn a_gauntlet_always_has_its_seed_playing() {
        let schedule = Schedule { format: Format::Gauntlet { seeds: 1 }, games: 1, ..Schedule::default() };
        assert_eq!(
            schedule.pairings(4).map(|game| game.engines).collect::<Vec<_>>(),
            [[0, 1], [0, 2], [0, 3]]
        );
    }
}
