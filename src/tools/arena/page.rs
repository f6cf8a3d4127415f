//! An event as one web page that needs no network: the cross table, and every game to replay. All text from the games
//! reaches it as JSON, and the script sets it only as text.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Finished, Standings};
use crate::game::{Notation, Outcome};
use crate::playable::Playable;
use crate::records::Record;
use crate::tools::web::{self, BoardShape, Piece, Route};
use crate::variants::with_game;

/// One game. `page/types.d.ts` declares the same types for the script.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ReplayGame {
    players: [String; 2],
    result: &'static str,
    reason: String,
    variant: String,
    pieces: Vec<Piece>,
    first_mover: usize,
    moves: Vec<(Route, String)>,
}

impl ReplayGame {
    pub fn new<G: Playable>(record: &Record<G>, finished: &Finished) -> Self {
        let (history, start) = (record.history(), &record.start);
        let describe =
            |(position, &mv): (&G, _)| (position.route(mv), position.write_move(mv, Notation::Iccs));
        Self {
            players: finished.players.clone(),
            result: Outcome::result_text(finished.winner),
            reason: finished.reason.clone(),
            variant: start.name(),
            pieces: web::pieces(start),
            first_mover: start.side_to_move() as usize,
            moves: history.positions().iter().zip(history.moves()).map(describe).collect(),
        }
    }
}

#[derive(Serialize)]
struct EventPage<'a> {
    table: Vec<Vec<String>>,
    games: &'a [ReplayGame],
    /// By variant.
    boards: BTreeMap<&'a str, BoardShape>,
}

pub fn page(standings: &Standings, games: &[ReplayGame]) -> serde_json::Result<String> {
    let mut boards = BTreeMap::new();
    for ReplayGame { variant, .. } in games {
        let board = || with_game!(variant.parse().unwrap_or_default(), start => web::board(&start));
        boards.entry(variant.as_str()).or_insert_with(board);
    }
    Ok(format!(
        include_str!("page/page.html"),
        theme = web::theme(),
        style = include_str!("page/page.css"),
        data = web::data_element(&EventPage { table: standings.cross_table(), games, boards })?,
        script = web::one_script(&[web::DOM, web::BOARD, include_str!("page/page.js")]),
    ))
}
