//! `wuxiang library`.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, ensure};

use super::games::GameFiles;
use super::pick::Pick;
use super::progress::Progress;
use super::start_flags::StartFlags;
use crate::game::{Notation, Side};
use crate::platform::Output;
use crate::records::{pgn, with_record};
use crate::tools::library::{Filter, GameResult, Import, Library, Period, PositionKey};

/// Keep games in a library, and find them by player and position
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wuxiang library import masters.pgn.gz old/*.xqf
  wuxiang library find --red 胡荣华 --since 1980 --result 1-0

The library is one file in your data folder, or the file that WUXIANG_LIBRARY names.")]
pub struct Arguments {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Add games; those that the library has already are skipped
    Import(GameFiles),
    /// Print as PGN the games that match every flag; names match in part, and in either Chinese script
    Find(Box<Find>),
    /// Print where the library is
    Path,
}

#[derive(clap::Args)]
struct Find {
    /// A player of either colour; give it twice for the games between two players
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,
    /// The first player
    #[arg(long, value_name = "NAME")]
    red: Option<String>,
    /// The second player
    #[arg(long, value_name = "NAME")]
    black: Option<String>,
    /// A part of the event or the title
    #[arg(long, value_name = "TEXT")]
    event: Option<String>,
    /// Played in this year, month or day, such as 1987 or 1987-03
    #[arg(long, conflicts_with_all = ["since", "until"])]
    date: Option<Period>,
    /// Played then or later
    #[arg(long, value_name = "DATE")]
    since: Option<Period>,
    /// Played then or earlier
    #[arg(long, value_name = "DATE")]
    until: Option<Period>,
    /// 1-0, 0-1, 1/2-1/2, or * for none
    #[arg(long, value_parser = result_named)]
    result: Option<GameResult>,
    /// The main line reaches this position or its mirror image
    #[arg(long)]
    fen: Option<String>,
    /// The game that --fen is of, such as connect4-8x7 [default: the FEN's]
    #[arg(long, requires = "fen")]
    game: Option<crate::variants::Variant>,
    /// How to write Xiangqi moves
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    notation: Notation,
}

fn result_named(name: &str) -> Result<GameResult, &'static str> {
    match name {
        "1-0" => Ok(GameResult::FirstWon),
        "0-1" => Ok(GameResult::SecondWon),
        "1/2-1/2" | "1/2" | "draw" => Ok(GameResult::Drawn),
        "*" => Ok(GameResult::Unknown),
        _ => Err("expected 1-0, 0-1, 1/2-1/2 or *"),
    }
}

impl Find {
    fn filter(&self) -> anyhow::Result<Filter> {
        let start =
            self.fen.is_some().then(|| StartFlags { game: self.game, fen: self.fen.clone() }.record());
        let of_either = self.player.iter().map(|name| (None, name.clone()));
        let of_one = Side::BOTH.into_iter().zip([&self.red, &self.black]);
        Ok(Filter {
            players: of_either
                .chain(of_one.filter_map(|(side, name)| Some((Some(side), name.clone()?))))
                .collect(),
            event: self.event.clone(),
            since: self.date.or(self.since),
            until: self.date.or(self.until),
            result: self.result,
            position: start
                .transpose()?
                .map(|any| with_record!(any, record => PositionKey::of(&record.start))),
            ..Filter::default()
        })
    }
}

/// The library at `path`, with an error that says which file is meant.
pub fn open(path: &Path) -> anyhow::Result<Library> {
    let advice = || format!("cannot open the library {} (WUXIANG_LIBRARY can name another)", path.display());
    Library::open(path).with_context(advice)
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let path = Library::usual_path()?;
    match &arguments.action {
        Action::Import(input) => import(&mut open(&path)?, input),
        Action::Find(find) => {
            Output::check_stdout([&path])?;
            print(&open(&path)?, &find.filter()?, find.notation)
        }
        Action::Path => Ok(writeln!(io::stdout(), "{}", path.display())?),
    }
}

fn import(library: &mut Library, input: &GameFiles) -> anyhow::Result<()> {
    const STOPPED: &str = "the import stopped; run it again to add the rest";
    let bytes = input.files.iter().filter_map(|path| path.metadata().ok()).map(|file| file.len()).sum();
    let (progress, mut import) = (Progress::new(bytes, "bytes"), Import::new(library));
    let on_read = |bytes| progress.advance(bytes, String::new);
    let faults = input.read(&Pick::default(), &on_read, |game, _| import.add(&game).context(STOPPED))?;
    let counts = import.commit().context(STOPPED)?;
    progress.log(&format!("games added: {}, already in the library: {}", counts.added, counts.known));
    faults.into_result()
}

fn print(library: &Library, filter: &Filter, notation: Notation) -> anyhow::Result<()> {
    let (mut out, mut found, mut damaged) = (BufWriter::new(io::stdout().lock()), 0, 0);
    library.find(filter, |game| {
        found += 1;
        match game {
            Ok(any) => {
                out.write_all(with_record!(any, record => pgn::write(&record, notation)).as_bytes())?
            }
            Err(error) => {
                damaged += 1;
                writeln!(io::stderr(), "{error}")?;
            }
        }
        anyhow::Ok(())
    })?;
    out.flush()?;
    let _ = writeln!(io::stderr(), "games found: {found}");
    ensure!(damaged == 0, "{damaged} of them could not be read");
    Ok(())
}
