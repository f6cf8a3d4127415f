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
    pub warnings: Vec<String>,
}

impl<G: Playable> Event<G> {
    /// Starts each engine once, so that a wrong command or option is found before any file is touched.
    pub fn check_engines(&self) -> Result<Greetings, EventError> {
        let mut greetings = Greetings { has_working_engine: false, warnings: Vec::new() };
        for spec in &self.settings.engines {
            let unlisted = self.greet(spec)?.map(|client| client.unlisted);
            greetings.has_working_engine |= unlisted.is_some();
            let warning =
                |option| format!("{} lists no option {option}, so it may play without it", spec.name);
            greetings.warnings.extend(unlisted.into_iter().flatten().map(warning));
        }
        Ok(greetings)
    }

    /// Starts the engine of `spec`; `None` if it fails to greet us.
    pub fn greet(&self, spec: &EngineSpec) -> Result<Option<Client<'static>>, EventError> {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Ok(self.start_client(spec, &NEVER)?.ok())
    }

    /// A warning if the games up to number `last` need more openings than the book has.
    pub fn book_warning(&self, last: u64) -> Option<String> {
        let Openings::Book(lines) = &self.openings else { return None };
        let pairings = self.pairings().take_while(|pairing| pairing.number <= last);
        let needed = pairings.map(|pairing| pairing.opening + 1).max()?;
        (needed > lines.len() as u64).then(|| {
            format!("the book wraps round: the games need {needed} openings, and it has {}", lines.len())
        })
    }
}
