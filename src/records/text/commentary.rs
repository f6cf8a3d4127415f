//! Commentary between the moves may hold numbered alternatives, lines of moves, names or a diagram. Such lines are
//! a comment if the game's move numbers go on after them.

use super::items::Item;
use super::lines::{Kind, Line, Lines};
use super::prose::is_sentence;
use super::tokens::Number;
use crate::records::Fault;
use crate::variants::Variant;

/// How far we look ahead.
const MAX_LINES: usize = 500;

/// How a line writes its move number. Programs and people keep to one layout for the moves of a game.
#[derive(Clone, Copy)]
pub struct Layout {
    /// The columns at which the number starts and ends.
    columns: [usize; 2],
    has_space: bool,
}

impl Layout {
    pub const XQSTUDIO: Self = Self { columns: [2, 3], has_space: true };

    pub fn of(line: &Line) -> Self {
        let mut after = line.text.chars().skip_while(|c| c.is_numeric());
        let digits = line.text.chars().take_while(|c| c.is_numeric()).count();
        let has_space =
            after.find(|c| c.is_whitespace() || c.is_alphabetic()).is_some_and(char::is_whitespace);
        Self { columns: [line.indent, line.indent + digits], has_space }
    }

    /// Numbers may be aligned on the left or on the right.
    fn matches(self, other: Self) -> bool {
        self.has_space == other.has_space && self.columns.iter().zip(other.columns).any(|(a, b)| *a == b)
    }
}

/// Whether a line of moves has a sentence outside braces.
fn has_sentence(line: &Line) -> bool {
    let is_remark = |item: &Item| matches!(item, Item::Remark(text) if !text.is_empty());
    matches!(&line.kind, Kind::Moves(items) if items.iter().any(is_remark))
        && is_sentence(Variant::Xiangqi, &line.text)
}

/// Whether `line` is like `1.兵三进一，局势平稳；`: one move, and a sentence about it.
pub fn is_alternative(line: &Line) -> bool {
    line.moves == 1 && has_sentence(line)
}

/// How many of the next lines are commentary, in a game whose next move has the number `expected`, or is
/// its first. Its numbered lines so far have `layout`.
pub fn length(lines: &mut Lines, expected: Option<Number>, layout: Option<Layout>) -> Result<usize, Fault> {
    // The lines with the expected number, each after its reasons not to be the game's, the strongest first.
    let mut candidates = Vec::new();
    let (mut previous, mut follows_header) = (None::<(Option<Number>, Layout)>, false);
    let is_start = expected.is_none();
    for index in 0..MAX_LINES {
        let Some(line) = lines.peek(index) else { break };
        match line.kind {
            Kind::Tag(_) | Kind::WxfStart => break,
            Kind::Labels(_) | Kind::Position(_) => follows_header = true,
            // The first move of the next game, mistyped.
            Kind::Prose(_) if follows_header && line.text.starts_with(['1', '１']) => break,
            _ => {}
        }
        let Some(number) = line.first_number() else { continue };
        let own_layout = Layout::of(line);
        let has_other_layout = layout.is_some_and(|layout| !layout.matches(own_layout));
        let follows_colon = line.follows_colon && !is_start;
        let continues_previous = previous.is_some_and(|(next_number, previous_layout)| {
            next_number == Some(number) && (has_other_layout || previous_layout.matches(own_layout))
        });
        if expected.map_or(number.value == 1, |expected| number == expected) && !continues_previous {
            candidates.push(([is_alternative(line), has_other_layout, follows_colon], index));
        }
        let is_prose = !continues_previous && has_sentence(line);
        // This line is surely the game's, or the next game's.
        if follows_header || !(has_other_layout || follows_colon || is_prose) {
            break;
        }
        previous = Some((line.next_number, own_layout));
    }
    candidates.sort_unstable();
    match candidates[..] {
        [(best, _), (second, index), ..] if best == second && !is_start => {
            let cause =
                "an earlier line has this move number too: put braces round the one that was not played";
            Err(Fault::in_header(lines.peek(index).map_or("", |line| &line.text), cause))
        }
        _ => Ok(candidates.first().map_or(0, |&(_, index)| index)),
    }
}
