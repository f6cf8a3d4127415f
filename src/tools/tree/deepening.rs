//! Progressive (iterative) deepening, with and without the last iteration's best move first.

use super::walk::{Algorithm, Source, TooLarge, Visit, explore};

/// A tree whose root tries one move first.
struct Reordered<'a, S> {
    source: &'a mut S,
    /// The label of that move.
    first: &'a str,
}

impl<S: Source<Node: Clone>> Source for Reordered<'_, S> {
    /// The node, and whether it is the root.
    type Node = (S::Node, bool);
    type Edge = S::Edge;

    fn edges(&self, (node, is_root): &Self::Node) -> Vec<S::Edge> {
        let mut edges = self.source.edges(node);
        edges.sort_by_key(|&edge| *is_root && self.source.label(node, edge) != self.first);
        edges
    }

    fn follow(&self, (node, _): &Self::Node, edge: S::Edge) -> Self::Node {
        (self.source.follow(node, edge), false)
    }

    fn label(&self, (node, _): &Self::Node, edge: S::Edge) -> String {
        self.source.label(node, edge)
    }

    fn value(&mut self, (node, _): &Self::Node) -> f64 {
        self.source.value(node)
    }
}

/// One depth, searched in both ways.
pub struct Iteration {
    pub usual: Visit,
    /// The last iteration's best move, and the search that tries it first.
    pub ordered: Option<(String, Visit)>,
}

/// The iterations from depth 1 to `depth`, unless one takes more than `max_nodes`.
pub fn deepen<S: Source<Node: Clone>>(
    source: &mut S,
    root: &S::Node,
    depth: u32,
    algorithm: Algorithm,
    max_nodes: u64,
) -> Result<Vec<Iteration>, TooLarge> {
    let (mut iterations, mut best) = (Vec::new(), None::<String>);
    for depth in 1..=depth {
        let usual = explore(source, root, depth, algorithm, max_nodes)?;
        let reordered = |first: String| {
            let visit = explore(
                &mut Reordered { source, first: &first },
                &(root.clone(), true),
                depth,
                algorithm,
                max_nodes,
            )?;
            Ok((first, visit))
        };
        let ordered = best.map(reordered).transpose()?;
        let latest = ordered.as_ref().map_or(&usual, |(_, visit)| visit);
        best = latest.children.get(latest.best).map(|child| child.label.clone());
        iterations.push(Iteration { usual, ordered });
    }
    Ok(iterations)
}
