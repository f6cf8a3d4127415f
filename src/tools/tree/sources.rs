//! The trees that can be searched: a game's, and one typed in.

use serde_json::Value;

use super::Source;
use crate::eval::{AnyEvaluator, EvalConfig};
use crate::game::{Evaluator, Rules, Score, Side};
use crate::variants::Playable;

/// The tree of a game, whose leaves are evaluated in centipawns; a won game is worth 20,000.
pub struct GameTree<G: Playable> {
    evaluator: AnyEvaluator<G::Hce>,
    maximiser: Side,
}

impl<G: Playable> GameTree<G> {
    /// The tree in which the side to move at `root` maximises.
    pub fn new(root: &G) -> Self {
        Self { evaluator: root.evaluator(&EvalConfig::default()), maximiser: root.side_to_move() }
    }
}

impl<G: Playable> Source for GameTree<G> {
    type Node = G;
    type Edge = G::Move;

    fn edges(&self, position: &G) -> Vec<G::Move> {
        position.legal_moves().to_vec()
    }

    fn follow(&self, position: &G, mv: G::Move) -> G {
        position.after(mv)
    }

    fn label(&self, position: &G, mv: G::Move) -> String {
        position.move_text(mv, G::RANKS)
    }

    fn value(&mut self, position: &G) -> f64 {
        let score = match G::outcome(&[*position], Rules::default()) {
            Some(outcome) => outcome.winner.map_or(Score::DRAW, |_| Score::mated_in(0)),
            None => self.evaluator.evaluate(&[*position]),
        };
        let mover = position.side_to_move();
        f64::from(position.win_model(mover).centipawns(score) * mover.sign() * self.maximiser.sign())
    }
}

/// Why a text is not a tree.
#[derive(Debug, thiserror::Error)]
pub enum LeavesError {
    #[error("expected nested lists of numbers, as in [[2,7],[-1,8]]: {0}")]
    Syntax(#[from] serde_json::Error),
    #[error("{0} is neither a number nor a list with something in it")]
    Node(String),
}

/// A tree written as nested lists of numbers. A node is the indices that lead to it from the root.
pub struct TypedTree(Value);

impl std::str::FromStr for TypedTree {
    type Err = LeavesError;

    fn from_str(text: &str) -> Result<Self, LeavesError> {
        fn check(node: &Value) -> Result<(), LeavesError> {
            match node {
                Value::Number(_) => Ok(()),
                Value::Array(children) if !children.is_empty() => children.iter().try_for_each(check),
                other => Err(LeavesError::Node(other.to_string())),
            }
        }
        let root = serde_json::from_str(text)?;
        check(&root).map(|()| Self(root))
    }
}

impl TypedTree {
    fn at(&self, path: &[usize]) -> &Value {
        path.iter().fold(&self.0, |node, &index| &node[index])
    }
}

impl Source for TypedTree {
    type Node = Vec<usize>;
    type Edge = usize;

    fn edges(&self, path: &Vec<usize>) -> Vec<usize> {
        (0..self.at(path).as_array().map_or(0, Vec::len)).collect()
    }

    fn follow(&self, path: &Vec<usize>, index: usize) -> Vec<usize> {
        [path, &[index][..]].concat()
    }

    /// The indices from 1, as in `2.1`; a leaf's has its value too.
    fn label(&self, path: &Vec<usize>, index: usize) -> String {
        let path = self.follow(path, index);
        let name = path.iter().map(|index| (index + 1).to_string()).collect::<Vec<_>>().join(".");
        self.at(&path).as_f64().map_or(name.clone(), |value| format!("{name} ({value})"))
    }

    fn value(&mut self, path: &Vec<usize>) -> f64 {
        self.at(path).as_f64().unwrap_or_default()
    }
}
