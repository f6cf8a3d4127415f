//! Prints the standings.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use super::Standings;
use super::statistics::Elo;

/// Beyond this many players a cross table is too wide to read.
const MAX_CROSS_TABLE: usize = 30;

impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:+.1} [{:+.1}, {:+.1}]", self.difference, self.interval[0], self.interval[1])
    }
}

impl Standings {
    /// The running result in one line.
    pub fn headline(&self) -> String {
        if let [a, b] = &self.names[..] {
            let tally = self.against(0, [1]);
            let ([losses, draws, wins], games) = (tally.games, tally.count());
            let score = if games == 0 { 0.5 } else { tally.points() / games as f64 };
            return format!("Score of {a} vs {b}: {wins} - {losses} - {draws} [{score:.3}] {games}");
        }
        let points = |&player: &usize| {
            format!("{} {}", self.names[player], self.against(player, 0..self.names.len()).points())
        };
        format!("Points: {}", self.ranking().iter().take(5).map(points).collect::<Vec<_>>().join(", "))
    }

    /// The cells of the cross table: the headings, and then a row for each player from the first.
    pub(super) fn cross_table(&self) -> Vec<Vec<String>> {
        let ranking = self.ranking();
        let columns = if ranking.len() <= MAX_CROSS_TABLE { &ranking[..] } else { &[] };
        let heads = ["Rank", "Name", "Points", "Games", "Elo [95%]"].map(String::from);
        let mut rows = vec![
            heads.into_iter().chain((1..=columns.len()).map(|rank| rank.to_string())).collect::<Vec<_>>(),
        ];
        for (&player, rank) in ranking.iter().zip(1..) {
            let total = self.against(player, 0..ranking.len());
            let (points, elo) = (total.points(), total.elo().map_or("-".to_owned(), |elo| elo.to_string()));
            let meetings = columns.iter().map(|&opponent| match self.against(player, [opponent]) {
                tally if tally.count() == 0 => "-".to_owned(),
                tally => format!("{}/{}", tally.points(), tally.count()),
            });
            let summary = [
                format!("{rank}"),
                self.names[player].clone(),
                format!("{points:.1}"),
                total.count().to_string(),
                elo,
            ];
            rows.push(summary.into_iter().chain(meetings).collect());
        }
        rows
    }

    fn write_cross_table(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rows = self.cross_table();
        let widths: Vec<_> = (0..rows[0].len())
            .map(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0))
            .collect();
        for row in &rows {
            let cells = row
                .iter()
                .zip(&widths)
                .map(|(cell, width)| format!("{cell}{}", " ".repeat(width - cell.width())));
            writeln!(f, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
        }
        Ok(())
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.names.len() == 2 {
            writeln!(f, "{}", self.headline())?;
            if let Some(elo) = self.against(0, [1]).elo() {
                writeln!(f, "Elo difference: {elo} at 95%, pairs by points (0 to 2): {:?}", self.pairs())?;
            }
        } else {
            self.write_cross_table(f)?;
        }
        self.faults.iter().try_for_each(|(&(player, fault), count)| {
            writeln!(f, "Losses of {} by {fault}: {count}", self.names[player])
        })
    }
}
