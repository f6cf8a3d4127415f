//! A record as the page takes and returns it. The moves are one list, in which each names its parent, so that no
//! length of game or depth of variation makes the JSON deep. A parent's first child continues its line.

use serde::Deserialize;

use super::error::CallError;
use super::replies::{ListedGame, ListedNode, Words};
use super::shown::Shown;
use super::view;
use crate::records::{Fault, MAX_GAME_MOVES, MAX_NESTING, Node, Record, Tags, Variation};
use crate::tools::review::{ErrorDetails, Grade, Language, Layer, Verdict};
use crate::tools::web;

/// A game as the page sends it. What is empty may be left out.
#[derive(Deserialize)]
pub struct SentGame {
    tags: Vec<(String, String)>,
    #[serde(default)]
    comment: String,
    review: Option<SentVerdict>,
    nodes: Vec<SentNode>,
}

#[derive(Deserialize)]
struct SentNode {
    /// Counted from 1; 0 is the start.
    parent: usize,
    #[serde(rename = "move")]
    text: String,
    /// The comment before the first move of a variation.
    #[serde(default)]
    preface: String,
    #[serde(default)]
    comment: String,
    #[serde(default)]
    glyphs: Vec<u8>,
    review: Option<SentVerdict>,
}

#[derive(Deserialize)]
struct SentVerdict {
    score: String,
    glyph: Option<u8>,
    #[serde(flatten)]
    details: ErrorDetails,
    better: Vec<String>,
}

impl SentVerdict {
    /// The verdict on a move that was played in `position`.
    fn read<G: Shown>(&self, mut position: G) -> Result<Verdict<G::Move>, CallError> {
        let grade = Grade::ALL.into_iter().find(|grade| Some(grade.glyph()) == self.glyph);
        let better = self
            .better
            .iter()
            .map(|text| position.parse_move(text, G::RANKS).inspect(|&mv| position.play(mv)));
        let (eval, better) = (self.score.parse()?, better.collect::<Result<_, _>>()?);
        Ok(Verdict { eval, grade, details: self.details, better })
    }
}

/// The record, with its review kept apart from what its author wrote.
pub fn to_list<G: Shown>(mut record: Record<G>) -> ListedGame {
    let (start, mut nodes) = (record.start, Vec::new());
    let layer = Layer::take(&mut record.main_line);
    list(start, &record.main_line, &layer.moves, 0, &mut nodes);
    if let Some(first) = nodes.first_mut() {
        // The main line's own comment belongs to the start.
        first.preface.clear();
    }
    ListedGame {
        variant: start.name(),
        fen: start.fen(),
        side: start.side_to_move() as usize,
        board: web::board(&start),
        pieces: web::pieces(&start),
        tags: record.tags.0,
        comment: record.main_line.comment,
        review: layer.start.map(|eval| view::verdict(start, None, &Verdict::new(eval))),
        nodes,
        entry: None,
    }
}

fn list<G: Shown>(
    mut position: G,
    line: &Variation<G::Move>,
    verdicts: &[Option<Verdict<G::Move>>],
    mut parent: usize,
    nodes: &mut Vec<ListedNode>,
) {
    for (index, node) in line.nodes.iter().enumerate() {
        nodes.push(ListedNode {
            step: view::step(&position, node.mv),
            parent,
            glyphs: node.glyphs.clone(),
            preface: if index == 0 { line.comment.clone() } else { String::new() },
            comment: node.comment.clone(),
            review: verdicts
                .get(index)
                .and_then(Option::as_ref)
                .map(|verdict| view::verdict(position, Some(node.mv), verdict)),
        });
        let own = nodes.len();
        node.variations.iter().for_each(|other| list(position, other, &[], parent, nodes));
        (parent, position) = (own, position.after(node.mv));
    }
}

/// The record that `game` makes from `start`, with its review in `language`.
pub fn from_list<G: Shown>(start: G, game: SentGame, language: Language) -> Result<Record<G>, CallError> {
    let moves = &game.nodes;
    if moves.len() > MAX_GAME_MOVES {
        return Err(CallError(Words::from(&Fault::TooManyMoves)));
    }
    let mut children = vec![Vec::new(); moves.len() + 1];
    for (listed, own) in moves.iter().zip(1..) {
        children[..own]
            .get_mut(listed.parent)
            .ok_or_else(|| CallError::new("a move precedes its parent"))?
            .push(own);
    }
    let mut main_line = Tree { moves, children: &children }.line(start, &children[0], 0)?;
    let preface = std::mem::replace(&mut main_line.comment, game.comment);
    append(&mut main_line.comment, &preface);

    let mut layer =
        Layer { start: game.review.map(|sent| sent.score.parse()).transpose()?, moves: Vec::new() };
    let (mut position, mut own) = (start, 0);
    for node in &main_line.nodes {
        own = children[own][0];
        layer.moves.push(moves[own - 1].review.as_ref().map(|sent| sent.read(position)).transpose()?);
        position.play(node.mv);
    }
    layer.add_to(&mut main_line, language);
    Ok(Record { tags: Tags(game.tags), start, main_line })
}

fn append(comment: &mut String, text: &str) {
    comment.extend((!comment.is_empty() && !text.is_empty()).then_some('\n'));
    comment.push_str(text);
}

struct Tree<'a> {
    moves: &'a [SentNode],
    children: &'a [Vec<usize>],
}

impl<'a> Tree<'a> {
    /// The line that starts with the first of `choices`.
    fn line<G: Shown>(
        &self,
        mut position: G,
        mut choices: &'a [usize],
        nesting: usize,
    ) -> Result<Variation<G::Move>, CallError> {
        if nesting > MAX_NESTING {
            return Err(CallError(Words::from(&Fault::TooDeep)));
        }
        let mut line = Variation::default();
        while let [own, others @ ..] = choices {
            let SentNode { text, preface, comment, glyphs, .. } = &self.moves[own - 1];
            let mv = position.parse_move(text, G::RANKS)?;
            let variations = others.chunks(1).map(|other| self.line(position, other, nesting + 1));
            let variations = variations.collect::<Result<_, _>>()?;
            // The preface of a promoted variation stands after the move before it.
            append(line.nodes.last_mut().map_or(&mut line.comment, |node| &mut node.comment), preface);
            line.nodes.push(Node { mv, glyphs: glyphs.clone(), comment: comment.clone(), variations });
            (choices, position) = (&self.children[*own], position.after(mv));
        }
        Ok(line)
    }
}
