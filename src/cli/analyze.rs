//! `wuxiang analyze`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::ensure;

use super::engine_flags::EngineFlags;
use super::games::{Decoding, for_each_game};
use super::progress::Progress;
use super::start_flags::StartFlags;
use crate::game::{MAX_MOVES, Notation};
use crate::platform::{Appender, Lock, Output, WriteError};
use crate::records::{AnyRecord, pgn, with_record};
use crate::search::{Limits, MAX_DEPTH};
use crate::tools::review::{Layer, Review, page, repeatable_limits};

/// Review games: each move's score, the errors and the better lines; of a position, print the best lines
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wuxiang analyze game.xqf --notation chinese --html review.html
  wuxiang analyze --fen '3k5/R8/9/9/9/9/9/9/9/4K3R w'")]
pub struct Arguments {
    /// Games or positions in any format that `convert` reads; - for stdin
    #[arg(required_unless_present_any = ["game", "fen"], conflicts_with_all = ["game", "fen"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    decoding: Decoding,
    #[command(flatten)]
    start: StartFlags,
    /// Search each position for so many milliseconds, and not by nodes
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..))]
    movetime: Option<u64>,
    /// Search each position to this depth instead
    #[arg(long, value_name = "N", conflicts_with = "movetime", value_parser = clap::value_parser!(u32).range(1..=MAX_DEPTH.into()))]
    depth: Option<u32>,
    /// Nodes for each position [default: 200000 in a game, 1000000 for a position without moves]
    #[arg(long, value_name = "N", conflicts_with = "movetime", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// How many lines to print for a position without moves
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=MAX_MOVES as i64))]
    lines: u8,
    #[command(flatten)]
    engine: EngineFlags,
    /// Write a web page that needs no network
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    /// Write the games with the review as annotations
    #[arg(long, value_name = "OUT")]
    pgn: Option<PathBuf>,
    /// How to write Xiangqi moves
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    notation: Notation,
}

impl Arguments {
    fn limits(&self, default_ms: u64) -> Limits {
        match (self.movetime, self.depth, self.nodes) {
            (Some(ms), ..) => Limits::time(Duration::from_millis(ms)),
            (_, None, None) => repeatable_limits(Duration::from_millis(default_ms)),
            (_, depth, nodes) => Limits { depth, nodes, ..Limits::default() },
        }
    }
}

/// A file that takes each game as it is finished, so that Ctrl-C loses only the game under way. Its old contents
/// stay until there is a first game to replace them with.
struct Report {
    output: Output,
    head: String,
    file: Option<Appender>,
}

impl Report {
    fn add(&mut self, game: &str) -> Result<(), WriteError> {
        if let Some(file) = &mut self.file {
            return file.append(game);
        }
        let file = self.file.insert(self.output.append(Lock::Exclusive)?);
        file.truncate(0)?;
        file.append(format!("{}{game}", self.head))
    }
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    ensure!(
        arguments.html.is_none() || arguments.html != arguments.pgn,
        "--html and --pgn name the same file"
    );
    Output::check_stdout(&arguments.file)?;
    let report = |path: &Option<PathBuf>, head| {
        let output = path.as_ref().map(|path| Output::new(path, &arguments.file)).transpose()?;
        anyhow::Ok(output.map(|output| Report { output, head, file: None }))
    };
    let (mut annotated, mut html) =
        (report(&arguments.pgn, String::new())?, report(&arguments.html, page::head())?);
    let (mut engine, notation) = (arguments.engine.engine()?, arguments.notation);
    let mut analyze = |any: AnyRecord| {
        with_record!(any, record => {
            let progress = Progress::new(record.main_line.nodes.len() as u64, "moves");
            let (review, text) = if record.main_line.nodes.is_empty() {
                Review::of_position(record, &mut engine, arguments.limits(1000), arguments.lines.into(), notation)
            } else {
                let mut record = record;
                Layer::take(&mut record.main_line);
                let advance = |_: &_| {
                    progress.advance(1, String::new);
                    true
                };
                let Some(review) = Review::new(record, &mut engine, arguments.limits(200), advance) else {
                    return Ok(());
                };
                let text = review.report(notation);
                (review, text)
            };
            annotated.iter_mut().try_for_each(|file| file.add(&pgn::write(&review.annotated(), notation)))?;
            if let Some(file) = &mut html {
                file.add(&page::game(&review, notation)?)?;
            }
            // The files are still wanted if nobody reads the report to its end.
            let printed = progress.print(&(text + "\n"));
            if annotated.is_none() && html.is_none() {
                printed?;
            }
            Ok(())
        })
    };
    match &arguments.file {
        Some(file) => for_each_game(std::slice::from_ref(file), arguments.decoding, analyze)?.into_result(),
        None => analyze(arguments.start.record()?),
    }
}
