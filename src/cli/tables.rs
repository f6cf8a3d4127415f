//! `wuxiang tables`.

use std::fs;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use anyhow::{Context, bail, ensure};

use super::common::thread_count;
use super::interrupt;
use super::progress::Progress;
use crate::platform::Output;
use crate::xiangqi::tablebase::{
    BuildError, Material, Snapshot, Table, TableError, file, generate, peak_bytes, table_bytes,
};

const HEADING: &str = "ending            legal (w)    red wins    legal (b)   black loses  longest  file";

/// Build Xiangqi endgame tables in a folder, or check those that it has
#[derive(clap::Args)]
#[command(after_help = "\
An ending is each side's pieces with a v between them. It has one or two attackers (R, N, C, P) and any guards
(A, B). The endings that captures lead to are built too, and sound files are kept, so the same command resumes a run.
Each line counts the legal positions and Red's wins with Red (w) and with Black (b) to move, and gives Red's
longest mate in moves.

Example:
  wuxiang tables egtb KNPvKAABB KRvKNBB")]
pub struct Arguments {
    /// The folder, which the engine's option EgtbPath then names
    folder: PathBuf,
    /// The endings to build; with none, every table in the folder is checked
    endings: Vec<Material>,
    /// Threads that work on each table [default: one for each core]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
    /// Refuse to build a table that needs more memory than this
    #[arg(long, value_name = "MB", default_value_t = 8192)]
    memory: u64,
    /// Print the disk space and memory that each table needs, and build nothing
    #[arg(long, requires = "endings")]
    dry_run: bool,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let (folder, name) = (&arguments.folder, arguments.folder.to_string_lossy());
    if !folder.exists() && name.parse::<Material>().is_ok() {
        bail!(
            "the folder comes first, as in `wuxiang tables egtb {name}`; for one of that name write ./{name}"
        );
    }
    let endings = Material::with_sub_endings(arguments.endings.iter().copied());
    if endings.is_empty() {
        check(folder)
    } else if arguments.dry_run {
        Ok(print_sizes(&endings)?)
    } else {
        build(&endings, arguments)
    }
}

fn megabytes(bytes: u64) -> u64 {
    bytes.div_ceil(1 << 20)
}

fn print_sizes(endings: &[Material]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    writeln!(out, "{:<14} {:>9} {:>10}", "ending", "disk MB", "memory MB")?;
    let mut row = |name: String, disk, memory| {
        writeln!(out, "{name:<14} {:>9} {:>10}", megabytes(disk), megabytes(memory))
    };
    let (mut disk, mut memory) = (0, 0);
    for &ending in endings {
        row(ending.to_string(), table_bytes(ending), peak_bytes(ending))?;
        (disk, memory) = (disk + table_bytes(ending), memory.max(peak_bytes(ending)));
    }
    row("in all".to_owned(), disk, memory)
}

/// The table at `path` with every block checked, and its line of the report.
fn open_checked(path: &Path, state: &str) -> Result<(Table, String), TableError> {
    let table = file::open(path)?;
    let [red, black] = table.counts().ok_or_else(|| TableError::damaged(path))?;
    let (name, longest) = (table.material().to_string(), red.longest_win);
    let counts = format!("{:>12} {:>11} {:>12} {:>13}", red.legal, red.wins, black.legal, black.losses);
    Ok((table, format!("{name:<14} {counts} {longest:>8}  {state}")))
}

fn check(folder: &Path) -> anyhow::Result<()> {
    const NOTHING: &str = "no ending to build, and no table to check";
    ensure!(folder.exists(), "{NOTHING}: {} does not exist", folder.display());
    let (files, mut faults) = (file::list(folder).context(NOTHING)?, 0);
    let progress = Progress::new(files.len() as u64, "tables");
    progress.print(HEADING)?;
    for path in &files {
        let checked = open_checked(path, "sound");
        faults += usize::from(checked.is_err());
        match checked {
            Ok((_, line)) => progress.print(&line)?,
            Err(error) => writeln!(io::stderr(), "{error}")?,
        }
        progress.advance(1, String::new);
    }
    ensure!(faults == 0, "{faults} of the {} files cannot be used", files.len());
    Ok(())
}

fn build(endings: &[Material], arguments: &Arguments) -> anyhow::Result<()> {
    let (folder, threads) = (&arguments.folder, thread_count(arguments.threads));
    let missing = endings.iter().filter(|&&ending| !file::path_in(folder, ending).exists());
    let check_memory = |ending: Material| {
        let (needed, allowed) = (megabytes(peak_bytes(ending)), arguments.memory);
        ensure!(needed <= allowed, "{ending} needs {needed} MB of memory, and --memory allows {allowed}");
        Ok(())
    };
    missing.copied().max_by_key(|&ending| peak_bytes(ending)).map_or(Ok(()), check_memory)?;
    fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;

    let interrupted = interrupt::flag()?;
    let size = |&ending: &Material| megabytes(table_bytes(ending));
    let progress = Progress::new(endings.iter().map(size).sum(), "MB");
    progress.log(HEADING);
    let mut tables = Vec::new();
    for &ending in endings {
        let (path, shown) = (file::path_in(folder, ending), AtomicU16::new(u16::MAX));
        let monitor = |ply| {
            if shown.swap(ply, Relaxed) != ply {
                progress.advance(0, || format!("{ending}, ply {ply}"));
            }
            !interrupted.load(Relaxed)
        };
        let (table, line) = match kept(&path, ending)? {
            Some(kept) => kept,
            None => {
                check_memory(ending)?;
                let output = Output::new(&path, None::<&Path>)?;
                match generate(ending, &Snapshot::of(&tables), threads, &monitor) {
                    Err(BuildError::Interrupted) => {
                        bail!("interrupted: the same command goes on from {ending}")
                    }
                    built => save(&built.with_context(|| format!("cannot build {ending}"))?, &output)?,
                }
                // Reading it back frees its memory, and proves the file.
                open_checked(&path, "built")?
            }
        };
        progress.log(&line);
        progress.advance(size(&ending), String::new);
        tables.push(Arc::new(table));
    }
    Ok(())
}

/// The sound table of `ending` at `path`, or `None` if one must be built. Only a damaged table is ever replaced.
fn kept(path: &Path, ending: Material) -> anyhow::Result<Option<(Table, String)>> {
    if !path.exists() {
        return Ok(None);
    }
    match open_checked(path, "kept") {
        Ok((table, line)) if table.material() == ending => Ok(Some((table, line))),
        Ok((table, _)) => bail!("{} holds {}: move it away", path.display(), table.material()),
        Err(error) if error.is_damage() => {
            let _ = writeln!(io::stderr(), "{error}; building it again");
            Ok(None)
        }
        Err(error) => bail!("{error}; move it away to have {ending} built"),
    }
}

fn save(table: &Table, output: &Output) -> anyhow::Result<()> {
    let (header, values) = file::contents(table).context("the table is damaged")?;
    let mut draft = output.draft()?;
    draft.write(header)?;
    draft.write(values)?;
    Ok(draft.commit()?)
}
