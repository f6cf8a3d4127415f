//! Reviews as one web page that needs no network. Everything from the games reaches it as JSON, and the
//! script sets it only as text.

use serde::Serialize;

use super::analysis::Review;
use super::annotate::score_text;
use crate::game::{Notation, Outcome, Side};
use crate::records::{GLYPH_MARKS, Node, half_moves_before, pgn};
use crate::tools::web::{self, BoardShape, Piece, Route};
use crate::variants::Playable;

/// The start of the page. Each [`game`] is appended to it, and it is a whole page after any of them.
pub fn head() -> String {
    format!(
        include_str!("page/page.html"),
        theme = web::theme(),
        style = include_str!("page/page.css"),
        script = web::one_script(&[web::DOM, web::BOARD, web::GRAPH, include_str!("page/page.js")]),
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
    /// The length of the main line.
    plies: usize,
    /// The start, the moves of the main line, and then those of the variations.
    steps: Vec<PageStep<'a>>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct PageStep<'a> {
    pieces: Vec<Piece>,
    /// Indexes into the game's steps: the one before, the one after, and the first of each variation.
    parent: usize,
    next: Option<usize>,
    variations: Vec<usize>,
    /// In the main line, the first player's score and expected points.
    score: String,
    chances: f64,
    /// The comment before the first move of a variation.
    preface: &'a str,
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
    let start = PageStep {
        pieces: web::pieces(&record.start),
        comment: &record.main_line.comment,
        ..PageStep::default()
    };
    let mut steps = vec![start];
    steps[0].next = add_line(&mut steps, record.start, &record.main_line.nodes, 0, notation);
    let after = review.moves.iter().map(|reviewed| (reviewed.position.after(reviewed.mv), reviewed.score));
    for (step, (position, score)) in
        steps.iter_mut().zip([(record.start, review.initial_score)].into_iter().chain(after))
    {
        step.score = score_text(&position, score);
        step.chances = position.win_model(Side::First).chances(score).expectation();
    }
    for (step, reviewed) in steps[1..].iter_mut().zip(&review.moves) {
        if let Some(grade) = reviewed.grade {
            (step.grade, step.text) = (Some(format!("{grade:?}").to_lowercase()), reviewed.text(notation));
        }
        step.criticism = reviewed.criticism();
        step.better_route = reviewed.better.first().map(|&mv| reviewed.position.route(mv));
        step.better_line = reviewed.better_text(notation);
    }
    web::data_element(&PageGame {
        board: web::board(&record.start),
        players: Side::BOTH.map(|side| review.player(side)),
        errors: Side::BOTH.map(|side| review.errors(side)),
        result: record.tags.winner().map_or("*", Outcome::result_text),
        tags: &record.tags.0,
        turning_point: review.turning_point().map(|index| index + 1),
        plies: review.moves.len(),
        steps,
    })
}

/// Adds the moves of `line` in a row, and then their variations. Returns the index of the first.
fn add_line<'a, G: Playable>(
    steps: &mut Vec<PageStep<'a>>,
    mut position: G,
    line: &'a [Node<G::Move>],
    mut parent: usize,
    notation: Notation,
) -> Option<usize> {
    let (first, mut forks) = (steps.len(), Vec::new());
    for (node, own) in line.iter().zip(first..) {
        let mark = node.glyphs.iter().find_map(|&glyph| GLYPH_MARKS.get(usize::from(glyph))).unwrap_or(&"");
        steps.push(PageStep {
            pieces: web::pieces(&position.after(node.mv)),
            parent,
            next: Some(own + 1).filter(|&next| next < first + line.len()),
            comment: &node.comment,
            number: pgn::move_number(half_moves_before(&position)),
            side: position.side_to_move() as usize,
            text: position.write_move(node.mv, notation) + mark,
            route: Some(position.route(node.mv)),
            ..PageStep::default()
        });
        forks.extend(node.variations.iter().map(|variation| (own, position, variation)));
        (parent, position) = (own, position.after(node.mv));
    }
    for (own, position, variation) in forks {
        if let Some(start) = add_line(steps, position, &variation.nodes, steps[own].parent, notation) {
            steps[start].preface = &variation.comment;
            steps[own].variations.push(start);
        }
    }
    (!line.is_empty()).then_some(first)
}
