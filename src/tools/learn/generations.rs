//! The record of a training loop's finished generations. `protocol-docs/formats.md` describes the file.

use std::fmt;
use std::str::FromStr;

use crate::tools::arena::statistics::Counts;

const HEADER: &str = "generation\tpositions\theld-out-loss\tpairs-0\tpairs-1\tpairs-2\tpairs-3\tpairs-4\telo";
/// A test that one side sweeps counts as this.
const MAX_ELO: f64 = 800.0;

/// Why a text is not a list of generations.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {0} is not as `wuxiang improve` writes it")]
pub struct GenerationsError(usize);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Generation {
    /// The new positions that it learned from.
    pub positions: usize,
    pub held_out_loss: f32,
    /// The pairs of games against the best network before it, by its half-points.
    pub pairs: [u64; 5],
}

impl Generation {
    pub fn elo(&self) -> f64 {
        Counts(&self.pairs).elo().map_or(0.0, |elo| elo.difference.clamp(-MAX_ELO, MAX_ELO))
    }

    /// Whether it scored more than half.
    pub fn is_promoted(&self) -> bool {
        let [lost, behind, _, ahead, won] = self.pairs.map(u128::from);
        2 * won + ahead > 2 * lost + behind
    }
}

/// The generations from the first. Generation 0 is the network that the loop started from.
#[derive(Debug, Default, PartialEq)]
pub struct Generations(pub Vec<Generation>);

impl Generations {
    /// The last generation that was promoted.
    pub fn best(&self) -> usize {
        self.0.iter().rposition(Generation::is_promoted).map_or(0, |index| index + 1)
    }
}

impl fmt::Display for Generations {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{HEADER}")?;
        for (number, generation) in (1..).zip(&self.0) {
            let Generation { positions, held_out_loss, pairs } = generation;
            let pairs = pairs.map(|count| count.to_string()).join("\t");
            writeln!(f, "{number}\t{positions}\t{held_out_loss}\t{pairs}\t{:.0}", generation.elo())?;
        }
        Ok(())
    }
}

impl FromStr for Generations {
    type Err = GenerationsError;

    fn from_str(text: &str) -> Result<Self, GenerationsError> {
        let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
        if !lines.next().is_some_and(|(_, line)| line.split_whitespace().eq(HEADER.split_whitespace())) {
            return Err(GenerationsError(1));
        }
        let generation = |wanted: usize, line: &str| {
            let [number, positions, loss, a, b, c, d, e, _] = line.split_whitespace().collect::<Vec<_>>()[..]
            else {
                return None;
            };
            let pairs = [a, b, c, d, e].map(|count| count.parse().ok());
            (number.parse() == Ok(wanted)).then_some(Generation {
                positions: positions.parse().ok()?,
                held_out_loss: loss.parse().ok()?,
                pairs: [pairs[0]?, pairs[1]?, pairs[2]?, pairs[3]?, pairs[4]?],
            })
        };
        let rows = (1..)
            .zip(lines)
            .map(|(wanted, (place, line))| generation(wanted, line).ok_or(GenerationsError(place)));
        rows.collect::<Result<_, _>>().map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_list_reads_back_and_only_a_winner_is_promoted() {
        let generation = |pairs| Generation { positions: 7, held_out_loss: 0.004, pairs };
        let generations =
            Generations([[1, 0, 0, 3, 0], [1, 0, 5, 2, 0], [2, 0, 0, 0, 1]].map(generation).into());
        assert_eq!(generations.best(), 1);
        let text = generations.to_string();
        assert_eq!(text.replace("\n2\t", "\n5\t").parse::<Generations>(), Err(GenerationsError(3)));
        assert_eq!(text.replace('\n', "\r\n").parse(), Ok(generations));
    }
}
