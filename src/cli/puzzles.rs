//! `wuxiang puzzles`.

use std::collections::HashSet;
use std::io::{self, Write};

use super::engine_flags::EngineFlags;
use super::games::GameFiles;
use super::pick::Pick;
use crate::game::{Game, Notation};
use crate::platform::Output;
use crate::records::{half_moves_before, pgn, with_record};
use crate::search::Control;
use crate::tools::puzzles::{DEFAULT_NODES, Finder};

/// Find the positions of games in which only one move wins or saves the game, and print them as PGN
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wuxiang puzzles club.pgn > puzzles.pgn
  wuxiang puzzles club.pgn --player Ann --missed | wuxiang diagram - --output ann.html")]
pub struct Arguments {
    #[command(flatten)]
    input: GameFiles,
    #[command(flatten)]
    pick: Pick,
    /// Only the puzzles that the player got wrong in the game
    #[arg(long)]
    missed: bool,
    /// Nodes for the longest search of a position; more finds deeper puzzles
    #[arg(long, value_name = "N", default_value_t = DEFAULT_NODES, value_parser = clap::value_parser!(u64).range(1000..))]
    nodes: u64,
    #[command(flatten)]
    own: EngineFlags,
    /// How to write Xiangqi moves
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    notation: Notation,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    Output::check_stdout(&arguments.input.files)?;
    let (engine, control) = (&mut arguments.own.engine()?, &Control::default());
    let mut finder = Finder { engine, control, nodes: arguments.nodes, only_missed: arguments.missed };
    let (mut games, mut starts) = (0, HashSet::new());
    let faults = arguments.input.read(
        &arguments.pick,
        &|_| {},
        |any, origin| {
            games += 1;
            with_record!(any, record => {
                for mut puzzle in finder.find(&record, &arguments.pick.sides(&record.tags)) {
                    // Collections often have a game twice.
                    if !starts.insert(puzzle.start.key()) {
                        continue;
                    }
                    puzzle.tags.set("Source", format!("{origin}, move {}", half_moves_before(&puzzle.start) / 2 + 1));
                    io::stdout().write_all(pgn::write(&puzzle.to_record(), arguments.notation).as_bytes())?;
                }
            });
            Ok(())
        },
    )?;
    let _ = writeln!(io::stderr(), "games: {games}, puzzles: {}", starts.len());
    faults.into_result()
}
