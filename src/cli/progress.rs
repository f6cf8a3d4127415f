//! Shows on stderr how a long job is getting on.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::tools::learn::Observer;

/// For work of a known size: a bar on a terminal, and otherwise a plain line now and then.
pub struct Progress {
    bar: ProgressBar,
    unit: &'static str,
    last_line: Mutex<Instant>,
}

impl Progress {
    pub fn new(total: u64, unit: &'static str) -> Self {
        let template = format!("{{bar:30}} {{pos}}/{{len}} {unit}, {{eta}} left {{wide_msg}}");
        let style = ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
        Self { bar: ProgressBar::new(total).with_style(style), unit, last_line: Mutex::new(Instant::now()) }
    }

    pub fn advance(&self, amount: u64, note: impl FnOnce() -> String) {
        const LINE_INTERVAL: Duration = Duration::from_secs(20);
        self.bar.inc(amount);
        if io::stderr().is_terminal() {
            self.bar.set_message(note());
        } else if let Some(mut last) =
            self.last_line.lock().ok().filter(|last| last.elapsed() >= LINE_INTERVAL)
        {
            *last = Instant::now();
            let (done, total) = (self.bar.position(), self.bar.length().unwrap_or(0));
            let _ = writeln!(io::stderr(), "{done}/{total} {} {}", self.unit, note());
        }
    }

    /// Prints a line on stdout without tearing the bar.
    pub fn print(&self, line: &str) -> io::Result<()> {
        self.bar.suspend(|| writeln!(io::stdout(), "{line}"))
    }

    /// As [`Progress::print`], for a job whose product is a file: it goes on when nobody reads stdout any more.
    pub fn log(&self, line: &str) {
        let _ = self.print(line);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

/// For a job of several stages, each with a [`Progress`] of its own. Its results are files, so it goes on when nobody
/// reads its output any more.
#[derive(Default)]
pub struct Console(Mutex<Option<Progress>>);

impl Console {
    fn stage(&self) -> MutexGuard<'_, Option<Progress>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Observer for Console {
    fn begin(&self, total: u64, unit: &'static str) {
        *self.stage() = Some(Progress::new(total, unit));
    }

    fn advance(&self, amount: u64) {
        self.stage().iter().for_each(|progress| progress.advance(amount, String::new));
    }

    fn report(&self, line: &str) {
        self.stage().iter().for_each(|progress| progress.log(line));
    }

    fn warn(&self, text: &str) {
        let _ = writeln!(io::stderr(), "warning: {text}");
    }
}

/// A line once a solve has taken a while: rewritten on a terminal, and otherwise added now and then.
pub struct SolveProgress {
    line: usize,
    started: Instant,
    nodes_before: u64,
    /// The times that it has been shown.
    shown: Mutex<u32>,
    interval: Duration,
}

impl SolveProgress {
    pub fn new(line: usize, nodes_before: u64) -> Self {
        let interval = Duration::from_secs(if io::stderr().is_terminal() { 1 } else { 10 });
        Self { line, started: Instant::now(), nodes_before, shown: Mutex::new(0), interval }
    }

    /// As the solver's monitor it always says to go on.
    pub fn show(&self, nodes: u64) -> bool {
        if let Some(mut shown) =
            self.shown.try_lock().ok().filter(|shown| self.started.elapsed() > self.interval * (**shown + 1))
        {
            *shown += 1;
            let (millions, end) = (
                (nodes - self.nodes_before) / 1_000_000,
                if io::stderr().is_terminal() { '\r' } else { '\n' },
            );
            let _ = write!(
                io::stderr(),
                "solving line {}: {millions} million nodes in {} s{end}",
                self.line,
                self.started.elapsed().as_secs()
            );
        }
        true
    }
}

impl Drop for SolveProgress {
    fn drop(&mut self) {
        if self.shown.get_mut().is_ok_and(|shown| *shown > 0) && io::stderr().is_terminal() {
            let _ = write!(io::stderr(), "\x1b[K");
        }
    }
}
