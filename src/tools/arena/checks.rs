//! What is found out about an event before it is played.

use std::collections::HashMap;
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
        for spec in &self.engines {
            let unlisted = self.unlisted_options(spec)?;
            greetings.has_working_engine |= unlisted.is_some();
            let warning =
                |option| format!("{} lists no option {option}, so it may play without it", spec.name);
            greetings.warnings.extend(unlisted.into_iter().flatten().map(warning));
        }
        Ok(greetings)
    }

    /// The options meant for `spec` that its engine does not list; `None` if it fails to greet us.
    pub fn unlisted_options(&self, spec: &EngineSpec) -> Result<Option<Vec<String>>, EventError> {
        self.greet(spec, |client| client.unlisted)
    }

    /// The range of each of its options that is a number, by the name in lower case.
    pub fn option_ranges(&self, spec: &EngineSpec) -> Result<Option<HashMap<String, [i64; 2]>>, EventError> {
        self.greet(spec, |client| client.ranges)
    }

    /// Starts the engine of `spec` and takes something from its greeting; `None` if it fails to greet us.
    fn greet<T>(&self, spec: &EngineSpec, take: impl FnOnce(Client) -> T) -> Result<Option<T>, EventError> {
        let never = AtomicBool::new(false);
        Ok(Client::start(self.launch(spec)?, spec, self.game_settings, Some(&never)).ok().map(take))
    }

    /// A warning if the games up to number `last` need more openings than the book has.
    pub fn book_warning(&self, last: u64) -> Option<String> {
        let Openings::Book(lines) = &self.openings else { return None };
        let pairings =
            self.schedule.pairings(self.engines.len()).take_while(|pairing| pairing.number <= last);
        let needed = pairings.map(|pairing| pairing.opening + 1).max()?;
        (needed > lines.len() as u64).then(|| {
            format!("the book wraps round: the games need {needed} openings, and it has {}", lines.len())
        })
    }
}
