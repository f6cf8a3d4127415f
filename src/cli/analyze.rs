//! `wuxiang analyze`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::ensure;

use super::engine_flags::EngineFlags;
use super::external_flags::ExternalFlags;
use super::progress::Progress;
use super::subject::Subject;
use crate::game::{MAX_MOVES, Notation};
use crate::platform::{Appender, Lock, Output, WriteError};
use crate::records::{AnyRecord, Record, pgn, with_record};
use crate::search::{Limits, MAX_DEPTH};
use crate::tools::analyst::Analyst;
use crate::tools::arena::GameSettings;
use crate::tools::review::{BookExit, Layer, Review, page, repeatable_limits};
use crate::variants::Playable;

/// Review games: each move's score, the errors and the better lines; of a position, print the best lines
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wuxiang analyze game.xqf --notation chinese --html review.html
  wuxiang analyze games.pgn --pick 3 --engine fairy-stockfish --json
  wuxiang analyze --fen '3k5/R8/9/9/9/9/9/9/9/4K3R w'")]
pub struct Arguments {
    #[command(flatten)]
    subject: Subject,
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
    own: EngineFlags,
    #[command(flatten)]
    external: ExternalFlags,
    /// A Xiangqi opening book: say where each game leaves it, and what it plays there
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// Print each game as one line of JSON
    #[arg(long)]
    json: bool,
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

    /// The review of `record`, and its report.
    fn review<G: Playable>(
        &self,
        mut record: Record<G>,
        analyst: &mut Analyst,
        progress: &Progress,
    ) -> anyhow::Result<Option<(Review<G>, String)>> {
        if record.main_line.nodes.is_empty() {
            let limits = self.limits(1000);
            return Ok(Some(Review::of_position(record, analyst, limits, self.lines.into(), self.notation)?));
        }
        Layer::take(&mut record.main_line);
        let advance = |_: &_| {
            progress.advance(1, String::new);
            true
        };
        Ok(Review::new(record, analyst, self.limits(200), advance)?.map(|review| {
            let text = review.report(self.notation);
            (review, text)
        }))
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
    Output::check_stdout(&arguments.subject.file)?;
    let report = |path: &Option<PathBuf>, head| {
        let output = path.as_ref().map(|path| Output::new(path, &arguments.subject.file)).transpose()?;
        anyhow::Ok(output.map(|output| Report { output, head, file: None }))
    };
    let (mut annotated, mut html) =
        (report(&arguments.pgn, String::new())?, report(&arguments.html, page::head())?);
    let (mut engine, mut external) = (arguments.own.engine()?, arguments.external.greet(&arguments.own)?);
    ensure!(
        external.is_none() || arguments.own.tables.is_none(),
        "--tables is for our own engine: give another its tables with --engine-setting option.NAME=VALUE"
    );
    let book = arguments.book.as_deref().map(super::book::load).transpose()?;
    let notation = arguments.notation;
    arguments.subject.for_each(|any| {
        let exit = match (&any, &book) {
            (AnyRecord::Xiangqi(record), Some(book)) => Some(BookExit::of(record, book)),
            _ => None,
        };
        with_record!(any, record => {
            let analyst = &mut external.as_mut().map_or(Analyst::Own(&mut engine), |external| {
                external.game_settings = GameSettings::of(&record.start, record.tags.get("RepetitionRule"));
                Analyst::External(external)
            });
            let progress = Progress::new(record.main_line.nodes.len() as u64, "moves");
            let Some((review, mut text)) = arguments.review(record, analyst, &progress)? else { return Ok(()) };
            if arguments.json {
                let mut json = review.json(notation);
                json["book"] = exit.as_ref().map(BookExit::json).into();
                text = json.to_string();
            } else {
                text.extend(exit.map(|exit| format!("\n{}", exit.text(notation))));
                text.push('\n');
            }
            annotated.iter_mut().try_for_each(|file| file.add(&pgn::write(&review.annotated(), notation)))?;
            if let Some(file) = &mut html {
                file.add(&page::game(&review, notation)?)?;
            }
            // The files are still wanted if nobody reads the report to its end.
            let printed = progress.print(&text);
            if annotated.is_none() && html.is_none() {
                printed?;
            }
            Ok(())
        })
    })
}
