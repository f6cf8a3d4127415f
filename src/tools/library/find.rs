//! Finds games by their tags and positions.

use serde::Deserialize;

use super::dates::Period;
use super::error::{LibraryError, Result};
use super::file::Library;
use super::names::folded;
use super::positions::PositionKey;
use super::query::Parameters;
use super::rows::{GameId, GameResult};
use super::stored::StoredGame;
use crate::game::Side;
use crate::records::{AnyRecord, Tags};

/// The part of the library to look in.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Shelf {
    /// All that are not deleted.
    #[default]
    All,
    /// Those that were made or changed on the board.
    Mine,
    /// Those that the explorer counts: all but the studies.
    Played,
    Deleted,
}

/// What a game must be like. A text matches in part, in any case, and in either Chinese script.
#[derive(Default)]
pub struct Filter {
    pub shelf: Shelf,
    /// Each must be a player: of the side that is given, or else of either.
    pub players: Vec<(Option<Side>, String)>,
    /// The event or the title.
    pub event: Option<String>,
    /// Each must be in a name, the event, the title or the date.
    pub words: Vec<String>,
    pub since: Option<Period>,
    pub until: Option<Period>,
    pub result: Option<GameResult>,
    /// The main line must reach it.
    pub position: Option<PositionKey>,
}

/// A game in a list.
pub struct Listed {
    pub id: GameId,
    pub variant: String,
    pub tags: Tags,
    pub plies: u32,
    /// When it was last changed on the board, in milliseconds since 1970.
    pub changed: Option<i64>,
}

impl Filter {
    fn condition(&self, parameters: &mut Parameters) -> String {
        let study = GameResult::Study as u8;
        let mut conditions = vec![match self.shelf {
            Shelf::All => "NOT is_deleted".to_owned(),
            Shelf::Mine => "NOT is_deleted AND changed IS NOT NULL".to_owned(),
            Shelf::Played => format!("NOT is_deleted AND result != {study}"),
            Shelf::Deleted => "is_deleted".to_owned(),
        }];
        for (side, name) in &self.players {
            let sides = Side::BOTH.into_iter().filter(|&each| side.is_none_or(|side| side == each));
            conditions
                .push(sides.map(|side| parameters.player_is(side, name)).collect::<Vec<_>>().join(" OR "));
        }
        conditions.extend(
            self.event.as_ref().map(|part| format!("instr(event, {})", parameters.add(folded(part)))),
        );
        for word in &self.words {
            let in_date = word.parse().map_or("0".to_owned(), |period: Period| {
                format!("date BETWEEN {} AND {}", period.first(), period.last())
            });
            let word = parameters.add(folded(word));
            conditions.push(format!(
                "instr(red, {word}) OR instr(black, {word}) OR instr(event, {word}) OR {in_date}"
            ));
        }
        conditions.extend(self.since.map(|period| format!("date >= {}", period.first())));
        conditions.extend(self.until.map(|period| format!("date BETWEEN 1 AND {}", period.last())));
        conditions.extend(
            self.result
                .map(|result| format!("min(result, {}) = {}", GameResult::Unknown as u8, result as u8)),
        );
        if let Some(key) = self.position {
            conditions
                .push(format!("id IN (SELECT game FROM positions WHERE {})", parameters.position_is(key)));
        }
        format!("({})", conditions.join(") AND ("))
    }
}

impl Library {
    /// Calls `visit` with each game that passes `filter`, in the order in which they were added.
    pub fn find<E: From<LibraryError>>(
        &self,
        filter: &Filter,
        mut visit: impl FnMut(Result<AnyRecord>) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E> {
        let mut parameters = Parameters::default();
        let condition = filter.condition(&mut parameters);
        // Sorting the ids alone takes little memory, however many games match.
        let select = format!(
            "SELECT {} FROM games WHERE id IN (SELECT id FROM games WHERE {condition}) ORDER BY id",
            StoredGame::COLUMNS
        );
        let mut statement = self.0.prepare(&select).map_err(LibraryError::from)?;
        let mut rows = statement.query(parameters.values()).map_err(LibraryError::from)?;
        while let Some(row) = rows.next().map_err(LibraryError::from)? {
            visit(StoredGame::of_row(row).and_then(StoredGame::into_record))?;
        }
        Ok(())
    }

    /// The first `limit` games that pass `filter`, the latest first.
    pub fn list(&self, filter: &Filter, limit: u32) -> Result<Vec<Listed>> {
        let mut parameters = Parameters::default();
        let condition = filter.condition(&mut parameters);
        let order = if matches!(filter.shelf, Shelf::Mine | Shelf::Deleted) { "changed" } else { "date" };
        let mut statement = self.0.prepare(&format!(
            "SELECT id, variant, tags, plies, changed FROM games WHERE {condition}
            ORDER BY {order} DESC, id DESC LIMIT {limit}"
        ))?;
        let listed = statement.query_and_then(parameters.values(), |row| {
            let (id, variant, tags, plies, changed): (_, _, String, _, _) = row.try_into()?;
            let tags = Tags(serde_json::from_str(&tags).map_err(LibraryError::damaged)?);
            Ok(Listed { id: GameId(id), variant, tags, plies, changed })
        })?;
        listed.collect()
    }
}
