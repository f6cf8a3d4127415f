//! Progressive (iterative) deepening, with and without the last iteration's best move first.

use super::walk::{Source, TooLarge, Visit, Walk};

/// One depth, searched in both ways.
pub struct Iteration {
    pub usual: Visit,
    /// The last iteration's best move, and the search that tries it first.
    pub ordered: Option<(String, Visit)>,
}

/// The iterations from depth 1 to `depth`, unless one takes too many nodes.
pub fn deepen<S: Source>(mut walk: Walk<S>, root: &S::Node, depth: u32) -> Result<Vec<Iteration>, TooLarge> {
    let (mut iterations, mut best) = (Vec::new(), None);
    for depth in 1..=depth {
        let usual = walk.explore(root, depth)?;
        walk.first.clone_from(&best);
        let ordered = best.map(|first| Ok((first, walk.explore(root, depth)?))).transpose()?;
        let latest = ordered.as_ref().map_or(&usual, |(_, visit)| visit);
        best = latest.children.get(latest.best).map(|child| child.label.clone());
        iterations.push(Iteration { usual, ordered });
    }
    Ok(iterations)
}
