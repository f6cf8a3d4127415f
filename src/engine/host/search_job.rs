//! One `go`, as the reader and the session both see it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::output::Output;
use super::probe::HashProbe;
use super::quirks::Quirks;
use crate::platform::runtime::Instant;
use crate::protocol::{Event, Go, Setup};
use crate::search::Control;

/// A question that is answered during a search.
#[derive(Clone)]
pub enum Query {
    IsReady,
    Probe(Setup),
}

impl Query {
    fn answer(&self, hash_probe: &HashProbe, output: &Output) {
        match self {
            Self::IsReady => output.send(&Event::Ready),
            Self::Probe(setup) => hash_probe(setup).iter().for_each(|event| output.send(event)),
        }
    }
}

enum Stage {
    /// Behind other commands. The queries that follow it are answered as it starts, and so after those.
    Queued(Vec<Query>),
    Running(HashProbe),
    Finished,
}

pub struct SearchJob {
    pub go: Go,
    pub control: Control,
    pub received: Instant,
    draw_offered: AtomicBool,
    has_successor: AtomicBool,
    stage: Mutex<Stage>,
    finished: Condvar,
}

impl SearchJob {
    pub fn new(go: Go) -> Self {
        Self {
            control: if go.ponder { Control::pondering() } else { Control::default() },
            received: Instant::now(),
            draw_offered: AtomicBool::new(go.draw_offered),
            has_successor: AtomicBool::new(false),
            stage: Mutex::new(Stage::Queued(Vec::new())),
            finished: Condvar::new(),
            go,
        }
    }

    fn stage(&self) -> MutexGuard<'_, Stage> {
        self.stage.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether the search will wait for `stop` or `ponderhit`.
    pub fn is_unbounded(&self) -> bool {
        self.go.is_infinite() || self.control.is_pondering()
    }

    pub fn offer_draw(&self) {
        self.draw_offered.store(true, Relaxed);
    }

    pub fn is_draw_offered(&self) -> bool {
        self.draw_offered.load(Relaxed)
    }

    /// Notes that another `go` has arrived.
    pub fn supersede(&self) {
        self.has_successor.store(true, Relaxed);
    }

    /// Answers `query` now or as the search starts; false if it is already over.
    pub fn answer(&self, query: &Query, output: &Output) -> bool {
        match &mut *self.stage() {
            Stage::Queued(queries) => queries.push(query.clone()),
            Stage::Running(hash_probe) => query.answer(hash_probe, output),
            Stage::Finished => return false,
        }
        true
    }

    pub fn start(&self, hash_probe: HashProbe, output: &Output) {
        let mut stage = self.stage();
        if let Stage::Queued(queries) = &*stage {
            queries.iter().for_each(|query| query.answer(&hash_probe, output));
        }
        *stage = Stage::Running(hash_probe);
    }

    /// Sends the one answer. A host that has read it finds the search over, whatever it sends next.
    pub fn finish(&self, answer: &Event, output: &Output) {
        let mut stage = self.stage();
        let is_overtaken_ponder = self.control.is_pondering() && self.has_successor.load(Relaxed);
        if !(is_overtaken_ponder && Quirks::overtaken_ponder_is_unanswered(&self.go)) {
            output.send(answer);
        }
        *stage = Stage::Finished;
        self.finished.notify_all();
    }

    pub fn is_finished(&self) -> bool {
        matches!(*self.stage(), Stage::Finished)
    }

    pub fn wait_until_finished(&self) {
        drop(self.finished.wait_while(self.stage(), |stage| !matches!(stage, Stage::Finished)));
    }
}
