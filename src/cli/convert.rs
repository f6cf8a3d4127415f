//! `wuxiang convert`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::ensure;
use encoding_rs::{BIG5, Encoding};

use super::games::{Decoding, encoding_named, for_each_game};
use crate::game::Notation;
use crate::platform::Output;
use crate::records::pgn::{self, Style};
use crate::records::{Record, with_record};
use crate::variants::Playable;

/// Read game records of any format and encoding, and write them as PGN or as engine commands
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wuxiang convert old.xqf games.pgn.gz --to chinese > all.pgn")]
pub struct Arguments {
    /// PGN, move lists, FENs, WXF, XQF, DhtmlXQ, CBR or CBL, gzipped or not; - for stdin
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    decoding: Decoding,
    /// What to write
    #[arg(long, value_enum, ignore_case = true, default_value = "iccs")]
    to: Target,
    /// The encoding to write, such as gbk for the older Chinese programs, gb18030 or big5
    #[arg(long, value_name = "NAME", default_value = "utf-8", value_parser = writable_encoding)]
    output_encoding: &'static Encoding,
}

#[derive(Clone, Copy, clap::ValueEnum)]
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
}

fn writable_encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    let encoding = encoding_named(name)?;
    (encoding.output_encoding() == encoding).then_some(encoding).ok_or("this encoding can only be read")
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    Output::check_stdout(&arguments.files)?;
    let (mut out, encoding) = (BufWriter::new(io::stdout().lock()), arguments.output_encoding);
    let mut inexact = 0;
    let faults = for_each_game(&arguments.files, arguments.decoding, |any| {
        let text = with_record!(any, record => text(&record, arguments.to, encoding));
        let (bytes, _, lacks_characters) = encoding.encode(&text);
        inexact += usize::from(lacks_characters);
        Ok(out.write_all(&bytes)?)
    })?;
    out.flush()?;
    ensure!(
        inexact == 0,
        "{inexact} of the games have characters that {} lacks, which were written as &#NUMBER; (gb18030 and utf-8 have all)",
        encoding.name()
    );
    faults.into_result()
}

fn text<G: Playable>(record: &Record<G>, target: Target, encoding: &'static Encoding) -> String {
    let style = match target {
        Target::Uci => return record.history().position_command(G::RANKS) + "\n",
        Target::Iccs => Style::Plain(Notation::Iccs),
        Target::Wxf => Style::Plain(Notation::Wxf),
        Target::Chinese if encoding == BIG5 => Style::Traditional,
        Target::Chinese => Style::Plain(Notation::Chinese),
        Target::Xboard => Style::XBoard,
    };
    pgn::write_as(record, style)
}
