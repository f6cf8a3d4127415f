//! `wuxiang spsa`.
//!
//! A pair's number decides its opening and its signs, so a log of numbers and results is all the state there is.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, bail, ensure};
use rayon::prelude::*;

use super::match_flags::Flags;
use super::matches;
use super::progress::Progress;
use crate::platform::{Appender, Lock, Output};
use crate::tools::arena::{Event, Tuning};
use crate::variants::{Playable, with_game};

/// Flags of `match` that would have no effect here.
const REFUSED_FLAGS: [&str; 13] = [
    "tournament",
    "seeds",
    "games",
    "noswap",
    "reverse",
    "sprt",
    "pgnout",
    "epdout",
    "log",
    "debug",
    "event",
    "site",
    "shard",
];

/// Tune an engine's numeric options by playing it against itself; run it again to go on
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  wuxiang spsa margins.txt -engine cmd=./tuning-build nodes=5000 -rounds 5000"
)]
pub struct Arguments {
    /// The share of its step by which a value moves for each win
    #[arg(long, default_value_t = 0.01)]
    rate: f64,
    /// A line NAME VALUE MIN MAX STEP for each option; results are kept in FILE.log
    file: PathBuf,
    /// The flags of `match`, with one -engine; -rounds is the pairs of games in all
    #[arg(allow_hyphen_values = true, trailing_var_arg = true, value_name = "FLAG")]
    words: Vec<String>,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let is_refused =
        |word: &&String| word.starts_with('-') && REFUSED_FLAGS.contains(&word.trim_start_matches('-'));
    if let Some(flag) = arguments.words.iter().find(is_refused) {
        bail!("{flag} is a flag of match that spsa has no use for");
    }
    let (flags, rate) = (Flags::parse(&arguments.words)?, arguments.rate);
    ensure!(flags.event.engines.len() == 1, "give one engine, as -engine cmd=PATH");
    ensure!(rate > 0.0 && rate <= 1.0, "--rate {rate} is not above 0 and at most 1");
    with_game!(flags.event.game.variant, start => tune(&matches::event(start, &flags)?, arguments))
}

fn tune<G: Playable>(event: &Event<G>, Arguments { rate, file, .. }: &Arguments) -> anyhow::Result<()> {
    let read = || anyhow::Ok(encoding_rs::UTF_8.decode(&fs::read(file)?).0.parse::<Tuning>()?);
    let (mut tuning, engine) =
        (read().with_context(|| file.display().to_string())?, &event.settings.engines[0]);
    let unlisted =
        event.greet(&tuning.engines(engine, 0)[0])?.map(|client| client.unlisted).unwrap_or_default();
    ensure!(unlisted.is_empty(), "{} has no option {}", engine.name, unlisted.join(", "));
    if let Some(ranges) = event.greet(engine)?.map(|client| client.ranges) {
        tuning.check(&ranges).with_context(|| file.display().to_string())?;
    }

    let path = file.with_added_extension("log");
    let mut log = Output::new(&path, [file])?.append(Lock::Exclusive)?;
    let header =
        format!("{}{:08x}", event.signature(), crc32fast::hash(format!("{rate} {tuning}").as_bytes()));
    let earlier = resume(&mut log, &header).with_context(|| path.display().to_string())?;
    earlier.iter().for_each(|&(pair, lead)| tuning.learn(pair, lead, *rate));
    let played: HashSet<_> = earlier.iter().map(|&(pair, _)| pair).collect();
    let wanted = (0..event.settings.schedule.rounds).filter(|pair| !played.contains(pair));

    let (progress, state) =
        (Progress::new(wanted.clone().count() as u64, "pairs"), Mutex::new((tuning, log)));
    let lock = || state.lock().unwrap_or_else(PoisonError::into_inner);
    let play = |pair| {
        let engines = lock().0.engines(engine, pair);
        let mut lead = 0;
        for (game, sign) in event.play_pair(engines, pair)?.iter().zip([1, -1]) {
            // The values would follow the fault, and not the strength.
            ensure!(!game.is_breakdown(), "pair {pair} is not counted: {}", game.reason);
            lead += sign * game.winner.map_or(0, |side| side.sign() as i8);
        }
        let (tuning, log) = &mut *lock();
        log.append(format!("{pair} {lead}\n"))?;
        tuning.learn(pair, lead, *rate);
        progress.advance(1, String::new);
        Ok(())
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(event.settings.concurrency).build()?;
    pool.install(|| wanted.par_bridge().try_for_each(play))?;
    drop(progress);
    Ok(write!(io::stdout(), "{}", lock().0)?)
}

/// The pairs in `log` with their results. A last line that a kill has cut short is dropped.
fn resume(log: &mut Appender, header: &str) -> anyhow::Result<Vec<(u64, i8)>> {
    let text = io::read_to_string(log.read_from(0)?)?;
    let whole = &text[..text.rfind('\n').map_or(0, |end| end + 1)];
    let is_ours = whole.lines().next().map_or(header.starts_with(&text), |first| first == header);
    ensure!(is_ours, "it is the log of other options, flags or another rate; move it away to start afresh");
    let result = |line: &str| {
        let (pair, lead) = line.split_once(' ')?;
        Some((pair.parse().ok()?, lead.parse().ok().filter(|lead| (-2..=2).contains(lead))?))
    };
    let numbered =
        |(number, line)| result(line).with_context(|| format!("line {number} is not a pair's result"));
    let results = (1..).zip(whole.lines()).skip(1).map(numbered).collect::<Result<_, _>>()?;
    log.truncate(whole.len() as u64)?;
    if whole.is_empty() {
        log.append(format!("{header}\n"))?;
    }
    Ok(results)
}
