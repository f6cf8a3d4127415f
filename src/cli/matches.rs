//! `wuxiang match`.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{anyhow, ensure};

use super::games::read_book;
use super::interrupt;
use super::match_flags::{Flags, HELP, OutputFile};
use super::progress::Progress;
use crate::game::{History, Outcome};
use crate::platform::{Lock, Output};
use crate::tools::arena::statistics::Sprt;
use crate::tools::arena::{
    Event, Finished, Journal, Level, Log, Openings, Run, Standings, with_repetition_rule,
};
use crate::variants::{Playable, with_game};

/// Play a match or a tournament between UCI and UCCI engines
#[derive(clap::Args)]
#[command(after_help = HELP.trim_end(), arg_required_else_help = true)]
pub struct Arguments {
    /// The flags of cutechess-cli and fastchess, as listed below
    #[arg(allow_hyphen_values = true, trailing_var_arg = true, value_name = "FLAG")]
    words: Vec<String>,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let flags = Flags::parse(&arguments.words)?;
    ensure!(flags.event.engines.len() >= 2, "give two or more engines, each as -engine cmd=PATH");
    ensure!(flags.sprt.is_none() || flags.event.engines.len() == 2, "-sprt compares exactly two engines");
    with_game!(flags.event.game.variant, start => play(start, flags))
}

fn openings<G: Playable>(start: G, flags: &Flags) -> anyhow::Result<Openings<G>> {
    if flags.is_from_start {
        return Ok(Openings::Start(start));
    }
    let Some(book) = &flags.book else { return Ok(Openings::Random { start, seed: flags.seed }) };
    let shortened =
        |line: History<G>| History::replay(*line.start(), line.moves().iter().copied().take(book.plies));
    let mut lines: Vec<_> = read_book(&book.file, &start)?.into_iter().map(shortened).collect();
    if book.is_shuffled {
        fastrand::Rng::with_seed(flags.seed).shuffle(&mut lines);
    }
    let first = book.start.saturating_sub(1) % lines.len();
    lines.rotate_left(first);
    Ok(Openings::Book(lines))
}

/// The event that `flags` describe.
pub fn event<G: Playable>(start: G, flags: &Flags) -> anyhow::Result<Event<G>> {
    let start = with_repetition_rule(start, flags.event.game.repetition.unwrap_or_default());
    Ok(Event { settings: flags.event.clone(), openings: openings(start, flags)?, log: Log::default() })
}

/// Checks the engines and the files, then opens the files and the run. Returns the warnings that it has so far.
fn prepare<G: Playable>(event: &mut Event<G>, flags: &Flags) -> anyhow::Result<(Journal, Run, Vec<String>)> {
    let commands = flags.event.engines.iter().map(|spec| Path::new(&spec.command));
    let mut taken: Vec<_> = commands.chain(flags.book.as_ref().map(|book| &*book.file)).collect();
    let (output, place) = (Output::new(&flags.pgn.path, &taken)?, flags.pgn.path.display());
    taken.push(&flags.pgn.path);
    let extras = flags.epd.iter().chain(flags.log.as_ref().map(|(file, _)| file)).map(|file| &*file.path);
    for path in extras.chain(flags.event.engines.iter().filter_map(|spec| spec.stderr.as_deref())) {
        Output::new(path, &taken)?;
    }
    let greetings = event.check_engines()?;
    let empties = |file: &OutputFile| !file.appends && !flags.resumes;
    if let Some(file) = [&flags.pgn].into_iter().chain(&flags.epd).find(|file| empties(file)) {
        ensure!(
            greetings.has_working_engine,
            "no engine answers, so {} is left as it is",
            file.path.display()
        );
    }
    if empties(&flags.pgn) {
        output.replace("")?;
    }
    let mut journal = Journal::open(&output, flags.resumes)?;
    let run = event.prepare(&journal, flags.resumes)?;
    if journal.drop_cut_game()? {
        let _ = writeln!(io::stderr(), "{place}: removed a last game that was cut short");
    }
    // Two names can only be found to be one file once that exists, so each is checked again.
    let open = |file: &OutputFile, taken: &[&Path]| {
        let output = Output::new(&file.path, taken)?;
        if empties(file) {
            output.replace("")?;
        }
        output.append(Lock::Shared)
    };
    journal.positions = flags.epd.as_ref().map(|file| open(file, &taken)).transpose()?;
    taken.extend(flags.epd.as_ref().map(|file| &*file.path));
    let log = flags.log.as_ref().map(|(file, filter)| open(file, &taken).map(|file| (file, *filter)));
    event.log = Log::new(log.transpose()?, flags.debugs);
    Ok((journal, run, [flags.warnings.clone(), greetings.warnings].concat()))
}

fn play<G: Playable>(start: G, flags: Flags) -> anyhow::Result<()> {
    let (mut event, sprt, place) = (event(start, &flags)?, flags.sprt, flags.pgn.path.display());
    let (mut journal, run, mut warnings) = prepare(&mut event, &flags)?;
    let interrupted = interrupt::flag()?;
    // A sequential test may well end before its book does.
    let planned = event.book_warning(if sprt.is_some() { 0 } else { u64::MAX });
    warnings.iter().chain(&planned).for_each(|warning| warn(&event.log, warning));

    let mut standings = Standings::new(flags.event.engines.iter().map(|spec| spec.name.clone()).collect());
    run.finished.iter().for_each(|game| standings.add(game));
    let is_decided =
        |standings: &Standings| sprt.is_some_and(|test| test.decision(&standings.pairs()).is_some());
    let (mut played, mut last) = (0, run.finished.iter().filter_map(|game| game.number).max());
    if !is_decided(&standings) {
        let has_bar = io::stderr().is_terminal() && !flags.debugs;
        let bar = has_bar.then(|| Progress::new(run.remaining as u64, "games"));
        let on_game = |game: Finished| {
            standings.add(&game);
            (played, last) = (played + 1, last.max(game.number));
            let level = if game.is_fault() { Level::Warning } else { Level::Info };
            event.log.write(level, format_args!("{}", game_line(&game)));
            show(&game, (run.finished.len() + played) as u64, &standings, bar.as_ref(), &flags);
            if is_decided(&standings) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        event.play(&run, &mut journal, interrupted, on_game).map_err(|error| {
            event.log.write(Level::Error, format_args!("error: {error}"));
            anyhow!("{error}; the games under way are not counted, and -resume goes on from {place}")
        })?;
    }
    let printed = write!(io::stdout(), "\n{}", report(&standings, sprt));
    // They are given again beside the result, since the first time may have scrolled away.
    warnings.extend(event.book_warning(last.unwrap_or(0)).into_iter().chain(standings.repeat_warning()));
    warnings.iter().for_each(|warning| warn(&event.log, warning));
    ensure!(
        played == run.remaining || is_decided(&standings),
        "interrupted: add -resume to go on from {place}"
    );
    Ok(printed?)
}

fn warn(log: &Log, warning: &str) {
    let _ = writeln!(io::stderr(), "warning: {warning}");
    log.write(Level::Warning, format_args!("warning: {warning}"));
}

/// Shows that `game` has ended, which makes `count`. The games are safe on disk, so a closed output is no reason
/// to stop.
fn show(game: &Finished, count: u64, standings: &Standings, bar: Option<&Progress>, flags: &Flags) {
    let print = |text: &str| match bar {
        Some(bar) => bar.log(text),
        None => drop(writeln!(io::stdout(), "{text}")),
    };
    let score = || {
        standings.headline()
            + &flags.sprt.map(|test| format!("\n{}", sprt_line(&test, standings))).unwrap_or_default()
    };
    bar.inspect(|bar| bar.advance(1, || score().replace('\n', "; ")));
    if bar.is_none() || game.is_fault() {
        print(&game_line(game));
    }
    let is_due = |&interval: &u64| count.is_multiple_of(interval);
    if flags.standings_intervals.iter().any(is_due) {
        print(report(standings, flags.sprt).trim_end());
    } else if bar.is_none() && flags.score_interval.iter().any(is_due) {
        print(&score());
    }
}

fn report(standings: &Standings, sprt: Option<Sprt>) -> String {
    standings.to_string() + &sprt.map(|test| sprt_line(&test, standings) + "\n").unwrap_or_default()
}

fn game_line(game: &Finished) -> String {
    let ([first, second], result) = (&game.players, Outcome::result_text(game.winner));
    format!("Finished game {} ({first} vs {second}): {result} {{{}}}", game.number.unwrap_or(0), game.reason)
}

fn sprt_line(test: &Sprt, standings: &Standings) -> String {
    let (ratio, [lower, upper]) = (test.ratio(&standings.pairs()), test.bounds());
    let verdict = test
        .decision(&standings.pairs())
        .map_or("", |passed| if passed { " - H1 was accepted" } else { " - H0 was accepted" });
    format!("SPRT: llr {ratio:.2} ({lower:.2}, {upper:.2}) for [{}, {}]{verdict}", test.elo0, test.elo1)
}
