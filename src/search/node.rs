//! What the steps of a node pass to their helpers.

use crate::game::Score;

/// Whether a node needs its exact score and line, or only which side of a null window the score lies on.
pub trait NodeType {
    const PV: bool;
}

pub struct Pv;
pub struct NonPv;

impl NodeType for Pv {
    const PV: bool = true;
}

impl NodeType for NonPv {
    const PV: bool = false;
}

/// What is known of a node before its moves are searched.
#[derive(Clone, Copy)]
pub struct Node {
    pub depth: i32,
    pub ply: usize,
    /// Whether the parent expects a fail high.
    pub cut_node: bool,
    /// Whether the position is or has been on a principal variation.
    pub tt_pv: bool,
    /// The corrected static evaluation, or `None` in check.
    pub static_eval: Option<Score>,
    /// How much larger than usual its correction is. Where that is large, the evaluation is less to be trusted.
    pub complexity: i32,
    /// Whether the evaluation is higher than at the same side's last turn, or well above beta.
    pub improving: bool,
    /// Whether the TT move is noisy, which makes a better quiet move unlikely.
    pub tt_noisy: bool,
    /// Whether an earlier search of the position did not beat alpha.
    pub tt_fail_low: bool,
}

/// What is known of a move before it is played.
pub struct MoveInfo<M> {
    pub mv: M,
    /// Its place among the node's legal moves, from 1.
    pub move_count: i32,
    pub is_noisy: bool,
    pub history: i32,
}
