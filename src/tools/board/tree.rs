//! A record as the page takes and returns it. The moves are one list, in which each names its parent, so that no
//! length of game or depth of variation makes the JSON deep. A parent's first child continues its line.

use serde::Deserialize;

use super::error::CallError;
use super::replies::{ListedGame, ListedNode};
use super::shown::Shown;
use super::view;
use crate::records::{Fault, MAX_GAME_MOVES, MAX_NESTING, Node, Record, Variation};
use crate::tools::web;

#[derive(Deserialize)]
pub struct ListedMove {
    /// Counted from 1; 0 is the start.
    parent: usize,
    #[serde(rename = "move")]
    text: String,
    /// The comment before the first move of a variation.
    preface: String,
    comment: String,
    glyphs: Vec<u8>,
}

pub fn to_list<G: Shown>(record: &Record<G>) -> ListedGame {
    let (start, mut nodes) = (&record.start, Vec::new());
    list(*start, &record.main_line.nodes, "", 0, &mut nodes);
    ListedGame {
        variant: start.name(),
        fen: start.fen(),
        side: start.side_to_move() as usize,
        board: web::board(start),
        pieces: web::pieces(start),
        tags: record.tags.0.clone(),
        comment: record.main_line.comment.clone(),
        nodes,
    }
}

fn list<G: Shown>(
    mut position: G,
    line: &[Node<G::Move>],
    mut preface: &str,
    mut parent: usize,
    nodes: &mut Vec<ListedNode>,
) {
    for node in line {
        nodes.push(ListedNode {
            step: view::step(&position, node.mv),
            parent,
            glyphs: node.glyphs.clone(),
            preface: std::mem::take(&mut preface).to_owned(),
            comment: node.comment.clone(),
        });
        let own = nodes.len();
        node.variations.iter().for_each(|other| list(position, &other.nodes, &other.comment, parent, nodes));
        (parent, position) = (own, position.after(node.mv));
    }
}

/// The main line that `moves` make from `start`, with its variations.
pub fn from_list<G: Shown>(start: G, moves: &[ListedMove]) -> Result<Variation<G::Move>, CallError> {
    if moves.len() > MAX_GAME_MOVES {
        return Err(Fault::TooManyMoves.into());
    }
    let mut children = vec![Vec::new(); moves.len() + 1];
    for (listed, own) in moves.iter().zip(1..) {
        children[..own]
            .get_mut(listed.parent)
            .ok_or_else(|| CallError::new("a move precedes its parent"))?
            .push(own);
    }
    Tree { moves, children: &children }.line(start, &children[0], 0)
}

struct Tree<'a> {
    moves: &'a [ListedMove],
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
            return Err(Fault::TooDeep.into());
        }
        let mut line = Variation::default();
        while let [own, others @ ..] = choices {
            let listed = &self.moves[own - 1];
            let mv = position.parse_move(&listed.text, G::RANKS)?;
            let variations = others.chunks(1).map(|other| self.line(position, other, nesting + 1));
            let variations = variations.collect::<Result<_, _>>()?;
            line.remark(&listed.preface);
            line.nodes.push(Node { glyphs: listed.glyphs.clone(), variations, ..Node::new(mv) });
            line.remark(&listed.comment);
            (choices, position) = (&self.children[*own], position.after(mv));
        }
        Ok(line)
    }
}
