//! Reviews as one web page that needs no network. Everything from the games reaches it as JSON, and the
//! script sets it only as text.

use serde_json::{Value, json};

use super::analysis::Review;
use super::annotate::score_text;
use crate::game::{Notation, Outcome, Score, Side};
use crate::tools::web;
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

/// What the page shows of one game.
pub fn game<G: Playable>(review: &Review<G>, notation: Notation) -> String {
    let record = &review.record;
    let start = json!({
        "position": position(&record.start, review.initial_score),
        "comment": record.main_line.comment,
    });
    let moves =
        review.moves.iter().zip(&record.main_line.nodes).enumerate().map(|(index, (reviewed, node))| {
            let before = &reviewed.position;
            json!({
                "position": position(&before.after(reviewed.mv), reviewed.score),
                "comment": node.comment,
                "number": review.number(index),
                "side": before.side_to_move() as usize,
                "text": reviewed.text(notation),
                "route": before.route(reviewed.mv),
                "grade": reviewed.grade.map(|grade| format!("{grade:?}").to_lowercase()),
                "criticism": reviewed.criticism(),
                "betterRoute": reviewed.better.first().map(|&mv| before.route(mv)),
                "betterLine": reviewed.better_text(notation),
            })
        });
    let data = json!({
        "board": web::board(&record.start),
        "players": Side::BOTH.map(|side| review.player(side)),
        "errors": Side::BOTH.map(|side| review.errors(side)),
        "result": record.tags.winner().map_or("*", Outcome::result_text),
        "tags": record.tags.0,
        "turningPoint": review.turning_point().map(|index| index + 1),
        "steps": std::iter::once(start).chain(moves).collect::<Vec<_>>(),
    });
    // With `<` escaped, no text can end the element.
    format!("<script type=\"application/json\">{}</script>\n", data.to_string().replace('<', "\\u003c"))
}

/// The pieces, with the first player's score and expected points.
fn position<G: Playable>(position: &G, score: Score) -> Value {
    json!({
        "pieces": web::pieces(position),
        "score": score_text::<G>(score),
        "chances": G::WIN_MODEL.chances(score).expectation(),
    })
}
