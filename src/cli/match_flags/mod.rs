//! The flags of `wuxiang match`, in the single-dash style of cutechess-cli and fastchess.

mod endings;
mod engines;
mod files;
mod foreign;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, bail, ensure};

use super::flag_values::Values;
use crate::records::Tags;
use crate::tools::arena::statistics::Sprt;
use crate::tools::arena::{EventSettings, Filter, Format};
use crate::variants::Variant;
use crate::xiangqi::RepetitionRule;

pub use files::OutputFile;

pub const HELP: &str = include_str!("help.txt");

const MAX_GAMES: u64 = 10_000_000;

pub struct BookFlags {
    pub file: PathBuf,
    pub is_shuffled: bool,
    pub plies: usize,
    /// From 1.
    pub start: usize,
}

#[derive(Default)]
pub struct Flags {
    pub event: EventSettings,
    pub book: Option<BookFlags>,
    pub is_from_start: bool,
    pub seed: u64,
    pub sprt: Option<Sprt>,
    pub pgn: OutputFile,
    pub epd: Option<OutputFile>,
    pub log: Option<(OutputFile, Filter)>,
    pub debugs: bool,
    /// The standings are printed after each multiple of these numbers of games, and the score likewise.
    pub standings_intervals: Vec<u64>,
    pub score_interval: Option<u64>,
    pub resumes: bool,
    /// What was asked for and will not be done.
    pub warnings: Vec<String>,
}

impl Flags {
    pub fn parse(words: &[String]) -> anyhow::Result<Self> {
        let is_flag = |word: &str| {
            word.starts_with('-') && word.trim_start_matches('-').starts_with(char::is_alphabetic)
        };
        let groups: Vec<_> = words
            .chunk_by(|_, next| !is_flag(next))
            .map(|group| (group[0].as_str(), Values(&group[1..])))
            .collect();
        let all = |name: &'static str| {
            groups.iter().filter(move |group| group.0.trim_start_matches('-') == name).map(|group| group.1)
        };
        let shared: Vec<_> = all("each").flat_map(|values| values.0).collect();
        let mut event = EventSettings {
            tags: Tags(vec![("Event".to_owned(), "wuxiang match".to_owned())]),
            engines: engines::read(all("engine"), &shared)?,
            concurrency: 1,
            ..EventSettings::default()
        };
        // A sequential test plays until it is decided.
        event.schedule.rounds = if all("sprt").count() > 0 { 100_000 } else { 2 };
        let pgn = OutputFile { path: files::USUAL_PGN.into(), appends: true };
        let mut flags = Self { event, pgn, score_interval: Some(1), ..Self::default() };
        for &(flag, values) in &groups {
            ensure!(is_flag(flag), "expected a flag, found {flag:?}");
            flags.apply(flag.trim_start_matches('-'), values).with_context(|| flag.to_owned())?;
        }
        let event = &mut flags.event;
        if let (Format::Gauntlet { seeds }, Some(values)) =
            (&mut event.schedule.format, all("seeds").next_back())
        {
            *seeds = values.count(event.engines.len() as u64).context("-seeds")? as usize;
        }
        ensure!(
            event.schedule.rounds * event.schedule.games <= MAX_GAMES,
            "two engines can play at most {MAX_GAMES} games"
        );
        if let Some(rule) = event.game.repetition {
            ensure!(event.game.variant == Variant::Xiangqi, "-repetitionrule is for Xiangqi only");
            event.tags.set(RepetitionRule::TAG, rule);
        }
        ensure!(!flags.is_from_start || flags.book.is_none(), "give -startpos or -openings, not both");
        if !event.schedule.swaps {
            ensure!(flags.sprt.is_none(), "-sprt needs each opening with both colours: leave out -noswap");
            flags.warnings.push("with -noswap the result includes the advantage of moving first".into());
        }
        Ok(flags)
    }

    fn apply(&mut self, flag: &str, values: Values) -> anyhow::Result<()> {
        let event = &mut self.event;
        match flag {
            "engine" | "each" | "seeds" => {}
            "variant" => event.game.variant = values.only()?,
            "event" => event.tags.set("Event", values.0.join(" ")),
            "site" => event.tags.set("Site", values.0.join(" ")),
            "rounds" => event.schedule.rounds = values.count(MAX_GAMES)?,
            "games" => event.schedule.games = values.count(MAX_GAMES)?,
            "concurrency" => event.concurrency = values.count(1024)? as usize,
            "srand" => self.seed = values.only()?,
            "maxmoves" => {
                event.adjudication.max_moves = values.count_or_off(100_000)?.map(|moves| moves as usize)
            }
            "movelimit" => event.game.rules.move_limit = values.count(10_000)? as u16,
            "noswap" => event.schedule.swaps = !values.switch()?,
            "reverse" => event.schedule.is_reversed = values.switch()?,
            "wait" => event.pause = Duration::from_millis(values.only::<u32>()?.into()),
            "repetitionrule" => event.game.repetition = Some(values.only()?),
            "startpos" => self.is_from_start = values.switch()?,
            "resume" => self.resumes = true,
            "tournament" => {
                event.schedule.format = match values.only::<String>()?.as_str() {
                    "round-robin" | "roundrobin" => Format::RoundRobin,
                    "gauntlet" => Format::Gauntlet { seeds: 1 },
                    other => bail!("{other:?} is not round-robin or gauntlet"),
                }
            }
            "shard" => {
                let text: String = values.only()?;
                let shard = text
                    .split_once('/')
                    .and_then(|(index, count)| index.parse::<u64>().ok().zip(count.parse().ok()));
                let (index, count) = shard
                    .filter(|&(index, count)| (1..=count).contains(&index))
                    .context("expected I/N with I from 1 to N")?;
                event.schedule.shard = (index - 1, count);
            }
            "openings" => {
                let values = values.allow(&["file", "format", "order", "plies", "start", "policy"])?;
                let (plies, start) =
                    (values.get("plies")?.unwrap_or(usize::MAX), values.get("start")?.unwrap_or(1));
                let is_shuffled = values.prefers("order", ["sequential", "random"])?;
                if values.get::<String>("policy")?.is_some_and(|policy| policy != "default") {
                    self.warnings.push(
                        "-openings policy= has no effect: each pair of games has the next opening".into(),
                    );
                }
                self.book = Some(BookFlags { file: values.need("file")?, is_shuffled, plies, start });
            }
            "draw" => event.adjudication.draw = endings::draw(values)?,
            "resign" => event.adjudication.resign = endings::resign(values)?,
            "sprt" => self.sprt = Some(endings::sprt(values)?),
            "pgnout" => (self.pgn, event.style) = files::pgn(values)?,
            "epdout" => self.epd = Some(files::epd(values)?),
            "log" => self.log = Some(files::log(values)?),
            "debug" if values.0 == ["all"] => bail!("all is not supported: add -each initstr=\"debug on\""),
            "debug" => self.debugs = values.switch()?,
            "ratinginterval" | "outcomeinterval" => {
                self.standings_intervals.extend(values.count_or_off(MAX_GAMES)?)
            }
            "scoreinterval" => self.score_interval = values.count_or_off(MAX_GAMES)?,
            _ => self.warnings.extend(foreign::warning(flag, values)?),
        }
        Ok(())
    }
}
