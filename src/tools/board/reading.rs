//! The one reader of what is typed or pasted: moves, a FEN, or games. It knows the position on the board.

use super::error::CallError;
use super::files::Files;
use super::replies::{Understood, Words};
use super::shown::Shown;
use super::{tree, view};
use crate::game::narrowed;
use crate::records::{self, AnyRecord, MAX_GAME_MOVES, OnIllegalMove, ReadOptions, Record, with_record};
use crate::variants::{Variant, with_game};

/// Moves that can be played in `position` are taken as that. Anything else is another position or game.
pub fn read<G: Shown>(
    position: &G,
    variant: Variant,
    text: &str,
    files: &Files,
) -> Result<Understood, CallError> {
    let text = text.trim();
    let (plies, move_error) = match moves(*position, text) {
        Ok(moves) => return Ok(Understood::Steps(view::steps(*position, &moves))),
        Err(failure) => failure,
    };
    let fen = lone_fen(text);
    let variant = fen.map_or(variant, |fen| variant.for_fen(fen));
    let likely_error = match (fen.map(|fen| with_game!(variant, start => of_fen(start, fen))), move_error) {
        (Some(Ok(understood)), _) => return Ok(understood),
        (Some(Err(error)), _) => Some(error),
        // A move that is illegal here must not open a new game that starts with it.
        (None, Some(error)) if is_one_move(position, text) => return Err(error),
        (None, error) => error.filter(|_| plies > 0),
    };
    // Moves without a tag `Variant` may be of the game on the board, or of Xiangqi. The right reading gets further.
    let [own, other] =
        [variant, Variant::default()].map(|variant| Games::in_text(text, variant, OnIllegalMove::Stop));
    let Games { variant, plies, .. } =
        if other.plies > own.plies && !may_be_drops(text) { other } else { own };
    let Games { first, has_more, .. } = Games::in_text(text, variant, OnIllegalMove::Refuse);
    if has_more || (first.is_err() && likely_error.is_none() && plies > Some(0)) {
        return Ok(Understood::File { id: files.keep(text.as_bytes().into()), variant: variant.to_string() });
    }
    let any = first.map_err(|error| likely_error.unwrap_or(error))?;
    Ok(Understood::Game(with_record!(any, record => tree::to_list(record)).into()))
}

/// Whether every word may be a move of connect-N or a result. Some are soldiers' moves too, such as `e5`.
fn may_be_drops(text: &str) -> bool {
    let mut words = text.split_whitespace().map(without_number);
    words.all(|word| word.len() <= 3 || word.contains('@') || !word.contains(char::is_alphabetic))
}

fn is_one_move<G: Shown>(position: &G, text: &str) -> bool {
    const LONGEST_MOVE: usize = 7;
    let word = without_number(text).trim_start();
    word.chars().count() <= LONGEST_MOVE
        && !word.contains(char::is_whitespace)
        && position.single_moves(word).len() == 1
}

/// The moves of `text`, or how many could be played and why the next cannot. Moves numbered from 1 are a game.
fn moves<G: Shown>(mut position: G, text: &str) -> Result<Vec<G::Move>, (usize, Option<CallError>)> {
    if let Ok(mv) = position.read_move(text) {
        return Ok(vec![mv]);
    }
    let (text, mut moves) = (narrowed(text), Vec::new());
    let words: Vec<_> = text.split_whitespace().map(without_number).filter(|word| !word.is_empty()).collect();
    if words.is_empty() || words.len() > MAX_GAME_MOVES || (text.starts_with("1.") && words.len() > 1) {
        return Err((0, None));
    }
    let board = position;
    for word in words.into_iter().flat_map(|word| board.single_moves(word)) {
        let mv = position.explained_move(&word).map_err(|error| (moves.len(), Some(error)))?;
        position.play(mv);
        moves.push(mv);
    }
    Ok(moves)
}

/// `word` without a leading `12.` or `12...`.
fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|sign: char| sign.is_ascii_digit());
    if rest.starts_with(['.', '…']) { rest.trim_start_matches(['.', '…']) } else { word }
}

/// The FEN of a text that is one line and starts with a board.
fn lone_fen(text: &str) -> Option<&str> {
    let fen = ["position", "fen"]
        .iter()
        .fold(text, |text, word| text.strip_prefix(word).unwrap_or(text).trim_start());
    let board = fen.split([' ', '[']).next()?;
    let is_board =
        board.contains('/') && board.chars().all(|sign| sign.is_ascii_alphanumeric() || sign == '/');
    (is_board && !fen.contains('\n')).then_some(fen)
}

fn of_fen<G: Shown>(empty: G, fen: &str) -> Result<Understood, CallError> {
    let start = empty.explained_fen(fen)?;
    Ok(Understood::Game(
        tree::to_list(Record { tags: Default::default(), start, main_line: Default::default() }).into(),
    ))
}

/// What a text holds, if a game that names no variant is taken as one of `variant`.
struct Games {
    variant: Variant,
    first: Result<AnyRecord, CallError>,
    /// The length of the first, if it can be read.
    plies: Option<usize>,
    has_more: bool,
}

impl Games {
    fn in_text(text: &str, variant: Variant, on_illegal_move: OnIllegalMove) -> Self {
        let options =
            ReadOptions { variant, on_illegal_move, encoding: Some(encoding_rs::UTF_8), ranks: None };
        let mut games = Vec::new();
        let read = records::read_with(text.as_bytes(), options, |game, _| {
            games.push(game.map_err(|fault| CallError(Words::from(&fault))));
            games.len() < 2
        });
        let has_more = games.len() > 1;
        let none = || CallError(Words::from(&read.err().unwrap_or(records::RecordError::NoGame)));
        let first = games.into_iter().next().unwrap_or_else(|| Err(none()));
        let plies = first.as_ref().ok().map(|any| with_record!(any, record => record.main_line.nodes.len()));
        Self { variant, first, plies, has_more }
    }
}
