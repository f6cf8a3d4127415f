//! The calls that the page makes.

use std::path::PathBuf;
use std::sync::Arc;

use serde::Deserialize;

use super::engines::{Engines, MakeEngine};
use super::error::CallError;
use super::files::{self, Files, Source};
use super::games::{Games, Place, Player, Search};
use super::replies::{Exported, Failure, Launched, Uploaded, Welcome};
use super::searches::{self, Milliseconds};
use super::shown::Shown;
use super::stream::Reply;
use super::tree::{self, SentGame};
use super::{chinese, reading, view};
use crate::game::{History, Notation};
use crate::records::{AnyRecord, Fault, MAX_GAME_MOVES, Record, Tags, pgn, with_record};
use crate::search::Handicap;
use crate::tools::library::{GameId, Stamp};
use crate::tools::review::Language;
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
    Import(Source),
    /// These four act on the library.
    Search(Search),
    Load(GameId, Option<Place>),
    Rename(GameId, String),
    SetDeleted(GameId, bool),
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
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Task {
    /// Make it a record.
    Start,
    Position,
    /// Read moves in any notation, a FEN or games, or explain why that cannot be done.
    Read(String),
    Explore(Option<Player>),
    Analyse {
        lines: usize,
        time: Milliseconds,
    },
    Choose {
        level: u32,
        clock: Option<[Milliseconds; 2]>,
        #[serde(default)]
        is_hurried: bool,
    },
    Review {
        tags: Vec<(String, String)>,
        time: Milliseconds,
    },
    Pgn {
        game: SentGame,
        notation: String,
        language: Language,
    },
    /// Save `game` in the library as the version `stamp`, in place of whichever of `bases` is there.
    Save {
        game: SentGame,
        play: Option<String>,
        bases: Vec<Stamp>,
        stamp: Stamp,
    },
}

pub struct Api {
    launch: Launched,
    /// The command line's file, which a new page finds however many others have been opened since.
    launch_file: Option<Arc<[u8]>>,
    files: Files,
    engines: Engines,
    games: Games,
}

impl Api {
    pub fn new(launch: Launch, make_engine: MakeEngine, library: PathBuf) -> anyhow::Result<Self> {
        let (files, engines) = (Files::default(), Engines::new(make_engine)?);
        let (launch, launch_file) = match launch {
            Launch::Nothing => (Launched::default(), None),
            Launch::Position { record, is_for_study } => {
                let game = with_record!(*record, record => tree::to_list(record));
                let id = Some(files::id_of(&serde_json::to_vec(&game)?));
                (Launched { id, game: Some(game), is_for_study, file_name: None }, None)
            }
            Launch::File { name, bytes } => {
                let bytes = Arc::<[u8]>::from(bytes);
                let id = Some(files.keep(Arc::clone(&bytes)));
                (Launched { id, file_name: Some(name), ..Launched::default() }, Some(bytes))
            }
        };
        Ok(Self { launch, launch_file, files, engines, games: Games(library) })
    }

    pub(super) fn answer(&self, call: Call, reply: &Reply) {
        if let Err(error) = self.try_answer(call, reply) {
            reply.send(&Failure { error: error.0 });
        }
    }

    fn try_answer(&self, call: Call, reply: &Reply) -> Result<(), CallError> {
        match call {
            Call::Launch => {
                self.launch_file.clone().map(|bytes| self.files.keep(bytes));
                reply.send(&Welcome { launched: &self.launch, has_imports: self.games.has_imports() });
            }
            Call::Upload(bytes) => reply.send(&Uploaded { id: self.files.keep(bytes.into()) }),
            Call::List(source) => reply.send(&self.files.list(&source, &reply.control)),
            Call::Pick(source, index) => {
                let any = self.files.game(&source, index, &reply.control)?;
                reply.send(&with_record!(any, record => self.games.of_file(record)));
            }
            Call::Import(source) => self.games.import(&self.files, &source, reply)?,
            Call::Search(search) => reply.send(&self.games.search(&search)?),
            Call::Load(id, place) => reply.send(&self.games.load(id, place)?),
            Call::Rename(id, title) => reply.send(&self.games.rename(id, &title)?),
            Call::SetDeleted(id, is_deleted) => reply.send(&self.games.set_deleted(id, is_deleted)?),
            Call::Game(setup, task) => {
                let variant = setup.variant.parse::<Variant>();
                let variant = variant
                    .map_err(|error| CallError::new(&error).or_in_chinese(chinese::variant(&error)))?;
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
            Task::Start => reply.send(&tree::to_list(record(Vec::new()))),
            Task::Position => reply.send(&view::position(history)),
            Task::Read(text) => reply.send(&reading::read(position, variant.parse()?, &text, &self.files)?),
            Task::Explore(player) => reply.send(&self.games.explore(position, player.as_ref())?),
            Task::Analyse { lines, time } => {
                self.engines
                    .lend(variant, full, |engine| searches::analyse(engine, history, lines, time, reply))?;
            }
            Task::Choose { level, clock, is_hurried } => {
                self.engines.lend(variant, level.min(full), |engine| {
                    searches::choose(engine, history, clock, is_hurried, reply)
                })?;
            }
            Task::Review { tags, time } => {
                self.engines
                    .lend(variant, full, |engine| searches::review(engine, record(tags), time, reply))?;
            }
            Task::Pgn { game, notation, language } => {
                let notation =
                    <Notation as clap::ValueEnum>::from_str(&notation, true).map_err(CallError::new)?;
                reply.send(&Exported { pgn: pgn::write(&tree::from_list(start, game, language)?, notation) });
            }
            Task::Save { game, play, bases, stamp } => {
                let record = tree::from_list(start, game, Language::English)?;
                reply.send(&self.games.save(&record, play.as_deref(), &bases, stamp)?);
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
    let mut history = History::new(setup.fen.as_ref().map_or(Ok(start), |fen| start.explained_fen(fen))?);
    for text in &setup.moves {
        history.play(history.current().parse_move(text, G::RANKS)?);
    }
    Ok(history)
}
