//! The calls that use the library.

use std::path::PathBuf;

use serde::Deserialize;

use super::chinese;
use super::error::{CallError, translated};
use super::files::{Files, Source, summary};
use super::replies::{
    ExplorerRow, ExplorerTable, ImportReport, LibraryEntry, LibraryRow, ListedGame, Loaded, Words,
};
use super::shown::Shown;
use super::stream::Reply;
use super::{tree, view};
use crate::game::{Game, Side};
use crate::records::{OnIllegalMove, Record, with_record};
use crate::tools::library::{Filter, GameId, Import, Library, LibraryError, PositionKey, Shelf, Stamp};
use crate::variants::{Variant, with_game};

/// An import names only so many of the games that it cannot read.
const MAX_NAMED_FAULTS: usize = 20;
const GAMES_PER_REPORT: u64 = 500;
const MAX_SEARCH_WORDS: usize = 32;

/// A position of any game.
#[derive(Deserialize)]
pub struct Place {
    variant: String,
    fen: String,
}

/// A side, and a part of its player's name.
#[derive(Deserialize)]
pub struct Player(bool, String);

#[derive(Deserialize)]
pub struct Search {
    shelf: Shelf,
    text: String,
    place: Option<Place>,
    player: Option<Player>,
    limit: u32,
}

impl Search {
    pub fn words(&self) -> Vec<String> {
        self.text.split_whitespace().take(MAX_SEARCH_WORDS).map(String::from).collect()
    }
}

impl Place {
    fn key(&self) -> Result<PositionKey, CallError> {
        Ok(
            with_game!(self.variant.parse::<Variant>()?, start => PositionKey::of(&start.with_fen(&self.fen)?)),
        )
    }
}

impl Player {
    fn parts(&self) -> (Side, &str) {
        (Side::BOTH[usize::from(self.0)], &self.1)
    }
}

/// Each call has a connection of its own, so that a search never waits for an import.
pub struct Games(pub PathBuf);

impl Games {
    pub fn with<T>(
        &self,
        work: impl FnOnce(&mut Library) -> Result<T, LibraryError>,
    ) -> Result<T, CallError> {
        Library::open(&self.0)
            .and_then(|mut library| work(&mut library))
            .map_err(translated(chinese::library))
    }

    /// A game from a file. If the library has it, changes are to go there, so that the explorer counts it once.
    pub fn of_file<G: Shown>(&self, record: Record<G>) -> ListedGame {
        let same = self.with(|library| library.find_same(&record)).unwrap_or_default();
        ListedGame {
            entry: same.map(|(id, stamp)| LibraryEntry { id, stamps: [stamp] }),
            ..tree::to_list(record)
        }
    }

    /// The game, and where it reaches `place`.
    pub fn load(&self, id: GameId, place: Option<Place>) -> Result<Loaded, CallError> {
        let (saved, key) =
            (self.with(|library| library.load(id))?, place.as_ref().map(Place::key).transpose()?);
        let (ply, game) = with_record!(saved.record, record => (key.and_then(|key| key.ply_in(&record)), tree::to_list(record)));
        Ok(Loaded { game, stamp: saved.stamp, play: saved.play, is_deleted: saved.is_deleted, ply })
    }

    /// Sets the tag `Title`, or removes it if `title` is empty.
    pub fn rename(&self, id: GameId, title: &str) -> Result<GameId, CallError> {
        self.with(|library| {
            let saved = library.load(id)?;
            with_record!(saved.record, record => {
                let mut record = record;
                record.tags.set("Title", title);
                record.tags.0.retain(|(name, value)| !value.is_empty() || !name.eq_ignore_ascii_case("Title"));
                library.save(&record, saved.play.as_deref(), &[saved.stamp], Stamp::random())
            })
        })
    }

    pub fn search(&self, search: &Search) -> Result<Vec<LibraryRow>, CallError> {
        let filter = Filter {
            shelf: search.shelf,
            words: search.words(),
            players: search
                .player
                .iter()
                .map(Player::parts)
                .map(|(side, name)| (Some(side), name.to_owned()))
                .collect(),
            position: search.place.as_ref().map(Place::key).transpose()?,
            ..Filter::default()
        };
        let rows =
            self.with(|library| library.list(&filter, search.limit))?.into_iter().map(|game| LibraryRow {
                summary: summary(&game.tags, game.plies as usize),
                id: game.id,
                variant: game.variant,
                changed: game.changed,
            });
        Ok(rows.collect())
    }

    pub fn explore<G: Shown>(
        &self,
        position: &G,
        player: Option<&Player>,
    ) -> Result<ExplorerTable, CallError> {
        let explored = self.with(|library| library.explore(position, player.map(Player::parts)))?;
        let row = |(mv, results)| ExplorerRow { step: view::step(position, mv), results };
        Ok(ExplorerTable { moves: explored.moves.into_iter().map(row).collect(), total: explored.total })
    }

    /// Reports now and then, and at the end. If the page leaves, the games that have been read are kept.
    pub fn import(&self, files: &Files, source: &Source, reply: &Reply) -> Result<(), CallError> {
        let mut library = Library::open(&self.0).map_err(translated(chinese::library))?;
        let (mut import, mut report, mut added) =
            (Import::new(&mut library), ImportReport::default(), Ok(()));
        let read = files.read(source, OnIllegalMove::Refuse, &reply.control, &mut |game, share| {
            (report.read, report.share) = (report.read + 1, share);
            match game {
                Ok(record) => added = import.add(&record),
                Err(fault) if report.faults.len() < MAX_NAMED_FAULTS => {
                    report.faults.push((report.read, Words::from(&fault)))
                }
                Err(_) => {}
            }
            if report.read % GAMES_PER_REPORT == 0 {
                reply.send(&report);
            }
            added.is_ok()
        });
        let counts = added.and_then(|()| import.commit()).map_err(translated(chinese::library))?;
        reply.send(&ImportReport { counts, failure: read.err().map(|error| error.0), ..report });
        Ok(())
    }
}
