//! What lasts from one search to the next, and the threads of each.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;

use super::SearchHooks;
use super::request::Tables;
use super::tt::{Entry, SharedTable, TranspositionTable};
use super::worker::{Shared, ThreadData, Worker};
use super::{Control, IterationResult, Report, Request, vote};
use crate::game::{Evaluator, Key, Move};
use crate::platform::runtime::Instant;
use crate::platform::{OutOfMemory, Pages};

/// A transposition table and the move history of each thread. It serves one game and one evaluation at a
/// time: [`Searcher::clear`] it in between.
///
/// ```
/// use wuxiang::game::History;
/// use wuxiang::search::{Limits, Request, Searcher};
/// use wuxiang::variants::Playable;
///
/// let game = History::new(wuxiang::xiangqi::Position::start());
/// let mut evaluator = game.current().evaluator(&Default::default());
/// let report = Searcher::new(16)?.run(&Request::new(&game, Limits::depth(5)), &mut evaluator);
/// assert_eq!(report.depth, 5);
/// # Ok::<(), wuxiang::OutOfMemory>(())
/// ```
pub struct Searcher {
    tt: SharedTable,
    /// The main thread's comes first.
    threads: Pages<ThreadData>,
    /// Whether there is anything to clear.
    used: bool,
    /// Parameters to use instead of the game's own.
    #[cfg(feature = "tuning")]
    pub(crate) overrides: std::collections::BTreeMap<&'static str, i32>,
}

impl Searcher {
    /// A searcher with one thread and a table of `megabytes`.
    pub fn new(megabytes: usize) -> Result<Self, OutOfMemory> {
        Ok(Self {
            tt: SharedTable::new(TranspositionTable::new(megabytes)?),
            threads: Pages::new(1)?,
            used: false,
            #[cfg(feature = "tuning")]
            overrides: Default::default(),
        })
    }

    /// Replaces the table by one of `megabytes`. If that fails the old one stays.
    pub fn resize(&mut self, megabytes: usize) -> Result<(), OutOfMemory> {
        if megabytes != self.tt.read().megabytes() {
            *self.tt.write() = TranspositionTable::new(megabytes)?;
            self.warm_up();
        }
        Ok(())
    }

    /// Sets the number of threads, which search the same tree and meet only in the table (lazy SMP). If the
    /// system refuses their memory, the number stays.
    pub fn set_threads(&mut self, threads: usize) {
        if threads.max(1) != self.threads.len() {
            match Pages::new(threads.max(1)) {
                Ok(fresh) => self.threads = fresh,
                Err(error) => log::warn!("the number of threads stays: {error}"),
            }
            self.warm_up();
        }
    }

    /// Clears the table and the histories.
    pub fn clear(&mut self) {
        if std::mem::take(&mut self.used) {
            self.tt.write().clear();
            self.threads.clear();
        }
    }

    /// Has the system provide the tables' memory now, and not on the clock.
    pub fn warm_up(&mut self) {
        self.tt.write().warm_up();
        self.threads.touch();
    }

    /// Puts a result in the table that the search did not reach by itself, for hosts that probe.
    pub(crate) fn store_root<M: Move>(&self, key: Key, report: &Report<M>) {
        if let Some(best) = report.best_move() {
            self.tt.read().store(key, 0, Entry::of_root(best, report.score(), report.depth));
        }
    }

    /// Looks positions up in the table. Another thread may call it during a search.
    pub(crate) fn tt_probe(&self) -> impl Fn(Key) -> Option<Entry> + Send + use<> {
        let tt = self.tt.clone();
        move |key| tt.read().probe(key, 0)
    }

    /// Searches until a limit is reached or `control` says stop, calling `on_iteration` after each depth.
    pub fn search<G: SearchHooks, E: Evaluator<G>>(
        &mut self,
        request: &Request<G>,
        evaluator: &mut E,
        control: &Control,
        on_iteration: &mut dyn FnMut(&Report<G::Move>),
    ) -> Report<G::Move> {
        self.search_with(request, evaluator, control, &|| None, &mut |report| {
            on_iteration(&report);
            IterationResult::idle(report)
        })
    }

    /// As [`Searcher::search`], with endgame `tables`, for a caller that works between the iterations.
    pub(crate) fn search_with<G: SearchHooks, E: Evaluator<G>>(
        &mut self,
        request: &Request<G>,
        evaluator: &mut E,
        control: &Control,
        tables: Tables<G>,
        on_iteration: &mut dyn FnMut(Report<G::Move>) -> IterationResult,
    ) -> Report<G::Move> {
        control.start_at(Instant::now());
        self.used = true;
        self.tt.write().new_search();
        let shared = &Shared {
            tt: &self.tt.read(),
            control,
            limits: request.limits,
            #[cfg(feature = "tuning")]
            params: G::PARAMS.with(&self.overrides),
            nodes: AtomicU64::new(0),
            finished: AtomicBool::new(false),
        };
        let (main_data, helpers_data) = self.threads.split_at_mut(1);
        let mut reports = thread::scope(|scope| {
            let mut helpers = Vec::new();
            for data in helpers_data {
                let mut evaluator = evaluator.clone();
                let help = move || {
                    Worker::new(request, shared, data, &mut evaluator).iterative_deepening(
                        request,
                        tables,
                        false,
                        &mut IterationResult::idle,
                    )
                };
                match thread::Builder::new().stack_size(Self::STACK_BYTES).spawn_scoped(scope, help) {
                    Ok(helper) => helpers.push(helper),
                    Err(error) => log::warn!("searching with a thread fewer: {error}"),
                }
            }
            let mut main = Worker::new(request, shared, &mut main_data[0], evaluator);
            let mut reports = vec![main.iterative_deepening(request, tables, true, on_iteration)];
            shared.finished.store(true, Relaxed);
            reports.extend(helpers.into_iter().filter_map(|helper| helper.join().ok()));
            reports
        });
        // Whoever asks for a depth or for several lines gets those of the thread that they have been shown.
        let may_vote = request.lines <= 1 && request.limits.depth.is_none();
        let chosen = if may_vote { vote::winner(&reports) } else { 0 };
        let report = reports.swap_remove(chosen);
        Report { nodes: shared.nodes.load(Relaxed), elapsed: control.elapsed(), ..report }
    }

    /// A silent search that only its limits end.
    pub fn run<G: SearchHooks, E: Evaluator<G>>(
        &mut self,
        request: &Request<G>,
        evaluator: &mut E,
    ) -> Report<G::Move> {
        self.search(request, evaluator, &Control::default(), &mut |_| {})
    }

    /// A stack that is ample for the deepest search, even unoptimised.
    pub const STACK_BYTES: usize = 16 << 20;
}
