//! The reader thread: turns input into messages for the session, and steers the searches that are under way.

use std::collections::VecDeque;
use std::io::BufRead;
use std::ops::ControlFlow;
use std::sync::Arc;

use crossbeam_channel::Sender;

use super::message::Message;
use super::options::{self, Id};
use super::output::Output;
use super::quirks::Quirks;
use super::search_job::{Query, SearchJob};
use crate::platform::{self, Line};
use crate::protocol::{self, Command, Go, ParseError};

/// Ten times the longest `position` that the limit on moves allows.
const MAX_LINE_BYTES: usize = 1 << 20;

pub struct Reader {
    messages: Sender<Message>,
    output: Arc<Output>,
    /// The searches that have been neither stopped nor seen to finish, the oldest first.
    live: VecDeque<Arc<SearchJob>>,
    latest: Option<Arc<SearchJob>>,
    /// UCCI's `batch`: read nothing during a bounded search.
    batch: bool,
}

impl Reader {
    pub fn new(messages: Sender<Message>, output: Arc<Output>) -> Self {
        Self { messages, output, live: VecDeque::new(), latest: None, batch: false }
    }

    /// Reads all of `input`, or up to `quit`.
    pub fn run(mut self, input: impl BufRead) {
        if self.read(input).is_continue() {
            self.stop_unbounded();
        }
    }

    /// Handles the lines of `input`, and breaks at `quit`.
    pub fn read(&mut self, input: impl BufRead) -> ControlFlow<()> {
        for Line { text, is_cut } in platform::lines(input, MAX_LINE_BYTES).map_while(Result::ok) {
            log::debug!("< {text}");
            match protocol::parse(&text) {
                parsed if is_cut => {
                    self.reject(format!("the line is longer than {MAX_LINE_BYTES} bytes"), &parsed)
                }
                Ok(Command::Quit) => {
                    self.stop_all();
                    self.queue(Message::Command(Command::Quit));
                    return ControlFlow::Break(());
                }
                Ok(command) => self.dispatch(command),
                Err(error) => self.reject(error.to_string(), &Err(error)),
            }
        }
        ControlFlow::Continue(())
    }

    fn queue(&self, message: Message) {
        // The session hangs up only once the host has, and then no message matters.
        let _ = self.messages.send(message);
    }

    fn reject(&mut self, error: String, meant: &Result<Command, ParseError>) {
        let voids_position = matches!(meant, Ok(Command::Position(_)) | Err(ParseError::Position(_)));
        self.queue(Message::Rejected { error, voids_position });
        // The host still waits for a move.
        if matches!(meant, Ok(Command::Go(_)) | Err(ParseError::GoNumber { .. })) {
            self.go(Go { depth: Some(1), ..Go::default() });
        }
    }

    fn dispatch(&mut self, command: Command) {
        while self.live.pop_front_if(|job| job.is_finished()).is_some() {}
        match command {
            Command::Go(go) => self.go(*go),
            Command::Stop if self.latest.as_ref().is_some_and(|job| !job.is_finished()) => self.stop_all(),
            Command::PonderHit { draw_offered } => {
                if let Some(job) = self.live.back() {
                    if draw_offered {
                        job.offer_draw();
                    }
                    job.control.ponderhit();
                }
            }
            Command::IsReady if self.is_answered_in_search(&Query::IsReady) => {}
            Command::Probe(setup)
                if !self.probe_waits() && self.is_answered_in_search(&Query::Probe(setup.clone())) => {}
            Command::Nothing => {}
            command => {
                if let Command::SetOption { name, value } = &command
                    && let Some((Id::Batch, _, text)) = options::find(name, value)
                    && let Ok(on) = protocol::parse_check(text)
                {
                    self.batch = on;
                }
                self.queue(Message::Command(command));
            }
        }
    }

    fn is_answered_in_search(&self, query: &Query) -> bool {
        self.live.iter().any(|job| job.answer(query, &self.output))
    }

    fn probe_waits(&self) -> bool {
        self.live.back().is_some_and(|job| Quirks::probe_sent_with_go_waits(&job.go, job.received.elapsed()))
    }

    fn go(&mut self, go: Go) {
        if let Some(latest) = &self.latest {
            latest.supersede();
        }
        self.stop_unbounded();
        let job = Arc::new(SearchJob::new(go));
        self.queue(Message::Search(Arc::clone(&job)));
        if self.batch && !job.is_unbounded() {
            job.wait_until_finished();
        }
        self.live.push_back(Arc::clone(&job));
        self.latest = Some(job);
    }

    fn stop_all(&mut self) {
        self.live.drain(..).for_each(|job| job.control.stop());
    }

    /// Only the latest search can be unbounded, since each `go` stops such a one.
    fn stop_unbounded(&mut self) {
        if let Some(job) = self.live.pop_back_if(|job| job.is_unbounded()) {
            job.control.stop();
        }
    }
}
