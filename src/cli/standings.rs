//! `wuxiang standings`.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;

use super::games::{Decoding, for_each_game};
use crate::game::Notation;
use crate::platform::Output;
use crate::records::{pgn, with_record};
use crate::tools::arena::{Finished, Standings};

/// Merge the PGN files of matches, or of their shards, into one result
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wuxiang standings shard-*.pgn")]
pub struct Arguments {
    /// PGN files; - for stdin
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    decoding: Decoding,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    Output::check_stdout(&arguments.files)?;
    let (mut games, mut seen, mut skipped) = (Vec::new(), HashSet::new(), 0);
    let faults = for_each_game(&arguments.files, arguments.decoding, |any| {
        let (game, text) =
            with_record!(any, record => (Finished::of(&record), pgn::write(&record, Notation::Iccs)));
        // Only a numbered game is known to be a copy: two others may well have gone alike.
        match game.filter(|game| {
            game.number.is_none() || seen.insert((game.number, crc32fast::hash(text.as_bytes())))
        }) {
            Some(game) => games.push(game),
            None => skipped += 1,
        }
        Ok(())
    })?;
    if skipped > 0 {
        writeln!(
            io::stderr(),
            "skipped {skipped} games that are copies, unfinished, or without two named players"
        )?;
    }
    // In the order of their numbers, the players appear as they did in the match itself.
    games.sort_by_key(|game| game.number);
    let mut standings = Standings::default();
    games.iter().for_each(|game| standings.add(game));
    write!(io::stdout(), "{standings}")?;
    if let Some(warning) = standings.repeat_warning() {
        writeln!(io::stderr(), "warning: {warning}")?;
    }
    faults.into_result()
}
