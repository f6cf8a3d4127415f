//! The log of an event: what the engines were told and said, and what the arbiter made of it.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use crate::platform::Appender;

/// What a line of the log is about, from the most common to the gravest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// A line to or from an engine.
    Engine,
    /// A game's start or its ordinary end.
    Info,
    /// A fault, or a warning about the result.
    Warning,
    /// What stopped the event.
    Error,
}

/// Which lines a file takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Filter {
    pub engine_lines: bool,
    /// Of the arbiter's own lines, the least grave.
    pub least: Level,
}

/// Shared by every thread of an event. The default writes nothing.
#[derive(Clone, Default)]
pub struct Log(Option<Arc<Sinks>>);

struct Sinks {
    started: Instant,
    /// `None` as well once a write has failed.
    file: Mutex<Option<(Appender, Filter)>>,
    shows_engine_lines: bool,
}

impl Log {
    /// A log in `file`, if there is one. If it `shows_engine_lines`, those also go to stdout.
    pub fn new(file: Option<(Appender, Filter)>, shows_engine_lines: bool) -> Self {
        let sinks = Sinks { started: Instant::now(), file: Mutex::new(file), shows_engine_lines };
        Self(Some(Arc::new(sinks)))
    }

    /// Adds one line, after the milliseconds since the log was opened. The games matter more than their log, so
    /// a failure ends only the log.
    pub fn write(&self, level: Level, text: std::fmt::Arguments) {
        log::debug!("{text}");
        let Some(sinks) = &self.0 else { return };
        let milliseconds = sinks.started.elapsed().as_secs_f64() * 1e3;
        // An engine's control characters would act on the terminal of whoever reads the log.
        let line = || format!("{milliseconds:.1} {text}").replace(char::is_control, " ") + "\n";
        if sinks.shows_engine_lines && level == Level::Engine {
            let _ = io::stdout().write_all(line().as_bytes());
        }
        let mut file = sinks.file.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((appender, filter)) = &mut *file
            && if level == Level::Engine { filter.engine_lines } else { level >= filter.least }
            && let Err(error) = appender.append(line())
        {
            let _ = writeln!(io::stderr(), "warning: {error}; the games go on without a log");
            *file = None;
        }
    }
}
