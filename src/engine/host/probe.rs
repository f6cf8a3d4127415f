//! UCCI's `probe`, which the reader answers while the session is busy searching.

use super::info::info_score;
use super::settings::Settings;
use super::setup;
use crate::game::Move;
use crate::protocol::{Event, Probed, Setup};
use crate::variants::Playable;

/// Gives the events that answer one `probe`.
pub type HashProbe = Box<dyn Fn(&Setup) -> Vec<Event> + Send>;

/// Answers for the game of `start` and the rank convention now in force.
pub fn hash_probe<G: Playable>(start: G, settings: &Settings) -> HashProbe {
    let (convention, quirks) = (settings.ranks, settings.quirks);
    let lookup = settings.engine.searcher.tt_probe();
    Box::new(move |setup| {
        let mut convention = convention;
        let position = match setup::read(&start, setup, &mut convention, quirks) {
            Ok(history) => *history.current(),
            Err(error) => return vec![Event::Error(error.to_string()), Event::Probed(Probed::default())],
        };
        let known = lookup(position.key()).map(|entry| {
            let best = G::Move::from_code(entry.move_code).filter(|mv| position.legal_moves().contains(mv));
            let bound = (info_score(&position, entry.score), entry.depth);
            Probed {
                best: best.map(|mv| position.move_text(mv, convention.presumed(G::RANKS, quirks))),
                lower: entry.bound.is_lower().then_some(bound),
                upper: entry.bound.is_upper().then_some(bound),
            }
        });
        vec![Event::Probed(known.unwrap_or_default())]
    })
}
