//! The text formats. PGN, move lists and lists of positions share one reader, which works in steps:
//!
//! 1. [`lines`] classifies each line once, and [`items`] and [`remark`] split moves and prose into their parts.
//! 2. [`split`] groups the lines into games. [`commentary`] tells it which lines of moves are only comments.
//! 3. [`game`] finds a game's start and result, and [`movetext`] plays its moves.
//! 4. Where the moves can be read in several ways, [`dialects`] and [`ambiguity`] find the one that is legal.

mod ambiguity;
mod commentary;
pub mod dhtmlxq;
mod diagram;
mod dialects;
mod game;
mod input;
mod items;
pub mod json;
mod labels;
mod legal_part;
mod lines;
mod movetext;
mod numbering;
mod position;
mod prose;
mod remark;
mod result;
mod split;
mod tag_pair;
mod tokens;
mod words;

use std::io::{self, BufRead};

use super::{AnyRecord, Fault, OnIllegalMove};
use crate::game::Ranks;
use crate::variants::Variant;

/// Each game of `input` or its fault, with the number of its first line. A game is of the `default` variant unless
/// it shows another.
pub fn read<'a>(
    input: impl BufRead + 'a,
    default: Variant,
    ranks: Option<Ranks>,
    on_illegal_move: OnIllegalMove,
) -> impl Iterator<Item = io::Result<(Result<AnyRecord, Fault>, usize)>> + 'a {
    let mut ranks = dialects::RankConvention::new(ranks);
    let mut read = move |text: split::GameText| {
        let line = text.line;
        let read = if on_illegal_move == OnIllegalMove::Stop { legal_part::read } else { game::read };
        read(text, default, &mut ranks).transpose().map(|game| (game, line))
    };
    split::Splitter::new(input, default).filter_map(move |text| text.map(&mut read).transpose())
}
