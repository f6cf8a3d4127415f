//! Makes a record of one game's text: its variant, start, moves and result.

use super::ambiguity::Failure;
use super::dialects::{self, RankConvention};
use super::items::Item;
use super::position::{self, START};
use super::split::GameText;
use super::tokens::Number;
use super::words::{has_digits, is_bare_number, is_digits, normalized};
use super::{movetext, result};
use crate::connect::{self, Geometry};
use crate::game::{Game, Side};
use crate::records::{AnyRecord, Fault, Record, Tags, Variation, setup};
use crate::variants::{Playable, Variant};
use crate::xiangqi::{self, RepetitionRule};

/// The game in `text`, which is of the `default` variant unless it shows another. Mere prose holds none.
pub fn read(
    mut text: GameText,
    default: Variant,
    ranks: &mut RankConvention,
) -> Result<Option<AnyRecord>, Fault> {
    text.fault.take().map_or(Ok(()), Err)?;
    let fen =
        text.tags.get("FEN").filter(|fen| !fen.trim().is_empty() && *fen != START).map(position::tidied);
    let variant = match text.tags.get("Variant").map(str::trim).filter(|name| !name.is_empty()) {
        Some(name) => name.parse().map_err(|error| Fault::Variant(format!("{error}")))?,
        None => text.variant.unwrap_or(default),
    };
    match variant {
        Variant::Xiangqi => {
            let (start, moves) = read_xiangqi(&text, fen, ranks)?;
            let start = start.with_repetition_rule(repetition_rule(&text.tags)?);
            Ok(record(text, start, moves)?.map(AnyRecord::Xiangqi))
        }
        Variant::Connect(board) => {
            let empty = connect::Position::empty(board);
            let start = fen.map_or(Ok(empty), |fen| empty.with_fen(&fen)).map_err(Fault::in_start)?;
            let read_move = &|position: &connect::Position, word: &str| {
                position.read_move(word).map(|mv| vec![mv]).map_err(|cause| cause.to_string())
            };
            let moves =
                movetext::read(&single_drops(&text.items, board), start, start.plies() == 0, read_move);
            Ok(record(text, start, moves.map_err(|failure| failure.fault)?)?.map(AnyRecord::Connect))
        }
    }
}

/// In connect-N, one word may be several moves, and digits are move numbers if the moves are letters.
fn single_drops(items: &[Item], board: Geometry) -> Vec<Item> {
    let has_letters = items.iter().filter_map(Item::word).nth(1).is_some_and(|word| !is_digits(word));
    let (mut singles, mut is_numbered) = (Vec::new(), false);
    for item in items {
        match item {
            Item::Move(word) | Item::MoveAfterRemark(word) if has_letters && is_bare_number(word) => {
                singles.push(Item::Number(Number::bare(word)));
            }
            // Between numbered moves, `bad` is a stray remark and not three columns.
            Item::Move(word) if is_digits(word) || !is_numbered => {
                singles.extend(board.single_moves(&normalized(word)).into_iter().map(Item::Move));
            }
            _ => singles.push(item.clone()),
        }
        is_numbered |= matches!(singles.last(), Some(Item::Number(_)));
    }
    singles
}

/// A rule set that we lack is a fault, since another would judge the game wrongly.
fn repetition_rule(tags: &Tags) -> Result<RepetitionRule, Fault> {
    RepetitionRule::from_tag(tags.get(RepetitionRule::TAG).unwrap_or_default())
        .map_err(|cause| Fault::in_header(RepetitionRule::TAG, cause))
}

fn read_xiangqi(
    text: &GameText,
    fen: Option<String>,
    ranks: &mut RankConvention,
) -> Result<(xiangqi::Position, Variation<xiangqi::Move>), Fault> {
    let starts = match fen {
        Some(fen) => position::in_letters(&fen).iter().map(|fen| start(fen, &text.items)).collect(),
        None => vec![Ok(*setup::START)],
    };
    let (mut games, mut failures) = (Vec::new(), Vec::new());
    for start in starts {
        match start.map(|start| (start, dialects::read(&text.items, &text.tags, start, ranks))) {
            Ok((start, Ok(moves))) => games.push((start, moves)),
            Ok((_, Err(Failure { fault, moves }))) => failures.push((Some(moves), fault)),
            Err(error) => failures.push((None, Fault::in_start(error))),
        }
    }
    match (games.pop(), failures.into_iter().max_by_key(|failure| failure.0)) {
        (Some(game), _) if games.is_empty() => Ok(game),
        (None, Some((_, fault))) => Err(fault),
        _ => Err(Fault::in_start(
            "its characters do not show which chariots, horses and cannons are Red's: use letters",
        )),
    }
}

/// The position of `fen`. A diagram or a bare board leaves the side to move to the first move. Without one it is Red,
/// unless Black is in check.
fn start(fen: &str, items: &[Item]) -> Result<xiangqi::Position, xiangqi::FenError> {
    let as_written = xiangqi::Position::from_fen(fen);
    let black = (!fen.contains(' ')).then(|| xiangqi::Position::from_fen(&format!("{fen} b")));
    let (Some(Ok(black)), mut words) = (black, items.iter().filter_map(Item::word)) else {
        return as_written;
    };
    let first_number = items.iter().take_while(|item| item.word().is_none()).find_map(|item| match item {
        Item::Number(number) => Some(number),
        _ => None,
    });
    let is_legal = |position: &xiangqi::Position, word| position.read_move(&normalized(word)).is_ok();
    let is_black_first = match (&as_written, words.next()) {
        (Err(_), _) => true,
        (Ok(_), None) => false,
        (Ok(_), Some(_)) if first_number.is_some_and(|number| number.is_second) => true,
        (Ok(_), Some(word)) if !normalized(word).is_ascii() => {
            has_digits(word) && !words.next().is_some_and(has_digits)
        }
        (Ok(red), Some(word)) => !is_legal(red, word) && is_legal(&black, word),
    };
    if is_black_first { Ok(black) } else { as_written }
}

fn record<G: Game>(
    text: GameText,
    start: G,
    main_line: Variation<G::Move>,
) -> Result<Option<Record<G>>, Fault> {
    let GameText { mut tags, is_pgn, late_results, items, .. } = text;
    let mut record = Record { tags: Tags::default(), start, main_line };
    let (first, has_fen) = (start.side_to_move(), tags.get("FEN").is_some());
    let stated = result::of_items(&items, first);
    let fault = |text: &str, cause: String| Fault::in_move(record.history().current(), text, cause);
    let of_field = |text: &str| result::of_field(text, first);

    // A PGN tag that cannot be understood is kept as it is.
    let tagged = match tags.get("Result").map(of_field) {
        Some(Err(_)) if is_pgn => None,
        Some(Ok("*")) if is_pgn => None,
        tagged => tagged.transpose()?,
    };
    let late = late_results.iter().map(|text| of_field(text)).collect::<Result<Vec<_>, _>>()?;
    let mut results =
        tagged.into_iter().chain(late).chain(stated.at_end.iter().copied()).filter(|&result| result != "*");
    let result = results.next();
    if let Some((result, other)) = result.zip(results.find(|&other| Some(other) != result)) {
        return Err(fault(other, format!("this contradicts the result {result}")));
    }

    if record.main_line.nodes.is_empty() && !has_fen {
        let has_players = Side::BOTH.iter().all(|&side| tags.player(side).is_some());
        let is_ended = result.is_some() || !stated.at_end.is_empty();
        let first_word = items.iter().find_map(|item| match item {
            Item::Remark(text) => text.split_whitespace().find(|word| word.contains(char::is_alphabetic)),
            _ => None,
        });
        match (result, first_word) {
            // What was taken for a remark must have been meant as the moves.
            (_, Some(word)) if is_pgn && !is_ended && stated.caption.is_none() => {
                return Err(fault(word, "this is not a move".to_owned()));
            }
            _ if is_pgn => {}
            (None, _) if has_players => return Err(Fault::stray_players(&tags)),
            (Some(result), _) if tags.0.len() < 2 => {
                return Err(fault(result, "this result belongs to no game".to_owned()));
            }
            (Some(_), _) => {}
            (None, _) => return Ok(None),
        }
    }
    // Words that give no result, such as `超时`, still say how the game ended.
    let words = tags
        .get("Result")
        .filter(|_| tagged == Some("*"))
        .into_iter()
        .chain(late_results.iter().map(String::as_str));
    let ending = words
        .filter(|words| words.contains(char::is_alphabetic) && *words != "未知")
        .find(|words| of_field(words) == Ok("*"));
    if let Some(ending) = ending.map(String::from) {
        tags.set("Termination", ending);
    }
    if let Some(result) = result.or(stated.caption).or(tagged) {
        tags.set("Result", result);
    }
    tags.0.retain(|(name, value)| name != "FEN" || value != START);
    record.tags = tags;
    Ok(Some(record))
}
