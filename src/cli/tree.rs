//! `wuxiang tree`.

use std::io::{self, Write};

use anyhow::{Context, anyhow};

use crate::game::History;
use crate::tools::tree::{self, Algorithm, GameTree, Iteration, Source, TypedTree, Visit, Walk};
use crate::variants::{Playable, Variant, with_game};

/// More than this is no use to look at.
const MAX_DRAWN_NODES: u64 = 5_000;
/// An iteration that is too large to draw is still counted, up to this many nodes.
const MAX_COUNTED_NODES: u64 = 500_000;

/// Show the tree that minimax or alpha-beta searches
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wuxiang tree --leaves '[[2,7],[-1,8]]'
  wuxiang tree --game cfour --moves d d --depth 2 --format dot | dot -Tsvg > tree.svg
  wuxiang tree --game cfour --depth 3 --deepening
  wuxiang tree --depth 5 --stats")]
pub struct Arguments {
    /// xiangqi, connect5, cfour, or a board such as connect3-4x4
    #[arg(long, default_value = "xiangqi")]
    game: Variant,
    /// The position, instead of the start
    #[arg(long)]
    fen: Option<String>,
    /// Moves to play first, in any notation
    #[arg(long, num_args = 1..)]
    moves: Vec<String>,
    /// Plies to search
    #[arg(long, required_unless_present = "leaves", value_parser = clap::value_parser!(u32).range(0..=24))]
    depth: Option<u32>,
    #[arg(long, value_enum, default_value = "alphabeta")]
    algorithm: Algorithm,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Instead of the tree, print how many leaves each method visits at each depth
    #[arg(long)]
    stats: bool,
    /// Show each iteration of progressive deepening, with and without the last one's best move first
    #[arg(long, conflicts_with_all = ["stats", "leaves", "format"])]
    deepening: bool,
    /// Search this tree of nested lists instead of a game's, to its leaves
    #[arg(long, value_name = "TREE", allow_hyphen_values = true, conflicts_with_all = ["game", "fen", "moves", "stats"])]
    leaves: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Indented lines
    Text,
    /// For Graphviz
    Dot,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    match &arguments.leaves {
        Some(text) => draw(text.parse::<TypedTree>().context("--leaves")?, &Vec::new(), u32::MAX, arguments),
        None => with_game!(arguments.game, start => show_game(start, arguments)),
    }
}

fn show_game<G: Playable>(start: G, arguments: &Arguments) -> anyhow::Result<()> {
    let mut history =
        History::new(arguments.fen.as_ref().map_or(Ok(start), |fen| start.with_fen(fen)).context("--fen")?);
    for text in arguments
        .moves
        .iter()
        .flat_map(|words| words.split_whitespace())
        .flat_map(|word| start.single_moves(word))
    {
        history.play(history.current().read_move(&text).map_err(|cause| anyhow!("--moves {text}: {cause}"))?);
    }
    let (root, depth) = (history.current(), arguments.depth.unwrap_or(0));
    if arguments.deepening {
        let walk = Walk::new(GameTree::new(root), arguments.algorithm, MAX_COUNTED_NODES);
        let iterations = tree::deepen(walk, root, depth);
        return Ok(show_iterations(
            &iterations.map_err(|_| too_large(MAX_COUNTED_NODES, "count", arguments))?,
        )?);
    } else if !arguments.stats {
        return draw(GameTree::new(root), root, depth, arguments);
    }
    let print = |cells: [String; 7]| {
        let padded =
            cells.iter().zip([5, 11, 11, 9, 7, 11, 9]).map(|(cell, width)| format!("{cell:>width$}"));
        writeln!(io::stdout(), "{}", padded.collect::<String>())
    };
    print(["depth", "minimax", "alpha-beta", "engine", "b", "deepening", "1/(b-1)"].map(String::from))?;
    for row in tree::stats(&history)?.take(depth as usize) {
        let count = |leaves: Option<u64>| leaves.map_or("-".to_owned(), |leaves| leaves.to_string());
        let ratio = |ratio: Option<f64>| {
            ratio.filter(|ratio| ratio.is_finite()).map_or("-".to_owned(), |ratio| format!("{ratio:.2}"))
        };
        let (b, cost) = (row.branching_factor(), row.deepening_cost());
        let textbook = b.map(|b| 1.0 / (b - 1.0));
        print([
            row.depth.to_string(),
            count(row.minimax),
            count(row.alphabeta),
            row.engine.to_string(),
            ratio(b),
            ratio(cost),
            ratio(textbook),
        ])?;
    }
    Ok(writeln!(
        io::stdout(),
        "b and the extra cost of iterative deepening are alpha-beta's; - is too many to count."
    )?)
}

fn draw<S: Source>(source: S, root: &S::Node, depth: u32, arguments: &Arguments) -> anyhow::Result<()> {
    let visit = Walk::new(source, arguments.algorithm, MAX_DRAWN_NODES).explore(root, depth);
    let visit = visit.map_err(|_| too_large(MAX_DRAWN_NODES, "draw", arguments))?;
    Ok(writeln!(
        io::stdout(),
        "{}",
        if matches!(arguments.format, Format::Dot) { visit.dot() } else { visit.text() }
    )?)
}

fn too_large(limit: u64, verb: &str, arguments: &Arguments) -> anyhow::Error {
    let prune = if arguments.algorithm == Algorithm::Minimax { "use --algorithm alphabeta, " } else { "" };
    anyhow!(
        "the tree has more than {limit} nodes, too many to {verb}: lower --depth, {prune}\
         give a --fen with fewer pieces or a smaller --game, or ask for --stats"
    )
}

fn show_iterations(iterations: &[Iteration]) -> io::Result<()> {
    let (mut out, mut table) = (io::stdout(), "depth  usual order  best move first\n".to_owned());
    let text = |visit: &Visit| {
        if visit.leaves <= MAX_DRAWN_NODES { visit.text() } else { "too large to draw".to_owned() }
    };
    for (Iteration { usual, ordered }, depth) in iterations.iter().zip(1..) {
        writeln!(out, "Depth {depth}, in the usual order:\n{}\n", text(usual))?;
        if let Some((first, visit)) = ordered {
            writeln!(out, "Depth {depth}, with {first} first:\n{}\n", text(visit))?;
        }
        let ordered = ordered.as_ref().map_or(usual, |(_, visit)| visit);
        table += &format!("{depth:>5}{:>13}{:>17}\n", usual.leaves, ordered.leaves);
    }
    write!(out, "Leaves visited:\n{table}")
}
