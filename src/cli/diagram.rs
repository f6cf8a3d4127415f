//! `wuxiang diagram`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, bail, ensure};

use super::subject::Subject;
use crate::engine::Engine;
use crate::game::Notation;
use crate::platform::Output;
use crate::records::with_record;
use crate::tools::diagram::sheet::Sheet;
use crate::tools::diagram::{Look, svg, to_png};
use crate::tools::puzzles::{Puzzle, best_line};
use crate::tools::web::Route;
use crate::variants::Playable;

/// The search for the answer to a position that comes without one.
const ANSWER_NODES: u64 = 1_000_000;

/// Draw a position as SVG or PNG, or a file of positions as a sheet to print, with the answers at the end
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wuxiang diagram --fen '3k5/R8/9/9/9/9/9/9/9/4K3R w' --arrow i0i9 --output mate.png
  wuxiang diagram puzzles.pgn --notation chinese --output sheet.html")]
#[command(mut_arg("file", |file| file.help("Puzzles or positions in any format that `convert` reads; - for stdin")))]
pub struct Arguments {
    #[command(flatten)]
    subject: Subject,
    /// The file to write: .svg, .png, or .html for a sheet [default: stdout, with a sheet for a FILE and else SVG]
    #[arg(long, short, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Draw an arrow for a move in any notation, or between any two points such as h2e2; give it once for each
    #[arg(long, value_name = "MOVE")]
    arrow: Vec<String>,
    /// Put Black at the bottom
    #[arg(long)]
    flip: bool,
    /// Write letters on the pieces instead of characters
    #[arg(long)]
    letters: bool,
    /// Draw a white board that can be photocopied, as a sheet has
    #[arg(long)]
    print: bool,
    /// The heading of a sheet
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// How to label the files and write the answers; with chinese, a sheet's words are Chinese too
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    notation: Notation,
}

#[derive(PartialEq, Eq)]
enum Format {
    Svg,
    Png,
    Sheet,
}

impl Arguments {
    fn format(&self) -> anyhow::Result<Format> {
        let Some(path) = &self.output else {
            return Ok(if self.subject.file.is_some() { Format::Sheet } else { Format::Svg });
        };
        Ok(match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => Format::Svg,
            Some("png") => Format::Png,
            Some("html" | "htm") => Format::Sheet,
            _ => bail!("{}: the name must end in .svg, .png or .html", path.display()),
        })
    }

    fn look(&self) -> Look {
        let &Self { flip, letters, print, notation, .. } = self;
        Look { is_flipped: flip, has_letters: letters, is_for_print: print, notation, arrows: Vec::new() }
    }

    /// A sheet's numbers follow its file's, so one unreadable game is enough to write nothing.
    fn sheet(&self) -> anyhow::Result<String> {
        ensure!(self.arrow.is_empty(), "--arrow is for one diagram: write .svg or .png");
        let (mut sheet, mut engine) = (Sheet::new(self.look()), Engine::new()?);
        self.subject.for_each(|any| {
            with_record!(any, record => {
                let mut puzzle = Puzzle::from_record(&record);
                best_line(&mut puzzle, &mut engine, ANSWER_NODES);
                sheet.add(&puzzle);
            });
            Ok(())
        })?;
        Ok(sheet.html(self.title.as_deref()))
    }

    fn svg(&self) -> anyhow::Result<String> {
        ensure!(self.title.is_none(), "--title is for a sheet: write .html");
        let mut only = None;
        self.subject.for_each(|any| {
            let is_first = only.replace(any).is_none();
            ensure!(
                is_first,
                "a picture holds one position: choose it with --pick, or write a sheet as .html"
            );
            Ok(())
        })?;
        with_record!(only.context("no position found")?, record => self.draw(&record.start))
    }

    fn draw(&self, position: &impl Playable) -> anyhow::Result<String> {
        let arrows = self.arrow.iter().map(|text| route(position, text)).collect::<Result<_, _>>()?;
        Ok(svg(&position.picture(), &Look { arrows, ..self.look() }))
    }
}

/// The arrow that `text` names. It need be no legal move, since a coach draws threats and plans too.
fn route(position: &impl Playable, text: &str) -> anyhow::Result<Route> {
    let picture = position.picture();
    let mut points = Vec::new();
    for (column, name) in picture.columns.iter().enumerate() {
        let label = |row| format!("{name}{}", row + usize::from(!picture.is_xiangqi));
        points.extend((0..picture.rows.len()).map(|row| (label(row), (column, row))));
    }
    let plain = text.to_ascii_lowercase().replace('-', "");
    let named = |text: &str| points.iter().find(|(label, _)| label == text).map(|&(_, point)| point);
    let between = points.iter().find_map(|(label, from)| Some((*from, named(plain.strip_prefix(label)?)?)));
    match (between, named(&plain)) {
        (Some((from, to)), _) if from != to => Ok((Some(from), to)),
        (_, Some(cell)) if !picture.is_xiangqi => Ok((None, cell)),
        _ => match position.read_move(text) {
            Ok(mv) => Ok(position.route(mv)),
            Err(cause) => bail!("--arrow {text}: {cause}"),
        },
    }
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let format = arguments.format()?;
    Output::check_stdout(&arguments.subject.file)?;
    let output =
        arguments.output.as_ref().map(|path| Output::new(path, &arguments.subject.file)).transpose()?;
    let bytes = match format {
        Format::Sheet => arguments.sheet()?.into_bytes(),
        Format::Svg => arguments.svg()?.into_bytes(),
        Format::Png => to_png(&arguments.svg()?)?,
    };
    match output {
        Some(output) => Ok(output.replace(bytes)?),
        None => Ok(io::stdout().write_all(&bytes)?),
    }
}
