//! `wuxiang solve`.

use std::io::{self, Write};
use std::num::NonZeroUsize;

use anyhow::{Context, anyhow, ensure};

use super::progress::SolveProgress;
use crate::connect::solver::{Monitor, Solver};
use crate::connect::spelling::{ListedMoves, PositionList};
use crate::connect::{Geometry, Position};
use crate::game::{Game, narrowed};
use crate::platform;
use crate::variants::Playable;

/// The rest of a longer line is ignored; the moves fit many times over.
const MAX_LINE_BYTES: usize = 4096;

/// Solve connect-N positions exactly, one a line from stdin
#[derive(clap::Args)]
#[command(after_help = "\
A line is the moves, as column digits from 1 or as column letters: 4453, 4 4 5 3, ddec or d,d,e,c. A score or a
note may follow them, and an empty line is the empty board. The score is for the side to move: 0 for a draw,
otherwise plus or minus 1 + (cells - winning ply) / 2, rounded down.

Example:
  echo 4453 | wuxiang solve")]
pub struct Arguments {
    /// Columns x rows
    #[arg(long, default_value = "7x6")]
    board: String,
    /// Stones in a row that win
    #[arg(long, default_value_t = 4)]
    connect: usize,
    /// Print only 1, 0 or -1: who wins, not how soon
    #[arg(long)]
    weak: bool,
    /// Threads that work on each position
    #[arg(long, default_value = "1")]
    threads: NonZeroUsize,
    /// The table's size, at least 8
    #[arg(long, value_name = "MB", default_value_t = 256)]
    hash: usize,
    /// Print the score of the move in each column, or - where there is none
    #[arg(long)]
    all_moves: bool,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let size = arguments
        .board
        .split_once(['x', 'X', '×'])
        .and_then(|(columns, rows)| columns.parse().ok().zip(rows.parse().ok()));
    let (columns, rows) =
        size.with_context(|| format!("--board {:?} is not columns x rows, as in 7x6", arguments.board))?;
    let geometry = Geometry::new(columns, rows, arguments.connect)?;
    let mut solver = Solver::new(arguments.hash, arguments.threads.get())?;
    let (mut list, mut faults, mut has_position) = (PositionList::default(), 0, false);
    for (line, number) in platform::lines(io::stdin().lock(), MAX_LINE_BYTES).zip(1..) {
        let line = line?.text;
        let line = narrowed(&line);
        // A blank line is the empty board only before any other position. Later it is just spacing.
        let (is_blank, is_comment) = (line.trim().is_empty(), line.trim_start().starts_with(['#', ';']));
        if is_comment || (is_blank && has_position) {
            continue;
        }
        has_position = true;
        let listed = list.read(geometry, &line).map_err(anyhow::Error::from);
        match listed.and_then(|listed| Ok((position(geometry, &listed.moves)?, listed))) {
            Ok((position, ListedMoves { moves, is_guess })) => {
                if is_guess {
                    let reading = if moves.len() == 1 { "a move and its score" } else { "two moves" };
                    writeln!(io::stderr(), "line {number}: {:?} is read as {reading}", line.trim())?;
                }
                let is_run = moves.iter().all(|name| name.len() == 1) && !line.contains(',');
                let moves = moves.join(if is_run { "" } else { "," });
                let progress = SolveProgress::new(number, solver.nodes());
                let scores = scores(&mut solver, &position, arguments, &|nodes| progress.show(nodes))?;
                drop(progress);
                writeln!(io::stdout(), "{moves} {scores}")?;
            }
            Err(error) => {
                faults += 1;
                writeln!(io::stderr(), "line {number}: {error:#}")?;
            }
        }
    }
    log::info!("{} nodes", solver.nodes());
    ensure!(faults == 0, "{faults} of the lines could not be solved");
    Ok(())
}

fn position(geometry: Geometry, moves: &[&str]) -> anyhow::Result<Position> {
    let mut position = Position::empty(geometry);
    for (name, number) in moves.iter().zip(1..) {
        let is_column = name.parse::<usize>().is_err() || geometry.column_spelt(name).is_some();
        let read = || {
            ensure!(is_column, "there are only the columns 1 to {}", geometry.columns());
            Ok(position.read_move(name)?)
        };
        position.play(read().with_context(|| format!("move {number} ({})", name.escape_debug()))?);
    }
    Ok(position)
}

fn scores(
    solver: &mut Solver,
    position: &Position,
    arguments: &Arguments,
    monitor: Monitor,
) -> anyhow::Result<String> {
    let mut score = |position: &Position| {
        let value = if arguments.weak {
            solver.solve_weakly(position, monitor)
        } else {
            solver.solve(position, monitor).map(|value| value.0)
        };
        value.map_err(|_| anyhow!("the solver was interrupted"))
    };
    if !arguments.all_moves {
        return Ok(score(position)?.to_string());
    }
    let columns = (0..position.geometry().columns()).map(|column| match position.drop_in(column) {
        Ok(cell) => Ok((-score(&position.after(cell))?).to_string()),
        Err(_) => Ok("-".to_owned()),
    });
    Ok(columns.collect::<anyhow::Result<Vec<_>>>()?.join(" "))
}
