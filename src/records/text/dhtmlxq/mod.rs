//! DhtmlXQ, the bracketed text of the Dongping site, alone or inside a web page.

mod fields;
mod write;

use std::collections::HashMap;
use std::io::{self, BufRead};

use self::fields::Fields;
pub use self::write::write;
use super::{result, tag_pair};
use crate::game::{Game, Ranks, Side, narrowed};
use crate::records::setup::{self, PIECES};
use crate::records::{Fault, MAX_GAME_MOVES, MAX_NESTING, Node, OnIllegalMove, Record, Tags, Variation};
use crate::xiangqi::{Move, Position, Square};

const TAGS: [(&str, &str); 12] = [
    ("title", "Title"),
    ("event", "Event"),
    ("round", "Round"),
    ("date", "Date"),
    ("place", "Site"),
    ("red", "Red"),
    ("redteam", "RedTeam"),
    ("black", "Black"),
    ("blackteam", "BlackTeam"),
    ("open", "Opening"),
    ("remark", "Annotator"),
    ("author", "Author"),
];

/// Whether a file that starts with `head` is DhtmlXQ, or a web page that may have it further on.
pub fn may_be_in(head: &str) -> bool {
    let lower = head.to_ascii_lowercase();
    // A PGN file may quote either in its tags and comments.
    let start = lower.find("[dhtmlxq").into_iter().chain(lower.find("<html")).min();
    start.is_some_and(|start| !head[..start].lines().any(|line| tag_pair::read(line).is_some()))
}

pub fn read(
    input: impl BufRead,
    on_illegal_move: OnIllegalMove,
) -> impl Iterator<Item = io::Result<Result<Record<Position>, Fault>>> {
    fields::games(input).map(move |fields| {
        Ok(fields?.and_then(|fields| {
            Tree { fields: &fields, forks: HashMap::new(), moves_read: 0, on_illegal_move }.record()
        }))
    })
}

struct Tree<'a> {
    fields: &'a Fields,
    /// By the branch and ply that they fork from: each branch's number and moves.
    forks: HashMap<(usize, usize), Vec<(usize, &'a str)>>,
    moves_read: usize,
    on_illegal_move: OnIllegalMove,
}

/// Squares are two digits: the file, then the row from the top.
fn squares(digits: &str) -> Vec<Option<Square>> {
    let digits: Vec<_> = narrowed(digits).bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let number = |byte: u8| i32::from(byte) - i32::from(b'0');
    digits.chunks(2).map(|pair| Square::new(number(pair[0]), 9 - number(*pair.get(1)?))).collect()
}

fn moves(digits: &str) -> Vec<Option<Move>> {
    squares(digits).chunks(2).map(|pair| Some(Move::new(pair[0]?, (*pair.get(1)?)?))).collect()
}

impl<'a> Tree<'a> {
    fn get(&self, name: &str) -> Option<&'a str> {
        self.fields.get(name).map(String::as_str)
    }

    fn start(&self, first_move: Option<Move>) -> Result<Position, Fault> {
        let by_squares = self.get("binit").map(|digits| {
            let wrong = |_| Fault::Start(format!("binit is not {} digits", 2 * PIECES));
            setup::position(&squares(digits).try_into().map_err(wrong)?, first_move, Side::First)
        });
        let by_fen = self.get("fen").map(|fen| Position::from_fen(&narrowed(fen)).map_err(Fault::in_start));
        let board = |position: Position| Square::all().map(move |square| position.piece_at(square));
        match (by_fen.transpose()?, by_squares.transpose()?) {
            // Programs fill in binit with the usual start whatever the FEN.
            (Some(fen), Some(squares))
                if board(squares).ne(board(fen)) && board(squares).ne(board(*setup::START)) =>
            {
                Err(Fault::in_start("the fields fen and binit disagree"))
            }
            (Some(start), _) | (None, Some(start)) => Ok(start),
            (None, None) if self.get("movelist").is_some() => Ok(*setup::START),
            (None, None) => Err(Fault::in_header("movelist", "there are neither moves nor a position")),
        }
    }

    fn record(mut self) -> Result<Record<Position>, Fault> {
        for (name, value) in self.fields {
            let Some(numbers) = name.strip_prefix("move_") else { continue };
            let numbers: Vec<_> = numbers.split('_').map_while(|number| number.parse().ok()).collect();
            let [parent, ply, branch] = numbers[..] else {
                return Err(Fault::in_header(name, "this names no branch"));
            };
            self.forks.entry((parent, ply)).or_default().push((branch, value));
        }
        let main_moves = self.get("movelist").unwrap_or_default();
        let start = self.start(moves(main_moves).first().copied().flatten())?;
        let mut tags = Tags(
            TAGS.iter()
                .filter_map(|&(field, tag)| Some((tag.to_owned(), self.get(field)?.to_owned())))
                .collect(),
        );
        let result = self.get("result").unwrap_or_default();
        tags.set("Result", result::of_field(result, start.side_to_move())?);
        let mut main_line = Variation::default();
        main_line.remark(&self.comment(0, 0));
        let line = self.line(start, (0, main_moves), 0, 0)?;
        main_line.remark(&line.comment);
        main_line.nodes = line.nodes;
        if let Some((parent, ply)) =
            self.forks.keys().min().filter(|_| self.on_illegal_move == OnIllegalMove::Refuse)
        {
            return Err(Fault::in_header(
                &format!("move_{parent}_{ply}"),
                "this variation forks from a move that is not there",
            ));
        }
        Ok(Record { tags, start, main_line })
    }

    fn comment(&self, branch: usize, ply: usize) -> String {
        let name = if branch == 0 { format!("comment{ply}") } else { format!("comment{branch}_{ply}") };
        self.get(&name).unwrap_or_default().replace("||", "\n")
    }

    fn line(
        &mut self,
        mut position: Position,
        (branch, digits): (usize, &str),
        first_ply: usize,
        nesting: usize,
    ) -> Result<Variation<Move>, Fault> {
        let mut line = Variation::default();
        for (mv, plies) in moves(digits).into_iter().zip(first_ply..) {
            self.moves_read += 1;
            if nesting > MAX_NESTING || self.moves_read > MAX_GAME_MOVES {
                return Err(if nesting > MAX_NESTING { Fault::TooDeep } else { Fault::TooManyMoves });
            }
            let mut node = match setup::checked_move(&position, mv) {
                Err(fault) if self.on_illegal_move == OnIllegalMove::Stop => {
                    line.remark(&format!("Illegal move: {fault}"));
                    for (mv, plies) in
                        moves(digits).into_iter().zip(first_ply..).filter(|later| later.1 >= plies)
                    {
                        line.remark(&mv.map_or("?".to_owned(), |mv| mv.coordinates(Ranks::FromZero)));
                        line.remark(&self.comment(branch, plies + 1));
                    }
                    break;
                }
                checked => Node::new(checked?),
            };
            let mut forks = self.forks.remove(&(branch, plies + 1)).unwrap_or_default();
            forks.sort_unstable();
            for fork in forks {
                node.variations.push(self.line(position, fork, plies, nesting + 1)?);
            }
            position.play(node.mv);
            line.nodes.push(node);
            line.remark(&self.comment(branch, plies + 1));
        }
        Ok(line)
    }
}
