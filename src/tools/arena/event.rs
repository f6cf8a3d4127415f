//! Runs a match or tournament: hands the games out to threads, and records each as it ends.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{io, thread};

use crossbeam_channel::Sender;

use super::client::POLL;
use super::schedule::Pairing;
use super::{Adjudication, EngineSpec, Finished, GameSettings, Journal, Log, Openings, PgnStyle, Schedule};
use crate::platform::WriteError;
use crate::records::{Record, Tags};
use crate::variants::Playable;
use crate::xiangqi::RepetitionRule;

/// Why an event cannot go on.
#[derive(Debug, thiserror::Error)]
pub enum EventError {
    #[error("cannot start {command}: {cause}")]
    Start { command: String, cause: io::Error },
    #[error("cannot start a thread: {0}")]
    Thread(#[from] io::Error),
    #[error(transparent)]
    Record(#[from] WriteError),
    #[error("nothing to resume: the file's games are of other engines, limits, openings or rules")]
    OtherEvent,
}

/// How an event is played and written, apart from its openings.
#[derive(Clone, Default)]
pub struct EventSettings {
    /// Tags that every game gets; `Event` comes first.
    pub tags: Tags,
    /// The game and its rules.
    pub game: GameSettings,
    /// The engines, each with a name of its own.
    pub engines: Vec<EngineSpec>,
    /// Who plays whom.
    pub schedule: Schedule,
    /// When the arbiter ends games early.
    pub adjudication: Adjudication,
    /// Games at a time.
    pub concurrency: usize,
    /// The pause between one game and the next on the same thread.
    pub pause: Duration,
    /// How games are written.
    pub style: PgnStyle,
}

/// A match or a tournament of the game `G`.
pub struct Event<G: Playable> {
    pub settings: EventSettings,
    /// Where games start.
    pub openings: Openings<G>,
    /// Where the engines' lines go.
    pub log: Log,
}

/// One run of an event: what has been played of it, and what is left.
#[derive(Default)]
pub struct Run {
    /// The event's signature and the run's number, as the `EventId` tag has them.
    pub(super) id: String,
    /// The games played before.
    pub finished: Vec<Finished>,
    /// The number of games left.
    pub remaining: usize,
}

impl<G: Playable> Event<G> {
    /// Starts a run in `journal`, or if `resuming` picks up its latest.
    pub fn prepare(&self, journal: &Journal, resuming: bool) -> Result<Run, EventError> {
        let signature = self.signature();
        let runs = journal
            .earlier
            .iter()
            .filter_map(|game| game.event_id.strip_prefix(&signature)?.parse::<u32>().ok());
        let id = match (runs.max(), resuming) {
            (None, true) if !journal.earlier.is_empty() => return Err(EventError::OtherEvent),
            (Some(latest), true) => format!("{signature}{latest}"),
            (latest, _) => format!("{signature}{}", latest.unwrap_or(0).saturating_add(1)),
        };
        // Two runs of one command that began together have played each game twice.
        let mut numbers = HashSet::new();
        let own = journal.earlier.iter().filter(|game| game.event_id == id && numbers.insert(game.number));
        let finished: Vec<_> = own.cloned().collect();
        Ok(Run { id, remaining: self.unplayed(&finished).count(), finished })
    }

    /// A hash of all that decides the games. The number of rounds does not, so an event can be extended.
    pub fn signature(&self) -> String {
        let EventSettings { game, engines, schedule, adjudication, .. } = &self.settings;
        let Schedule { format, games, swaps, is_reversed, shard, .. } = *schedule;
        let GameSettings { variant, rules, repetition } = *game;
        let engines: Vec<_> = engines.iter().map(|spec| (&spec.name, &spec.options, spec.limits())).collect();
        let mut text =
            format!("{variant} {engines:?} {format:?} {games} {shard:?} {rules:?} {adjudication:?}");
        // These show only when they are set, so that an event begun before they existed can be resumed.
        text.extend([(!swaps).then_some(" noswap"), is_reversed.then_some(" reverse")].into_iter().flatten());
        text.extend(repetition.filter(|&rule| rule != RepetitionRule::default()).map(|rule| rule.name()));
        format!("{:08x}-", crc32fast::hash((text + &self.openings.signature()).as_bytes()))
    }

    pub(super) fn pairings(&self) -> impl Iterator<Item = Pairing> + Send + use<G> {
        self.settings.schedule.pairings(self.settings.engines.len())
    }

    fn unplayed(&self, finished: &[Finished]) -> impl Iterator<Item = Pairing> + Send + use<G> {
        let played: HashSet<_> = finished.iter().filter_map(|game| game.number).collect();
        self.pairings().filter(move |pairing| !played.contains(&pairing.number))
    }

    /// Plays what is left of `run`, until `on_game` breaks or `interrupted` is set. Games under way are then
    /// dropped, to be played afresh on resuming.
    pub fn play(
        &self,
        run: &Run,
        journal: &mut Journal,
        interrupted: &AtomicBool,
        mut on_game: impl FnMut(Finished) -> ControlFlow<()>,
    ) -> Result<(), EventError> {
        let pairings = Mutex::new(self.unplayed(&run.finished));
        let next = || pairings.lock().ok().filter(|_| !interrupted.load(Relaxed))?.next();
        thread::scope(|scope| {
            let (sender, records) = crossbeam_channel::bounded(0);
            let work = |sender: Sender<_>| {
                let mut clients: Vec<_> = self.settings.engines.iter().map(|_| None).collect();
                let mut rested = Instant::now();
                std::iter::from_fn(next).try_for_each(|pairing| {
                    while Instant::now() < rested && !interrupted.load(Relaxed) {
                        thread::sleep(rested.saturating_duration_since(Instant::now()).min(POLL));
                    }
                    // A game during which the arbiter was held up is played again.
                    let attempts =
                        std::iter::repeat_with(|| self.game(pairing, run, &mut clients, interrupted));
                    let mut attempts = attempts.take_while(|_| !interrupted.load(Relaxed));
                    let record = attempts.find_map(Result::transpose)?;
                    rested = Instant::now() + self.settings.pause;
                    sender.send(record).ok()
                })
            };
            let record_games = move || {
                for sender in std::iter::repeat_n(sender, self.settings.concurrency.min(run.remaining)) {
                    thread::Builder::new().spawn_scoped(scope, move || work(sender))?;
                }
                for record in records {
                    let record: Record<G> = record?;
                    journal.append(&self.settings.style.write(&record), &record.history().current().fen())?;
                    if Finished::of(&record).is_some_and(|game| on_game(game).is_break()) {
                        break;
                    }
                }
                Ok(())
            };
            let recorded = record_games();
            interrupted.store(true, Relaxed);
            recorded
        })
    }
}
