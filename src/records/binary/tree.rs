//! The tree of moves as XQF and CCBridge store it: depth first, each move saying what follows it.

use crate::game::{Game, Ranks};
use crate::records::{Fault, MAX_GAME_MOVES, MAX_NESTING, Node, OnIllegalMove, Variation, setup};
use crate::xiangqi::{Move, Position};

/// One stored move.
pub struct Step {
    /// `None` if a square is off the board.
    pub mv: Option<Move>,
    pub comment: String,
    pub has_next: bool,
    pub has_alternative: bool,
}

/// The moves after `root`, which stands for `start` and holds no move.
pub fn read(
    start: Position,
    root: &Step,
    on_illegal_move: OnIllegalMove,
    mut next: impl FnMut() -> Result<Step, Fault>,
) -> Result<Variation<Move>, Fault> {
    let mut steps = 0..MAX_GAME_MOVES;
    let mut main_line = Variation::default();
    main_line.remark(&root.comment);
    if root.has_next {
        let mut next = || steps.next().ok_or(Fault::TooManyMoves).and_then(|_| next());
        let line = read_line(&mut next, Some(start), 0, on_illegal_move)?;
        main_line.remark(&line.comment);
        main_line.nodes = line.nodes;
    }
    Ok(main_line)
}

/// A line is stored to its end before any alternative, and those come from the latest move backwards.
///
/// Editing can leave a variation behind that no longer fits its game. Its moves from the first illegal
/// one on, where `position` is `None`, are kept as a comment.
fn read_line(
    next: &mut dyn FnMut() -> Result<Step, Fault>,
    mut position: Option<Position>,
    nesting: usize,
    on_illegal_move: OnIllegalMove,
) -> Result<Variation<Move>, Fault> {
    if nesting > MAX_NESTING {
        return Err(Fault::TooDeep);
    }
    let (mut line, mut forks) = (Variation::default(), Vec::new());
    loop {
        let (step, index) = (next()?, line.nodes.len());
        forks.extend(step.has_alternative.then_some((index, position)));
        match position.map(|position| setup::checked_move(&position, step.mv)) {
            Some(Ok(mv)) => {
                line.nodes.push(Node::new(mv));
                position = position.map(|position| position.after(mv));
            }
            Some(Err(fault)) if nesting == 0 && on_illegal_move == OnIllegalMove::Refuse => {
                return Err(fault);
            }
            Some(Err(fault)) => {
                line.remark(&format!("Illegal {}: {fault}", if nesting == 0 { "move" } else { "variation" }));
                position = None;
            }
            None => line.remark(&step.mv.map_or("?".to_owned(), |mv| mv.coordinates(Ranks::FromZero))),
        }
        line.remark(&step.comment);
        if !step.has_next {
            break;
        }
    }
    for (index, position) in forks.into_iter().rev() {
        let mut alternative = read_line(next, position, nesting + 1, on_illegal_move)?;
        match (line.nodes.get_mut(index), alternative.nodes.first_mut()) {
            (Some(node), Some(first)) => {
                let siblings = std::mem::take(&mut first.variations);
                node.variations.extend(std::iter::once(alternative).chain(siblings));
            }
            // The alternative to an illegal move takes its place.
            (None, Some(_)) => line.nodes.append(&mut alternative.nodes),
            (_, None) => line.remark(&alternative.comment),
        }
    }
    Ok(line)
}
