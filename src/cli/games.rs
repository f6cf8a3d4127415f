//! Reads the game files named on a command line, and reports the games that cannot be read.

use std::fmt;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use encoding_rs::Encoding;

use super::pick::Pick;
use crate::game::{Game, History, Ranks};
use crate::platform::read_fn;
use crate::records::openings::Played;
use crate::records::{self, AnyRecord, ReadOptions, RecordError, openings};

#[derive(clap::Args, Clone, Copy)]
pub struct Decoding {
    /// The encoding of text files, such as gbk, big5 or utf-16le, where it is detected wrongly
    #[arg(long, value_name = "NAME", value_parser = encoding_named)]
    encoding: Option<&'static Encoding>,
    /// How Xiangqi moves number the ranks, 0-9 or 1-10, where the moves themselves do not show it
    #[arg(long, value_parser = |name: &str| Ranks::named(name).ok_or("expected 0-9 or 1-10"))]
    ranks: Option<Ranks>,
}

pub fn encoding_named(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label(name.as_bytes()).ok_or("unknown encoding")
}

/// How many games or files were reported on stderr and skipped.
#[must_use]
pub struct Faults {
    count: usize,
    is_pick_empty: bool,
}

impl Faults {
    /// An error, to end with once the readable games have been used, if any was not, or if none was picked.
    pub fn into_result(self) -> anyhow::Result<()> {
        anyhow::ensure!(self.count == 0, "{} of the games or files could not be read", self.count);
        anyhow::ensure!(!self.is_pick_empty, "no game fits --pick and --player");
        Ok(())
    }
}

/// A game's file, and its number there.
pub struct Origin<'a>(&'a Path, usize);

impl fmt::Display for Origin<'_> {
    /// The folder is left out, since what is made of a game may be handed out.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(name) = self.0.file_name().filter(|&name| name != "-") {
            write!(f, "{}, ", name.display())?;
        }
        write!(f, "game {}", self.1)
    }
}

/// A file, or stdin for `-`.
pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

#[derive(clap::Args)]
pub struct GameFiles {
    /// Games in any format that `convert` reads; - for stdin
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub decoding: Decoding,
}

impl GameFiles {
    /// Calls `visit` with each readable game. Only an error of `visit` itself stops the reading.
    pub fn for_each(&self, mut visit: impl FnMut(AnyRecord) -> anyhow::Result<()>) -> anyhow::Result<Faults> {
        self.read(&Pick::default(), &|_| {}, |record, _| visit(record))
    }

    /// Likewise for the games that `pick` names. It calls `on_read` with the bytes that each read takes from a file.
    pub fn read(
        &self,
        pick: &Pick,
        on_read: &dyn Fn(u64),
        mut visit: impl FnMut(AnyRecord, Origin) -> anyhow::Result<()>,
    ) -> anyhow::Result<Faults> {
        let Decoding { encoding, ranks } = self.decoding;
        let mut is_pick_empty = !pick.is_everything();
        let (mut faults, options) = (0, ReadOptions { encoding, ranks, ..ReadOptions::default() });
        for path in &self.files {
            let mut report = |cause: fmt::Arguments| {
                faults += 1;
                let _ = writeln!(io::stderr(), "{}: {cause}", path.display());
            };
            let (mut number, mut visited) = (0, Ok(()));
            let each = |game, line: Option<usize>| {
                number += 1;
                match game {
                    _ if !pick.has_number(number) => {}
                    Ok(record) if !pick.has_players(&record) => {}
                    Ok(record) => (visited, is_pick_empty) = (visit(record, Origin(path, number)), false),
                    Err(fault) => {
                        let place =
                            line.map(|line| format!(" (the game starts at line {line})")).unwrap_or_default();
                        report(format_args!("game {number}: {fault}{place}"));
                    }
                }
                visited.is_ok() && pick.has_number_after(number)
            };
            let read = open(path).map_err(RecordError::from).and_then(|mut input| {
                let watched = read_fn(|buffer| input.read(buffer).inspect(|&length| on_read(length as u64)));
                records::read_with(watched, options, each)
            });
            if let Err(error) = read {
                report(format_args!("{error}"));
            }
            visited?;
        }
        Ok(Faults { count: faults, is_pick_empty })
    }
}

/// The openings in a file of EPD lines or of game records.
pub fn read_book<G: Game>(path: &Path, start: &G) -> anyhow::Result<Vec<History<G>>> {
    Ok(read_file(path, start)?.into_iter().map(|game| game.history).collect())
}

/// The games in a file of records, with their results.
pub fn read_played<G: Game>(path: &Path, start: &G) -> anyhow::Result<Vec<Played<G>>> {
    let games = read_file(path, start)?;
    anyhow::ensure!(
        games.iter().any(|game| !game.history.moves().is_empty()),
        "{} has no moves",
        path.display()
    );
    Ok(games)
}

fn read_file<G: Game>(path: &Path, start: &G) -> anyhow::Result<Vec<Played<G>>> {
    let read = || anyhow::Ok(openings::read(File::open(path)?, start)?);
    read().with_context(|| path.display().to_string())
}
