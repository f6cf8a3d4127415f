//! Reviews as one web page that needs no network. Everything from the games reaches it as JSON, and the
//! script sets it only as text.

use serde::Serialize;

use super::analysis::Review;
use super::annotate::score_text;
use crate::game::{Notation, Outcome, Score, Side};
use crate::tools::web::{self, BoardShape, Piece, Route};
use crate::variants::Playable;

/// The start of the page. Each [`game`] is appended to it, and it is a whole page after any of them.
pub fn head() -> String {
    // The modules become one, so each has what it imports without asking.
    let modules = [web::DOM, web::BOARD, web::GRAPH, include_str!("page/page.js")];
    let lines = modules.into_iter().flat_map(str::lines).filter(|line| !line.starts_with("import "));
    format!(
        include_str!("page/page.html"),
        theme = web::THEME,
        style = include_str!("page/page.css"),
        script = lines.collect::<Vec<_>>().join("\n"),
    )
}

/// What the page shows of one game. `page/types.d.ts` declares the same types for the script.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PageGame<'a> {
    board: BoardShape,
    players: [&'a str; 2],
    errors: [[usize; 3]; 2],
    result: &'a str,
    tags: &'a [(String, String)],
    /// An index into `steps`.
    turning_point: Option<usize>,
    /// The start, and then the moves.
    steps: Vec<PageStep<'a>>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct PageStep<'a> {
    pieces: Vec<Piece>,
    /// The first player's score and expected points.
    score: String,
    chances: f64,
    comment: &'a str,
    number: String,
    side: usize,
    text: String,
    route: Option<Route>,
    grade: Option<String>,
    criticism: Option<String>,
    better_route: Option<Route>,
    better_line: String,
}

/// The element that adds one game to the page.
pub fn game<G: Playable>(review: &Review<G>, notation: Notation) -> serde_json::Result<String> {
    let record = &review.record;
    let start =
        PageStep { comment: &record.main_line.comment, ..position(&record.start, review.initial_score) };
    let moves =
        review.moves.iter().zip(&record.main_line.nodes).enumerate().map(|(index, (reviewed, node))| {
            let before = &reviewed.position;
            PageStep {
                comment: &node.comment,
                number: review.number(index),
                side: before.side_to_move() as usize,
                text: reviewed.text(notation),
                route: Some(before.route(reviewed.mv)),
                grade: reviewed.grade.map(|grade| format!("{grade:?}").to_lowercase()),
                criticism: reviewed.criticism(),
                better_route: reviewed.better.first().map(|&mv| before.route(mv)),
                better_line: reviewed.better_text(notation),
                ..position(&before.after(reviewed.mv), reviewed.score)
            }
        });
    let json = serde_json::to_string(&PageGame {
        board: web::board(&record.start),
        players: Side::BOTH.map(|side| review.player(side)),
        errors: Side::BOTH.map(|side| review.errors(side)),
        result: record.tags.winner().map_or("*", Outcome::result_text),
        tags: &record.tags.0,
        turning_point: review.turning_point().map(|index| index + 1),
        steps: std::iter::once(start).chain(moves).collect(),
    })?;
    // With `<` escaped, no text can end the element.
    Ok(format!("<script type=\"application/json\">{}</script>\n", json.replace('<', "\\u003c")))
}

fn position<G: Playable>(position: &G, score: Score) -> PageStep<'static> {
    PageStep {
        pieces: web::pieces(position),
        score: score_text(position, score),
        chances: position.win_model(Side::First).chances(score).expectation(),
        ..PageStep::default()
    }
}
