//! Reads a game up to its first illegal move.

use super::dialects::RankConvention;
use super::game;
use super::items::Item;
use super::split::GameText;
use crate::records::{AnyRecord, Fault};
use crate::variants::Variant;

/// As [`game::read`]. If a move is wrong, this returns the longest start of the game that can be read.
pub fn read(
    text: GameText,
    default: Variant,
    ranks: &mut RankConvention,
) -> Result<Option<AnyRecord>, Fault> {
    let fault = match game::read(text.clone(), default, ranks) {
        Err(fault @ Fault::Move { .. }) => fault,
        other => return other,
    };
    let read_until = |end: usize| {
        let (kept, rest) = text.items.split_at(end);
        let count = |item: Item| kept.iter().filter(|&other| *other == item).count();
        let closers = vec![Item::Close; count(Item::Open).saturating_sub(count(Item::Close))];
        let rest: Vec<_> = rest.iter().filter_map(words_of).collect();
        let comment = Item::Comment(format!("Illegal move: {fault}\n{}", rest.join(" ")));
        let items = [kept, &[comment], &closers].concat();
        game::read(GameText { items, ..text.clone() }, default, &mut ranks.clone()).ok().flatten()
    };
    // A fault in one item spoils every longer start, so the end can be found by bisection.
    let ends: Vec<_> = (1..text.items.len()).collect();
    let end = ends.partition_point(|&end| {
        !text.items[..end].iter().any(|item| item.word().is_some()) || read_until(end).is_some()
    });
    read_until(end).map(Some).ok_or(fault)
}

fn words_of(item: &Item) -> Option<&str> {
    match item {
        Item::Move(text)
        | Item::MoveAfterRemark(text)
        | Item::SpacedMove(text)
        | Item::Comment(text)
        | Item::Remark(text) => Some(text),
        Item::Open => Some("("),
        Item::Close => Some(")"),
        _ => None,
    }
}
