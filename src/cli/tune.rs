//! `wuxiang tune`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};

use super::games::GameFiles;
use super::progress::Progress;
use crate::game::Game;
use crate::platform::Output;
use crate::records::AnyRecord;
use crate::tools::learn::tuner::inequalities::{Coefficient, System};
use crate::tools::learn::tuner::{Agreement, Horizon, MasterGame, gradient, rank};
use crate::xiangqi::eval::Weights;
use crate::xiangqi::{Move, Position};

/// One game in this many is held out.
const HELD_OUT_SHARE: usize = 40;

/// Learn the weights of Xiangqi's hand-written evaluation from game records
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wuxiang tune masters.pgn.gz --out mine.weights")]
#[command(mut_arg("files", |files| files.help("Game records in any format that `convert` reads; one game in forty is held out")))]
pub struct Arguments {
    #[command(flatten)]
    input: GameFiles,
    /// The weights file to write, for the option EvalFile
    #[arg(long, short, value_name = "FILE", default_value = "tuned.weights")]
    out: PathBuf,
    #[arg(long, value_enum, default_value = "gradient")]
    method: Method,
    /// Which weights the gradient method fits
    #[arg(long, value_enum, default_value = "all")]
    terms: gradient::Scope,
    /// Passes over the games, for the gradient method
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u16).range(1..))]
    epochs: u16,
    /// Decides the order of the games, for the gradient method
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Also show how the guessed and the learned weights rank this move
    #[arg(long, value_name = "FEN MOVE", value_parser = probe)]
    rank: Vec<(Position, Move)>,
    /// With --method inequalities: fit the coefficients to these moves alone; the games are then only a test
    #[arg(long, value_name = "FEN MOVE", value_parser = probe)]
    fit: Vec<(Position, Move)>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Method {
    /// Fit every weight to the results and the masters' moves
    Gradient,
    /// Solve for the paper's coefficients from the winners' turning moves
    Inequalities,
}

fn probe(text: &str) -> anyhow::Result<(Position, Move)> {
    let (fen, mv) = text.trim().rsplit_once(' ').context("expected a FEN and then a move")?;
    let position = Position::from_fen(fen)?;
    Ok((position, position.read_move(mv)?))
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let is_inequalities = matches!(arguments.method, Method::Inequalities);
    ensure!(arguments.fit.is_empty() || is_inequalities, "--fit needs --method inequalities");
    let output = Output::new(&arguments.out, &arguments.input.files)?;
    let (mut training, mut held_out) = (Vec::new(), Vec::new());
    let faults = arguments.input.for_each(|any| {
        let AnyRecord::Xiangqi(record) = any else { anyhow::bail!("only Xiangqi games can be tuned on") };
        let moves = record.main_line.nodes.iter().map(|node| node.mv).collect();
        let is_held_out = (training.len() + held_out.len() + 1).is_multiple_of(HELD_OUT_SHARE);
        if is_held_out { &mut held_out } else { &mut training }.push(MasterGame {
            start: record.start,
            moves,
            result: record.tags.winner(),
        });
        Ok(())
    })?;
    ensure!(training.iter().any(|game| !game.moves.is_empty()), "there is no game to learn from");
    let weights = match arguments.method {
        Method::Inequalities if !arguments.fit.is_empty() => fit_given(&arguments.fit)?,
        Method::Inequalities => solve_inequalities(&training)?,
        Method::Gradient => {
            let epochs = usize::from(arguments.epochs);
            let progress = Progress::new((epochs * training.len()) as u64, "games");
            gradient::fit(&training, arguments.terms, epochs, arguments.seed, |games| {
                progress.advance(games as u64, String::new)
            })
        }
    };
    output.replace(weights.to_string())?;
    let source = match arguments.fit.len() {
        0 => format!("from {} games", training.len()),
        given => format!("as a fit to {given} positions, which says nothing of others"),
    };
    let reported = writeln!(io::stdout(), "wrote {} {source}", arguments.out.display())
        .and_then(|()| compare(&weights, &held_out, &[&arguments.fit[..], &arguments.rank].concat()));
    faults.into_result()?;
    Ok(reported?)
}

/// Solves after 25 turning moves, 100, 400 and so on, to show the ranges settle.
fn solve_inequalities(games: &[MasterGame]) -> anyhow::Result<Weights> {
    let (mut system, mut turning_moves, mut next_report) = (System::default(), 0, 25);
    let progress = Progress::new(games.len() as u64, "games");
    let mut values = Vec::new();
    for (game, number) in games.iter().zip(1..) {
        turning_moves += usize::from(system.add(game));
        progress.advance(1, String::new);
        if turning_moves == next_report || (number == games.len() && turning_moves > 0) {
            next_report *= 4;
            let coefficients = system.solve()?;
            progress.log(&format!(
                "{number} games, {turning_moves} turning moves, {} inequalities",
                system.count()
            ));
            progress.log(&coefficient_table(&coefficients));
            values = coefficients.iter().map(|coefficient| coefficient.value).collect();
        }
    }
    ensure!(turning_moves > 0, "no game has a winner and a turning move");
    Ok(system.weights_at(&values))
}

fn coefficient_table(coefficients: &[Coefficient]) -> String {
    let row = |Coefficient { name, value, range: [low, high] }: &Coefficient| {
        format!("\n  {name:<22} {value:.4}  {low:.4} to {high:.4}")
    };
    format!(
        "  {:<22} {:>6}  range{}",
        "coefficient",
        "value",
        coefficients.iter().map(row).collect::<String>()
    )
}

/// The paper's procedure as written: are there coefficients that rank each of the `given` moves first?
fn fit_given(given: &[(Position, Move)]) -> anyhow::Result<Weights> {
    let (mut system, mut rivals, mut out) = (System::default(), Vec::new(), io::stdout());
    for &(position, played) in given {
        system.add_given(&position, played);
        rivals.extend(position.legal_moves().into_iter().filter(|&mv| mv != played).map(|mv| (played, mv)));
    }
    let coefficients = system.solve()?;
    let values: Vec<_> = coefficients.iter().map(|coefficient| coefficient.value).collect();
    let violations = system.violations(&values);
    if violations.is_empty() {
        writeln!(out, "There are coefficients that rank each given move first. Each can lie in this range:")?;
    } else {
        writeln!(
            out,
            "No coefficients from 0 to 1 rank each given move first. At the best fit these stand in the way:"
        )?;
        for (index, lack) in violations {
            let (played, rival) = rivals[index];
            writeln!(out, "  {played:?} needs {lack:.0} more to lead {rival:?}")?;
        }
    }
    writeln!(out, "{}", coefficient_table(&coefficients))?;
    Ok(system.weights_at(&values))
}

fn compare(learned: &Weights, held_out: &[MasterGame], probes: &[(Position, Move)]) -> io::Result<()> {
    let mut out = io::stdout();
    for (name, weights) in [("static", &Weights::guessed()), ("learned", learned)] {
        for (when, horizon) in [("at once", Horizon::Immediate), ("after captures", Horizon::AfterCaptures)] {
            let Agreement { positions, first, top_three } = Agreement::measure(weights, held_out, horizon);
            if positions > 0 {
                let [first, top_three] =
                    [first, top_three].map(|count| 100.0 * count as f64 / positions as f64);
                writeln!(
                    out,
                    "{name}, {when}: the master's move is first in {first:.1}% and in the top three in {top_three:.1}% of {positions} held-out positions"
                )?;
            }
            for (position, mv) in probes {
                writeln!(
                    out,
                    "{name}, {when}: {mv:?} ranks {} of {}",
                    rank(weights, position, *mv, horizon),
                    position.count_moves()
                )?;
            }
        }
    }
    Ok(())
}
