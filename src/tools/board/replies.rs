//! What the server sends to the page. `replies.d.ts` declares the same types for the page's type checker.
//!
//! A side is 0 or 1, and scores and chances are the first player's.

use serde::Serialize;

use crate::playable::Point;
use crate::tools::library::{GameId, ImportCounts, Results, Stamp};
use crate::tools::review::ErrorDetails;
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

/// The first answer that a page gets.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Welcome<'a> {
    pub launched: &'a Launched,
    pub has_imports: bool,
    /// The name of the engine that `--engine` gave.
    pub external: Option<&'a str>,
    /// Whether `--book` gave a book.
    pub has_own_book: bool,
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
    /// The review's score for the start.
    pub review: Option<ShownVerdict>,
    pub nodes: Vec<ListedNode>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entry: Option<LibraryEntry>,
}

/// Where the library has a game.
#[derive(Serialize)]
pub struct LibraryEntry {
    pub id: GameId,
    pub stamps: [Stamp; 1],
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
    pub review: Option<ShownVerdict>,
}

/// What a typed or pasted text turned out to be.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Understood {
    /// Moves from the position on the board.
    Steps(Vec<Step>),
    Game(Box<ListedGame>),
    /// Several games, or one with an illegal move, now kept as a file. Those that name no variant are of `variant`.
    File {
        id: String,
        variant: String,
    },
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

/// The engine's move in a game.
#[derive(Serialize)]
pub struct Chosen {
    /// `None` if it resigns.
    pub step: Option<Step>,
    /// The milliseconds to take off its clock.
    pub spent: u128,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub enum ReviewReport {
    /// The verdict on the move that leads to this ply. The last move comes first.
    Move(usize, ShownVerdict),
    /// At the end: one for the start, and one for each move.
    Whole(Vec<ShownVerdict>),
}

/// What the review says of a move.
#[derive(Serialize)]
pub struct ShownVerdict {
    pub score: ShownScore,
    /// PGN's glyph for the grade of an error.
    pub glyph: Option<u8>,
    #[serde(flatten)]
    pub details: ErrorDetails,
    pub better: Vec<Step>,
    pub criticism: Option<Words>,
}

/// A row for each game of a file, and what ended the reading early, if anything did.
#[derive(Serialize)]
pub struct FileListing {
    pub games: Vec<FileRow>,
    pub failure: Option<Words>,
}

#[derive(Serialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
pub enum FileRow {
    Readable(GameSummary),
    Unreadable { fault: Words, has_legal_part: bool },
}

#[derive(Serialize)]
pub struct GameSummary {
    pub players: [String; 2],
    pub title: String,
    pub event: String,
    pub date: String,
    pub result: String,
    pub plies: usize,
}

#[derive(Serialize)]
pub struct Exported {
    pub bytes: Vec<u8>,
    /// What the format cannot hold.
    pub losses: Vec<Words>,
}

/// The puzzles of one game.
#[derive(Serialize)]
pub struct LessonReport {
    pub puzzles: Vec<ShownPuzzle>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ShownPuzzle {
    /// The puzzle as a record, to study once it is solved.
    pub game: ListedGame,
    /// Whether the solution saves the game, rather than wins it.
    pub is_to_save: bool,
    pub solution: Vec<Step>,
    /// What was played instead.
    pub mistake: Option<Step>,
}

#[derive(Serialize)]
pub struct LibraryRow {
    #[serde(flatten)]
    pub summary: GameSummary,
    pub id: GameId,
    pub variant: String,
    /// When it was last changed on the board, in milliseconds since 1970.
    pub changed: Option<i64>,
}

/// A game from the library.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Loaded {
    pub game: ListedGame,
    pub stamp: Stamp,
    /// The page's own JSON for a game against the engine.
    pub play: Option<String>,
    pub is_deleted: bool,
    /// Where it reaches the position that was asked for.
    pub ply: Option<usize>,
}

#[derive(Serialize)]
pub struct ExplorerTable {
    pub moves: Vec<ExplorerRow>,
    /// With the games that ended in the position.
    pub total: Results,
}

#[derive(Serialize)]
pub struct ExplorerRow {
    pub step: Step,
    pub results: Results,
}

#[derive(Default, Serialize)]
pub struct ImportReport {
    /// The games so far, readable or not, and their share of the file.
    pub read: u64,
    pub share: f64,
    /// The first games that could not be read, each with its number in the file.
    pub faults: Vec<(u64, Words)>,
    /// These two are set only in the last report.
    pub counts: ImportCounts,
    pub failure: Option<Words>,
}
