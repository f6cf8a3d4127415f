//! The calls that the page makes.

use std::sync::Arc;

use serde::Deserialize;

use super::engines::{Engines, MakeEngine};
use super::error::CallError;
use super::files::{self, Files, Source};
use super::replies::{Exported, Failure, Launched, Uploaded};
use super::searches::{self, Milliseconds};
use super::shown::Shown;
use super::stream::Reply;
use super::tree::{self, ListedMove};
use super::{chinese, view};
use crate::game::{History, Notation};
use crate::records::{AnyRecord, Fault, MAX_GAME_MOVES, Record, Tags, pgn, with_record};
use crate::search::Handicap;
use crate::variants::{Variant, with_game};
use crate::xiangqi::RepetitionRule;

/// What the command line asks a new page to show.
pub enum Launch {
    Nothing,
    Position { record: Box<AnyRecord>, is_for_study: bool },
    File { name: String, bytes: Vec<u8> },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Call {
    Launch,
    /// Keep this file, and say by what id.
    #[serde(skip)]
    Upload(Vec<u8>),
    List(Source),
    Pick(Source, usize),
    Game(Setup, Task),
}

/// A position, and the moves that led to it.
#[derive(Deserialize)]
pub struct Setup {
    variant: String,
    fen: Option<String>,
    /// The game's tag `RepetitionRule`.
    #[serde(default)]
    rule: String,
    moves: Vec<String>,
}

/// What to do with a [`Setup`].
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Task {
    /// Make it a record. A FEN that is plainly another game's is taken as that game's.
    Start,
    Position,
    /// Read a move in any notation, or explain why it is illegal.
    Read(String),
    Analyse {
        lines: usize,
        time: Milliseconds,
    },
    Choose {
        level: u32,
        clock: Option<[Milliseconds; 2]>,
    },
    Review {
        tags: Vec<(String, String)>,
        time: Milliseconds,
    },
    Pgn {
        tags: Vec<(String, String)>,
        comment: String,
        nodes: Vec<ListedMove>,
        notation: String,
    },
}

pub struct Api {
    launch: Launched,
    /// The command line's file, which a new page finds however many others have been opened since.
    launch_file: Option<Arc<[u8]>>,
    files: Files,
    engines: Engines,
}

impl Api {
    pub fn new(launch: Launch, make_engine: MakeEngine) -> anyhow::Result<Self> {
        let (files, engines) = (Files::default(), Engines::new(make_engine)?);
        let (launch, launch_file) = match launch {
            Launch::Nothing => (Launched::default(), None),
            Launch::Position { record, is_for_study } => {
                let game = with_record!(*record, record => tree::to_list(&record));
                let id = Some(files::id_of(&serde_json::to_vec(&game)?));
                (Launched { id, game: Some(game), is_for_study, file_name: None }, None)
            }
            Launch::File { name, bytes } => {
                let bytes = Arc::<[u8]>::from(bytes);
                let id = Some(files.keep(Arc::clone(&bytes)));
                (Launched { id, file_name: Some(name), ..Launched::default() }, Some(bytes))
            }
        };
        Ok(Self { launch, launch_file, files, engines })
    }

    pub(super) fn answer(&self, call: Call, reply: &Reply) {
        if let Err(error) = self.try_answer(call, reply) {
            reply.send(&Failure { error: error.0 });
        }
    }

    fn try_answer(&self, call: Call, reply: &Reply) -> Result<(), CallError> {
        let is_wanted = || !reply.control.is_stopped();
        match call {
            Call::Launch => {
                self.launch_file.clone().map(|bytes| self.files.keep(bytes));
                reply.send(&self.launch);
            }
            Call::Upload(bytes) => reply.send(&Uploaded { id: self.files.keep(bytes.into()) }),
            Call::List(source) => reply.send(&self.files.list(&source, &is_wanted)),
            Call::Pick(source, index) => reply.send(&self.files.game(&source, index, &is_wanted)?),
            Call::Game(setup, task) => {
                let named = setup.variant.parse::<Variant>();
                let named =
                    named.map_err(|error| CallError::new(&error).or_in_chinese(chinese::variant(&error)))?;
                let pasted = setup.fen.as_ref().filter(|_| matches!(task, Task::Start));
                let variant = pasted.map_or(named, |fen| named.for_fen(fen));
                return with_game!(variant, start => self.perform(&replay(start, &setup)?, task, reply));
            }
        }
        Ok(())
    }

    fn perform<G: Shown>(&self, history: &History<G>, task: Task, reply: &Reply) -> Result<(), CallError> {
        let (start, position) = (*history.start(), history.current());
        let record =
            |tags| Record { tags: Tags(tags), start, main_line: history.moves().iter().copied().collect() };
        let (variant, full) = (start.name(), Handicap::FULL_SKILL);
        match task {
            Task::Start => reply.send(&tree::to_list(&record(Vec::new()))),
            Task::Position => reply.send(&view::position(history)),
            Task::Read(text) => {
                let explain = |error| CallError::new(&error).or_in_chinese(G::move_error_in_chinese(&error));
                reply.send(&view::step(position, position.read_move(&text).map_err(explain)?));
            }
            Task::Analyse { lines, time } => {
                self.engines
                    .lend(variant, full, |engine| searches::analyse(engine, history, lines, time, reply))?;
            }
            Task::Choose { level, clock } => {
                self.engines.lend(variant, level.min(full), |engine| {
                    searches::choose(engine, history, clock, reply)
                })?;
            }
            Task::Review { tags, time } => {
                self.engines
                    .lend(variant, full, |engine| searches::review(engine, record(tags), time, reply))?;
            }
            Task::Pgn { tags, comment, nodes, notation } => {
                let notation =
                    <Notation as clap::ValueEnum>::from_str(&notation, true).map_err(CallError::new)?;
                let mut main_line = tree::from_list(start, &nodes)?;
                main_line.comment = [comment, main_line.comment].join("\n").trim().to_owned();
                reply.send(&Exported { pgn: pgn::write(&Record { main_line, ..record(tags) }, notation) });
            }
        }
        Ok(())
    }
}

fn replay<G: Shown>(start: G, setup: &Setup) -> Result<History<G>, CallError> {
    if setup.moves.len() > MAX_GAME_MOVES {
        return Err(Fault::TooManyMoves.into());
    }
    let start = start.with_rule(RepetitionRule::from_tag(&setup.rule).map_err(CallError::new)?);
    let explain = |error| CallError::new(&error).or_in_chinese(G::fen_error_in_chinese(&error));
    let mut history =
        History::new(setup.fen.as_ref().map_or(Ok(start), |fen| start.with_fen(fen)).map_err(explain)?);
    for text in &setup.moves {
        history.play(history.current().parse_move(text, G::RANKS)?);
    }
    Ok(history)
}
