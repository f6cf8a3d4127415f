//! `wuxiang board`.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::engine_flags::EngineFlags;
use super::external_flags::ExternalFlags;
use super::start_flags::StartFlags;
use crate::tools::board::{self, Launch, MAX_BODY_BYTES};
use crate::tools::library::Library;

/// The same port each time lets a page that was left open find the engine again.
const USUAL_PORT: u16 = 8459;

/// Play, study and review on a board in the browser
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  wuxiang board\n  wuxiang board games.pgn\n  wuxiang board --game connect5"
)]
pub struct Arguments {
    /// Games to open, in any format that `convert` reads; - for stdin
    #[arg(conflicts_with_all = ["game", "fen"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    start: StartFlags,
    /// The port on 127.0.0.1; 0 picks a free one [default: 8459 if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address, without opening the browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    own: EngineFlags,
    #[command(flatten)]
    external: ExternalFlags,
    /// A Xiangqi opening book for the explorer, and for the engine to open its games from
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let launch = match (&arguments.file, &arguments.start) {
        (Some(path), _) => read(path).with_context(|| path.display().to_string())?,
        (None, StartFlags { game: None, fen: None }) => Launch::Nothing,
        (None, start) => {
            Launch::Position { is_for_study: start.fen.is_some(), record: Box::new(start.record()?) }
        }
    };
    let (flags, external) = (arguments.own.clone(), arguments.external.greet(&arguments.own)?);
    let book = arguments.book.as_deref().map(super::book::load).transpose()?;
    let library = Library::usual_path()?;
    let secret = super::library::open(&library)?.secret()?;
    let api = board::Api::new(launch, Box::new(move || flags.engine()), external, book, library.clone())?;
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = match arguments.port {
        Some(port) => {
            bind(port).with_context(|| format!("cannot listen on port {port}; --port 0 picks a free one"))?
        }
        None => bind(USUAL_PORT).or_else(|_| bind(0)).context("cannot listen on 127.0.0.1")?,
    };
    let address = format!("http://{}/?token={secret}", listener.local_addr()?);
    writeln!(io::stdout(), "{address}")?;
    let _ = writeln!(
        io::stderr(),
        "The board is at that address until you press Ctrl-C. Keep the address private."
    );
    if !arguments.no_open
        && let Err(error) = open_browser(&address, &library)
    {
        let _ = writeln!(io::stderr(), "No browser could be opened ({error}): open the address yourself.");
    }
    Ok(board::serve(listener, api, &secret)?)
}

/// Other users can see a browser's command line. So the address is not put there, but in a page beside the library
/// that only its owner can read.
fn open_browser(address: &str, library: &Path) -> io::Result<()> {
    let mut page = tempfile::NamedTempFile::new_in(library.parent().unwrap_or(library))?;
    write!(
        page,
        "<!doctype html><meta http-equiv=refresh content='0; url={address}'><a href='{address}'>Wuxiang</a>"
    )?;
    let path = library.with_added_extension("html");
    page.persist(&path)?;
    open::that_detached(path)
}

fn read(path: &Path) -> anyhow::Result<Launch> {
    let mut bytes = Vec::new();
    super::games::open(path)?.take(MAX_BODY_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= MAX_BODY_BYTES, "the board opens files of up to {} MB", MAX_BODY_BYTES >> 20);
    Ok(Launch::File { name: path.file_name().unwrap_or_default().display().to_string(), bytes })
}
