//! `wuxiang book`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use unicode_width::UnicodeWidthStr;

use super::games::GameFiles;
use crate::game::{Game, Notation, Side};
use crate::platform::Output;
use crate::records::{AnyRecord, Variation};
use crate::xiangqi::book::Book;
use crate::xiangqi::{Move, Position};

/// Build a Xiangqi opening book from games, look positions up in it, and export it for GUIs
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wuxiang book build games.pgn.gz more.cbl --min-games 3 --output my.book
  wuxiang book show --book my.book h2e2 h9g7
  wuxiang book export --book my.book my.obk")]
pub struct Arguments {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Count the moves of game records into a book
    Build(Build),
    /// List a position's moves, with their games and scores
    Show(Show),
    /// Write a book in another format
    Export(Export),
}

#[derive(clap::Args)]
struct Build {
    #[command(flatten)]
    input: GameFiles,
    /// The book to write: an .obk or .xqb by that ending, and otherwise in wuxiang's own format
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// How many plies of each game to count
    #[arg(long, default_value_t = 40, value_parser = clap::value_parser!(u32).range(1..))]
    plies: u32,
    /// Keep only the moves that were played in this many games
    #[arg(long, value_name = "GAMES", default_value_t = 1)]
    min_games: u32,
    /// Count the variations too, as for a repertoire; they have no result
    #[arg(long)]
    variations: bool,
}

#[derive(clap::Args)]
struct Show {
    /// The moves that lead to the position, in any notation
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
    #[command(flatten)]
    book: BookFlag,
    /// The position before those moves, instead of the start
    #[arg(long)]
    fen: Option<String>,
    /// How moves are shown
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    notation: Notation,
}

#[derive(clap::Args)]
struct Export {
    /// The book to write: an .obk or .xqb by that ending, and otherwise in wuxiang's own format
    #[arg(value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    book: BookFlag,
}

#[derive(clap::Args)]
pub struct BookFlag {
    /// A Xiangqi opening book of wuxiang's, an .obk or an .xqb, instead of the built-in one
    #[arg(long, value_name = "FILE")]
    pub book: Option<PathBuf>,
}

impl BookFlag {
    pub fn load(&self) -> anyhow::Result<Book> {
        self.book.as_deref().map_or_else(|| Ok(Book::built_in().clone()), load)
    }
}

/// The book at `path`, with a warning if rows are left out.
pub fn load(path: &Path) -> anyhow::Result<Book> {
    let book = Book::load(path).with_context(|| path.display().to_string())?;
    if let rows @ 1.. = book.unusable_rows() {
        let cause = "they are repeated, or their position or move is not valid";
        let _ = writeln!(io::stderr(), "{}: {rows} of the rows are left out: {cause}", path.display());
    }
    Ok(book)
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    match &arguments.action {
        Action::Build(build) => build.run(),
        Action::Show(show) => show.run(),
        Action::Export(Export { output, book }) => {
            save(&book.load()?, &Output::new(output, &book.book)?, output)
        }
    }
}

/// Writes `book` in the format that the name of `path` asks for.
fn save(book: &Book, output: &Output, path: &Path) -> anyhow::Result<()> {
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    let (bytes, left_out) = match ending.to_str() {
        Some("obk") => (book.to_obk()?, 0),
        Some("xqb") => book.to_xqb()?,
        Some("pfbook" | "dat") => anyhow::bail!(
            "{}: wuxiang does not write this format: end the name in .obk, .xqb or .book",
            path.display()
        ),
        _ => (book.to_bytes()?, 0),
    };
    output.replace(bytes)?;
    ensure!(
        left_out == 0,
        "{}: {left_out} of the rows are left out: they are repeated or illegal, or no line from the start leads to them; an .obk or a .book keeps them all",
        path.display()
    );
    let (moves, positions) = (book.move_count(), book.position_count());
    let _ = writeln!(io::stderr(), "{}: {moves} moves in {positions} positions", path.display());
    Ok(())
}

/// The winner of a game whose result is known, which is `None` for a draw.
type GameResult = Option<Option<Side>>;

impl Build {
    fn run(&self) -> anyhow::Result<()> {
        let output = Output::new(&self.output, &self.input.files)?;
        let (mut book, mut games, mut others) = (Book::default(), 0_u64, 0_u64);
        let faults = self.input.for_each(|any| {
            let AnyRecord::Xiangqi(record) = any else {
                others += 1;
                return Ok(());
            };
            let mut moves = Vec::new();
            self.gather(record.start, &record.main_line, self.plies, record.tags.winner(), &mut moves);
            book.add_game(moves);
            games += 1;
            Ok(())
        })?;
        book.prune(self.min_games);
        ensure!(games > 0, "no game of Xiangqi was read, so no book is written");
        ensure!(
            book.move_count() > 0,
            "no move was played in {} of the {games} games, so no book is written",
            self.min_games.max(1)
        );
        save(&book, &output, &self.output)?;
        ensure!(others == 0, "{others} of the games are not Xiangqi, and were left out");
        faults.into_result()
    }

    /// Adds the first `plies` moves of `line` to `moves`, and then those of its variations if they count.
    fn gather(
        &self,
        mut position: Position,
        line: &Variation<Move>,
        plies: u32,
        result: GameResult,
        moves: &mut Vec<(Position, Move, GameResult)>,
    ) {
        let mut forks = Vec::new();
        for (node, plies_left) in line.nodes.iter().zip((1..=plies).rev()) {
            moves.push((position, node.mv, result));
            forks.extend(node.variations.iter().map(|variation| (position, variation, plies_left)));
            position.play(node.mv);
        }
        for (position, variation, plies) in forks.into_iter().filter(|_| self.variations) {
            self.gather(position, variation, plies, None, moves);
        }
    }
}

impl Show {
    fn run(&self) -> anyhow::Result<()> {
        Output::check_stdout(&self.book.book)?;
        let mut position =
            self.fen.as_deref().map_or(Ok(Position::start()), Position::from_fen).context("--fen")?;
        for text in self.moves.iter().flat_map(|moves| moves.split_whitespace()) {
            position.play(position.read_move(text).with_context(|| format!("move {}", text.escape_debug()))?);
        }
        let (moves, mut out) = (self.book.load()?.moves(&position), io::stdout().lock());
        writeln!(out, "{}", position.fen())?;
        if moves.is_empty() {
            return Ok(writeln!(out, "The book has no move here.")?);
        }
        let side = Position::SIDE_NAMES[position.side_to_move()];
        writeln!(out, "{side} to move; results for {side}")?;
        let is_scored = moves.iter().any(|entry| entry.author_score.is_some());
        let author = if is_scored { "  author" } else { "" };
        writeln!(out, "move        games   share    wins   draws  losses   score{author}")?;
        let total: f64 = moves.iter().map(|entry| f64::from(entry.games)).sum();
        let percent = |share: f64| format!("{:.1}%", 100.0 * share);
        for entry in moves {
            let name = position.write_move(entry.mv, self.notation);
            let gap = " ".repeat(9_usize.saturating_sub(name.width()));
            let share = percent(f64::from(entry.games) / total.max(1.0));
            let author = entry.author_score.map(|score| format!(" {score:7}")).unwrap_or_default();
            let score = entry.score().map_or("-".to_owned(), percent);
            let counts = [entry.wins, entry.draws, entry.losses].map(|count| format!(" {count:7}")).concat();
            writeln!(out, "{name}{gap} {:7} {share:>7}{counts} {score:>7}{author}", entry.games)?;
        }
        Ok(())
    }
}
