//! `wuxiang convert`.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use encoding_rs::{BIG5, Encoding};

use super::games::{GameFiles, encoding_named};
use super::pick::Pick;
use crate::game::{self, Game, Notation};
use crate::platform::Output;
use crate::records::export::{Export, Loss};
use crate::records::pgn::{self, Style};
use crate::records::{self, AnyRecord, Record, with_record};

/// Read game records of any format and encoding, and write them as PGN, XQF, DhtmlXQ, FENs or engine commands
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wuxiang convert old.xqf games.pgn.gz --to chinese > all.pgn
  wuxiang convert games.pgn --pick 3 --to dhtmlxq
  wuxiang convert games.pgn --to xqf --split my-games")]
#[command(mut_arg("files", |files| files.help("PGN, move lists, FENs, WXF, XQF, DhtmlXQ, CBR or CBL, gzipped or not; - for stdin")))]
pub struct Arguments {
    #[command(flatten)]
    input: GameFiles,
    /// What to write
    #[arg(long, value_enum, ignore_case = true, default_value = "iccs")]
    to: Target,
    #[command(flatten)]
    pick: Pick,
    /// With --to fen: only the position after this many plies, or `last`; 0 is the start
    #[arg(long, value_name = "N", value_parser = ply)]
    ply: Option<usize>,
    /// Write each game to a numbered file in this folder, instead of to stdout
    #[arg(long, value_name = "FOLDER")]
    split: Option<PathBuf>,
    /// The encoding to write, such as gbk for the older Chinese programs, gb18030 or big5
    #[arg(long, value_name = "NAME", default_value = "utf-8", value_parser = writable_encoding)]
    output_encoding: &'static Encoding,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Target {
    /// One line a game: position fen FEN moves ...
    Uci,
    /// PGN with moves like H2-E2
    Iccs,
    /// PGN with moves like C2=5
    Wxf,
    /// PGN with moves like 炮二平五
    Chinese,
    /// PGN that XBoard and WinBoard load, with moves like h2e2
    Xboard,
    /// XQStudio's format, with one game a file
    Xqf,
    /// The UBB text that forums show as a board
    Dhtmlxq,
    /// One line for each position of the main line
    Fen,
}

fn writable_encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    let encoding = encoding_named(name)?;
    (encoding.output_encoding() == encoding).then_some(encoding).ok_or("this encoding can only be read")
}

fn ply(text: &str) -> Result<usize, &'static str> {
    if text == "last" { Ok(usize::MAX) } else { text.parse().map_err(|_| "expected a number, or last") }
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    ensure!(arguments.ply.is_none() || arguments.to == Target::Fen, "--ply is only for --to fen");
    let (mut sink, mut report) = (Sink::new(arguments)?, Report::default());
    let faults = arguments.input.read(&arguments.pick, &|_| {}, |game, _| {
        arguments.converted(&game, &mut report).map_or(Ok(()), |bytes| sink.write(bytes))
    })?;
    sink.finish()?;
    for (loss, games) in &report.losses {
        let _ = writeln!(io::stderr(), "warning: in this format, {loss} ({games} of the games)");
    }
    let Report { not_xiangqi, inexact, .. } = report;
    ensure!(not_xiangqi == 0, "{not_xiangqi} of the games are left out: this format is only for Xiangqi");
    ensure!(
        inexact == 0,
        "{inexact} of the games have characters that {} lacks, which were written as &#NUMBER; (gb18030 and utf-8 have all)",
        arguments.output_encoding.name()
    );
    faults.into_result()
}

/// How many games had each kind of trouble.
#[derive(Default)]
struct Report {
    not_xiangqi: usize,
    inexact: usize,
    losses: BTreeMap<Loss, usize>,
}

impl Report {
    fn note<T>(&mut self, export: Export<T>) -> T {
        export.losses.into_iter().for_each(|loss| *self.losses.entry(loss).or_default() += 1);
        export.contents
    }
}

impl Arguments {
    /// `None` if the format is not for this kind of game.
    fn converted(&self, game: &AnyRecord, report: &mut Report) -> Option<Vec<u8>> {
        let pgn = |style| with_record!(game, record => pgn::write_as(record, style));
        let text = match (self.to, game) {
            (Target::Iccs, _) => pgn(Style::Plain(Notation::Iccs)),
            (Target::Wxf, _) => pgn(Style::Plain(Notation::Wxf)),
            (Target::Chinese, _) if self.output_encoding == BIG5 => pgn(Style::Traditional),
            (Target::Chinese, _) => pgn(Style::Plain(Notation::Chinese)),
            (Target::Xboard, _) => pgn(Style::XBoard),
            (Target::Uci, _) => with_record!(game, record => position_command(record)),
            (Target::Fen, _) => with_record!(game, record => fens(record, self.ply)),
            (Target::Dhtmlxq, AnyRecord::Xiangqi(record)) => report.note(records::to_dhtmlxq(record)),
            (Target::Xqf, AnyRecord::Xiangqi(record)) => return Some(report.note(records::to_xqf(record))),
            (Target::Dhtmlxq | Target::Xqf, _) => {
                report.not_xiangqi += 1;
                return None;
            }
        };
        let (bytes, _, lacks_characters) = self.output_encoding.encode(&text);
        report.inexact += usize::from(lacks_characters);
        Some(bytes.into_owned())
    }
}

fn position_command<G: Game>(record: &Record<G>) -> String {
    game::position_command(&record.start, record.main_line.nodes.iter().map(|node| node.mv), G::RANKS) + "\n"
}

/// Each position of the main line, or only that after `ply` plies. A shorter game gives its last.
fn fens<G: Game>(record: &Record<G>, ply: Option<usize>) -> String {
    let history = record.history();
    let positions = history.positions();
    let chosen = ply.map_or(positions, |ply| std::slice::from_ref(&positions[ply.min(positions.len() - 1)]));
    chosen.iter().map(|position| position.fen() + "\n").collect()
}

/// Where the games go.
enum Sink<'a> {
    Stdout(BufWriter<StdoutLock<'static>>),
    /// An XQF file has one game, which goes to stdout once it is clear that no other follows.
    OneGame(Option<Vec<u8>>),
    Folder {
        path: &'a Path,
        extension: &'static str,
        files: usize,
    },
}

impl<'a> Sink<'a> {
    fn new(arguments: &'a Arguments) -> anyhow::Result<Self> {
        if let Some(path) = &arguments.split {
            fs::create_dir_all(path).with_context(|| path.display().to_string())?;
            let extension = match arguments.to {
                Target::Iccs | Target::Wxf | Target::Chinese | Target::Xboard => "pgn",
                Target::Uci | Target::Dhtmlxq => "txt",
                Target::Fen => "fen",
                Target::Xqf => "xqf",
            };
            return Ok(Self::Folder { path, extension, files: 0 });
        }
        Output::check_stdout(&arguments.input.files)?;
        if arguments.to != Target::Xqf {
            return Ok(Self::Stdout(BufWriter::new(io::stdout().lock())));
        }
        ensure!(!io::stdout().is_terminal(), "XQF is not text: add > FILE.xqf, or --split FOLDER");
        Ok(Self::OneGame(None))
    }

    fn write(&mut self, game: Vec<u8>) -> anyhow::Result<()> {
        match self {
            Self::Stdout(out) => out.write_all(&game)?,
            Self::OneGame(only) => ensure!(
                only.replace(game).is_none(),
                "an XQF file holds one game: choose it with --pick, or write them all with --split FOLDER"
            ),
            Self::Folder { path, extension, files } => {
                *files += 1;
                let path = path.join(format!("{files:05}.{extension}"));
                ensure!(!path.exists(), "{} exists already: give --split an empty folder", path.display());
                let written = File::create_new(&path).and_then(|mut file| file.write_all(&game));
                written.with_context(|| path.display().to_string())?;
            }
        }
        Ok(())
    }

    fn finish(self) -> io::Result<()> {
        match self {
            Self::Stdout(mut out) => out.flush(),
            Self::OneGame(Some(game)) => io::stdout().write_all(&game).and_then(|()| io::stdout().flush()),
            Self::OneGame(None) | Self::Folder { .. } => Ok(()),
        }
    }
}
