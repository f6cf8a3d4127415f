//! Makes a record of one game's text: its variant, start, moves and result.

use super::dialects::{self, RankConvention};
use super::movetext::{Failure, Movetext, Played};
use super::position_line::{self, START};
use super::split::GameText;
use super::tokens::{Token, Tokens};
use super::{AnyRecord, Fault, Record, Tags, result, setup, shape};
use crate::connect::{self, Geometry};
use crate::game::{Game, Side, narrowed};
use crate::variants::{Playable, Variant};
use crate::xiangqi::{self, RepetitionRule};

/// The game in `text`, which is of `presumed` unless it shows otherwise. Mere prose holds none.
pub fn read(
    mut text: GameText,
    presumed: Variant,
    ranks: &mut RankConvention,
) -> Result<Option<AnyRecord>, Fault> {
    text.fault.take().map_or(Ok(()), Err)?;
    let fen = text.tags.get("FEN").filter(|fen| !fen.trim().is_empty() && *fen != START).map(tidied);
    match variant(&text, fen.as_deref(), presumed)? {
        Variant::Xiangqi => {
            let (start, played) = read_xiangqi(&text, fen.as_deref(), ranks)?;
            let start = start.with_repetition_rule(repetition_rule(&text.tags)?);
            Ok(record(text, start, played)?.map(AnyRecord::Xiangqi))
        }
        variant @ Variant::Connect(board) => {
            let empty = connect::Position::empty(board);
            let start = fen.map_or(Ok(empty), |fen| empty.with_fen(&fen)).map_err(Fault::in_start)?;
            let read_move = &|position: &connect::Position, word: &str| {
                position.read_move(word).map(|mv| vec![mv]).map_err(|cause| cause.to_string())
            };
            let movetext =
                Movetext { text: &text.body, variant, start, is_usual_start: start.plies() == 0, read_move };
            let played = movetext.read().map_err(|failure| failure.fault)?;
            Ok(record(text, start, played)?.map(AnyRecord::Connect))
        }
    }
}

/// A tag's FEN with the liberties of a FEN on a line of its own.
fn tidied(fen: &str) -> String {
    let line = position_line::read(Variant::Xiangqi, fen.trim());
    let line =
        line.filter(|line| line.before.is_empty() && line.rest.is_empty() && line.operations.is_empty());
    line.map_or_else(|| narrowed(fen).into_owned(), |line| line.fen)
}

fn variant(text: &GameText, fen: Option<&str>, presumed: Variant) -> Result<Variant, Fault> {
    if let Some(name) = text.tags.get("Variant").map(str::trim).filter(|name| !name.is_empty()) {
        return name.parse().map_err(|error| Fault::Variant(format!("{error}")));
    }
    let board = fen.and_then(|fen| fen.split([' ', '[']).next());
    let has_stones =
        board.is_some_and(|board| board.chars().all(|c| c.is_ascii_digit() || "Pp/".contains(c)));
    let first_move = Tokens::new(presumed, &text.body).find_map(|token| match token {
        Token::Word(word) if shape::is_move(presumed, word) => Some(word),
        _ => None,
    });
    let rows = board.map(|board| board.split_terminator('/').count());
    Ok(match presumed {
        Variant::Xiangqi if has_stones && rows == Some(Geometry::CFOUR.rows()) => {
            Variant::Connect(Geometry::CFOUR)
        }
        Variant::Xiangqi if first_move.is_some_and(shape::is_drop) => Variant::Connect(Geometry::CONNECT5),
        Variant::Xiangqi if has_stones && fen.is_some_and(|fen| fen.starts_with("10/")) => {
            Variant::Connect(Geometry::CONNECT5)
        }
        _ => presumed,
    })
}

/// A rule set that we lack is a fault, since another would judge the game wrongly.
fn repetition_rule(tags: &Tags) -> Result<RepetitionRule, Fault> {
    RepetitionRule::from_tag(tags.get(RepetitionRule::TAG).unwrap_or_default())
        .map_err(|cause| Fault::in_header(RepetitionRule::TAG, cause))
}

fn read_xiangqi(
    text: &GameText,
    fen: Option<&str>,
    ranks: &mut RankConvention,
) -> Result<(xiangqi::Position, Played<xiangqi::Move>), Fault> {
    let starts = match fen {
        Some(fen) => {
            position_line::in_letters(fen).iter().map(|fen| xiangqi::Position::from_fen(fen)).collect()
        }
        None => vec![Ok(*setup::START)],
    };
    let (mut games, mut failures) = (Vec::new(), Vec::new());
    for start in starts {
        match start.map(|start| (start, dialects::read(&text.body, &text.tags, start, ranks))) {
            Ok((start, Ok(played))) => games.push((start, played)),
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

fn record<G: Game>(text: GameText, start: G, played: Played<G::Move>) -> Result<Option<Record<G>>, Fault> {
    let GameText { mut tags, is_pgn, late_results, .. } = text;
    let mut record = Record { tags: Tags::default(), start, main_line: played.line };
    let (first, has_fen) = (start.side_to_move(), tags.get("FEN").is_some());
    let fault = |text: &str, cause: String| Fault::in_move(record.history().current(), text, cause);
    let of_field = |text: &str| result::of_field(text, first).map_err(|_| Fault::unclear_result(text));

    // A PGN tag that cannot be understood is kept as it is.
    let tagged = match tags.get("Result").map(of_field) {
        Some(Err(_)) if is_pgn => None,
        Some(Ok("*")) if is_pgn => None,
        tagged => tagged.transpose()?,
    };
    let late = late_results.iter().map(|text| of_field(text)).collect::<Result<Vec<_>, _>>()?;
    let mut results =
        tagged.into_iter().chain(late).chain(played.results.iter().copied()).filter(|&result| result != "*");
    let result = results.next();
    if let Some((result, other)) = result.zip(results.find(|&other| Some(other) != result)) {
        return Err(fault(other, format!("this contradicts the result {result}")));
    }

    if record.main_line.nodes.is_empty() && !has_fen {
        let has_players = Side::BOTH.iter().all(|&side| tags.player(side).is_some());
        let is_ended = result.is_some() || !played.results.is_empty();
        match (result, played.prose) {
            // What was taken for a remark must have been meant as the moves.
            (_, Some(word)) if is_pgn && !is_ended && played.caption.is_none() => {
                return Err(fault(&word, "this is not a move".to_owned()));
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
    if let Some(result) = result.or(played.caption).or(tagged) {
        tags.set("Result", result);
    }
    tags.0.retain(|(name, value)| name != "FEN" || value != START);
    record.tags = tags;
    Ok(Some(record))
}
