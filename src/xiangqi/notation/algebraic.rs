//! XBoard's algebraic notation, such as `Che2`, `Cxe6+` and `g5`.

use crate::xiangqi::{Kind, Move, Position, Square};

/// Every move, legal or not, that `text` fits; `None` if it is not algebraic.
pub fn moves(position: &Position, text: &str) -> Option<Vec<Move>> {
    let [prefix @ .., file, rank @ b'0'..=b'9'] = text.trim_end_matches(['+', '#']).as_bytes() else {
        return None;
    };
    let to = Square::new(i32::from(file.to_ascii_lowercase()) - i32::from(b'a'), i32::from(rank - b'0'))?;
    let prefix = prefix.strip_suffix(b"x").or(prefix.strip_suffix(b"X")).unwrap_or(prefix);
    let named = prefix
        .split_first()
        .and_then(|(&letter, origin)| fitting(position, Kind::from_letter(letter.into())?, origin, to));
    let soldier = fitting(position, Kind::Soldier, prefix, to).filter(|_| prefix.len() <= 1);
    // A capital names a piece and a small letter a soldier's file, unless the text's case has been changed.
    let is_capital = prefix.first().is_some_and(u8::is_ascii_uppercase);
    let (likely, unlikely) = if is_capital { (named, soldier) } else { (soldier, named) };
    let has_legal = |moves: &Vec<Move>| moves.iter().any(|&mv| position.allows(mv));
    let keeps_case = is_capital && file.is_ascii_lowercase();
    if keeps_case || likely.as_ref().is_some_and(has_legal) {
        likely
    } else {
        unlikely.clone().filter(has_legal).or(likely).or(unlikely)
    }
}

/// The moves to `to` of the pieces of `kind` whose square has the file and rank in `origin`.
fn fitting(position: &Position, kind: Kind, origin: &[u8], to: Square) -> Option<Vec<Move>> {
    let origin = origin.to_ascii_lowercase();
    if !matches!(origin[..], [] | [b'a'..=b'i' | b'0'..=b'9'] | [b'a'..=b'i', b'0'..=b'9']) {
        return None;
    }
    let fits = |from: &Square| origin.iter().all(|sign| from.to_string().as_bytes().contains(sign));
    Some(
        position
            .board
            .pieces(position.side, kind)
            .into_iter()
            .filter(fits)
            .map(|from| Move::new(from, to))
            .collect(),
    )
}
