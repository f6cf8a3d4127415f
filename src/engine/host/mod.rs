//! The engine under a host: a reader thread that feeds a search thread.
//!
//! The reader parses each line and steers the searches under way. Everything else goes down a channel to
//! the session, which alone owns the position, the options and the table, and which reads nothing while
//! it searches.

mod commands;
mod describe;
mod go;
mod info;
mod limits;
mod message;
mod options;
mod output;
mod probe;
mod quirks;
mod ranks;
mod reader;
mod search_job;
mod session;
mod settings;
mod setup;
mod strength;
#[cfg(target_family = "wasm")]
mod wasm;

use std::io::{self, BufRead, Write};
use std::sync::Arc;
use std::thread;

use crate::game::Ranks;
use crate::search::Searcher;

/// Speaks UCI and UCCI on `input` and `output` until `quit`, the end of the input, or a closed output.
/// `ranks` fixes the rank convention, which is otherwise inferred from the host.
///
/// ```
/// let (answers, output) = std::io::pipe()?;
/// wuxiang::engine::serve("ucci\nisready\n".as_bytes(), output, None)?;
/// assert!(std::io::read_to_string(answers)?.ends_with("ucciok\nreadyok\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn serve(
    input: impl BufRead + Send + 'static,
    output: impl Write + Send + 'static,
    ranks: Option<Ranks>,
) -> io::Result<()> {
    let output = Arc::new(output::Output::new(output));
    let settings = settings::Settings::new(ranks).map_err(io::Error::other)?;
    let (sender, receiver) = crossbeam_channel::unbounded();
    let reader = reader::Reader::new(sender, Arc::clone(&output));
    // The reader is never joined: it may be blocked on an input that nobody will close.
    thread::Builder::new().name("reader".into()).spawn(move || reader.run(input))?;
    let search = thread::Builder::new().name("search".into()).stack_size(Searcher::STACK_BYTES);
    let session = search.spawn(move || commands::run(settings, receiver.iter(), &output))?;
    session.join().map_err(|_| io::Error::other("the search thread panicked"))
}
