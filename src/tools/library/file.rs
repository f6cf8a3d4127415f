//! Where the library is, and how it is created and opened.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use etcetera::BaseStrategy;
use rusqlite::{Connection, OpenFlags, OptionalExtension, TransactionBehavior};

use super::error::{LibraryError, Result};

pub(super) const SCHEMA_VERSION: u32 = 1;
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"WXLB");
/// How long a write waits for another process. An import holds the lock for about a second at a time.
const LOCK_TIMEOUT: Duration = Duration::from_secs(30);
const CACHE_KIB: i32 = 8 << 10;

/// One connection to a library. Any number may be open, in any number of processes.
pub struct Library(pub(super) Connection);

impl Library {
    /// The file that `WUXIANG_LIBRARY` names, or else the one in the user's data folder.
    pub fn usual_path() -> Result<PathBuf> {
        if let Some(path) = std::env::var_os("WUXIANG_LIBRARY").filter(|path| !path.is_empty()) {
            return Ok(std::path::absolute(path)?);
        }
        let folders = etcetera::base_strategy::choose_native_strategy().map_err(|_| LibraryError::NoHome)?;
        Ok(folders.data_dir().join("wuxiang").join("library.sqlite"))
    }

    /// Opens the library at `path`, and creates it if there is none.
    pub fn open(path: &Path) -> Result<Self> {
        if !path.try_exists()? {
            create(path)?;
        }
        connect(path).map(Self)
    }

    /// A random text that stays the same for this library, and that only those who can read its file can know.
    pub fn secret(&self) -> Result<String> {
        let select = "SELECT value FROM settings WHERE name = 'secret'";
        let secret = self.0.query_row(select, [], |row| row.get(0)).optional()?;
        secret.ok_or(LibraryError::NotALibrary)
    }
}

/// The file appears complete or not at all, even if two processes create it at once. As a temporary file it can be
/// read only by its owner, and SQLite gives its journals the same permissions.
fn create(path: &Path) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let draft = tempfile::NamedTempFile::new_in(folder)?.into_temp_path();
    connect(&draft)?.close().map_err(|(_, error)| error)?;
    match draft.persist_noclobber(path) {
        Err(failure) if failure.error.kind() != ErrorKind::AlreadyExists => Err(failure.error.into()),
        _ => Ok(()),
    }
}

fn connect(path: &Path) -> Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let mut connection = Connection::open_with_flags(path, flags)?;
    connection.busy_timeout(LOCK_TIMEOUT)?;
    // A transaction that has begun as a reader cannot wait for the lock to write.
    connection.set_transaction_behavior(TransactionBehavior::Immediate);
    let header =
        "SELECT * FROM pragma_application_id, pragma_user_version, (SELECT count(*) FROM sqlite_schema)";
    match connection.query_row(header, [], |row| <(i32, u32, u32)>::try_from(row))? {
        (APPLICATION_ID, SCHEMA_VERSION, _) => {}
        (APPLICATION_ID, version, _) if version > SCHEMA_VERSION => return Err(LibraryError::Newer(version)),
        (0, 0, 0) => create_tables(&mut connection)?,
        _ => return Err(LibraryError::NotALibrary),
    }
    // What is reported as saved must survive a power cut too.
    connection.pragma_update(None, "synchronous", "FULL")?;
    connection.pragma_update(None, "cache_size", -CACHE_KIB)?;
    Ok(connection)
}

fn create_tables(connection: &mut Connection) -> Result<()> {
    let mut secret = [0; 16];
    getrandom::fill(&mut secret).map_err(|error| io::Error::other(error.to_string()))?;
    let transaction = connection.transaction()?;
    transaction.execute_batch(include_str!("schema.sql"))?;
    transaction.execute("INSERT INTO settings VALUES ('secret', lower(hex(?)))", [secret])?;
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    transaction.pragma_update(None, "user_version", SCHEMA_VERSION)?;
    transaction.commit()?;
    // With a write-ahead log, readers and a writer do not wait for each other.
    Ok(connection.pragma_update(None, "journal_mode", "WAL")?)
}
