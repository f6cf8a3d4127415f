//! Reads a game of Xiangqi whose text does not say how it counts ranks, or whether `P` is a soldier or a cannon.
//! The reading under which every move is legal is the one meant.

use std::cell::Cell;

use super::ambiguity::Failure;
use super::items::Item;
use super::movetext;
use crate::game::{Game, History, Ranks};
use crate::records::{Fault, Tags, Variation, setup};
use crate::xiangqi::notation::{Dialect, Form};
use crate::xiangqi::{Move, Position};

/// How the games of one file count ranks.
#[derive(Clone, Copy, Default)]
pub struct RankConvention {
    /// What the user has said.
    fixed: Option<Ranks>,
    /// What the latest game that left no choice has shown.
    shown: Option<Ranks>,
}

impl RankConvention {
    pub fn new(fixed: Option<Ranks>) -> Self {
        Self { fixed, shown: None }
    }
}

pub fn read(
    items: &[Item],
    tags: &Tags,
    start: Position,
    ranks: &mut RankConvention,
) -> Result<Variation<Move>, Failure> {
    // A bit for each form of move that has been met.
    let forms = Cell::new(0_u8);
    let has = |form: Form| forms.get() & 1 << form as u8 != 0;
    let is_usual_start = start.key() == setup::START.key();
    let attempt = |dialect| {
        let read_move = &|position: &Position, word: &str| {
            forms.set(forms.get() | Form::of(word).map_or(0, |form| 1 << form as u8));
            position.legal_readings(word, dialect).map_err(|cause| cause.to_string())
        };
        movetext::read(items, start, is_usual_start, read_move)
    };
    let is_iccs = tags.get("Format").is_some_and(|format| format.trim().eq_ignore_ascii_case("ICCS"));
    let certain = ranks.fixed.or(is_iccs.then_some(Ranks::FromZero));
    let likely = certain.or(ranks.shown).unwrap_or(Ranks::FromZero);
    let other = if likely == Ranks::FromZero { Ranks::FromOne } else { Ranks::FromZero };

    let mut reading = attempt(Dialect::Standard(likely));
    let is_settled = reading.is_ok() && ranks.shown.is_some() && !has(Form::Algebraic);
    if certain.is_none() && !is_settled && (has(Form::Coordinates) || has(Form::Algebraic)) {
        reading = match (reading, attempt(Dialect::Standard(other))) {
            // Coordinates count from 0 by their standard, but algebraic notation has none.
            (Ok(first), Ok(second)) if has(Form::Algebraic) && first != second => {
                let mates = [&first, &second]
                    .map(|played| words(items).any(|word| word.contains('#')) && ends_in_mate(start, played));
                let by_mate = (mates[0] != mates[1]).then_some(if mates[0] { likely } else { other });
                match by_mate.or_else(|| ranks_of_writer(items, tags)).or(ranks.shown) {
                    Some(ranks) => Ok(if ranks == likely { first } else { second }),
                    None => {
                        let word = words(items).next().unwrap_or("?");
                        let cause =
                            "the game is legal both with ranks 0-9 and with 1-10: say which with --ranks";
                        Err(Failure::ambiguous(Fault::in_move(&start, word, cause)))
                    }
                }
            }
            (Ok(first), Ok(_)) => Ok(first),
            (Ok(played), Err(_)) => {
                ranks.shown = Some(likely);
                Ok(played)
            }
            (Err(_), Ok(played)) => {
                ranks.shown = Some(other);
                Ok(played)
            }
            (Err(first), Err(second)) => Err(if second.moves > first.moves { second } else { first }),
        };
    }
    reading.or_else(|standard| {
        attempt(Dialect::Vietnamese).map_err(|vietnamese| {
            let is_meant = (vietnamese.moves, has(Form::Vietnamese)) > (standard.moves, false);
            if is_meant { vietnamese } else { standard }
        })
    })
}

fn words(items: &[Item]) -> impl Iterator<Item = &str> {
    items.iter().filter_map(Item::word)
}

fn ends_in_mate(start: Position, played: &Variation<Move>) -> bool {
    History::replay(start, played.nodes.iter().map(|node| node.mv)).current().count_moves() == 0
}

/// XBoard counts from 0 and gives soldiers no letter. Programs built on Fairy-Stockfish count from 1 and write `P`.
fn ranks_of_writer(items: &[Item], tags: &Tags) -> Option<Ranks> {
    let names = ["Event", "Site", "Annotator"]
        .map(|name| tags.get(name).unwrap_or_default())
        .join(" ")
        .to_lowercase();
    let is_named = |writers: [&str; 3]| writers.iter().any(|writer| names.contains(writer));
    let is_soldier = |word: &str| word.starts_with('P') && Form::of(word) == Some(Form::Algebraic);
    if is_named(["computer chess game", "edited game", "xboard"]) {
        Some(Ranks::FromZero)
    } else {
        let is_fairy =
            is_named(["pychess", "liground", "fairyground"]) || tags.get("Variant") == Some("Xiangqi");
        (is_fairy || words(items).any(is_soldier)).then_some(Ranks::FromOne)
    }
}
