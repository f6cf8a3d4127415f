//! The flags that pick games out of a collection.

use std::ops::RangeInclusive;

use crate::game::Side;
use crate::records::{AnyRecord, Tags, with_record};
use crate::tools::library::folded;

#[derive(clap::Args, Default)]
pub struct Pick {
    /// Only these games of each file, counted from 1, such as 3 or 1,5-8,20-
    #[arg(long, value_name = "NUMBERS", value_delimiter = ',', value_parser = range)]
    pick: Vec<RangeInclusive<usize>>,
    /// Only the games of a player whose name contains this; give it twice for the games between two players
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,
}

fn range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let last = if last.trim().is_empty() { Ok(usize::MAX) } else { last.trim().parse() };
    match (first.trim().parse(), last) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("expected a number from 1, or a range such as 5-8 or 20-"),
    }
}

impl Pick {
    pub fn is_everything(&self) -> bool {
        self.pick.is_empty() && self.player.is_empty()
    }

    pub fn has_number(&self, number: usize) -> bool {
        self.pick.is_empty() || self.pick.iter().any(|range| range.contains(&number))
    }

    pub fn has_number_after(&self, number: usize) -> bool {
        self.pick.is_empty() || self.pick.iter().any(|range| *range.end() > number)
    }

    pub fn has_players(&self, game: &AnyRecord) -> bool {
        let tags = with_record!(game, record => &record.tags);
        self.player.iter().all(|name| Side::BOTH.into_iter().any(|side| plays(tags, side, name)))
    }

    /// The sides of the players who are named, or both if none is.
    pub fn sides(&self, tags: &Tags) -> Vec<Side> {
        let is_named = |&side: &Side| self.player.iter().any(|name| plays(tags, side, name));
        Side::BOTH.into_iter().filter(|side| self.player.is_empty() || is_named(side)).collect()
    }
}

/// Names match as they do in the library.
fn plays(tags: &Tags, side: Side, name: &str) -> bool {
    tags.player(side).is_some_and(|player| folded(player).contains(&folded(name)))
}
