//! What the server sends to the page. `replies.d.ts` declares the same types for the page's type checker.
//!
//! A side is 0 or 1, and scores and chances are the first player's.

use serde::Serialize;

use crate::playable::Point;
use crate::tools::web::{BoardShape, Piece, Route};

/// A text in English, and in Chinese if it has been translated.
#[derive(Clone, Debug, Serialize)]
pub struct Words {
    pub en: String,
    pub zh: Option<String>,
}

/// The last line of a call that failed.
#[derive(Serialize)]
pub struct Failure {
    pub error: Words,
}

/// What the command line asks a new page to show.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Launched {
    /// By this a page that is reloaded tells whether it has shown it already. For a file it is the file's id.
    pub id: Option<String>,
    pub game: Option<ListedGame>,
    pub is_for_study: bool,
    pub file_name: Option<String>,
}

#[derive(Serialize)]
pub struct Uploaded {
    pub id: String,
}

/// A legal move.
#[derive(Serialize)]
pub struct Step {
    /// Its text in calls.
    #[serde(rename = "move")]
    pub text: String,
    pub route: Route,
    /// In ICCS, WXF and Chinese.
    pub names: [String; 3],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ShownScore {
    pub text: String,
    /// In moves.
    pub mate: Option<i32>,
    pub is_decisive: bool,
    /// The expected points, from 0 to 1.
    pub chances: f64,
}

/// A game with its moves as one list.
#[derive(Serialize)]
pub struct ListedGame {
    pub variant: String,
    pub fen: String,
    pub side: usize,
    pub board: BoardShape,
    pub pieces: Vec<Piece>,
    pub tags: Vec<(String, String)>,
    pub comment: String,
    pub nodes: Vec<ListedNode>,
}

#[derive(Serialize)]
pub struct ListedNode {
    #[serde(flatten)]
    pub step: Step,
    /// Counted from 1; 0 is the start.
    pub parent: usize,
    pub glyphs: Vec<u8>,
    /// The comment before the first move of a variation.
    pub preface: String,
    pub comment: String,
}

/// What the rules and the opening book say of a position.
#[derive(Serialize)]
pub struct PositionFacts {
    pub fen: String,
    pub legal: Vec<Step>,
    pub marks: Marks,
    pub outcome: Option<Ending>,
    pub book: Vec<BookRow>,
}

/// The points to mark on the board.
#[derive(Default, Serialize)]
pub struct Marks {
    /// A general in check.
    pub check: Option<Point>,
    /// The stones of a completed line.
    pub line: Vec<Point>,
    /// Each as column, row and side.
    pub threats: Vec<(usize, usize, usize)>,
}

#[derive(Serialize)]
pub struct Ending {
    pub winner: Option<usize>,
    pub reason: String,
}

#[derive(Serialize)]
pub struct BookRow {
    pub step: Step,
    pub games: u32,
    /// From 0 to 1, for the side that plays the move.
    pub score: Option<f64>,
}

/// The best lines after one depth of a search.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SearchReport {
    pub depth: u32,
    pub is_exact: bool,
    pub nps: u64,
    pub lines: Vec<EngineLine>,
}

#[derive(Serialize)]
pub struct EngineLine {
    pub score: ShownScore,
    pub steps: Vec<Step>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub enum ReviewReport {
    /// The share that is done.
    Progress(f64),
    /// One for the start, and one for each move.
    Reviews(Vec<ShownVerdict>),
}

/// What the review says of a move.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ShownVerdict {
    pub score: ShownScore,
    /// PGN's glyph for the grade of an error.
    pub glyph: Option<u8>,
    pub loss: f64,
    pub missed_mate: Option<i32>,
    pub allowed_mate: Option<i32>,
    pub is_turning_point: bool,
    pub better: Vec<Step>,
}

/// A row for each game of a file, and what ended the reading early, if anything did.
#[derive(Serialize)]
pub struct FileListing {
    pub games: Vec<FileRow>,
    pub failure: Option<Words>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum FileRow {
    Readable(GameSummary),
    Unreadable { fault: String },
}

#[derive(Serialize)]
pub struct GameSummary {
    pub players: [String; 2],
    pub title: String,
    pub date: String,
    pub result: String,
    pub plies: usize,
}

#[derive(Serialize)]
pub struct Exported {
    pub pgn: String,
}
