//! `wuxiang solve`.

use std::io::{self, BufRead, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, ensure};

use crate::connect::solver::{Monitor, Solver};
use crate::connect::{Geometry, Position};
use crate::game::{Game, narrowed};

/// The rest of a longer line is ignored; the moves fit many times over.
const MAX_LINE_BYTES: usize = 4096;

/// Solve connect-N positions exactly, one a line from stdin
#[derive(clap::Args)]
#[command(after_help = "\
A line is the moves, as column digits from 1 or as column letters; an empty line is the empty board, and
anything after a space is ignored. The score is for the side to move: 0 for a draw, otherwise plus or minus
1 + (cells - winning ply) / 2, rounded down.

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
    let mut faults = 0;
    for (bytes, number) in lines(io::stdin().lock()).zip(1..) {
        let bytes = bytes?;
        let line = encoding_rs::UTF_8.decode_with_bom_removal(&bytes).0;
        let moves = line.split(char::is_whitespace).next().unwrap_or_default();
        match position(geometry, &narrowed(moves)) {
            Ok(position) => {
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

/// The lines of `input`, whether they end in LF, CRLF or CR. Each is given as soon as its end has been read.
fn lines(input: impl BufRead) -> impl Iterator<Item = io::Result<Vec<u8>>> {
    let (mut bytes, mut previous) = (input.bytes(), 0);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        for byte in bytes.by_ref() {
            let Ok(byte) = byte else { return Some(byte.map(|_| line)) };
            match (std::mem::replace(&mut previous, byte), byte) {
                (b'\r', b'\n') => {}
                (_, b'\r' | b'\n') => return Some(Ok(line)),
                _ => line.extend((line.len() < MAX_LINE_BYTES).then_some(byte)),
            }
        }
        (!line.is_empty()).then_some(Ok(line))
    })
}

/// Columns after z have two letters, so such boards separate their moves with commas.
fn position(geometry: Geometry, moves: &str) -> anyhow::Result<Position> {
    let names: Vec<_> = if moves.contains(',') {
        moves.split_terminator(',').collect()
    } else {
        moves.split_inclusive(|_| true).collect()
    };
    let mut position = Position::empty(geometry);
    for (name, number) in names.into_iter().zip(1..) {
        let by_number = name
            .parse::<usize>()
            .ok()
            .and_then(|column| column.checked_sub(1))
            .filter(|&column| column < geometry.columns());
        let column = by_number.or_else(|| geometry.column_named(name));
        let play = || {
            anyhow::Ok(position.drop_in(
                column.with_context(|| format!("there are only the columns 1 to {}", geometry.columns()))?,
            )?)
        };
        position.play(play().with_context(|| format!("move {number} ({})", name.escape_debug()))?);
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

/// A line on stderr once a solve has taken a while: rewritten on a terminal, and otherwise added now and then.
struct SolveProgress {
    line: usize,
    started: Instant,
    nodes_before: u64,
    /// The times that it has been shown.
    shown: Mutex<u32>,
    interval: Duration,
}

impl SolveProgress {
    fn new(line: usize, nodes_before: u64) -> Self {
        let interval = Duration::from_secs(if io::stderr().is_terminal() { 1 } else { 10 });
        Self { line, started: Instant::now(), nodes_before, shown: Mutex::new(0), interval }
    }

    fn show(&self, nodes: u64) -> bool {
        if let Some(mut shown) =
            self.shown.try_lock().ok().filter(|shown| self.started.elapsed() > self.interval * (**shown + 1))
        {
            *shown += 1;
            let (millions, end) = (
                (nodes - self.nodes_before) / 1_000_000,
                if io::stderr().is_terminal() { '\r' } else { '\n' },
            );
            let _ = write!(
                io::stderr(),
                "solving line {}: {millions} million nodes in {} s{end}",
                self.line,
                self.started.elapsed().as_secs()
            );
        }
        true
    }
}

impl Drop for SolveProgress {
    fn drop(&mut self) {
        if self.shown.get_mut().is_ok_and(|shown| *shown > 0) && io::stderr().is_terminal() {
            let _ = write!(io::stderr(), "\x1b[K");
        }
    }
}
