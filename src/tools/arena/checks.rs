//! What is found out about an event before it is played.

use std::sync::atomic::AtomicBool;

use super::client::Client;
use super::event::EventError;
use super::{EngineSpec, Event, Openings};
use crate::variants::Playable;

/// What the engines' greetings show.
pub struct Greetings {
    /// Without an engine that gets through its greeting, no game would have a move.
    pub has_working_engine: bool,
    /// Reasons to doubt that the engines play as they were meant to.
    pub doubts: Vec<String>,
}

impl<G: Playable> Event<G> {
    /// Starts each engine once, so that a wrong command or option is found before any file is touched.
    pub fn check_engines(&self) -> Result<Greetings, EventError> {
        let mut greetings = Greetings { has_working_engine: false, doubts: Vec::new() };
        for spec in &self.engines {
            let unlisted = self.unlisted_options(spec)?;
            greetings.has_working_engine |= unlisted.is_some();
            let doubt = |option| format!("{} lists no option {option}, so it may play without it", spec.name);
            greetings.doubts.extend(unlisted.into_iter().flatten().map(doubt));
        }
        Ok(greetings)
    }

    /// The options meant for `spec` that its engine does not list; `None` if it fails to greet us.
    pub fn unlisted_options(&self, spec: &EngineSpec) -> Result<Option<Vec<String>>, EventError> {
        let never = AtomicBool::new(false);
        Ok(Client::start(self.launch(spec)?, spec, self.terms, &never).ok().map(|client| client.unlisted))
    }

    /// A doubt if the games up to number `last` need more openings than the book has.
    pub fn book_doubt(&self, last: u64) -> Option<String> {
        let Openings::Book(lines) = &self.openings else { return None };
        let pairings =
            self.schedule.pairings(self.engines.len()).take_while(|pairing| pairing.number <= last);
        let needed = pairings.map(|pairing| pairing.opening + 1).max()?;
        (needed > lines.len() as u64).then(|| {
            format!("the book wraps round: the games need {needed} openings, and it has {}", lines.len())
        })
    }
}
