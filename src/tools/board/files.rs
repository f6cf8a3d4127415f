//! The files that pages have opened. They are kept as bytes and read again for each game that is picked, so a large
//! collection costs no more memory than its size. No call names a path.

use std::cell::Cell;
use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Read};
use std::sync::{Arc, Mutex, PoisonError};

use encoding_rs::Encoding;
use serde::Deserialize;

use super::error::CallError;
use super::replies::{FileListing, FileRow, GameSummary, Words};
use crate::game::Side;
use crate::platform::read_fn;
use crate::records::{self, AnyRecord, Fault, OnIllegalMove, ReadOptions, Tags, with_record};
use crate::search::Control;

const MAX_FILES: usize = 8;
const MAX_KEPT_BYTES: usize = 64 << 20;
const MAX_LISTED_GAMES: usize = 100_000;
const MAX_LISTED_CHARS: usize = 80;

/// A file, and how to read its text if detection gets that wrong.
#[derive(Deserialize)]
pub struct Source {
    id: String,
    encoding: Option<String>,
    /// The game of a text that names none.
    variant: Option<String>,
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
        while files.len() > MAX_FILES || files.iter().map(|file| file.1.len()).sum::<usize>() > MAX_KEPT_BYTES
        {
            files.pop_back();
        }
        id
    }

    /// Calls `visit` with each game and the share of the file that has been read, until `control` is stopped.
    pub fn read(
        &self,
        source: &Source,
        on_illegal_move: OnIllegalMove,
        control: &Control,
        visit: &mut dyn FnMut(Result<AnyRecord, Fault>, f64) -> bool,
    ) -> Result<(), CallError> {
        let files = self.0.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let (_, bytes) = files.into_iter().find(|(id, _)| *id == source.id).ok_or_else(|| {
            CallError::new("the engine no longer has this file: open it again")
                .or_in_chinese("引擎已不再持有此文件，请重新打开")
        })?;
        let named = |name: &String| {
            Encoding::for_label(name.as_bytes()).ok_or_else(|| CallError::new("unknown encoding"))
        };
        let encoding = source.encoding.as_ref().map(named).transpose()?;
        let variant = source.variant.as_deref().map(str::parse).transpose()?.unwrap_or_default();
        let rest = Cell::new(&*bytes);
        let share = || 1.0 - rest.get().len() as f64 / bytes.len() as f64;
        let (input, options) =
            (while_wanted(&rest, control), ReadOptions { encoding, variant, on_illegal_move, ranks: None });
        let read =
            records::read_with(input, options, |game, _| visit(game, share()) && !control.is_stopped());
        read.map_err(|error| CallError(Words::from(&error)))
    }

    pub fn list(&self, source: &Source, control: &Control) -> FileListing {
        let mut games = Vec::new();
        let mut failure = self.read(source, OnIllegalMove::Refuse, control, &mut |game, _| {
            games.push(match game {
                Ok(any) => FileRow::Readable(
                    with_record!(any, record => summary(&record.tags, record.main_line.nodes.len())),
                ),
                Err(fault) => {
                    FileRow::Unreadable { fault: Words::from(&fault), has_legal_part: is_in_moves(&fault) }
                }
            });
            games.len() <= MAX_LISTED_GAMES
        });
        if games.len() > MAX_LISTED_GAMES {
            games.pop();
            let cause = CallError::new(format!("only the first {MAX_LISTED_GAMES} games are listed"));
            failure = Err(cause.or_in_chinese(format!("只列出前 {MAX_LISTED_GAMES} 局")));
        }
        FileListing { games, failure: failure.err().map(|error| error.0) }
    }

    /// The game at `index` of the list, up to any illegal move.
    pub fn game(&self, source: &Source, index: usize, control: &Control) -> Result<AnyRecord, CallError> {
        let (mut passed, mut found) = (0, None);
        self.read(source, OnIllegalMove::Stop, control, &mut |game, _| {
            found = (passed == index).then_some(game);
            passed += 1;
            found.is_none()
        })?;
        let any = found.ok_or_else(|| CallError::new("the file has no such game"))?;
        any.map_err(|fault| CallError(Words::from(&fault)))
    }
}

/// Whether the moves before `fault` can be shown.
fn is_in_moves(fault: &Fault) -> bool {
    matches!(fault, Fault::Move { side, .. } if !side.is_empty())
}

/// Fails once the page has left. A small compressed file can hold minutes of text without a game.
fn while_wanted(rest: &Cell<&[u8]>, control: &Control) -> impl Read {
    // So little cannot expand to more than a few megabytes.
    const MAX_READ_BYTES: u64 = 4096;
    read_fn(|buffer| {
        if control.is_stopped() {
            return Err(io::Error::other("the page has left"));
        }
        rest.get().take(MAX_READ_BYTES).read(buffer).inspect(|&length| rest.update(|rest| &rest[length..]))
    })
}

pub fn summary(tags: &Tags, plies: usize) -> GameSummary {
    let short =
        |text: Option<&str>| text.unwrap_or_default().chars().take(MAX_LISTED_CHARS).collect::<String>();
    GameSummary {
        players: Side::BOTH.map(|side| short(tags.player(side))),
        title: short(tags.get("Title")),
        event: short(tags.get("Event")),
        date: short(tags.get("Date")),
        result: short(tags.get("Result")),
        plies,
    }
}
