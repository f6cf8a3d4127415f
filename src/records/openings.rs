//! The openings of a match: any file of records, as games of one variant.

use std::io::Read;

use super::{AnyRecord, ReadOptions, RecordError, read_with, with_record};
use crate::game::{Game, History, Side};

/// Why the openings cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum OpeningsError {
    #[error("line {line}: {cause}")]
    Line { line: usize, cause: String },
    #[error("game {game}: {cause}")]
    Game { game: usize, cause: String },
    #[error(transparent)]
    File(#[from] RecordError),
}

/// A record's main line and result.
pub struct Played<G: Game> {
    pub history: History<G>,
    /// The winner, which is `None` for a draw, if the result is known.
    #[cfg_attr(not(feature = "tools"), expect(dead_code))]
    pub winner: Option<Option<Side>>,
}

/// The games in `input`, which must be like the one that `start` begins. There is at least one.
pub fn read<G: Game>(input: impl Read, start: &G) -> Result<Vec<Played<G>>, OpeningsError> {
    let options = ReadOptions { variant: start.name().parse().unwrap_or_default(), ..ReadOptions::default() };
    let mut openings = Vec::new();
    read_with(input, options, |game, line| {
        let opening = game.map_err(|fault| fault.to_string()).and_then(|any| opening(any, start));
        let game = openings.len() + 1;
        openings.push(opening.map_err(|cause| match line {
            Some(line) => OpeningsError::Line { line, cause },
            None => OpeningsError::Game { game, cause },
        }));
        openings.last().is_some_and(Result::is_ok)
    })?;
    openings.into_iter().collect()
}

/// A record's game is only known as it is read, so it reaches `G` as text.
fn opening<G: Game>(any: AnyRecord, start: &G) -> Result<Played<G>, String> {
    let (name, fen, moves, winner) = with_record!(any, record => {
        let moves: Vec<_> = record.main_line.nodes.iter().map(|node| record.start.move_text(node.mv, G::RANKS)).collect();
        (record.start.name(), record.start.fen(), moves, record.tags.winner())
    });
    let foreign = |cause: &dyn std::error::Error| format!("this is {name}, not {}: {cause}", start.name());
    let mut history = History::new(start.with_fen(&fen).map_err(|cause| foreign(&cause))?);
    for text in moves {
        history.play(history.current().parse_move(&text, G::RANKS).map_err(|cause| foreign(&cause))?);
    }
    Ok(Played { history, winner })
}
