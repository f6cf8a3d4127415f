//! The files that pages have opened. They are kept as bytes and read again for each game that is picked, so a large
//! collection costs no more memory than its size. No call names a path.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, PoisonError};

use encoding_rs::Encoding;
use serde::Deserialize;

use super::error::CallError;
use super::replies::{FileListing, FileRow, GameSummary, ListedGame};
use super::tree;
use crate::game::Side;
use crate::records::{self, AnyRecord, Fault, with_record};

const MAX_FILES: usize = 8;
const MAX_LISTED_GAMES: usize = 100_000;
const MAX_LISTED_CHARS: usize = 80;

/// A file, and how to read its text if detection gets that wrong.
#[derive(Deserialize)]
pub struct Source {
    id: String,
    encoding: Option<String>,
}

/// Each file under its id, the latest first.
#[derive(Default)]
pub struct Files(Mutex<VecDeque<(String, Arc<[u8]>)>>);

/// A name for `bytes` that is the same in every run.
pub fn id_of(bytes: &[u8]) -> String {
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    format!("{:x}", hasher.finish())
}

impl Files {
    /// Returns the file's id.
    pub fn keep(&self, bytes: Arc<[u8]>) -> String {
        let (id, mut files) = (id_of(&bytes), self.0.lock().unwrap_or_else(PoisonError::into_inner));
        files.retain(|(other, _)| *other != id);
        files.push_front((id.clone(), bytes));
        files.truncate(MAX_FILES);
        id
    }

    fn read(
        &self,
        source: &Source,
        visit: &mut dyn FnMut(Result<AnyRecord, Fault>) -> bool,
    ) -> Result<(), CallError> {
        let files = self.0.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let (_, bytes) = files.into_iter().find(|(id, _)| *id == source.id).ok_or_else(|| {
            CallError::new("the engine no longer has this file: open it again")
                .or_in_chinese("引擎已不再持有此文件，请重新打开")
        })?;
        let named = |name: &String| {
            Encoding::for_label(name.as_bytes()).ok_or_else(|| CallError::new("unknown encoding"))
        };
        Ok(records::read_encoded(&*bytes, source.encoding.as_ref().map(named).transpose()?, visit)?)
    }

    pub fn list(&self, source: &Source, is_wanted: &dyn Fn() -> bool) -> FileListing {
        let mut games = Vec::new();
        let mut failure = self.read(source, &mut |game| {
            games.push(game.map_or_else(|fault| FileRow::Unreadable { fault: fault.to_string() }, summary));
            games.len() <= MAX_LISTED_GAMES && is_wanted()
        });
        if games.len() > MAX_LISTED_GAMES {
            games.pop();
            let cause = CallError::new(format!("only the first {MAX_LISTED_GAMES} games are listed"));
            failure = Err(cause.or_in_chinese(format!("只列出前 {MAX_LISTED_GAMES} 局")));
        }
        FileListing { games, failure: failure.err().map(|error| error.0) }
    }

    /// The game at `index` of the list.
    pub fn game(
        &self,
        source: &Source,
        index: usize,
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<ListedGame, CallError> {
        let (mut passed, mut found) = (0, None);
        self.read(source, &mut |game| {
            found = (passed == index).then_some(game);
            passed += 1;
            found.is_none() && is_wanted()
        })?;
        let any = found.ok_or_else(|| CallError::new("the file has no such game"))??;
        Ok(with_record!(any, record => tree::to_list(&record)))
    }
}

fn summary(any: AnyRecord) -> FileRow {
    let (tags, plies) = with_record!(any, record => (record.tags, record.main_line.nodes.len()));
    let short =
        |text: Option<&str>| text.unwrap_or_default().chars().take(MAX_LISTED_CHARS).collect::<String>();
    FileRow::Readable(GameSummary {
        players: Side::BOTH.map(|side| short(tags.player(side))),
        title: short(tags.get("Title").or(tags.get("Event"))),
        date: short(tags.get("Date")),
        result: short(tags.get("Result")),
        plies,
    })
}
