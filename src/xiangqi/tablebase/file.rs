//! Tables on disk: a frame with the ending's name and a checksum for each block of values, and then the values.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use memmap2::Mmap;

use super::checked_map::{BLOCK_BYTES, CheckedMap};
use super::layout::Layout;
use super::material::Material;
use super::table::{Bytes, Table, table_bytes};
use crate::platform::frame::{self, Format, FrameError};

const NAME: &str = "endgame table";
const FORMAT: Format = Format { magic: *b"WXTB", version: 1, name: NAME };
const EXTENSION: &str = "wxtb";

/// [`load`] checks whole files, from the smallest, up to so many bytes in all.
pub const CHECKED_AT_ONCE: u64 = 128 << 20;

/// A file or folder that is left out.
#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", path.display())]
pub struct TableError {
    pub path: PathBuf,
    pub fault: Fault,
}

/// What is wrong with it.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Seal(#[from] FrameError),
    #[error("the {NAME} is damaged: its header does not fit its size")]
    Misfit,
    #[error("the folder has no {NAME}s (*.{EXTENSION})")]
    NoTables,
}

impl TableError {
    pub fn damaged(path: &Path) -> Self {
        Self { path: path.to_owned(), fault: FrameError::Damaged(NAME).into() }
    }

    /// Whether the file is a table that has been spoilt, rather than something else that may be of value.
    pub fn is_damage(&self) -> bool {
        matches!(self.fault, Fault::Misfit | Fault::Seal(FrameError::Truncated(_) | FrameError::Damaged(_)))
    }
}

pub fn path_in(folder: &Path, material: Material) -> PathBuf {
    folder.join(format!("{material}.{EXTENSION}"))
}

/// The two parts of `table`'s file; `None` if it comes from a damaged one.
pub fn contents(table: &Table) -> Option<(Vec<u8>, &[u8])> {
    let (values, mut body) = (table.all_bytes()?, Vec::new());
    frame::put_text(&mut body, &table.material().to_string());
    body.extend(table.longest_wins);
    body.extend(values.chunks(BLOCK_BYTES).flat_map(|block| crc32fast::hash(block).to_le_bytes()));
    Some((FORMAT.encode(&body), values))
}

/// Checks the header and the length. The values are checked as they are read.
pub fn open(path: &Path) -> Result<Table, TableError> {
    read(path).map_err(|fault| TableError { path: path.to_owned(), fault })
}

fn read(path: &Path) -> Result<Table, Fault> {
    // Opening a pipe would wait for its other end.
    if !path.metadata()?.is_file() {
        return Err(FrameError::Foreign(NAME).into());
    }
    // SAFETY: the bytes must not change while they are mapped. We replace a table by renaming a new file over
    // it, which leaves a mapping as it was, and the manual tells users not to overwrite one that is in use.
    let map = unsafe { Mmap::map(&File::open(path)?)? };
    let mut body = FORMAT.open(&map)?;
    let start = body.as_ptr_range().end.addr() - map.as_ptr().addr();
    let material = frame::take_text(&mut body).and_then(|name| name.parse().ok()).ok_or(Fault::Misfit)?;
    let longest_wins = frame::take(&mut body).ok_or(Fault::Misfit)?;
    let length = map.len() - start;
    if (length as u64) < table_bytes(material) {
        return Err(FrameError::Truncated(NAME).into());
    } else if length as u64 > table_bytes(material) || body.len() != 4 * length.div_ceil(BLOCK_BYTES) {
        return Err(Fault::Misfit);
    }
    let checksums: Vec<_> = body.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
    let bytes = Bytes::Mapped(CheckedMap::new(path.to_owned(), map, start, checksums.into_iter()));
    Ok(Table { layout: Layout::new(material), longest_wins, bytes })
}

/// The table files in the folder `path`, of which there must be some, or else `path` itself.
pub fn list(path: &Path) -> Result<Vec<PathBuf>, TableError> {
    let listed = || {
        if !path.is_dir() {
            return Ok(vec![path.to_owned()]);
        }
        let mut files = path.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        files.retain(|file| file.extension().is_some_and(|end| end.eq_ignore_ascii_case(EXTENSION)));
        files.sort();
        if files.is_empty() { Err(Fault::NoTables) } else { Ok(files) }
    };
    listed().map_err(|fault| TableError { path: path.to_owned(), fault })
}

/// The tables in `paths`, which are folders or files separated by `;`, and what had to be left out.
pub fn load(paths: &str, checked_at_once: u64) -> (Vec<Table>, Vec<TableError>) {
    let (mut tables, mut errors) = (Vec::new(), Vec::new());
    for path in paths.split(';').map(|path| path.trim().trim_matches('"')).filter(|path| !path.is_empty()) {
        for file in list(Path::new(path)).map_err(|error| errors.push(error)).unwrap_or_default() {
            tables.extend(open(&file).map_err(|error| errors.push(error)));
        }
    }
    tables.sort_by_cached_key(|table| table_bytes(table.material()));
    let mut total = 0;
    tables.retain(|table| {
        total += table_bytes(table.material());
        let damaged = table.file().filter(|file| total <= checked_at_once && file.all().is_none());
        errors.extend(damaged.map(|file| TableError::damaged(&file.path)));
        damaged.is_none()
    });
    (tables, errors)
}
