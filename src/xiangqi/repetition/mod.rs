//! Repetition under each rule set, shared by the search and the arbiter.

mod conduct;
mod mate_threat;
mod rule;

use conduct::Conduct;
pub use rule::{RepetitionRule, UnknownRepetitionRule};

use super::Position;
use crate::game::{Outcome, Reason, Side};

/// The ruling on the last position of `path` by its own rule set, if it occurs for the third time.
///
/// A second occurrence is enough when the first lies fewer than `search_plies` plies back: a search that has
/// chosen a cycle once would choose it again.
pub fn ruling(path: &[Position], search_plies: usize) -> Option<Outcome> {
    let now = path.len() - 1;
    let window = usize::from(path[now].reversible_plies).min(now);
    let (mut back, mut seen) = (4, false);
    while back <= window {
        if path[now - back].key == path[now].key {
            if seen || back < search_plies {
                return Some(rule_on_cycle(&path[now - back..]));
            }
            seen = true;
        }
        back += 2;
    }
    None
}

#[cold]
fn rule_on_cycle(cycle: &[Position]) -> Outcome {
    let rule = cycle[cycle.len() - 1].repetition_rule();
    let [red, black] = Side::BOTH.map(|side| Conduct::of(cycle, side, rule));
    let winner = if red < black { Side::First } else { Side::Second };
    match red.max(black) {
        _ if red == black => Outcome::draw(Reason::Repetition),
        Conduct::Check => Outcome::win(winner, Reason::PerpetualCheck),
        _ => Outcome::win(winner, Reason::PerpetualChase),
    }
}
