//! The calls that the page makes.

use std::path::PathBuf;
use std::sync::Arc;

use serde::Deserialize;

use super::engines::{Engines, MakeEngine};
use super::error::{CallError, translated};
use super::exports::{self, GameFormat};
use super::files::{self, Files, Source};
use super::games::{Games, Place, Player, Search};
use super::replies::{Failure, Launched, LessonReport, Uploaded, Welcome};
use super::searches::{self, Milliseconds, Pace};
use super::shown::Shown;
use super::stream::Reply;
use super::tree::{self, SentGame};
use super::{chinese, lessons, reading, view};
use crate::game::History;
use crate::records::{AnyRecord, Fault, MAX_GAME_MOVES, Record, Tags, with_record};
use crate::search::Handicap;
use crate::tools::analyst::Analyst;
use crate::tools::arena::{ExternalEngine, GameSettings, with_repetition_rule};
use crate::tools::diagram::Look;
use crate::tools::library::{GameId, Stamp};
use crate::tools::review::Language;
use crate::variants::{Variant, with_game};
use crate::xiangqi::RepetitionRule;
use crate::xiangqi::book::Book;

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
    /// These five act on the library.
    Search(Search),
    Puzzles(Search),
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
        #[serde(flatten)]
        pace: Pace,
        /// Whether the move is advice, which never comes from a book.
        #[serde(default)]
        is_hint: bool,
    },
    Review {
        tags: Vec<(String, String)>,
        time: Milliseconds,
    },
    /// These three are the same, by the engine that the command line named.
    AnalyseExternal(Milliseconds),
    ChooseExternal(Pace),
    ReviewExternal {
        tags: Vec<(String, String)>,
        time: Milliseconds,
    },
    /// The puzzles of the game that has these tags.
    Puzzles(Vec<(String, String)>),
    Export {
        game: SentGame,
        format: GameFormat,
        notation: String,
        language: Language,
    },
    Diagram {
        look: Look,
        notation: String,
        is_png: bool,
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
    /// The command line's book.
    book: Option<Book>,
}

impl Api {
    pub fn new(
        launch: Launch,
        make_engine: MakeEngine,
        external: Option<ExternalEngine>,
        book: Option<Book>,
        library: PathBuf,
    ) -> anyhow::Result<Self> {
        let (files, engines) = (Files::default(), Engines::new(make_engine, external)?);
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
        Ok(Self { launch, launch_file, files, engines, games: Games(library), book })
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
                reply.send(&Welcome {
                    launched: &self.launch,
                    has_imports: self.games.with(|library| library.has_imports()).unwrap_or_default(),
                    external: self.engines.external.as_ref().map(ExternalEngine::name),
                    has_own_book: self.book.is_some(),
                });
            }
            Call::Upload(bytes) => reply.send(&Uploaded { id: self.files.keep(bytes.into()) }),
            Call::List(source) => reply.send(&self.files.list(&source, &reply.control)),
            Call::Pick(source, index) => {
                let any = self.files.game(&source, index, &reply.control)?;
                reply.send(&with_record!(any, record => self.games.of_file(record)));
            }
            Call::Import(source) => self.games.import(&self.files, &source, reply)?,
            Call::Search(search) => reply.send(&self.games.search(&search)?),
            Call::Puzzles(search) => {
                for row in self.games.search(&search)?.iter().take_while(|_| !reply.control.is_stopped()) {
                    let saved = self.games.with(|library| library.load(row.id))?;
                    with_record!(saved.record, record => self.send_puzzles(&record, &search.words(), reply)?);
                }
                // An answer needs a line even if there is no game.
                reply.send(&LessonReport { puzzles: Vec::new() });
            }
            Call::Load(id, place) => reply.send(&self.games.load(id, place)?),
            Call::Rename(id, title) => reply.send(&self.games.rename(id, &title)?),
            Call::SetDeleted(id, is_deleted) => {
                reply.send(&self.games.with(|library| library.set_deleted(id, is_deleted))?)
            }
            Call::Game(setup, task) => {
                let variant = setup.variant.parse::<Variant>().map_err(translated(chinese::variant))?;
                return with_game!(variant, start => self.perform(&replay(start, &setup)?, &setup, task, reply));
            }
        }
        Ok(())
    }

    fn send_puzzles<G: Shown>(
        &self,
        record: &Record<G>,
        words: &[String],
        reply: &Reply,
    ) -> Result<(), CallError> {
        let send = |engine: &mut _| lessons::send(engine, record, words, reply);
        self.engines.lend(record.start.name(), Handicap::FULL_SKILL, send)
    }

    fn perform<G: Shown>(
        &self,
        history: &History<G>,
        setup: &Setup,
        task: Task,
        reply: &Reply,
    ) -> Result<(), CallError> {
        let (start, position) = (*history.start(), history.current());
        let record =
            |tags| Record { tags: Tags(tags), start, main_line: history.moves().iter().copied().collect() };
        let (variant, full) = (start.name(), Handicap::FULL_SKILL);
        let settings = GameSettings::of(&start, Some(&setup.rule));
        match task {
            Task::Start => reply.send(&tree::to_list(record(Vec::new()))),
            Task::Position => {
                reply.send(&view::position(history, self.book.as_ref().unwrap_or_else(|| Book::built_in())))
            }
            Task::Read(text) => reply.send(&reading::read(position, variant.parse()?, &text, &self.files)?),
            Task::Explore(player) => reply.send(&self.games.explore(position, player.as_ref())?),
            Task::Analyse { lines, time } => {
                self.engines
                    .lend(variant, full, |engine| searches::analyse(engine, history, lines, time, reply))?;
            }
            Task::Choose { level, pace, is_hint } => {
                let book = self.book.as_ref().filter(|_| !is_hint);
                let choose = |engine: &mut _| searches::choose(engine, history, book, pace, reply);
                self.engines.lend(variant, level.min(full), choose)?;
            }
            Task::Review { tags, time } => {
                let review =
                    |engine: &mut _| searches::review(Analyst::Own(engine), record(tags), time, reply);
                self.engines.lend(variant, full, review)?.map_err(translated(chinese::engine))?;
            }
            Task::AnalyseExternal(time) => {
                self.engines.lend_external(settings, |engine| {
                    searches::analyse_external(engine, history, time, reply)
                })?;
            }
            Task::ChooseExternal(pace) => {
                self.engines.lend_external(settings, |engine| {
                    searches::choose_external(engine, history, pace, reply)
                })?;
            }
            Task::ReviewExternal { tags, time } => {
                let review =
                    |engine: &mut _| searches::review(Analyst::External(engine), record(tags), time, reply);
                self.engines.lend_external(settings, review)?;
            }
            Task::Puzzles(tags) => self.send_puzzles(&record(tags), &[], reply)?,
            Task::Export { game, format, notation, language } => {
                let record = tree::from_list(start, game, language)?;
                reply.send(&exports::game(&record, format, exports::notation(&notation)?)?);
            }
            Task::Diagram { look, notation, is_png } => {
                let look = Look { notation: exports::notation(&notation)?, ..look };
                reply.send(&exports::diagram(position, &look, is_png)?);
            }
            Task::Save { game, play, bases, stamp } => {
                let record = tree::from_list(start, game, Language::English)?;
                let id = self.games.with(|library| library.save(&record, play.as_deref(), &bases, stamp))?;
                reply.send(&id);
            }
        }
        Ok(())
    }
}

fn replay<G: Shown>(start: G, setup: &Setup) -> Result<History<G>, CallError> {
    if setup.moves.len() > MAX_GAME_MOVES {
        return Err(Fault::TooManyMoves.into());
    }
    let start = with_repetition_rule(start, RepetitionRule::from_tag(&setup.rule).map_err(CallError::new)?);
    let mut history = History::new(setup.fen.as_ref().map_or(Ok(start), |fen| start.explained_fen(fen))?);
    for text in &setup.moves {
        history.play(history.current().parse_move(text, G::RANKS)?);
    }
    Ok(history)
}
