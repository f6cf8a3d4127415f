//! `wuxiang standings`.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;

use super::games::GameFiles;
use crate::game::Notation;
use crate::platform::Output;
use crate::records::{pgn, with_record};
use crate::tools::arena::page::{ReplayGame, page};
use crate::tools::arena::{Finished, Standings};

/// Merge the PGN files of matches, or of their shards, into one result
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wuxiang standings shard-*.pgn")]
#[command(mut_arg("files", |files| files.help("PGN files; - for stdin")))]
pub struct Arguments {
    #[command(flatten)]
    input: GameFiles,
    /// Also write a web page with the cross table, on which each game can be replayed
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    Output::check_stdout(&arguments.input.files)?;
    let html = arguments.html.as_ref().map(|path| Output::new(path, &arguments.input.files)).transpose()?;
    let (mut games, mut seen, mut skipped) = (Vec::new(), HashSet::new(), 0);
    let faults = arguments.input.for_each(|any| {
        with_record!(any, record => {
            let checksum = crc32fast::hash(pgn::write(&record, Notation::Iccs).as_bytes());
            // Only a numbered game is known to be a copy: two others may well have gone alike.
            match Finished::of(&record).filter(|game| game.number.is_none() || seen.insert((game.number, checksum))) {
                Some(game) => games.push((html.is_some().then(|| ReplayGame::new(&record, &game)), game)),
                None => skipped += 1,
            }
        });
        Ok(())
    })?;
    if skipped > 0 {
        writeln!(
            io::stderr(),
            "skipped {skipped} games that are copies, unfinished, or without two named players"
        )?;
    }
    // In the order of their numbers, the players appear as they did in the match itself.
    games.sort_by_key(|(_, game)| game.number);
    let mut standings = Standings::default();
    games.iter().for_each(|(_, game)| standings.add(game));
    if let Some(html) = html {
        anyhow::ensure!(!games.is_empty(), "there is no finished game to show on a page");
        html.replace(page(&standings, &Vec::from_iter(games.into_iter().filter_map(|(replay, _)| replay)))?)?;
    }
    write!(io::stdout(), "{standings}")?;
    if let Some(warning) = standings.repeat_warning() {
        writeln!(io::stderr(), "warning: {warning}")?;
    }
    faults.into_result()
}
