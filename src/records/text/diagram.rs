//! A Xiangqi board drawn in text, one rank a line, as XQStudio exports it and as engines print it.

use crate::game::fen_rank;
use crate::records::Fault;
use crate::xiangqi::notation::chinese_kind;
use crate::xiangqi::{Kind, Square};

const EMPTY_POINTS: &str = "┌┬┐├┼┤└┴┘┏┳┓┣╋┫┗┻┛┎┒┠┨┖┚※＋+．.·";
/// What is drawn between the points, and between the ranks.
const GRID: &str = "-─━│┃|＼／\\/╲╱楚河汉漢界";

#[derive(Default)]
pub struct Diagram {
    /// From the top: a FEN's letter, or a character that stands without brackets.
    ranks: Vec<Vec<Option<char>>>,
    /// The text to the right of the ranks.
    margin: String,
    /// Whether Red's pieces are the ones in square brackets.
    has_swapped_brackets: bool,
}

/// Black's letter for a piece's character. Diagrams have three characters that moves do not.
fn letter(character: char) -> Option<char> {
    match character {
        '码' | '碼' => Some('n'),
        '砗' => Some('r'),
        _ => chinese_kind(character).map(|kind| kind.letter().to_ascii_lowercase()),
    }
}

impl Diagram {
    /// Takes `line` if it belongs to the diagram, which starts with a rank.
    pub fn add(&mut self, line: &str) -> bool {
        let is_grid = |c: char| c.is_whitespace() || GRID.contains(c);
        if self.ranks.len() == Square::RANKS {
            return false;
        } else if line.chars().all(is_grid) {
            return !self.ranks.is_empty();
        }
        // A rank may be numbered.
        let (mut signs, mut rank) = (line.trim_start_matches(char::is_numeric).chars(), Vec::new());
        while rank.len() < Square::FILES {
            let Some(sign) = signs.find(|&sign| !is_grid(sign)) else { return false };
            rank.push(match sign {
                '(' | '（' | '[' | '［' | '【' => {
                    let (Some(piece), Some(')' | '）' | ']' | '］' | '】')) = (signs.next(), signs.next())
                    else {
                        return false;
                    };
                    let (Some(letter), is_round) = (letter(piece), "(（".contains(sign)) else {
                        return false;
                    };
                    self.has_swapped_brackets |= !is_round && "帅帥".contains(piece);
                    Some(if is_round { letter.to_ascii_uppercase() } else { letter })
                }
                _ if EMPTY_POINTS.contains(sign) => None,
                _ if letter(sign).is_some() || Kind::from_letter(sign).is_some() => Some(sign),
                _ => return false,
            });
        }
        let margin = signs.as_str().trim_start_matches(|c| GRID.contains(c));
        let is_rank = margin.is_empty() || margin.starts_with(char::is_whitespace);
        if is_rank {
            self.ranks.push(rank);
            self.margin += margin;
        }
        is_rank
    }

    /// The board as in a FEN, with the side to move if the margin gives it. `None` if this was no diagram.
    pub fn fen(mut self) -> Option<Result<String, Fault>> {
        if self.ranks.len() < 3 || self.ranks.iter().flatten().all(Option::is_none) {
            return None;
        } else if self.ranks.len() < Square::RANKS {
            let cause = format!("only {} lines of the diagram are ranks of nine points", self.ranks.len());
            return Some(Err(Fault::Start(cause)));
        }
        // XQStudio's small diagram has no brackets, and lists each side's characters in its margin.
        let has_legend = self.margin.contains('砗');
        for piece in self.ranks.iter_mut().flatten().flatten() {
            *piece = match letter(*piece) {
                Some(letter) if has_legend && "砗码相仕帅炮兵".contains(*piece) => {
                    letter.to_ascii_uppercase()
                }
                Some(letter) if has_legend => letter,
                None if self.has_swapped_brackets && piece.is_lowercase() => piece.to_ascii_uppercase(),
                None if self.has_swapped_brackets => piece.to_ascii_lowercase(),
                _ => *piece,
            };
        }
        let is_red_general = |piece: &char| "K帅帥".contains(*piece);
        if self.ranks[..Square::RANKS / 2].iter().flatten().flatten().any(is_red_general) {
            self.ranks.reverse();
            self.ranks.iter_mut().for_each(|rank| rank.reverse());
        }
        let ranks: Vec<_> = self.ranks.into_iter().map(|rank| fen_rank(rank.into_iter())).collect();
        Some(Ok(ranks.join("/") + if self.margin.contains("黑方行棋") { " b" } else { "" }))
    }
}
