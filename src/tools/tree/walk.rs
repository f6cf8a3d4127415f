//! Minimax and alpha-beta with a maximiser and a minimiser, keeping a record of every visit.

/// A tree to search. Values are the maximiser's, who moves at the root.
pub trait Source {
    /// A position.
    type Node;
    /// A move.
    type Edge: Copy;

    /// The moves from `node`, which are none at the end of the game.
    fn edges(&self, node: &Self::Node) -> Vec<Self::Edge>;

    /// Where a move leads.
    fn follow(&self, node: &Self::Node, edge: Self::Edge) -> Self::Node;

    /// A move's name.
    fn label(&self, node: &Self::Node, edge: Self::Edge) -> String;

    /// The value of `node` as a leaf.
    fn value(&mut self, node: &Self::Node) -> f64;
}

/// How to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Algorithm {
    /// Visit every node.
    Minimax,
    /// Skip the moves that cannot change the value.
    Alphabeta,
}

/// The tree has more nodes than were allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLarge;

/// What happened at one node.
#[derive(Clone, Debug, PartialEq)]
pub struct Visit {
    pub(super) label: String,
    pub(super) is_maximising: bool,
    /// The value, or a bound on it if that lies outside `window`.
    pub value: f64,
    /// Alpha and beta on arrival; `None` in plain minimax.
    pub(super) window: Option<[f64; 2]>,
    pub(super) children: Vec<Visit>,
    /// The index among `children` of the move that gave the value.
    pub(super) best: usize,
    /// The moves that were never tried.
    pub(super) cut: Vec<String>,
    /// The leaves visited at and below it.
    pub leaves: u64,
}

/// Searches one tree, as often as is wanted.
pub struct Walk<S> {
    source: S,
    algorithm: Algorithm,
    /// The most nodes of one search, and those of the current one.
    max_nodes: u64,
    nodes: u64,
    /// Whether to keep the visits below the root, or only count them.
    pub(super) keeps_record: bool,
    /// The label of the move that the next search tries first.
    pub(super) first: Option<String>,
}

impl<S: Source> Walk<S> {
    pub fn new(source: S, algorithm: Algorithm, max_nodes: u64) -> Self {
        Self { source, algorithm, max_nodes, nodes: 0, keeps_record: true, first: None }
    }

    /// Searches `depth` plies below `root`, unless that takes too many nodes.
    pub fn explore(&mut self, root: &S::Node, depth: u32) -> Result<Visit, TooLarge> {
        self.nodes = 0;
        Ok(Visit {
            label: "root".to_owned(),
            ..self.visit(root, depth, true, [f64::NEG_INFINITY, f64::INFINITY])?
        })
    }

    fn visit(
        &mut self,
        node: &S::Node,
        depth: u32,
        is_maximising: bool,
        window: [f64; 2],
    ) -> Result<Visit, TooLarge> {
        self.nodes += 1;
        if self.nodes > self.max_nodes {
            return Err(TooLarge);
        }
        let [mut alpha, mut beta] = window;
        let mut visit = Visit {
            label: String::new(),
            is_maximising,
            value: if is_maximising { f64::NEG_INFINITY } else { f64::INFINITY },
            window: (self.algorithm == Algorithm::Alphabeta).then_some(window),
            children: Vec::new(),
            best: 0,
            cut: Vec::new(),
            leaves: 0,
        };
        let mut edges = if depth == 0 { Vec::new() } else { self.source.edges(node) };
        if edges.is_empty() {
            return Ok(Visit { value: self.source.value(node), leaves: 1, ..visit });
        }
        if let Some(first) = self.first.take() {
            edges.sort_by_key(|&edge| self.source.label(node, edge) != first);
        }
        for (index, &edge) in edges.iter().enumerate() {
            if self.algorithm == Algorithm::Alphabeta && alpha >= beta {
                visit.cut.extend(
                    edges[index..]
                        .iter()
                        .filter(|_| self.keeps_record)
                        .map(|&edge| self.source.label(node, edge)),
                );
                break;
            }
            let child =
                self.visit(&self.source.follow(node, edge), depth - 1, !is_maximising, [alpha, beta])?;
            if is_maximising && child.value > visit.value {
                (visit.value, visit.best, alpha) = (child.value, index, alpha.max(child.value));
            } else if !is_maximising && child.value < visit.value {
                (visit.value, visit.best, beta) = (child.value, index, beta.min(child.value));
            }
            visit.leaves += child.leaves;
            if self.keeps_record {
                visit.children.push(Visit { label: self.source.label(node, edge), ..child });
            }
        }
        Ok(visit)
    }
}
