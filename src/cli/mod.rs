//! The command line: one file a subcommand, holding its arguments and its printing only.

mod analyze;
mod bench;
#[cfg(feature = "board")]
mod board;
mod book;
mod cfour_table;
mod common;
mod convert;
mod diagram;
mod engine_flags;
mod external_flags;
mod flag_values;
mod games;
mod improve;
mod interrupt;
mod label;
mod library;
mod match_flags;
mod matches;
mod pick;
mod play;
mod progress;
mod puzzles;
mod selfplay;
mod solve;
mod spsa;
mod standings;
mod start_flags;
mod subject;
mod tables;
mod terminal_board;
mod train;
mod tree;
mod tune;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::engine;
use crate::game::Ranks;

/// An engine for Xiangqi and connect-five. With no subcommand it speaks UCI and UCCI on stdin and stdout.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
#[command(
    after_help = "Example:\n  printf 'uci\\nposition startpos moves h2e2\\ngo movetime 500\\n' | wuxiang"
)]
struct Arguments {
    /// How moves number the ranks; by default the host's own moves decide
    #[arg(long, value_parser = ["auto", "0-9", "1-10"], default_value = "auto")]
    ranks: String,
    #[command(subcommand)]
    tool: Option<Tool>,
}

#[derive(Subcommand)]
enum Tool {
    #[cfg(feature = "board")]
    Board(board::Arguments),
    Play(play::Arguments),
    Analyze(analyze::Arguments),
    Puzzles(puzzles::Arguments),
    Diagram(diagram::Arguments),
    Tree(tree::Arguments),
    Bench(bench::Arguments),
    Convert(convert::Arguments),
    Library(library::Arguments),
    Book(book::Arguments),
    Match(matches::Arguments),
    Standings(standings::Arguments),
    Spsa(spsa::Arguments),
    Solve(solve::Arguments),
    CfourTable(cfour_table::Arguments),
    Tables(tables::Arguments),
    Tune(tune::Arguments),
    Selfplay(selfplay::Arguments),
    Label(label::Arguments),
    Train(train::Arguments),
    Improve(improve::Arguments),
}

/// Runs the program on the process's arguments.
pub fn main() -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("off")).init();
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever read our output has all that they want.
        Err(error)
            if error.downcast_ref().is_some_and(|e: &io::Error| e.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: Arguments) -> anyhow::Result<()> {
    match arguments.tool {
        None => {
            Ok(engine::serve(io::BufReader::new(io::stdin()), io::stdout(), Ranks::named(&arguments.ranks))?)
        }
        #[cfg(feature = "board")]
        Some(Tool::Board(arguments)) => board::run(&arguments),
        Some(Tool::Play(arguments)) => play::run(&arguments),
        Some(Tool::Analyze(arguments)) => analyze::run(&arguments),
        Some(Tool::Puzzles(arguments)) => puzzles::run(&arguments),
        Some(Tool::Diagram(arguments)) => diagram::run(&arguments),
        Some(Tool::Tree(arguments)) => tree::run(&arguments),
        Some(Tool::Bench(arguments)) => bench::run(&arguments),
        Some(Tool::Convert(arguments)) => convert::run(&arguments),
        Some(Tool::Library(arguments)) => library::run(&arguments),
        Some(Tool::Book(arguments)) => book::run(&arguments),
        Some(Tool::Match(arguments)) => matches::run(&arguments),
        Some(Tool::Standings(arguments)) => standings::run(&arguments),
        Some(Tool::Spsa(arguments)) => spsa::run(&arguments),
        Some(Tool::Solve(arguments)) => solve::run(&arguments),
        Some(Tool::CfourTable(arguments)) => cfour_table::run(&arguments),
        Some(Tool::Tables(arguments)) => tables::run(&arguments),
        Some(Tool::Tune(arguments)) => tune::run(&arguments),
        Some(Tool::Selfplay(arguments)) => selfplay::run(&arguments),
        Some(Tool::Label(arguments)) => label::run(&arguments),
        Some(Tool::Train(arguments)) => train::run(&arguments),
        Some(Tool::Improve(arguments)) => improve::run(&arguments),
    }
}
