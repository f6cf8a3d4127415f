//! An engine's tables: those from files, and those that a background thread builds on demand.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::file::{self, TableError};
use super::generate::{BuildError, generate};
use super::material::Material;
use super::plan::{self, Goals, Plan};
use super::snapshot::Snapshot;
use super::table::{Table, table_bytes};
use crate::xiangqi::Position;

/// All the tables that one engine has. Dropping it stops the builder.
pub struct Tablebases {
    shared: Arc<Shared>,
    /// Bytes for the tables built on demand.
    cap: u64,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    /// Both change only under the lock.
    is_building: AtomicBool,
    is_cancelled: AtomicBool,
    /// Wakes a builder that is paused.
    wake: Condvar,
}

#[derive(Default)]
struct State {
    loaded: Vec<Arc<Table>>,
    /// The longest unused first.
    built: Vec<Arc<Table>>,
    /// Of `loaded` and `built`.
    snapshot: Snapshot,
    /// An ending stays in it while it is built.
    queue: VecDeque<Material>,
    under_way: Option<Material>,
    is_paused: bool,
    /// Tables for the builder to free, which takes too long for a thread on the clock.
    dropped: Vec<Arc<Table>>,
    builder: Option<JoinHandle<()>>,
}

impl Default for Tablebases {
    fn default() -> Self {
        Self::with_cap(plan::MEMORY_CAP)
    }
}

impl Tablebases {
    pub(super) fn with_cap(cap: u64) -> Self {
        Self { shared: Arc::default(), cap }
    }

    /// Replaces the tables from files by those in `paths`: folders or files, separated by `;`. Returns what was
    /// left out. Damage inside a large file comes to light later, in [`Tablebases::drop_damaged`].
    pub fn load(&mut self, paths: &str) -> Vec<TableError> {
        self.load_checking(paths, file::CHECKED_AT_ONCE)
    }

    pub(super) fn load_checking(&mut self, paths: &str, checked_at_once: u64) -> Vec<TableError> {
        let (tables, errors) = file::load(paths, checked_at_once);
        let mut state = self.shared.lock();
        self.shared.replace_queue(&mut state, VecDeque::new());
        state.loaded = tables.into_iter().map(Arc::new).collect();
        state.publish();
        errors
    }

    /// Unloads the files in which a probe has met a damaged block, and names each. They gave no value from it.
    pub fn drop_damaged(&self) -> Vec<TableError> {
        let (mut state, mut errors) = (self.shared.lock(), Vec::new());
        state.loaded.retain(|table| {
            let damaged = table.file().filter(|file| file.is_damaged());
            errors.extend(damaged.map(|file| TableError::damaged(&file.path)));
            damaged.is_none()
        });
        if !errors.is_empty() {
            state.publish();
        }
        errors
    }

    /// Has the tables for `root` built in the background, and gives up those for earlier roots. It returns at once.
    /// Take a [`Snapshot`] after it, as one keeps the memory of the tables that this drops.
    pub fn prepare(&self, root: &Position) {
        let goals = Goals::of(root);
        if goals.is_none() && !self.is_building() {
            return;
        }
        let mut state = self.shared.lock();
        state.is_paused = false;
        let is_on_disk = |ending| state.snapshot.table(ending).is_some_and(|table| table.file().is_some());
        let plan = goals.map(|goals| goals.plan(self.cap, is_on_disk)).unwrap_or_default();
        let missing = plan.endings.iter().copied().filter(|&ending| state.snapshot.table(ending).is_none());
        let queue = missing.collect();
        self.shared.replace_queue(&mut state, queue);
        state.built.sort_by_key(|table| plan.endings.contains(&table.material()));
        if state.queue.is_empty() {
            return;
        }
        state.make_room(&plan, self.cap);
        if !self.is_building() {
            // The last builder has nothing left to do but return.
            drop(state.builder.take().map(JoinHandle::join));
            let shared = Arc::clone(&self.shared);
            match thread::Builder::new().name("tables".to_owned()).spawn(move || shared.build()) {
                Ok(builder) => state.builder = Some(builder),
                Err(_) => state.queue.clear(),
            }
            self.shared.is_building.store(state.builder.is_some(), Ordering::Release);
        }
    }

    /// Halts the builder until the next [`Tablebases::prepare`], so that it takes none of the opponent's time.
    pub fn pause(&self) {
        self.shared.lock().is_paused = true;
    }

    /// Frees the tables built on demand, and gives up those under way. Files stay loaded.
    pub fn clear(&self) {
        let mut state = self.shared.lock();
        self.shared.replace_queue(&mut state, VecDeque::new());
        if !state.built.is_empty() {
            state.built.clear();
            state.publish();
        }
    }

    pub fn is_building(&self) -> bool {
        self.shared.is_building.load(Ordering::Acquire)
    }

    /// Blocks until the builder is idle or `is_wanted`, asked every millisecond, says no.
    pub fn wait(&self, is_wanted: impl Fn() -> bool) {
        while self.is_building() && is_wanted() {
            thread::sleep(Duration::from_millis(1));
        }
    }

    /// Whether the table of `root` itself is queued or being built.
    pub fn covers_soon(&self, root: &Position) -> bool {
        self.is_building()
            && plan::ending(root, None).is_some_and(|own| self.shared.lock().queue.contains(&own))
    }

    /// The tables that are finished now.
    pub fn snapshot(&self) -> Snapshot {
        self.shared.lock().snapshot.clone()
    }

    /// [`Tablebases::snapshot`] for other threads.
    pub fn snapshots(&self) -> impl Fn() -> Snapshot + Sync + use<> {
        let shared = Arc::clone(&self.shared);
        move || shared.lock().snapshot.clone()
    }
}

impl Drop for Tablebases {
    fn drop(&mut self) {
        let mut state = self.shared.lock();
        self.shared.replace_queue(&mut state, VecDeque::new());
        let builder = state.builder.take();
        drop(state);
        drop(builder.map(JoinHandle::join));
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn replace_queue(&self, state: &mut State, queue: VecDeque<Material>) {
        let is_obsolete = state.under_way.is_some_and(|ending| !queue.contains(&ending));
        self.is_cancelled.store(is_obsolete, Ordering::Relaxed);
        state.queue = queue;
        self.wake.notify_all();
    }

    /// Sleeps through a pause, and says whether the table under way is still wanted.
    fn may_go_on(&self) -> bool {
        let is_wanted = || !self.is_cancelled.load(Ordering::Relaxed);
        drop(self.wake.wait_while(self.lock(), |state| state.is_paused && is_wanted()));
        is_wanted()
    }

    /// The builder's thread.
    fn build(&self) {
        loop {
            let mut state = self.lock();
            let (dropped, sub_endings) = (std::mem::take(&mut state.dropped), state.snapshot.clone());
            state.under_way = state.queue.front().copied();
            self.is_cancelled.store(false, Ordering::Relaxed);
            let Some(ending) = state.under_way else {
                return self.is_building.store(false, Ordering::Release);
            };
            drop((state, dropped));

            let built = generate(ending, &sub_endings, 1, &|_| self.may_go_on());
            let mut state = self.lock();
            match built {
                Ok(table) if state.queue.contains(&ending) => {
                    state.queue.retain(|&queued| queued != ending);
                    state.built.push(Arc::new(table));
                    state.publish();
                }
                Ok(_) | Err(BuildError::Interrupted) => drop(state),
                Err(error) => {
                    log::warn!("cannot build {ending}: {error}");
                    state.queue.clear();
                }
            }
        }
    }
}

impl State {
    fn publish(&mut self) {
        self.snapshot = Snapshot::of(self.built.iter().chain(&self.loaded));
    }

    /// Drops the longest unused tables until `plan` fits beside the rest. Its own come last in `built`.
    fn make_room(&mut self, plan: &Plan, cap: u64) {
        let others =
            self.built.iter().map(|table| table.material()).filter(|old| !plan.endings.contains(old));
        let mut total = plan.bytes;
        let excess = others.rev().filter(|&old| {
            total += table_bytes(old);
            total > cap
        });
        let excess = excess.count();
        if excess > 0 {
            self.dropped.extend(self.built.drain(..excess));
            self.publish();
        }
    }
}
