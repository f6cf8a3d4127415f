//! Every file that the tools write: replaced in one step or appended to under a lock, and never an input.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use same_file::Handle;
use tempfile::TempPath;

const DRAFT_PREFIX: &str = ".wuxiang-";
const DRAFT_SUFFIX: &str = ".part";
/// A draft is locked long before it is this old.
const DRAFT_GRACE: Duration = Duration::from_secs(2);

/// Why a file cannot be written.
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error("{0} is also an input: write to another file")]
    IsInput(String),
    #[error("{0} is being written by another run: wait for it to end, or write to another file")]
    Locked(String),
    #[error("cannot write {path}: {cause}")]
    Io { path: String, cause: io::Error },
}

/// Who else may append to a file meanwhile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lock {
    /// Nobody: for a run that goes on from what the file holds, or shortens it.
    Exclusive,
    /// Other runs that only add whole records.
    Shared,
}

/// A path that is known not to name an input. Devices and pipes are written through, without a lock.
#[derive(Clone, Debug)]
pub struct Output(PathBuf);

impl Output {
    /// Fails before any work is done if `path` is one of `inputs`, in which `-` is stdin, or is in no folder.
    pub fn new(path: &Path, inputs: impl IntoIterator<Item: AsRef<Path>>) -> Result<Self, WriteError> {
        let output = Self(path.to_owned());
        if is_among(handle(path), inputs) {
            return Err(WriteError::IsInput(output.name()));
        } else if path.is_dir() {
            return Err(output.failure(io::ErrorKind::IsADirectory.into()));
        } else if !folder(path).is_dir() {
            return Err(output.failure(io::Error::new(io::ErrorKind::NotFound, "no such folder")));
        }
        Ok(output)
    }

    /// Fails if the shell has redirected stdout to one of `inputs`.
    pub fn check_stdout(inputs: impl IntoIterator<Item: AsRef<Path>>) -> Result<(), WriteError> {
        let is_input = is_among(Handle::stdout().ok().filter(is_regular), inputs);
        if is_input { Err(WriteError::IsInput("the file on stdout".to_owned())) } else { Ok(()) }
    }

    /// Replaces the file in one step, so that a kill or a power cut leaves either the old contents or the new.
    pub fn replace(&self, contents: impl AsRef<[u8]>) -> Result<(), WriteError> {
        let mut draft = self.draft()?;
        draft.write(contents)?;
        draft.commit()
    }

    /// Starts a replacement that is written in parts. Dropping it leaves the file as it was.
    pub fn draft(&self) -> Result<Draft, WriteError> {
        // Opening the old file finds out whether it is read-only, or another run is appending to it.
        let old = match options(Lock::Exclusive).open(&self.0) {
            Ok(file) if !self.0.is_file() => return Ok(Draft { output: self.clone(), file, rename: None }),
            Ok(file) => self.lock(&file, Lock::Exclusive).map(|()| Some(file))?,
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(self.failure(error)),
        };
        let start = || {
            if self.0.is_symlink() && old.is_none() {
                File::create(&self.0)?;
            }
            // A link stays a link: what it points to is replaced.
            let target = self.0.canonicalize().unwrap_or_else(|_| self.0.clone());
            remove_abandoned_drafts(folder(&target));
            let create = |path: &Path| options(Lock::Exclusive).create_new(true).open(path);
            let mut names = tempfile::Builder::new();
            let draft = names.prefix(DRAFT_PREFIX).suffix(DRAFT_SUFFIX).make_in(folder(&target), create)?;
            let (file, path) = draft.into_parts();
            // The lock tells other runs that the draft is still being written.
            self.lock(&file, Lock::Exclusive).map_err(io::Error::other)?;
            if let Some(old) = old {
                file.set_permissions(old.metadata()?.permissions())?;
            }
            Ok(Draft { output: self.clone(), file, rename: Some((path, target)) })
        };
        start().map_err(|cause| self.failure(cause))
    }

    /// Opens or creates the file, and holds `lock` on it until the appender is dropped or the process ends.
    pub fn append(&self, lock: Lock) -> Result<Appender, WriteError> {
        let is_regular = self.0.is_file() || !self.0.exists();
        let file =
            options(lock).read(is_regular).create(true).open(&self.0).map_err(|cause| self.failure(cause))?;
        if is_regular {
            self.lock(&file, lock)?;
        }
        Ok(Appender { output: self.clone(), file, lock: is_regular.then_some(lock) })
    }

    fn lock(&self, file: &File, lock: Lock) -> Result<(), WriteError> {
        if cfg!(windows) {
            return Ok(());
        }
        match if lock == Lock::Shared { file.try_lock_shared() } else { file.try_lock() } {
            Err(TryLockError::WouldBlock) => Err(WriteError::Locked(self.name())),
            Err(TryLockError::Error(cause)) if cause.kind() != io::ErrorKind::Unsupported => {
                Err(self.failure(cause))
            }
            _ => Ok(()),
        }
    }

    fn name(&self) -> String {
        self.0.display().to_string()
    }

    fn failure(&self, cause: io::Error) -> WriteError {
        const SHARING_VIOLATION: i32 = 32;
        if cfg!(windows) && cause.raw_os_error() == Some(SHARING_VIOLATION) {
            return WriteError::Locked(self.name());
        }
        WriteError::Io { path: self.name(), cause }
    }
}

/// Windows's locks would keep readers out too, so there a file is locked by the way that it is opened.
fn options(lock: Lock) -> OpenOptions {
    let mut options = OpenOptions::new();
    options.write(true).append(lock == Lock::Shared);
    #[cfg(windows)]
    if lock == Lock::Exclusive {
        const FILE_SHARE_READ_AND_DELETE: u32 = 1 | 4;
        std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, FILE_SHARE_READ_AND_DELETE);
    }
    options
}

/// Removes the drafts that killed runs have left in `folder`: those that nobody holds a lock on.
fn remove_abandoned_drafts(folder: &Path) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let (name, path) = (entry.file_name(), entry.path());
        let is_draft =
            name.to_str().is_some_and(|name| name.starts_with(DRAFT_PREFIX) && name.ends_with(DRAFT_SUFFIX));
        let age =
            || entry.metadata().ok().filter(std::fs::Metadata::is_file)?.modified().ok()?.elapsed().ok();
        let is_free = || options(Lock::Exclusive).open(&path).is_ok_and(|file| file.try_lock().is_ok());
        if is_draft && age() > Some(DRAFT_GRACE) && is_free() {
            let _ = std::fs::remove_file(path);
        }
    }
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Only for a regular file: opening a pipe to look at it would wait for its other end.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

fn is_regular(handle: &Handle) -> bool {
    handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file())
}

fn is_among(output: Option<Handle>, inputs: impl IntoIterator<Item: AsRef<Path>>) -> bool {
    let input = |path: &Path| if path == Path::new("-") { Handle::stdin().ok() } else { handle(path) };
    output.is_some() && inputs.into_iter().any(|path| input(path.as_ref()) == output)
}

/// The next contents of a file, which take its place at [`Draft::commit`].
pub struct Draft {
    output: Output,
    file: File,
    /// From where and to where; `None` for a device or a pipe.
    rename: Option<(TempPath, PathBuf)>,
}

impl Draft {
    pub fn write(&mut self, bytes: impl AsRef<[u8]>) -> Result<(), WriteError> {
        self.file.write_all(bytes.as_ref()).map_err(|cause| self.output.failure(cause))
    }

    pub fn commit(self) -> Result<(), WriteError> {
        let Some((path, target)) = self.rename else { return Ok(()) };
        let renamed = self.file.sync_all().and_then(|()| Ok(path.persist(target)?));
        renamed.map_err(|cause| self.output.failure(cause))
    }
}

/// A locked file that grows by whole records.
pub struct Appender {
    output: Output,
    file: File,
    /// `None` for a device or a pipe, which holds nothing.
    lock: Option<Lock>,
}

impl Appender {
    /// What the file holds from `offset` on.
    pub fn read_from(&self, offset: u64) -> Result<impl io::BufRead, WriteError> {
        let length = self.length()?;
        if self.lock.is_some() {
            (&self.file).seek(SeekFrom::Start(offset)).map_err(|cause| self.output.failure(cause))?;
        }
        Ok(BufReader::new((&self.file).take(length.saturating_sub(offset))))
    }

    pub fn length(&self) -> Result<u64, WriteError> {
        let metadata = self.file.metadata().map_err(|cause| self.output.failure(cause))?;
        Ok(self.lock.map_or(0, |_| metadata.len()))
    }

    /// Drops all after the first `length` bytes. It needs [`Lock::Exclusive`].
    pub fn truncate(&mut self, length: u64) -> Result<(), WriteError> {
        debug_assert_ne!(self.lock, Some(Lock::Shared));
        self.lock.map_or(Ok(()), |_| self.file.set_len(length)).map_err(|cause| self.output.failure(cause))
    }

    /// Appends `record` in one write. If the disk fills up, a sole writer takes back the part that fitted.
    pub fn append(&mut self, record: impl AsRef<[u8]>) -> Result<(), WriteError> {
        let mut write = || {
            let is_sole = self.lock == Some(Lock::Exclusive);
            let end = is_sole.then(|| self.file.seek(SeekFrom::End(0))).transpose()?;
            self.file.write_all(record.as_ref()).inspect_err(|_| drop(end.map(|end| self.file.set_len(end))))
        };
        write().map_err(|cause| self.output.failure(cause))
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    const NO_INPUTS: [&str; 0] = [];

    #[test]
    fn a_draft_changes_nothing_until_it_is_committed() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        let output = Output::new(&path, NO_INPUTS).unwrap();
        output.replace("old").unwrap();
        output.draft().unwrap().write("dropped").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"old");
        output.replace("new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[test]
    fn the_next_write_removes_a_killed_runs_draft_and_spares_a_live_one() {
        let folder = tempfile::tempdir().unwrap();
        let output = |name| Output::new(&folder.path().join(name), NO_INPUTS).unwrap();
        let (live, long_ago) =
            (output("live").draft().unwrap(), std::time::SystemTime::now() - 10 * DRAFT_GRACE);
        live.file.set_modified(long_ago).unwrap();
        let [abandoned, foreign] = [".wuxiang-abc.part", "film.part"].map(|name| folder.path().join(name));
        for path in [&abandoned, &foreign] {
            File::create(path).unwrap().set_modified(long_ago).unwrap();
        }
        output("other").replace("new").unwrap();
        assert!(!abandoned.exists() && foreign.exists() && live.commit().is_ok());
    }

    #[test]
    #[cfg(unix)]
    fn links_and_permissions_survive_and_an_input_is_refused_under_any_name() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let [file, soft, hard] = ["file", "soft", "hard"].map(|name| folder.path().join(name));
        fs::write(&file, "old").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&file, &soft).and_then(|()| fs::hard_link(&file, &hard)).unwrap();
        for name in [&file, &soft, &hard] {
            assert!(matches!(Output::new(name, [&file]), Err(WriteError::IsInput(_))));
        }
        Output::new(&soft, NO_INPUTS).unwrap().replace("new").unwrap();
        assert!(soft.is_symlink() && fs::read(&file).unwrap() == b"new");
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }

    #[test]
    fn only_shared_appenders_go_together() {
        let folder = tempfile::tempdir().unwrap();
        let output = Output::new(&folder.path().join("file"), NO_INPUTS).unwrap();
        let mut shared = [Lock::Shared; 2].map(|lock| output.append(lock).unwrap());
        shared.iter_mut().for_each(|appender| appender.append("ab").unwrap());
        assert!(matches!(output.append(Lock::Exclusive), Err(WriteError::Locked(_))));
        assert!(matches!(output.replace(""), Err(WriteError::Locked(_))));
        drop(shared);
        let mut sole = output.append(Lock::Exclusive).unwrap();
        assert!(matches!(output.append(Lock::Shared), Err(WriteError::Locked(_))));
        sole.truncate(3).and_then(|()| sole.append("c")).unwrap();
        assert_eq!(io::read_to_string(sole.read_from(1).unwrap()).unwrap(), "bac");
        assert_eq!(fs::read(folder.path().join("file")).unwrap(), b"abac");
    }
}
