//! What the tests share.

mod draw_table;
mod generator;
mod play;
mod tablebases;

use std::sync::Arc;

use super::*;
use crate::game::{Game, Side};
use crate::xiangqi::{Kind, Piece, Position, RepetitionRule, Square};

fn material(name: &str) -> Material {
    name.parse().unwrap()
}

fn position(fen: &str) -> Position {
    Position::from_fen(fen).unwrap()
}

/// The table of `name` comes last.
fn build(name: &str, threads: usize) -> Vec<Arc<Table>> {
    let mut tables = Vec::new();
    for ending in Material::with_sub_endings([material(name)]) {
        tables.push(Arc::new(generate(ending, &Snapshot::of(&tables), threads, &|_| true).unwrap()));
    }
    tables
}

fn pieces(ending: Material) -> Vec<Piece> {
    ending.pieces().chain(Side::BOTH.map(|side| Piece::new(side, Kind::General))).collect()
}

fn squares(piece: Piece) -> Vec<Square> {
    Square::all().filter(|&square| piece.can_reach(square)).collect()
}

fn random_position(ending: Material, rng: &mut fastrand::Rng) -> Position {
    loop {
        let placed: Vec<_> =
            pieces(ending).into_iter().map(|piece| (piece, rng.choice(squares(piece)).unwrap())).collect();
        if let Ok(position) = Position::from_placements(&placed, Side::BOTH[rng.usize(..2)]) {
            return position;
        }
    }
}

/// With every draw, as these rules overturn none.
fn value(tables: &Snapshot, position: &Position) -> Dtm {
    tables.probe(&position.with_repetition_rule(RepetitionRule::NoJudgement)).unwrap()
}
